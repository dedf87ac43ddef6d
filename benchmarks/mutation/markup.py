"""Changes to a part's XML that leave it well-formed."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from lxml import etree

from tests.docx_builder import docx, equation, field, field_char, numbered, p, picture, r, section, text_box
from zhangfa.word import open_package
from zhangfa.word.ooxml import VAL, Element, W

_Member = TypeVar("_Member")
_NUMBERS = ("0", "-1", "1", "9", "10", "-720", "65536", "2147483647", "-2147483648", "9" * 10, "9" * 5000)
_NOT_QUITE_NUMBERS = (
    "1e99",
    "-1e99",
    "1e999",
    "0.0001",
    "1.5",
    "nan",
    "inf",
    "12pt",
    "50%",
    "0x10",
    "²",
    "①",
)
_WORDS = ("", " ", "auto", "none", "true", "一", "%1%9%0", "{0}{x}", "\\", "(", "a'\"<&", "../x", "长" * 3000)
VALUES = (*_NUMBERS, *_NOT_QUITE_NUMBERS, *_WORDS)
_OPENINGS = (
    "第{}章 ",
    "{}. ",
    "（{}）",
    "{}、",
    "1.{} ",
    "图{} ",
    "表 {}-1 ",
    "[{}] ",
    "见图{}",
    "附录{}",
    "第{}条",
)
_COUNTS = (
    "0",
    "零",
    "十十",
    "百",
    "万万",
    "²",
    "①",
    "٣",
    "９",
    "9" * 30,
    "9" * 5000,
    "Ⅻ",
    "IIII",
    "1." * 40 + "1",
)
_TEXTS = (
    "",
    " ",
    "\t",
    "\n",
    "\u3000" * 50,
    "\u200b",
    "𠀀",
    "İß",
    "。" * 300,
    "…" * 300 + "1",
    "摘要",
    "目录",
)
_CODES = (
    "TOC",
    'TOC \\o "9-0" \\t "',
    "SEQ",
    "SEQ 图 \\r \\s",
    "REF",
    "PAGE",
    "STYLEREF",
    '"',
    "PAGEREF \\h",
)
_RARE = (
    p(ppr=section(extra='<w:cols w:num="2"/><w:titlePg/><w:pgNumType w:start="2"/>')),
    p(
        field_char("begin"),
        field_char("separate"),
        field_char("end"),
        field("SEQ 图", "1"),
        field("PAGE", "1"),
    ),
    p(picture(), text_box(p("一、框")), equation("x"), r("如图1所示"), r("图1 装置", "<w:b/>")),
    p('<w:r><w:br w:type="page"/></w:r><w:r><w:lastRenderedPageBreak/></w:r><w:r><w:tab/></w:r>'),
    p(f'<w:ins w:id="1">{r("1.1 ")}</w:ins><w:sdt><w:sdtContent>{r("第一章")}</w:sdtContent></w:sdt>'),
    p(r("一、", '<w:rPrChange w:id="2"><w:rPr/></w:rPrChange>'), ppr=numbered()),
)
_GRAFTS = [piece for one in open_package(docx("".join(_RARE))).tree("word/document.xml")[0] for piece in one]
_LINKS = ("basedOn", "link", "next", "numStyleLink", "styleLink", "pStyle")


def _of_one_kind(chance: Random, members: Iterable[tuple[object, _Member]]) -> list[_Member]:
    """One member of a kind, or all of them. Rare kinds are drawn as often as common ones."""
    kinds = defaultdict(list)
    for kind, member in members:
        kinds[kind].append(member)
    drawn = chance.choice(list(kinds.values())) if kinds else []
    return drawn if not drawn or chance.random() < 0.4 else [chance.choice(drawn)]


def _elements(chance: Random, root: Element) -> list[Element]:
    return _of_one_kind(chance, ((one.tag, one) for one in root.iterdescendants("*")))


def _attributes(chance: Random, root: Element) -> list[tuple[Element, str]]:
    return _of_one_kind(chance, (((e.tag, key), (e, key)) for e in root.iter("*") for key in e.attrib))


def set_attribute(chance: Random, root: Element) -> None:
    value = chance.choice(VALUES)
    for element, key in _attributes(chance, root):
        element.set(key, value)


def drop_attribute(chance: Random, root: Element) -> None:
    for element, key in _attributes(chance, root):
        del element.attrib[key]


def set_text(chance: Random, root: Element) -> None:
    texts = list(root.iter(W + "t"))
    for element in chance.sample(texts, min(len(texts), 6)):
        opening = chance.choice(_OPENINGS).format(chance.choice(_COUNTS))
        element.text = chance.choice((opening + (element.text or ""), chance.choice(_TEXTS)))
    for element in _of_one_kind(chance, ((None, code) for code in root.iter(W + "instrText"))):
        element.text = f"{chance.choice(_CODES)} {chance.choice(VALUES)}"


def graft(chance: Random, root: Element) -> None:
    """Rare but lawful markup, in paragraphs or anywhere."""
    homes = list(root.iter(W + "p")) if chance.random() < 0.8 else _elements(chance, root)
    for home in chance.sample(homes, min(len(homes), 3)):
        piece = copy.deepcopy(chance.choice(_GRAFTS))
        home.insert(0 if piece.tag == W + "pPr" else chance.randint(0, len(home)), piece)


def remove(chance: Random, root: Element) -> None:
    for element in _elements(chance, root):
        _parent(element).remove(element)


def empty(chance: Random, root: Element) -> None:
    for element in _elements(chance, root):
        element.clear()


def unwrap(chance: Random, root: Element) -> None:
    for element in _elements(chance, root):
        parent = _parent(element)
        at = parent.index(element)
        parent[at : at + 1] = list(element)


def duplicate(chance: Random, root: Element) -> None:
    for element in _elements(chance, root)[:50]:
        element.addnext(copy.deepcopy(element))


def move(chance: Random, root: Element) -> None:
    homes = [root, *_elements(chance, root)]
    for element in _elements(chance, root)[:50]:
        home = chance.choice(homes)
        if element is not home and element not in home.iterancestors():
            home.insert(chance.randint(0, len(home)), element)


def rename(chance: Random, root: Element) -> None:
    tag = chance.choice([root, *_elements(chance, root)]).tag
    for element in [root] if chance.random() < 0.03 else _elements(chance, root):
        element.tag = tag if chance.random() < 0.8 else "unknown"


def interleave(chance: Random, root: Element) -> None:
    """Comments and processing instructions are children too, but have no name."""
    for element in _elements(chance, root):
        node = chance.choice((etree.Comment("x"), etree.ProcessingInstruction("x", "y")))
        element.insert(chance.choice((0, len(element))), node)


def close_cycles(chance: Random, root: Element) -> None:
    """Styles and lists that lead to each other, and relationships that lead to the wrong part."""
    owners = list(root.iter(W + "style", W + "abstractNum"))
    ids = [one.get(W + "styleId", "a") for one in owners]
    for owner in owners:
        owner.insert(0, etree.Element(W + chance.choice(_LINKS), {VAL: chance.choice(ids)}))
    links = list(root.iter("{*}Relationship"))
    targets = ["document.xml", "_rels/document.xml.rels", *(link.get("Target", "") for link in links)]
    for link in chance.sample(links, min(len(links), 2)):
        link.set("Target", chance.choice(targets))


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


CHANGES: tuple[Callable[[Random, Element], None], ...] = (
    *(set_attribute,) * 6,
    *(drop_attribute, set_text, graft, move, remove) * 2,
    *(empty, unwrap, duplicate, rename, interleave, close_cycles),
)
