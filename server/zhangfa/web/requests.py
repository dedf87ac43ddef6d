"""What clients send. These records check each request, and describe it in the OpenAPI document."""

import io
import json
from typing import IO, Annotated, Literal, TypeVar

import msgspec
from flask import Request, request
from msgspec import Meta, Struct

from zhangfa.web.errors import bad_request
from zhangfa.word.limits import MAX_PARAGRAPHS

Position = Annotated[int, Meta(ge=0, lt=MAX_PARAGRAPHS)]
Name = Annotated[str, Meta(max_length=255)]
_ONE_A_PARAGRAPH = Meta(max_length=MAX_PARAGRAPHS)
_Shape = TypeVar("_Shape")


class EditedParagraph(Struct, forbid_unknown_fields=True):
    """A paragraph edited since the snapshot. `from` is its position in `listed`, or null if it is new."""

    text: str
    origin: Position | None = msgspec.field(default=None, name="from")


class DocumentRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """Names a `snapshot`, or comes with a file and the texts that Word `listed` for it.

    `corrections` maps positions, counted from 0, to role ids.
    """

    snapshot: Name | None = None
    listed: Annotated[list[str], _ONE_A_PARAGRAPH] | None = None
    corrections: Annotated[dict[Position, Name], _ONE_A_PARAGRAPH] = msgspec.field(default_factory=dict)


class RecogniseRequest(DocumentRequest):
    """`paragraphs` is the list as it is now: a number stands for that position of `listed`, unchanged."""

    paragraphs: Annotated[list[Position | EditedParagraph], _ONE_A_PARAGRAPH] | None = None
    preview: bool = False


class FormatRequest(DocumentRequest):
    """`dry_run` asks for the report alone."""

    dry_run: bool = False


class AnnotateRequest(DocumentRequest):
    """Roles as comments, a colour-coded review copy, or Zhangfa's own comments removed."""

    mode: Literal["comments", "review", "remove"] = "comments"


class SaveRequest(DocumentRequest):
    """With `confirm_all` the user vouches for every role shown, not only for those they chose."""

    name: Name = ""
    confirm_all: bool = False


class RoleRequest(Struct, forbid_unknown_fields=True):
    """A role of the user's own."""

    name: Name


class InMemoryRequest(Request):
    """Werkzeug would put a large upload in a temporary file, and so the document's text on disk."""

    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        return io.BytesIO()


def read_json(shape: type[_Shape], text: str | bytes) -> _Shape:
    try:
        # Not msgspec's own parser, which rejects the half surrogate pairs that Word's texts can hold.
        return msgspec.convert(json.loads(text), shape, str_keys=True)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise bad_request(str(error)[:200]) from error


def read_request_part(shape: type[_Shape]) -> _Shape:
    """The part may be a field or, as a browser sends a Blob, a file."""
    part = request.files.get("request")
    return read_json(shape, request.form.get("request", "{}") if part is None else part.read())
