"""The concept graph as boxes and lines, in units that are pixels in a narrow pane."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from networkx.utils import UnionFind

from zhangfa.reports.comparison.placing import WIDTH, Link, place
from zhangfa.reports.lettering import one_line, shortened, text_width

_Record = Mapping[str, Any]
KINDS = {"alike": 0.5, "both": 0.5, "a": 0.0, "b": 1.0}
"""Where across the picture each kind of concept is drawn to, so that colour is not the only sign."""
_MOST_CONCEPTS = 18
_ALIKE = 0.5
_SIZES = (12, 10, 10, 10)
"""Of the letters in a box's lines."""
_LONGEST_LINE, _PADDING, _LEADING = 84, 7, 13


def picture(concepts: Sequence[_Record], links: Sequence[_Record]) -> dict[str, Any]:
    """The concepts that hold most of the documents, and the strongest links between them."""
    kinds = {at: _kind(one) for at, one in enumerate(concepts) if one["keywords"] and any(one["sentences"])}
    totals = [sum(one["sentences"][side] for one in concepts) or 1 for side in (0, 1)]
    shares = {at: sum(concepts[at]["sentences"][side] / totals[side] for side in (0, 1)) for at in kinds}
    shown = sorted(kinds, key=lambda at: -shares[at])[:_MOST_CONCEPTS]
    most_lines = len(_SIZES) if len(shown) <= _MOST_CONCEPTS // 2 else 2
    labels = [_label(concepts[at]["keywords"], most_lines) for at in shown]
    widths = [max(map(text_width, label, _SIZES)) + 2 * _PADDING for label in labels]
    depth = max(map(_height, labels), default=0)
    lines = _strongest(links, shown)
    centres, height = place(widths, depth, [KINDS[kinds[at]] for at in shown], lines)
    counts = Counter(kinds.values())
    return {
        "width": WIDTH,
        "height": height,
        "boxes": [
            {"concept": at, "kind": kinds[at], **_box(label, centre, width)}
            for at, label, centre, width in zip(shown, labels, centres, widths, strict=True)
        ],
        "lines": [
            dict(zip(("x1", "y1", "x2", "y2"), centres[a] + centres[b], strict=True))
            | {"width": round(0.6 + 2.4 * min(weight, 1), 1)}
            for a, b, weight in lines
        ],
        "counts": {kind: counts[kind] for kind in KINDS},
    }


def _kind(concept: _Record) -> str:
    if all(concept["sentences"]):
        return "alike" if concept["likeness"] >= _ALIKE else "both"
    return "a" if concept["sentences"][0] else "b"


def _strongest(links: Sequence[_Record], shown: Sequence[int]) -> list[Link]:
    """Those that hold the graph together, and a few more. All of them would be a grey blot."""
    places = {concept: at for at, concept in enumerate(shown)}
    among = [
        Link(places[link["from"]], places[link["to"]], link["weight"])
        for link in links
        if link["from"] in places and link["to"] in places and link["weight"] > 0
    ]
    joined, tree, rest = UnionFind(), list[Link](), list[Link]()
    for link in sorted(among, key=lambda link: -link.weight):
        (rest if joined[link.a] == joined[link.b] else tree).append(link)
        joined.union(link.a, link.b)
    return tree + rest[: len(shown) // 3]


def _label(keywords: Sequence[str], most_lines: int) -> list[str]:
    """The first keyword, and under it as many of the others as fit."""
    first, *others = map(one_line, keywords)
    lines: list[str] = []
    for other in others:
        if lines and text_width(longer := f"{lines[-1]}, {other}", _SIZES[1]) <= _LONGEST_LINE:
            lines[-1] = longer
        else:
            lines.append(other)
    return [
        shortened(line, size, _LONGEST_LINE)
        for line, size in zip([first, *lines], _SIZES[:most_lines], strict=False)
    ]


def _height(label: Sequence[str]) -> int:
    return _LEADING * len(label) + 9


def _box(label: Sequence[str], centre: tuple[int, int], width: int) -> dict[str, Any]:
    (x, y), height = centre, _height(label)
    texts = [
        {
            "text": text,
            "x": x,
            "y": y - height / 2 + 15 + _LEADING * at,
            "size": size,
            "width": text_width(text, size),
        }
        for at, (text, size) in enumerate(zip(label, _SIZES, strict=False))
    ]
    return {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "texts": texts}
