"""Routes that correct events, list the corrections and undo them."""

from functools import partial
from typing import Any, get_type_hints

import msgspec
from flask import Response
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    StrictBool,
    StrictFloat,
    StrictInt,
    create_model,
    model_validator,
)

from ...core.store.correction_tables import Act, Standing
from ...dataset.corrections import making
from ...dataset.corrections.rows import COLUMNS
from ...formats.document import safe
from ...query import review
from ...query.corrections import FIELDS, correction_page, correction_rows
from ...query.filters import FilterError
from ..context import current
from .routes import FilterQuery, ListQuery, Number, Words, answer_list, group, list_of

api = group("corrections", "People's changes to events. They outrank the coder, and outlive recoding.")

_CELLS: dict[str, Any] = dict.fromkeys(COLUMNS, (str | StrictBool | StrictInt | StrictFloat | None, None))
Row: Any = create_model(
    "CorrectionRow",
    __config__=ConfigDict(extra="forbid"),
    __doc__="The columns of a review sheet. With no `id`, it adds an event.",
    **_CELLS,
)
Receipt: Any = create_model("CorrectionReceipt", **get_type_hints(making.Receipt))
_SHEET: dict[str, Any] = dict.fromkeys(review.FIELDS, Any)
ReviewRow: Any = create_model("ReviewRow", **_SHEET)


class Rows(RootModel[Any]):
    root: Row | list[Row] = Field(examples=[{"new_code": "141", "new_date": "2024-03-14", "new_place": "Nairobi"}])

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_columns(cls, body: Any) -> Any:
        for row in body if isinstance(body, list) else [body]:
            for name in row.keys() - set(COLUMNS) if isinstance(row, dict) else ():
                raise FilterError(safe(name)[:60], f"a correction has only {', '.join(COLUMNS)}.")
        return body


class Correction(BaseModel):
    id: int
    action: Act
    state: Standing
    event_id: str | None = Field(description="The event that it now applies to.")
    changes: dict[str, Any]
    note: str | None
    created: str
    undone: str | None
    seen_id: str = Field(description="The id that the event had when it was corrected.")
    seen: str = Field(description="Its date, source, code, target and place then.")
    sentences: list[str] = Field(description="Its evidence then, as DOCUMENT_KEY:SENTENCE_NUMBER.")


class CorrectionQuery(ListQuery):
    state: Standing | None = Field(None, description="`orphaned` gives those whose evidence has gone.")
    event: Words | None = Field(None, description="An event's id.")


class CorrectionId(BaseModel):
    id: Number


@api.get("/corrections", responses=list_of(Correction))
def list_corrections(query: CorrectionQuery) -> Response:
    """List corrections, latest first"""
    asked = current().store, query.state, query.event
    return answer_list("corrections", query, FIELDS, partial(correction_page, *asked), partial(correction_rows, *asked))


@api.post("/corrections", responses={200: Receipt})
def correct_events(body: Rows) -> Any:
    """Apply one row of a review sheet, or a list of them: all or none"""
    rows = body.root if isinstance(body.root, list) else [body.root]
    numbered = {number: row.model_dump(exclude_none=True) for number, row in enumerate(rows, 1)}
    return msgspec.to_builtins(making.correct(current().store, numbered))


@api.delete("/corrections/<int:id>", responses={204: None})
def undo_correction(path: CorrectionId) -> tuple[str, int]:
    """Undo a correction. It stays in the list"""
    making.undo(current().store, [path.id])
    return "", 204


@api.get("/review", responses=list_of(ReviewRow))
def list_for_review(query: FilterQuery) -> Response:
    """List events with their evidence, those that are doubtful and matter first"""
    asked = current().store, query.filters()
    page, whole = partial(review.review_page, *asked), partial(review.review_rows, *asked)
    return answer_list("review", query, review.FIELDS, page, whole)
