"""Faults that formatting cannot mend: something deleted, a level or a number skipped."""

import random
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from benchmarks.planting.copies import Copy, Element, Planted, W, delete, set_property, texts, words
from zhangfa.templates.schema import Template

# The last counter of a typed number, if it is 2 to 8.
_COUNTER = re.compile(r"\s*[第（(]?(?:\d+\.)*([2-8二三四五六七八])(?:[、）)章节条\s]|[.．](?!\d))")
_NEXT = dict(pairwise("23456789")) | dict(pairwise("二三四五六七八九"))
_CAPTIONED = {
    "figure_caption": ("thesis", "paper", "proposal", "standard"),
    "table_caption": ("thesis", "paper", "standard"),
}


def plant_missing_element(copy: Copy, template: Template, chance: random.Random) -> Iterator[Planted]:
    present = [role for role in template.required if role != "body" and role in copy.roles.values()]
    if present:
        role = chance.choice(present)
        doomed = ("title", "cover_title") if role == "title" else (role,)
        for paragraph in [p for p, own in copy.roles.items() if own in doomed]:
            delete(paragraph)
        yield Planted("deleted required element", role)


def plant_skipped_level(copy: Copy, _template: Template, chance: random.Random) -> Iterator[Planted]:
    """The first heading under another takes the style of the level below its own."""
    ids = {name: style_id for style_id, name in copy.style_names.items()}
    headings = [(p, int(role[-1])) for p, role in copy.roles.items() if role.startswith("heading_")]
    in_text = set(copy.text_paragraphs())
    firsts = [
        (p, ids[f"heading {level + 1}"])
        for (_, above), (p, level) in pairwise(headings)
        if level == above + 1 and f"heading {level + 1}" in ids and level < 5 and p in in_text
    ]
    if firsts:
        paragraph, style_id = chance.choice(firsts)
        set_property(paragraph, "pPr", "pStyle", {"val": style_id})
        yield Planted("skipped level", "skipped_level", [paragraph])


def plant_skipped_number(copy: Copy, _template: Template, chance: random.Random) -> Iterator[Planted]:
    typed = [
        (p, match)
        for p in copy.text_paragraphs()
        if copy.roles[p].startswith(("heading_", "clause")) and (match := _COUNTER.match(words(p)))
    ]
    if typed:
        paragraph, match = chance.choice(typed)
        characters = [(t, at) for t in texts(paragraph) for at in range(len(t.text or ""))]
        text, at = characters[match.start(1)]
        old = text.text or ""
        text.text = old[:at] + _NEXT[match[1]] + old[at + 1 :]
        yield Planted("skipped number", "skipped_number", [paragraph])


def plant_missing_caption(copy: Copy, template: Template, chance: random.Random) -> Iterator[Planted]:
    """Deletes every line of the caption of a figure or table that stands alone between two pieces of text."""
    blocks = [b for b in copy.main.iterfind(f"{W}body/*") if copy.roles.get(b, "table") != "empty"]

    def role(block: Element) -> str:
        return copy.roles.get(block) or next((copy.roles[p] for p in block.iter(W + "p") if words(p)), "")

    found: list[tuple[Element, list[Element]]] = []
    for caption, kind, order in (
        ("figure_caption", "figure", blocks),
        ("table_caption", "table", blocks[::-1]),
    ):
        for at, block in enumerate(order if template.name in _CAPTIONED[caption] else ()):
            if at and role(block) == kind and role(order[at - 1]) != kind:
                _, following = next(groupby(order[at + 1 : at + 5], role), ("", iter(())))
                lines = [line for line in following if copy.roles.get(line) == caption]
                beyond = order[at + 1 + len(lines) :][:1]
                if lines and kind not in map(role, beyond):
                    found.append((block, lines))
    if found:
        block, lines = chance.choice(found)
        for line in lines:
            delete(line)
        yield Planted("deleted caption", "missing_caption", list(block.iter(W + "p")))
