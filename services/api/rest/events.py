"""Routes for reports, events and panels, and for coding a text at once."""

from functools import partial
from typing import Any

import msgspec
from flask import Response
from pydantic import BaseModel, ConfigDict, Field

from ...core.store.database import Store
from ...formats.writers.state_numbers import System
from ...query.paging import page
from ...query.panels import Panel, Unit
from ...query.periods import Period
from ...query.ranking import Sort, event_page
from ...query.reading import fields, one_event, rows
from ...query.uncorrected import view_of
from ..context import action, current
from ..trying import EXAMPLE, MOST_CHARACTERS, explain
from . import schemas
from .routes import FilterQuery, ListQuery, answer_list, group, list_of

api = group("events", "Who did what to whom, when and where.")


class EventId(BaseModel):
    id: str


class CodedQuery(FilterQuery):  # type: ignore[misc]
    country_codes: System | None = Field(None, description="Add Correlates of War or Gleditsch-Ward numbers.")
    uncorrected: bool = Field(False, description="Give the coder's own rows, as if nobody had corrected them.")


class EventQuery(CodedQuery):
    sort: Sort = Field("date", description="The order of the pages, the highest first.")


class PanelQuery(CodedQuery):
    by: Unit = Field("country", description="`country` and `region` are where it happened; pairs are directed.")
    period: Period = Field("month", description="A week is named by its Monday.")


class Text(BaseModel):
    model_config = ConfigDict(json_schema_extra={"example": {"text": EXAMPLE, "date": "2024-03-14"}})

    text: str = Field(description=f"At most {MOST_CHARACTERS:,} characters.")
    date: str | None = Field(None, description="When it was published.")


def _store_for(query: ListQuery) -> Store:
    return view_of(current().store, uncorrected=getattr(query, "uncorrected", False))


def answer_rows(kind: str, query: ListQuery) -> Response:
    asked = _store_for(query), kind, query.filters()
    return answer_list(kind, query, fields(kind), partial(page, *asked), partial(rows, *asked))


@api.get("/events", responses=list_of(schemas.Event))
def list_events(query: EventQuery) -> Response:
    """List events, newest first"""
    store, filters = _store_for(query), query.filters()
    pages, whole = partial(event_page, store, filters, query.sort), partial(rows, store, "events", filters)
    return answer_list("events", query, fields("events"), pages, whole)


@api.get("/events/<id>", responses={200: schemas.Event})
def get_event(path: EventId) -> dict[str, Any]:
    """An event. Its evidence is at /reports?event=ID"""
    return one_event(current().store, path.id)


@api.get("/reports", responses=list_of(schemas.Report))
def list_reports(query: CodedQuery) -> Response:
    """List reports, those of the newest events first"""
    return answer_rows("reports", query)


@api.get("/panel", responses=list_of(schemas.PanelRow))
def get_panel(query: PanelQuery) -> Response:
    """Counts, mean Goldstein score and tolls for every unit and period"""
    panel = Panel(_store_for(query), query.filters(), by=query.by, period=query.period)
    response = answer_list("panel", query, panel.fields, panel.page, lambda: iter(panel))
    if not query.cursor and (notes := panel.notes()):
        response.headers["Eventmill-Left-Out"] = " ".join(notes)
    return response


@api.post("/code", responses={200: schemas.Coded})
def code_text(body: Text) -> dict[str, Any]:
    """Code a text at once, and store nothing"""
    sentences = msgspec.to_builtins(explain(body.text, body.date))
    reports = [report for sentence in sentences for report in sentence["reports"]]
    for report in reports:
        report.update(action(report["code"])._asdict() | report)
    return {"reports": reports, "sentences": sentences}
