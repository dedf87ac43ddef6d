"""Drafts that are no finished Word documents: text files, and text that was pasted into Word."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from zhangfa.document import Document, Role
from zhangfa.messages import Notice, Refusal, Wording
from zhangfa.plaintext import MARKDOWN_SUFFIXES, is_text, text_lines
from zhangfa.styling.pasted.front_matter import with_front_matter_shown
from zhangfa.styling.pasted.markdown import is_markdown
from zhangfa.styling.pasted.planner import plan_blocks
from zhangfa.styling.pasted.signs import Signs, meant_as_typed, signs_of_paste
from zhangfa.styling.pasted.wrapping import wrap_width
from zhangfa.styling.report import Report
from zhangfa.word import Package
from zhangfa.word.blank import package_of_lines
from zhangfa.word.editing import save
from zhangfa.word.editing.pasted import rewrite_pasted

_LOOKS_PASTED = Notice(
    "looks_pasted",
    Wording(
        "This is pasted text, with line breaks or Markdown marks in place of paragraphs and headings. "
        "Formatting with a template tidies it first, and its roles will be better then.",
        "这是粘贴而来的文字，段落和标题是用换行符或 Markdown 符号表示的。"
        "按模板排版时会先行整理，角色也会更准确。",
    ),
)
_TIDIED = {
    "line_breaks": Wording("Line breaks became paragraphs.", "手动换行已改为分段。"),
    "markdown": Wording("Markdown marks became formatting.", "Markdown 符号已改为相应的格式。"),
    "wrap_width": Wording("Lines that were cut in mid-sentence were joined.", "句中断开的行已接回。"),
}


def as_word(data: bytes, name: str) -> bytes:
    """A text or Markdown file as a .docx. Any other file is given back as it is."""
    if not is_text(data, name):
        return data
    named_markdown = PurePath(name).suffix.lower() in MARKDOWN_SUFFIXES
    lines = with_front_matter_shown(written_lines(data)) if named_markdown else written_lines(data)
    package = package_of_lines(lines)
    signs = Signs(markdown=named_markdown or is_markdown(lines), wrap_width=wrap_width(lines))
    rewrite_pasted(package, partial(plan_blocks, signs=signs))
    return save(package)


def written_lines(data: bytes) -> list[str]:
    lines = text_lines(data)
    if not any(map(str.strip, lines)):
        raise Refusal("empty", "The file holds no text.", "文件中没有文字。")
    return lines


def paste_notices(document: Document) -> tuple[Notice, ...]:
    """For whatever reads a pasted document as it stands."""
    return (_LOOKS_PASTED,) if signs_of_paste(document) else ()


class PasteStage:
    """Tidies the package, and translates between its new indexes and the source's."""

    def __init__(self, package: Package, document: Document, signs: Signs) -> None:
        self._signs, self._source = signs, [paragraph.index for paragraph in document.paragraphs]
        self._origins = rewrite_pasted(package, partial(plan_blocks, signs=signs), meant_as_typed(document))

    def carried(self, corrections: Mapping[int, Role]) -> dict[int, Role]:
        """A role that was given to many lines in one paragraph says nothing about each."""
        lines = Counter(self._origins)
        kept = ((at, old) for at, old in enumerate(self._origins) if old in corrections and lines[old] == 1)
        return {at: corrections[old] for at, old in kept}

    def source_roles(self, roles: Mapping[int, Role]) -> dict[int, Role]:
        """A paragraph that was cut up has the role of its first line."""
        first = {self._origins[index]: roles[index] for index in sorted(roles, reverse=True)}
        return {index: first.get(index, Role.EMPTY) for index in self._source}

    def in_source_terms(self, report: Report) -> Report:
        done = (
            Notice(f"pasted_{sign}", says) for sign, says in _TIDIED.items() if getattr(self._signs, sign)
        )
        notices = (
            n if n.paragraph is None else replace(n, paragraph=self._origins[n.paragraph])
            for n in report.notices
        )
        gone = set(self._source).difference(self._origins).union(self._of(report.removed_paragraphs))
        places = ("numbers", "captions", "mentions", "typed_entries", "blanks", "page_breaks")
        structure = {name: self._of(getattr(report.structure, name)) for name in places}
        return replace(
            report,
            paragraphs=tuple(
                one._replace(paragraph=self._origins[one.paragraph]) for one in report.paragraphs
            ),
            removed_paragraphs=tuple(sorted(gone)),
            notices=(*done, *notices),
            structure=replace(report.structure, **structure),  # type: ignore[arg-type]
            page_changes=tuple(
                one._replace(paragraph=self._origins[one.paragraph]) for one in report.page_changes
            ),
        )

    def _of(self, indexes: Iterable[int]) -> Sequence[int]:
        return tuple(self._origins[index] for index in indexes)
