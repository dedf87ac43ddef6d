"""Builds notice.docx, a made-up 通知 formatted by hand: python -m examples.build_notice

Every paragraph is in Normal. The lines marked "stray" hold the slips that typing and pasting leave behind.
"""

from pathlib import Path

from tests.docx_builder import defaults, docx, field, p, r, section, style, table

LATIN = "Times New Roman"
CENTRED = '<w:jc w:val="center"/>'
INDENTED = '<w:ind w:firstLineChars="200" w:firstLine="640"/>'


def font(chinese: str = "仿宋", points: int = 16, *, bold: bool = False, color: str = "") -> str:
    return (
        f'<w:rFonts w:hint="eastAsia" w:ascii="{LATIN}" w:hAnsi="{LATIN}" w:eastAsia="{chinese}"/>'
        + ("<w:b/>" if bold else "")
        + (f'<w:color w:val="{color}"/>' if color else "")
        + f'<w:sz w:val="{points * 2}"/>'
    )


def pitch(points: int = 28) -> str:
    return f'<w:spacing w:line="{points * 20}" w:lineRule="exact"/>'


def text(*content: str, layout: str = pitch() + INDENTED, look: str = font()) -> str:
    return p(*content, ppr=layout, rpr=look)


def heading(line: str, points: int = 16) -> str:
    return text(line, look=font("黑体", points))


def subheading(line: str) -> str:
    return text(line, look=font("楷体"))


def closing(line: str, characters: int) -> str:
    indent = f'<w:ind w:rightChars="{characters * 100}" w:right="{characters * 320}"/>'
    return text(line, layout=f'{pitch()}{indent}<w:jc w:val="right"/>')


def borders(group: str, *sides: str, color: str = "auto", eighths: int = 4) -> str:
    lines = "".join(
        f'<w:{side} w:val="single" w:sz="{eighths}" w:space="6" w:color="{color}"/>' for side in sides
    )
    return f"<w:{group}>{lines}</w:{group}>"


def schedule() -> str:
    rows = (
        ("阶段", "完成时间", "责任单位", "报送材料"),
        ("部门自查", "4月30日", "各部门", "自查清单"),
        ("集中整理", "5月31日", "各部门", "归档目录"),
        ("验收移交", "6月30日", "档案室", "移交清册"),
    )
    return table(
        *(
            [p(cell, ppr=CENTRED, rpr=font("仿宋" if at else "黑体", 14)) for cell in row]
            for at, row in enumerate(rows)
        ),
        tblpr=CENTRED + borders("tblBorders", "top", "left", "bottom", "right", "insideH", "insideV"),
    )


def body() -> list[str]:
    blank = text(layout=pitch())
    red_rule = borders("pBdr", "bottom", color="FF0000", eighths=18)
    return [
        p(
            "示例市图书馆文件",
            ppr='<w:spacing w:before="600" w:after="480"/>' + CENTRED,
            rpr=font("宋体", 42, bold=True, color="FF0000"),
        ),
        text("示图发〔2026〕12号", layout=red_rule + pitch() + CENTRED),
        blank,
        text(
            "关于做好年度档案整理归档工作的通知", layout=pitch(36) + CENTRED, look=font("宋体", 22, bold=True)
        ),
        blank,
        text("各部门、各分馆：", layout=pitch()),
        text(
            "为保证档案齐全完整、便于查找利用，根据本馆档案管理办法，现就2025年度文件材料整理归档工作有关事项通知如下。"
        ),
        heading("一、归档范围"),
        subheading("（一）文书档案"),
        text(
            "包括本馆印发的正式文件、会议记录、工作计划和总结，以及上级机关发来的需要本馆办理的文件。正本与定稿应当一并归档。"
        ),
        subheading("（二）业务档案"),
        # stray: pasted in a smaller size
        text(
            "包括文献采购合同、读者活动方案、古籍修复记录和年度统计报表。活动照片应当注明时间、地点和事由。",
            look=font(points=15),
        ),
        subheading("（三）电子文件"),
        text("在办公系统中形成的文件，应当连同办理记录一起导出，其内容须与纸质文件保持一致。"),
        heading("二、时间安排"),
        text(
            "整理归档分自查、整理、验收三个阶段进行。各部门应当于",
            r("6月30日前", font(bold=True)),
            "完成移交，各阶段的具体安排见附件。",
        ),
        heading("三、工作要求", points=15),  # stray: a size too small
        subheading("（一）明确责任分工"),
        # stray: indented with spaces
        text(
            "\u3000\u3000各部门负责人对本部门归档工作负总责，并指定一名兼职档案员，负责收集、核对和移交。",
            layout=pitch(),
        ),
        subheading("（二）保证整理质量"),
        text("1.按件整理，逐件编号，不得缺页、倒页。"),
        text(
            "2.拆除金属装订物，破损的文件应当先行修补。", layout=pitch(26) + INDENTED
        ),  # stray: tighter lines
        text("3.归档目录一式两份，由交接双方核对后分别保存。"),
        subheading("（三）落实保管措施"),
        text(
            "整理期间，文件材料应当存放在带锁的柜中，不得带离办公场所。发现遗失或者损毁的，应当立即向档案室报告。"
        ),
        text("特此通知。"),
        blank,
        text("附件：整理归档工作进度表"),
        blank,
        closing("示例市图书馆", 5),
        closing("2026年3月16日", 4),
        p('<w:r><w:br w:type="page"/></w:r>'),
        text("附件", layout=pitch(), look=font("黑体")),
        text("整理归档工作进度表", layout=pitch(36) + CENTRED, look=font("宋体", 22, bold=True)),
        blank,
        schedule(),
        blank,
    ]


def notice() -> bytes:
    margins = (
        '<w:pgMar w:top="2098" w:right="1474" w:bottom="1984" w:left="1588" '
        'w:header="851" w:footer="1417" w:gutter="0"/>'
    )
    return docx(
        "".join(body()) + section(footer=1, extra=margins),
        styles=defaults(
            rpr='<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="宋体"/>'
            '<w:sz w:val="21"/><w:lang w:eastAsia="zh-CN"/>'
        )
        + style("a", "Normal", default=True, ppr='<w:jc w:val="both"/>'),
        footers=[p("— ", field("PAGE", "1"), " —", ppr=CENTRED)],
        settings='<w:compat><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    )


if __name__ == "__main__":
    Path(__file__).with_name("notice.docx").write_bytes(notice())
