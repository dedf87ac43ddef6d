"""A document to plant in, and the record of what was planted."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lxml import etree

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


class Planted(NamedTuple):
    kind: str
    sign: str
    """The property, code or role that a finding must have."""
    where: Sequence[Element] = ()
    """Paragraphs, of which the finding must name one. Empty for the document as a whole."""


class Copy:
    def __init__(self, data: bytes, roles: Mapping[int, str]) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._trees: dict[str, Element] = {}
        self.main, self.styles = self._tree("document"), self._tree("styles")
        self.original = {p: index for index, p in enumerate(self.main.iter(W + "p"))}
        self.roles = {p: roles.get(index, "empty") for p, index in self.original.items()}
        self.style_names = {
            style.get(W + "styleId", ""): value(style, "name") for style in self.styles.iter(W + "style")
        }

    def text_paragraphs(self) -> list[Element]:
        """Outside tables, text boxes, frames and covers."""
        return [
            p
            for p in self.main.iterfind(f"{W}body/{W}p")
            if words(p).strip()
            and p.find(f"{W}pPr/{W}framePr") is None
            and not any(word in self.style_names.get(style_of(p), "") for word in ("封面", "cover"))
        ]

    def save(self) -> bytes:
        edited = {name: etree.tostring(tree, encoding="utf-8") for name, tree in self._trees.items()}
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, data in (self._parts | edited).items():
                archive.writestr(name, data)
        return buffer.getvalue()

    def _tree(self, stem: str) -> Element:
        name = min((name for name in self._parts if name.startswith(f"word/{stem}")), key=len)
        return self._trees.setdefault(name, etree.fromstring(self._parts[name]))


def texts(holder: Element) -> list[Element]:
    return [t for t in holder.iter(W + "t") if next(t.iterancestors(W + "txbxContent"), None) is None]


def words(holder: Element) -> str:
    return "".join(t.text or "" for t in texts(holder))


def value(parent: Element, *path: str) -> str:
    found = parent.find("/".join(W + step for step in path))
    return "" if found is None else found.get(W + "val", "")


def style_of(paragraph: Element) -> str:
    return value(paragraph, "pPr", "pStyle")


def set_property(holder: Element, group: str, name: str, attributes: Mapping[str, str]) -> None:
    """`group` is `pPr` or `rPr`. Order within it is ignored, since only Zhangfa reads these copies."""
    if (properties := holder.find(W + group)) is None:
        holder.insert(0, properties := etree.Element(W + group))
    if (element := properties.find(W + name)) is None:
        element = etree.SubElement(properties, W + name)
    element.attrib.update({W + key: setting for key, setting in attributes.items()})


def delete(paragraph: Element) -> None:
    """One that ends a cell or a section is emptied instead."""
    parent = paragraph.getparent()
    if parent is not None and parent.tag == W + "body" and paragraph.find(f"{W}pPr/{W}sectPr") is None:
        parent.remove(paragraph)
    else:
        paragraph[:] = paragraph.findall(W + "pPr")
