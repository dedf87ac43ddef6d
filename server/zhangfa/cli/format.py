"""`zhangfa format`: writes a copy of each document with its roles as real styles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from zhangfa.api.formatting import choose_template, format_document
from zhangfa.cli import console
from zhangfa.cli.console import say
from zhangfa.cli.destinations import Destinations, output_option
from zhangfa.files import write_atomically
from zhangfa.messages import Wording
from zhangfa.styling.report import Report

_MOST_NAMES = 6
_PROPERTIES = {
    "alignment": Wording("alignment", "对齐方式"),
    "left_indent": Wording("left indent", "左缩进"),
    "right_indent": Wording("right indent", "右缩进"),
    "first_line_indent": Wording("first-line indent", "首行缩进"),
    "space_before": Wording("space before", "段前间距"),
    "space_after": Wording("space after", "段后间距"),
    "line_spacing": Wording("line spacing", "行距"),
    "page_break_before": Wording("page break before", "段前分页"),
    "chinese_font": Wording("Chinese font", "中文字体"),
    "latin_font": Wording("Latin font", "西文字体"),
    "size": Wording("size", "字号"),
    "bold": Wording("bold", "加粗"),
}


@click.command(
    help=say(
        "Write a copy of each document with every paragraph's role as a real style.",
        "为每个文档生成一份副本，把各段落的角色写成真正的样式。",
    )
)
@console.files_argument
@output_option("formatted")
@click.option(
    "--template",
    metavar="NAME|FILE",
    default="keep",
    help=say("keep (the default): the document looks as it did.", "keep（默认）：保持文档原有的外观。"),
)
@console.model_option
@console.json_option
def command(
    files: Sequence[Path], output: str | None, template: str, model: str | None, as_json: bool
) -> None:
    house = choose_template(template, model) or template
    destinations = Destinations(files, output, "formatted")

    def work(file: Path) -> None:
        formatted = format_document(file, model=model, template=house)
        target = destinations.choose(file, formatted.data)
        write_atomically(target, formatted.data)
        if as_json:
            record = formatted.report.to_json(console.language())
            console.show_json({"file": str(file), "output": str(target), **record})
        else:
            console.show(f"{file} → {target}")
            for line in _summary(formatted.report):
                console.show(f"  {line}")

    console.for_each_file(files, work, as_json=as_json)


def _summary(report: Report) -> Iterator[str]:
    if not report.changed:
        yield say("Nothing needed changing.", "无需改动。")
    styles = Counter(p.style for p in report.paragraphs if p.style.casefold() != p.old_style.casefold())
    if styles:
        names = _listing([f"{name} ×{count}" for name, count in styles.most_common()], _MOST_NAMES)
        yield say(
            f"Paragraphs restyled: {styles.total()} ({names})", f"套用样式：{styles.total()} 段（{names}）"
        )
    if report.created_styles or report.changed_styles:
        new, changed = len(report.created_styles), len(report.changed_styles)
        yield say(
            f"Styles: {new} created, {changed} redefined", f"样式：新建 {new} 个，重新定义 {changed} 个"
        )
    levels = [c.new for p in report.paragraphs for c in p.changes if c.property == "outline_level"]
    if levels:
        out = levels.count(0)
        yield say(
            f"Outline: {len(levels) - out} given a level, {out} taken out",
            f"大纲：{len(levels) - out} 段设定级别，{out} 段移出",
        )
    evened = Counter(
        _PROPERTIES[change.property].say(console.language())
        for paragraph in report.paragraphs
        for change in paragraph.changes
        if change.property in _PROPERTIES and not paragraph.padding
    )
    if evened:
        listing = _listing([f"{name} ×{count}" for name, count in evened.most_common()], len(evened))
        yield say(f"Evened out: {listing}", f"已统一：{listing}")
    if padded := sum(bool(paragraph.padding) for paragraph in report.paragraphs):
        yield say(f"Spaces replaced by an indent or alignment: {padded}", f"空格改为缩进或对齐：{padded} 段")
    if blanks := len(report.removed_paragraphs):
        yield say(f"Blank lines replaced by page breaks: {blanks}", f"空行改为分页：{blanks} 行")
    if fields := len(report.field_codes):
        yield say(f"Field codes adapted to the new styles: {fields}", f"域代码已随样式调整：{fields} 个")
    for wording, count in Counter(notice.wording for notice in report.notices).items():
        yield (
            say("Note: ", "注意：") + wording.say(console.language()) + (f" (×{count})" if count > 1 else "")
        )


def _listing(items: Sequence[str], most: int) -> str:
    return say(", ", "，").join([*items[:most], "…"] if len(items) > most else items)
