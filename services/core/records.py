"""The plain records that pass between readers, stages and the store."""

from enum import StrEnum
from typing import Any

import msgspec


class State(StrEnum):
    """How far a document has come."""

    STORED = "stored"  # Held until the rest of its input is in, so that all are taken in date order.
    NEW = "new"
    ANNOTATED = "annotated"
    CODED = "coded"
    DONE = "done"
    FAILED = "failed"


class Stage(StrEnum):
    ANNOTATOR = "annotator"
    CODER = "coder"
    CLUSTERER = "clusterer"


WAITS_FOR = {Stage.ANNOTATOR: State.NEW, Stage.CODER: State.ANNOTATED, Stage.CLUSTERER: State.CODED}
NO_COUNTRY = "---"
"""Begins the code of an actor whose country is unknown."""
NUMBERS = ("killed", "wounded", "arrested", "participants")
CODED_LANGUAGE = "en"
UNPARSED = "(X"
"""How the tree of a sentence starts when the parser gave up on it."""


class Document(msgspec.Struct, frozen=True, kw_only=True):
    """One article."""

    key: str
    id: str | None = None
    title: str = ""
    text: str = ""
    date: str | None = None
    """ISO 8601, cut to its precision and in its own time zone: `1990-08` or `2019-11-18T09:30:00-05:00`."""
    url: str | None = None
    outlet: str | None = None
    language: str = CODED_LANGUAGE
    meta: dict[str, Any] = {}
    parses: list[tuple[str, str]] | None = None
    """Sentences with the trees that came in the input. They stand in for splitting and parsing."""


class Rejection(msgspec.Struct, frozen=True, kw_only=True):
    """A record, or with no `line` a whole file or its remainder, that could not be read."""

    origin: str
    line: int | None = None
    reason: str
    harmless: bool = False
    """Passed over because it is no article, such as an image in a crawl. It is counted, but is not an error."""

    def __str__(self) -> str:
        return f"{self.origin}{'' if self.line is None else f', line {self.line}'}: {self.reason}"


class Notice(msgspec.Struct, frozen=True, kw_only=True):
    """A sign that an input was read, but wrongly or only in part."""

    origin: str
    text: str


def first_rejections(rejections: list[Rejection], count: int) -> list[Rejection]:
    """Those to show when not all can be: errors before the harmless."""
    return sorted(rejections, key=lambda rejection: rejection.harmless)[:count]


class Article(msgspec.Struct, frozen=True):
    """A document cut into sentences. The title, where there is one, is the first."""

    document: Document
    sentences: list[str]


class Report(msgspec.Struct, frozen=True, kw_only=True):
    """One sentence's account of an action. Offsets count characters of `sentence`."""

    event_id: str
    sentence_number: int
    sentence: str
    code: str
    source: str | None
    target: str | None
    source_text: str | None
    source_start: int | None
    source_end: int | None
    target_text: str | None
    target_start: int | None
    target_end: int | None
    trigger_text: str
    trigger_start: int
    trigger_end: int
    rule: str
    """The dictionary line that fired, as `file:line`, or `extractor`."""
    confidence: float | None = None
    """The chance that the root code, both actors and the date are right."""
    source_name: str | None = None
    target_name: str | None = None
    killed: int | None = None
    wounded: int | None = None
    arrested: int | None = None
    participants: int | None = None
    mutual: bool = False
    """Both sides do it to each other, as in a clash or a meeting."""
    crime: bool = False
    """Ordinary crime or its policing, with nothing political about it."""
    date: str | None = None
    date_precision: str | None = None
    place: str | None = None
    place_region: str | None = None
    place_country: str | None = None
    place_precision: str | None = None
    geonames_id: int | None = None
    lat: float | None = None
    lon: float | None = None
    issues: dict[str, int] = {}


class Verdict(msgspec.Struct, frozen=True):
    """What one sentence gave, and why, in words for a user."""

    sentence: str
    reports: list[Report]
    reason: str


class Batch(msgspec.Struct, frozen=True):
    """Work for one stage. A clusterer's batch has no keys: it only wakes it."""

    stage: Stage
    keys: list[str] = []
    lease: str = ""
    live: bool = False
    bytes: int = 0
    again: int = 0
    """How many of its documents have been handed out before, in vain."""
    worker: int | None = None
    """In the local pool, the worker for whose speed it was cut."""


class Outcome(msgspec.Struct):
    """What a batch cost and made. Summaries, metrics and the tuner all read this."""

    stage: Stage
    documents: int = 0
    bytes: int = 0
    seconds: float = 0.0
    steps: dict[str, float] = {}
    """Seconds by step, such as `split`, `parse` and `store`."""
    counts: dict[str, int] = {}
    """Things seen or made, such as `sentences`, `cached` and `reports`."""
    latencies: list[float] = []
    """Seconds from acceptance to done, for each document that the batch finished."""
    worker: int | None = None
    """In the local pool, the worker that did it."""
