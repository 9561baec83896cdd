"""The shapes of answers, for OpenAPI. Those of rows are read off the query layer, so that they cannot drift."""

from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, Field, create_model
from sqlalchemy import JSON

from ...core import records
from ...core.cameo import Action
from ...core.records import NUMBERS
from ...query.kinds import DOCUMENTS, EVENTS, REPORTS, SCALES, Kind
from ...query.overview import QUAD_CLASSES

_SCALES: dict[str, Any] = {name: get_type_hints(Action)[name] for name in SCALES}


def _type_of(column: Any) -> Any:
    plain = dict[str, Any] if isinstance(column.type, JSON) else column.type.python_type
    return plain | None if getattr(column, "nullable", True) else plain


def _row(name: str, kind: Kind) -> Any:
    types = _SCALES | {field: _type_of(column) for field, column in kind.columns.items()}
    return create_model(name, **{field: types[field] for field in kind.fields})


Document = _row("Document", DOCUMENTS)
Report = _row("Report", REPORTS)
Event = _row("Event", EVENTS)
DocumentInFull = create_model("DocumentInFull", __base__=Document, reports=list[Report])  # type: ignore[valid-type]
CodedReport: Any = create_model("CodedReport", **get_type_hints(records.Report), **_SCALES)
_COUNTS: dict[str, Any] = dict.fromkeys(("events", *QUAD_CLASSES, *NUMBERS), int)
PanelRow = create_model(
    "PanelRow",
    __config__={"extra": "allow"},
    __doc__="It starts with its unit: `country`, `country` and `region`, or `source` and `target`.",
    period=str,
    **_COUNTS,
    goldstein=(float | None, Field(description="The mean over the events.")),
    articles=(int, Field(description="The documents read that were published in the period.")),
)


class Receipt(BaseModel):
    status: Literal["new", "known", "refused"]
    key: str | None
    id: str | None
    reason: str | None = Field(description="Why it was refused.")


class Receipts(BaseModel):
    new: int
    known: int
    refused: int
    items: list[Receipt] = Field(description="One for each document, in the order sent.")


class Sentence(BaseModel):
    sentence: str
    reason: str = Field(description="Why it gave these reports, or none.")
    reports: list[CodedReport]


class Coded(BaseModel):
    reports: list[CodedReport]
    sentences: list[Sentence]


class Health(BaseModel):
    status: Literal["ok"]


class _Span(BaseModel):
    id: int
    language: str
    start: str | None
    end: str | None
    documents: int


class Spike(_Span):
    phrase: str
    domains: int
    lift: float = Field(description="How many times its usual rate.")
    story_id: int
    number: int = Field(description="Its place in the live stream.")


class Story(_Span):
    label: str
    outlets: int
    spikes: int
    breaking: bool
    version: int = Field(description="Rises whenever the story grows.")
    saga_id: int | None
    score: float | None = Field(None, description="How close it is to a search.")


class _Contents(BaseModel):
    summary: list[dict[str, Any]]
    terms: list[dict[str, Any]]
    entities: list[dict[str, Any]]
    events: list[dict[str, Any]]
    articles: list[dict[str, Any]]


class StoryInFull(Story, _Contents):
    who: list[str]
    where: list[str]
    queries: list[Spike]
    places: list[dict[str, Any]]
    sources: list[dict[str, Any]]
    questions: list[dict[str, Any]]
    related: list[Story]
    curve: list[dict[str, Any]]


class News(_Contents):
    id: int
    version: int


class Saga(_Span):
    label: str
    stories: int


class SagaInFull(Saga):
    sub_stories: list[Story]


class Spiking(BaseModel):
    phrase: str
    spiking: bool
    documents: int
    domains: int
    lift: float
    at: str | None
