"""Runs xslt/corpus.xsl, the one step that reads a story's WordprocessingML."""

from functools import cache

from lxml import etree

from zhangfa.bundle import bundled
from zhangfa.word import limits
from zhangfa.word.ooxml import Element


@cache
def _stylesheet() -> etree.XSLT:
    source = etree.fromstring((bundled("xslt") / "corpus.xsl").read_bytes())
    return etree.XSLT(source, access_control=etree.XSLTAccessControl.DENY_ALL)


def to_corpus_xml(part: Element) -> Element:
    """A part as corpus XML of the stage `declared`."""
    root = _stylesheet()(part).getroot()
    index = 0
    for element in root.iter("p", "skipped"):
        if element.tag == "p":
            element.set("index", str(index))
            index += 1
        else:
            index += int(element.get("paragraphs", ""))
    limits.refuse_over(limits.MAX_PARAGRAPHS, index, "paragraphs", "个段落")
    return root
