"""Direct formatting as the API reads and sets it. What a style gives reads as no value."""

from tests.browser.word.package import W, element

_ALIGNMENTS = {"Left": "left", "Centered": "center", "Right": "right", "Justified": "both"}
_TWIPS = (lambda points: str(round(20 * points)), lambda twips: int(twips) / 20)
_SWITCH = (lambda on: str(int(on)), lambda word: word != "0")
# The element, its attribute, and how a value is written and read.
_OF_PARAGRAPH = {
    "alignment": ("jc", "val", _ALIGNMENTS.get, {word: name for name, word in _ALIGNMENTS.items()}.get),
    "left_indent": ("ind", "left", *_TWIPS),
    "right_indent": ("ind", "right", *_TWIPS),
    "first_line_indent": ("ind", "firstLine", *_TWIPS),
    "space_before": ("spacing", "before", *_TWIPS),
    "space_after": ("spacing", "after", *_TWIPS),
}
_OF_RUNS = {
    "size": ("sz", "val", lambda points: str(round(2 * points)), lambda halves: int(halves) / 2),
    "bold": ("b", "val", *_SWITCH),
    "italic": ("i", "val", *_SWITCH),
    "color": ("color", "val", lambda color: color.lstrip("#"), "#{}".format),
    "name_far_east": ("rFonts", "eastAsia", str, str),
    "name_ascii": ("rFonts", "ascii", str, str),
}


def read(paragraph, name):
    tag, attribute, _, parse = (_OF_PARAGRAPH | _OF_RUNS)[name]
    settings = (holder.find(f"{W}{kind}/{W}{tag}") for holder, kind in _holders(paragraph, name))
    found = {None if setting is None else setting.get(W + attribute) for setting in settings}
    return parse(found.pop()) if len(found) == 1 and None not in found else None


def write(paragraph, name, value):
    tag, attribute, spell, _ = (_OF_PARAGRAPH | _OF_RUNS)[name]
    for holder, kind in _holders(paragraph, name):
        if holder.find(W + kind) is None:
            holder.insert(0, element(kind))
        properties = holder.find(W + kind)
        if properties.find(W + tag) is None:
            properties.append(element(tag))
        properties.find(W + tag).set(W + attribute, spell(value))


def _holders(paragraph, name):
    return (
        [(paragraph, "pPr")] if name in _OF_PARAGRAPH else [(run, "rPr") for run in paragraph.iter(W + "r")]
    )
