"""Copies of a document with its formatting stripped or shuffled, so that no one author's look is learned."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from zhangfa.document import Document, Mark, Paragraph, ParagraphFormat, Run, TextFormat

_PLAIN_TEXT = TextFormat(chinese_font="宋体", latin_font="Times New Roman", size=10.5)
_FONTS = ("宋体", "宋体", "黑体", "仿宋", "楷体", "微软雅黑", "等线")
_FIELD_MARKS = frozenset({Mark.FIELD, Mark.IN_CONTENTS, Mark.LINK})


def _typed_out(paragraph: Paragraph, separator: str) -> Paragraph:
    if not paragraph.number:
        return paragraph
    label = paragraph.number + separator
    return paragraph._replace(
        text=label + paragraph.text,
        runs=(Run(label, paragraph.text_format), *paragraph.runs),
        number="",
        list_id="",
        list_level=0,
    )


def stripped(document: Document, random: Random) -> Document:
    """As if pasted as plain text."""
    separator = random.choice((" ", " ", "\t", ""))
    keeps_padding = random.random() < 0.7

    def strip(paragraph: Paragraph) -> Paragraph:
        # A number run into digits would become another number.
        typed = _typed_out(paragraph, separator or (" " if paragraph.text[:1].isascii() else ""))
        text = typed.text if keeps_padding else typed.text.strip()
        return typed._replace(
            text=text,
            runs=(Run(text, _PLAIN_TEXT),) if text else (),
            format=ParagraphFormat(),
            text_format=_PLAIN_TEXT,
            style="Normal",
            marks=paragraph.marks - _FIELD_MARKS,
            fields=(),
        )

    return replace(document, paragraphs=tuple(map(strip, document.paragraphs)))


def unstyled(document: Document, random: Random) -> Document:
    """The same look made by hand: no styles or outline levels, and perhaps typed numbers."""
    types_numbers = random.random() < 0.5

    def unstyle(paragraph: Paragraph) -> Paragraph:
        layout = paragraph.format._replace(outline_level=0, keep_with_next=False)
        by_hand = paragraph._replace(style="Normal", format=layout)
        return _typed_out(by_hand, " ") if types_numbers else by_hand

    return replace(document, paragraphs=tuple(map(unstyle, document.paragraphs)))


def shuffled(document: Document, random: Random) -> Document:
    """Other fonts and sizes, with a few paragraphs given another paragraph's look, as careless authors do."""
    source = unstyled(document, random) if random.random() < 0.5 else document
    fonts: dict[str, str] = defaultdict(lambda: random.choice(_FONTS))
    growth = random.choice((-1.5, 0, 0, 1.5, 2))
    keeps_bold, keeps_sizes = random.random() < 0.7, random.random() < 0.8

    def restyle(text: TextFormat) -> TextFormat:
        size = max(text.size + growth, 5) if keeps_sizes else 12
        return text._replace(chinese_font=fonts[text.chinese_font], size=size, bold=text.bold and keeps_bold)

    def shuffle(paragraph: Paragraph) -> Paragraph:
        donor = random.choice(source.paragraphs) if random.random() < 0.06 else paragraph
        return paragraph._replace(
            runs=tuple(Run(run.text, restyle(run.format)) for run in paragraph.runs),
            text_format=restyle(donor.text_format),
            format=donor.format,
            style=donor.style,
        )

    return replace(source, paragraphs=tuple(map(shuffle, source.paragraphs)))
