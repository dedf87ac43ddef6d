"""Following paragraphs through edits by their text, which is what carries corrections."""

CASES = [
    (["甲", "乙"], ["甲", "新", "乙"], [0, None, 1]),
    (["甲", "乙", "丙"], ["甲", "丙"], [0, 2]),
    (["甲", "乙", "丙"], ["甲", "全换了", "丙"], [0, 1, 2]),
    (["甲", "乙", "丙"], ["丙", "甲", "乙"], [2, 0, 1]),
    (["一、总则"], ["", "一、总则"], [None, 0]),
    (["一、总则"], ["前言", "一、总则和范围"], [None, 0]),
    (["一、总则", "二、范围"], ["二、范围和对象"], [1]),
    (["甲", "是", "是", "乙"], ["甲改", "是", "是", "乙改"], [0, 1, 2, 3]),
    (["甲", "是", "乙", "是"], ["是", "甲", "是", "乙", "是", "尾"], [None, 0, 1, 2, 3, None]),
    (["甲", "乙"], ["丙", "丁", "戊"], [None, None, None]),
    ([], ["甲"], [None]),
]


def test_each_paragraph_is_traced_to_the_one_it_continues(page):
    page.goto("/")
    traced = page.evaluate(
        """async (cases) => {
            const { trace } = await import("/core/tracing.js");
            return cases.map(([before, after]) => trace(before, after));
        }""",
        [list(case) for case in CASES],
    )
    assert traced == [sources for _, _, sources in CASES]


# Each story is the document from poll to poll. A star marks the corrected paragraph.
STORIES = [
    ["甲|*特此通知。", "甲|", "*特此通知。|甲|", "*特此通知。|甲|另写的一段。"],
    ["|甲|*特此通知。", "|甲| ", "*特此通知。|甲| "],
    ["甲|*特此通知。", "甲|。", "甲|另写的一段。", "甲|*特此通知。"],
    ["*二、时间安排|乙", "粘贴进来的文字，与原来的标题无关。|乙", "粘贴进来的文字|乙|*二、时间安排"],
    ["*The scope of the work.", "Then there is another thing."],
    ["*二、时间安排", "*二、进度要求", "*（三）进度要求和分工", "*（三）进", "*（三）进展"],
    ["*Intoduction", "*Introduction", "*1 Introduction and scope"],
    ["*二、时间安排|甲|", "*二|甲|", "|甲|", "|甲|二"],
    ["*是|*是|甲", "||甲", "||甲|*是|*是"],
]


def test_a_correction_stays_with_its_words_and_not_with_their_line(page):
    page.goto("/")
    told = page.evaluate(
        """async (stories) => {
            const { Lineage } = await import("/core/lineage.js");
            return stories.map((story) => {
                const lineage = new Lineage();
                let paragraphs = [];
                return story.map((step, turn) => {
                    paragraphs = lineage.follow(paragraphs, step.replaceAll("*", "").split("|"));
                    step.split("|").forEach((text, at) => {
                        if (!turn && text.startsWith("*")) paragraphs[at].correction = "note";
                    });
                    return paragraphs.map((one) => (one.correction ? "*" : "") + one.text).join("|");
                });
            });
        }""",
        STORIES,
    )
    assert told == STORIES
