"""The calls about what a document says. They take Word, text and Markdown files."""

from msgspec import Struct

from zhangfa.analyses.text.prose import Prose
from zhangfa.api import live
from zhangfa.api.classifying import classifier_file, classify_document
from zhangfa.api.learning import Workspace
from zhangfa.api.prose import document_prose
from zhangfa.web import requests
from zhangfa.web.documents import Documents
from zhangfa.web.errors import language
from zhangfa.web.openapi import Json, Route
from zhangfa.web.requests import read_request_part


class RankedCategory(Struct):
    category: str
    name: str
    confidence: float


class Doubt(Struct):
    code: str
    message: str


class Classification(Struct):
    """Without `taught` the categories are broad subjects. `category` is null when it is `unsure`."""

    type: str | None
    taught: bool
    category: str | None
    confidence: float
    unsure: Doubt | None
    categories: list[RankedCategory]
    words: list[str]


class AnalysisApi:
    def __init__(self, workspace: Workspace, documents: Documents) -> None:
        self._workspace, self._documents = workspace, documents

    def routes(self) -> list[Route]:
        return [Route("POST", "/classify", self.classify, Classification, requests.DocumentRequest)]

    def classify(self) -> Json:
        """The document's likeliest categories, and the words that spoke for the first."""
        prose = self._prose(read_request_part(requests.DocumentRequest))
        return classify_document(prose, model=classifier_file(workspace=self._workspace)).to_json(language())

    def _prose(self, asked: requests.DocumentRequest) -> Prose:
        snapshot, corrections = self._documents.open(asked)
        by_index = live.corrected(snapshot, corrections)
        return document_prose(snapshot.document, corrections=by_index, role_model=self._workspace.model())
