"""The call for a document's discourse tree."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from zhangfa.api.discourse import discourse_of
from zhangfa.reports.discourse import discourse_svg
from zhangfa.web.analyses import check_length
from zhangfa.web.answers import Notice
from zhangfa.web.documents import Documents
from zhangfa.web.errors import language
from zhangfa.web.openapi import Json, Route
from zhangfa.web.requests import DiscourseRequest, read_request_part


class DiscourseNode(Struct):
    """The paragraphs from the `index` `first` to `last`. A section has a heading; a group is the model's."""

    kind: Literal["document", "section", "group", "paragraph"]
    first: int
    last: int
    label: str
    level: int | UnsetType = UNSET
    keywords: list[str] | UnsetType = UNSET
    relation: str | UnsetType = UNSET
    nucleus: bool | UnsetType = UNSET
    children: list["DiscourseNode"] | UnsetType = UNSET


class DiscourseParagraph(Struct):
    index: int
    text: str


class SuggestedSection(Struct):
    """`before` is the `index` of its first paragraph, which starts with `opening`."""

    before: int
    level: int
    keywords: list[str]
    confidence: float
    opening: str


class Discourse(Struct):
    """`tree` is null where there is no text."""

    title: str
    tree: DiscourseNode | None
    paragraphs: list[DiscourseParagraph]
    suggestions: list[SuggestedSection]
    notices: list[Notice]
    svg: str | UnsetType = UNSET


class DiscourseApi:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def routes(self) -> list[Route]:
        return [Route("POST", "/discourse", self.discourse, Discourse, DiscourseRequest)]

    def discourse(self) -> Json:
        """How the paragraphs group into a tree, and where sections might begin."""
        asked = read_request_part(DiscourseRequest)
        prose = self._documents.prose(asked)
        check_length(prose)
        record = discourse_of(prose, method=asked.method).to_json(language())
        return record | ({"svg": discourse_svg(record, language())} if asked.svg else {})
