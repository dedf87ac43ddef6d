"""Fields and bookmarks around text that is already there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count

from zhangfa.styling.structure.edits import NewBookmark, NewField, Quotation, Span
from zhangfa.word.editing.content import rewrite_fields
from zhangfa.word.editing.markup import PPR, RPR, new_element
from zhangfa.word.editing.parts import stories
from zhangfa.word.editing.runs import remove_pieces, set_text
from zhangfa.word.editing.structure.line import CODE, Line
from zhangfa.word.editing.survey import P
from zhangfa.word.ooxml import Element, W, measure
from zhangfa.word.package import Package


def new_run(name: str, text: str | None = None, like: Element | None = None) -> Element:
    """A run of one piece, set like another run."""
    run, piece = new_element("r"), new_element(name)
    for properties in () if like is None else like.iterchildren(RPR):
        run.append(copied := deepcopy(properties))
        for revision in copied.findall(W + "rPrChange"):
            copied.remove(revision)
    if text is not None:
        set_text(piece, text)
    run.append(piece)
    return run


def field_character(kind: str, like: Element | None = None) -> Element:
    run = new_run("fldChar", like=like)
    run[-1].set(W + "fldCharType", kind)
    return run


def field_start(code: str, like: Element | None = None) -> list[Element]:
    instruction = new_run("instrText", f" {code} ", like)
    return [field_character("begin", like), instruction, field_character("separate", like)]


def whole_field(code: str, result: str, like: Element | None = None) -> list[Element]:
    return [*field_start(code, like), new_run("t", result, like), field_character("end", like)]


def add_fields(
    package: Package,
    paragraphs: Sequence[Element],
    fields: Sequence[NewField],
    bookmarks: Sequence[NewBookmark],
) -> None:
    by_paragraph: dict[int, list[NewBookmark | NewField]] = defaultdict(list)
    # Bookmarks come first, so that they close round the fields.
    for new in list[NewBookmark | NewField]([*bookmarks, *fields]):
        by_paragraph[new.paragraph].append(new)
    ids = _free_ids(package)
    for index, additions in by_paragraph.items():
        paragraph = paragraphs[index]
        Line(paragraph).cut({edge for new in additions for edge in new.span or ()})
        line = Line(paragraph)
        for new in additions:
            first, last = _edges(line, new.span) if new.span else _content(paragraph)
            if isinstance(new, NewField):
                opening, closing = field_start(new.code, first), field_character("end", last)
            else:
                opening, closing = [new_element("bookmarkStart")], new_element("bookmarkEnd")
                for edge in (closing, *opening):
                    edge.set(W + "id", closing.get(W + "id") or str(next(ids)))
                opening[0].set(W + "name", new.name)
            for element in opening:
                first.addprevious(element)
            last.addnext(closing)


def _free_ids(package: Package) -> Iterator[int]:
    """Bookmarks share their ids with comments and revisions."""
    used = (e.get(W + "id") for _, story in stories(package) for e in story.iterfind(f".//*[@{W}id]"))
    taken = set(map(measure, used))
    yield from (free for free in count(1) if free not in taken)


def _edges(line: Line, span: Span) -> tuple[Element, Element]:
    first, *_, last = line.within(span) * 2
    inside = [f for f in line.fields if span.start <= f.span.start < f.span.end <= span.end]
    return (
        next((field.first for field in inside if field.span.start == span.start), first.run),
        next((field.last for field in inside if field.span.end == span.end), last.run),
    )


def _content(paragraph: Element) -> tuple[Element, Element]:
    """Without a page break before the words, which would give the bookmark the wrong page."""
    children = [child for child in paragraph.iterchildren("*") if child.tag != PPR]
    line = Line(paragraph)
    first = children[0]
    if line.pieces and line.page_breaks and not line.page_breaks[0].span.start:
        line.cut({0})
        first = next(
            a for a in Line(paragraph).pieces[0].element.iterancestors() if a.getparent() is paragraph
        )
    return first, paragraph[-1]


def requote(package: Package, quotations: Sequence[Quotation]) -> None:
    by_code = {quotation.code: quotation for quotation in quotations if quotation.gap is not None}
    recoded = {quotation.code: quotation.number_code for quotation in quotations if quotation.gap is None}
    for name, story in stories(package) if quotations else ():
        edited = rewrite_fields(story, recoded)
        holders = (next(code.iterancestors(P), story) for code in story.iter(CODE, W + "fldSimple"))
        for paragraph in dict.fromkeys(holders):
            for at, field in reversed(list(enumerate(Line(paragraph).fields))):
                if field.code in by_code:
                    _quote_number_apart(paragraph, at, by_code[field.code])
                    edited = True
        if edited:
            package.store(name, story)


def _quote_number_apart(paragraph: Element, position: int, quotation: Quotation) -> None:
    line = Line(paragraph)
    field = line.fields[position]
    result = line.within(field.span)
    shown = "".join(piece.element.text or "\t" for piece in result)
    number = max((n for n in quotation.numbers if shown.lstrip().startswith(n)), key=len, default="")
    like = result[0].run if result else None
    for run in whole_field(quotation.number_code, number, like):
        field.first.addprevious(run)
    if quotation.gap:
        field.first.addprevious(new_run("t", quotation.gap.replace("\t", " "), like))
    if number:
        end = field.span.end - len(shown.lstrip().removeprefix(number).lstrip())
        line.cut({end})
        moved = len(number) + len(quotation.gap or "")
        stale = Line(paragraph).within(Span(field.span.start + moved, end + moved))
        remove_pieces(piece.element for piece in stale)
