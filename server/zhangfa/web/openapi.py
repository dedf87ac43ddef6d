"""The OpenAPI description, made from the same table as the routes."""

import re
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, NamedTuple

from msgspec.json import schema_components

from zhangfa.web.answers import Error
from zhangfa.web.requests import MOST_OTHERS, CompareRequest, DocumentRequest, OthersRequest, Upload

PREFIX = "/api/v1"
Json = dict[str, Any]
_JSON = "application/json"
_FILE = {"file": {"type": "string", "format": "binary"}}


class Route(NamedTuple):
    method: str
    path: str
    view: Callable[..., Json]
    answer: type
    request: type | None = None


def describe(routes: Sequence[Route]) -> Json:
    shapes = [Error, *(shape for route in routes for shape in (route.request, route.answer) if shape)]
    references, schemas = schema_components(shapes, ref_template="#/components/schemas/{name}")
    by_shape = dict(zip(shapes, references, strict=True))
    paths: Json = {}
    for route in routes:
        path = route.path.replace("<", "{").replace(">", "}")
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, by_shape)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Zhangfa", "version": version("zhangfa")},
        "servers": [{"url": PREFIX}],
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schemas: dict[type, Json]) -> Json:
    operation: Json = {
        "operationId": route.view.__name__,
        "summary": route.view.__doc__,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in re.findall(r"<(\w+)>", route.path)
        ],
        "responses": {
            "200": {"description": "Done.", "content": {_JSON: {"schema": schemas[route.answer]}}},
            "default": {"description": "Refused or failed.", "content": {_JSON: {"schema": schemas[Error]}}},
        },
    }
    if route.request:
        operation["requestBody"] = {
            "required": True,
            "content": _content(route.request, schemas[route.request]),
        }
    return operation


def _content(shape: type, schema: Json) -> Json:
    if shape is Upload:
        return {"multipart/form-data": {"schema": {**schema, "properties": _FILE, "required": ["file"]}}}
    if not issubclass(shape, DocumentRequest):
        return {_JSON: {"schema": schema}}
    parts = {"request": schema, **_FILE}
    if issubclass(shape, OthersRequest):
        parts["others"] = {"type": "array", "items": _FILE["file"], "maxItems": MOST_OTHERS}
    if issubclass(shape, CompareRequest):
        parts["others"] |= {"minItems": 1, "maxItems": 1}
    return {
        "multipart/form-data": {
            "schema": {"type": "object", "properties": parts},
            "encoding": {"request": {"contentType": _JSON}},
        }
    }
