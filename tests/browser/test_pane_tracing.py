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
