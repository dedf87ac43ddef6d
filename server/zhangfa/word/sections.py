"""The main part's sections: their paper, margins and grid."""

from zhangfa.document import Section
from zhangfa.word.ooxml import Element, W, measure
from zhangfa.word.package import Package


def read_sections(package: Package) -> tuple[Section, ...]:
    paragraphs = list(package.tree(package.main).iter(W + "p"))
    ends = [(at, p.find(f"{W}pPr/{W}sectPr")) for at, p in enumerate(paragraphs)]
    sections = [_section(at, found) for at, found in ends if found is not None]
    return (*sections, _section(len(paragraphs) - 1, package.tree(package.main).find(f"{W}body/{W}sectPr")))


def _section(last_paragraph: int, element: Element | None) -> Section:
    def points(name: str, attribute: str, default: int) -> float:
        child = None if element is None else element.find(W + name)
        return (measure(None if child is None else child.get(W + attribute)) or default) / 20

    width = points("pgSz", "w", 12240) - points("pgMar", "left", 1800) - points("pgMar", "right", 1800)
    return Section(last_paragraph, width, points("docGrid", "linePitch", 0))
