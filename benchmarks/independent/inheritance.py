"""What a paragraph or run inherits from the defaults, its table, its styles and its list."""

from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.independent.archive import Archive, Element, attributes, child, name, value
from benchmarks.independent.lists import read_lists

Settings = dict[str, dict[str, str]]
"""Attributes by element name: `{"ind": {"left": "420"}}`."""

_NO_SETTING = {"pStyle", "rStyle", "rPr", "sectPr", "pPrChange", "rPrChange", "cnfStyle", "divId"}
_NO_SETTING |= {"ins", "del", "moveFrom", "moveTo"}
_TOGGLES = {"b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "vanish"}
_TOGGLES |= {"outline", "shadow", "emboss", "imprint"}
_RIVALS = [{"firstLine", "hanging"}, {"firstLineChars", "hangingChars"}, {"cs", "cstheme"}]
_RIVALS += [{slot, f"{slot}Theme"} for slot in ("ascii", "hAnsi", "eastAsia")]
_SIDES = {"start": "left", "end": "right", "startChars": "leftChars", "endChars": "rightChars"}


class Inherited(NamedTuple):
    settings: Settings
    styles: list[Element]
    """The paragraph style's chain, ending in the style itself."""
    table_runs: list[Element | None]
    list_item: tuple[str, int] | None


class Inheritance:
    def __init__(self, archive: Archive) -> None:
        sheet = archive.related_xml("styles")
        self.styles = {attributes(one).get("styleId", ""): one for one in sheet.iterchildren("{*}style")}
        self.lists = read_lists(archive.related_xml("numbering"), self.styles)
        self._paragraph_defaults = child(sheet, "docDefaults", "pPrDefault", "pPr")
        self._run_defaults = child(sheet, "docDefaults", "rPrDefault", "rPr")
        self._fallbacks = {
            _kind(one): key for key, one in self.styles.items() if style_name(one).lower() == "normal"
        }
        self._fallbacks |= {
            _kind(one): key for key, one in self.styles.items() if attributes(one).get("default") in ON
        }

    def paragraph(self, paragraph: Element) -> Inherited:
        direct = child(paragraph, "pPr")
        styles = self._chain(value(direct, "pStyle"), "paragraph")
        table = self._table_formats(paragraph)
        layers = [self._paragraph_defaults, *(child(one, "pPr") for one in (*table, *styles)), direct]
        item = self._list_item(layers, styles)
        if item:
            last = max(at for at, layer in enumerate(layers) if child(layer, "numPr") is not None)
            layers.insert(last, child(self.lists[item[0]].levels[item[1]], "pPr"))
        return Inherited(_stack(layers), styles, [child(one, "rPr") for one in table], item)

    def run(self, paragraph: Inherited, direct: Element | None, over: Element | None = None) -> Settings:
        """`over` is a list level's formatting, which lies over the paragraph mark's."""
        characters = self._chain(value(direct, "rStyle"), "character")
        groups = [
            paragraph.table_runs,
            *([child(one, "rPr") for one in chain] for chain in (paragraph.styles, characters)),
        ]
        settings = _stack([self._run_defaults, *(layer for group in groups for layer in group)])
        stacked, defaults = [_stack(group) for group in groups], _stack([self._run_defaults])
        for toggle in _TOGGLES & settings.keys():
            if times := sum(switched_on(group, toggle) for group in stacked):
                settings[toggle] = {"val": str(int(times % 2 or switched_on(defaults, toggle)))}
        return _stack([direct, over], settings)

    def _chain(self, style_id: str | None, kind: str) -> list[Element]:
        if style_id not in self.styles or _kind(self.styles[style_id]) != kind:
            style_id = self._fallbacks.get(kind)
        chain: list[Element] = []
        while style_id in self.styles and self.styles[style_id] not in chain:
            chain.insert(0, self.styles[style_id])
            style_id = value(chain[0], "basedOn")
        return chain

    def _list_item(self, layers: list[Element | None], styles: list[Element]) -> tuple[str, int] | None:
        asked = _stack(layers)
        num_id, depth = (asked.get(key, {}).get("val", "0") for key in ("numId", "ilvl"))
        if num_id not in self.lists:
            return None
        levels = self.lists[num_id].levels
        if styles and child(layers[-1], "numPr") is None:
            own = attributes(styles[-1]).get("styleId")
            depth = next((str(at) for at, level in levels.items() if value(level, "pStyle") == own), depth)
        return (num_id, int(depth)) if int(depth) in levels.keys() & range(9) else None

    def _table_formats(self, paragraph: Element) -> list[Element]:
        cell = next(paragraph.iterancestors("{*}tc", "{*}txbxContent"), None)
        if cell is None or name(cell) != "tc":
            return []
        row, table = next(cell.iterancestors("{*}tr")), next(cell.iterancestors("{*}tbl"))
        styles = self._chain(value(table, "tblPr", "tblStyle"), "table")
        look = attributes(child(table, "tblPr", "tblLook"))
        regions = (
            ("firstCol", "firstColumn", 0x80, cell.itersiblings("{*}tc", preceding=True)),
            ("lastCol", "lastColumn", 0x100, cell.itersiblings("{*}tc")),
            ("firstRow", "firstRow", 0x20, row.itersiblings("{*}tr", preceding=True)),
            ("lastRow", "lastRow", 0x40, row.itersiblings("{*}tr")),
        )
        return styles + [
            special
            for region, flag, bit, neighbours in regions
            if (look[flag] in ON if flag in look else int(look.get("val", "0"), 16) & bit)
            and next(neighbours, None) is None
            for style in styles
            for special in style.iterchildren("{*}tblStylePr")
            if attributes(special).get("type") == region
        ]


ON = ("1", "true", "on")


def switched_on(settings: Settings, key: str) -> bool:
    return key in settings and settings[key].get("val", "1") in ON


def style_name(style: Element) -> str:
    return (value(style, "name") or "").split(",")[0]


def _kind(style: Element) -> str:
    return attributes(style).get("type", "paragraph")


def _stack(layers: Iterable[Element | None], base: Settings | None = None) -> Settings:
    settings = dict(base or {})
    for element in (element for layer in layers if layer is not None for element in layer):
        key = name(element)
        if key in ("numPr", "pBdr"):
            prefix = "border " if key == "pBdr" else ""
            settings |= {prefix + name(one): attributes(one) for one in element}
        elif key == "tabs":
            settings |= {f"tab {attributes(one).get('pos')}": attributes(one) for one in element}
        elif key in ("rFonts", "ind", "spacing", "lang", "framePr"):
            settings[key] = _merge(settings.get(key, {}), attributes(element))
        elif key not in _NO_SETTING:
            settings[key] = attributes(element)
    return settings


def _merge(inherited: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    given = {_SIDES.get(key, key): text for key, text in given.items()}
    beaten = {key for rivals in _RIVALS if rivals & given.keys() for key in rivals}
    if "line" in given:
        beaten.add("lineRule")
    return {key: text for key, text in inherited.items() if key not in beaten} | given
