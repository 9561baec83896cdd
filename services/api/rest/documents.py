"""Routes that take, show and delete documents."""

from collections import Counter
from typing import Any

from flask import Response, jsonify
from pydantic import BaseModel, Field

from ...formats.document import too_large
from ...query.reading import one_document, rows
from ...runtime.deleting import delete_document
from ..context import current
from ..problems import problem
from ..submitting import JSON_LINES, MOST_DOCUMENTS, read_records, submit
from . import schemas
from .events import answer_rows
from .routes import FilterQuery, Query, group, list_of

api = group("documents", "The articles.")

_RECORD = {
    "type": "object",
    "description": "Only a title or a text is required. Any other field is kept as `meta`.",
    "properties": {name: {"type": "string"} for name in ("id", "title", "text", "date", "url", "outlet", "language")},
    "example": {"title": "Kenya accuses Somalia of shelling a border town", "date": "2024-03-04", "desk": "foreign"},
}
_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": {"anyOf": [_RECORD, {"type": "array", "items": _RECORD}]}},
        JSON_LINES[0]: {"schema": {"type": "string"}},
    },
}


class Key(BaseModel):
    key: str = Field(description="The key that the document was given when it was stored.")


class Submission(Query):
    backfill: bool = Field(False, description="An archive: taken in date order, after any live documents.")


@api.post(
    "/documents",
    responses={202: schemas.Receipts},
    description=f"One document, a JSON list or JSON Lines, with at most {MOST_DOCUMENTS:,} documents.",
    openapi_extensions={"requestBody": _BODY},
)
def add_documents(query: Submission) -> Response | tuple[Response, int]:
    """Store documents, to be coded"""
    body = read_records()
    items = submit(body if isinstance(body, list) else [body], live=not query.backfill)
    counts = Counter(item["status"] for item in items)
    if counts["refused"] and not isinstance(body, list):
        reason = items[0]["reason"]
        status = 413 if reason == too_large(current().settings) else 422
        return problem(status, f"The document is refused: {reason}.", items=items)
    return jsonify(new=counts["new"], known=counts["known"], refused=counts["refused"], items=items), 202


@api.get("/documents", responses=list_of(schemas.Document))
def list_documents(query: FilterQuery) -> Response:
    """List documents, newest first"""
    return answer_rows("documents", query)


@api.get("/documents/<key>", responses={200: schemas.DocumentInFull})
def get_document(path: Key) -> dict[str, Any]:
    """A document, with its state and its reports"""
    store = current().store
    return one_document(store, path.key) | {"reports": list(rows(store, "reports", keys=[path.key]))}


@api.delete("/documents/<key>", responses={204: None})
def remove_document(path: Key) -> tuple[str, int]:
    """Delete a document and all that came from it"""
    store = current().store
    one_document(store, path.key)
    with store.write() as connection:
        delete_document(connection, path.key)
    return "", 204
