"""Routes for watches and their alerts. No request can give, change or read a notification URL."""

from functools import partial
from typing import Any, Literal

from flask import Response
from pydantic import BaseModel, ConfigDict, Field

from ...core.store.watches import Kind
from ...query import alerts
from ...query.filters import make_filters
from ...runtime.watches import defining
from ..context import current
from .routes import ListQuery, Words, answer_list, group, list_of

api = group("watches", "Saved filters, and what they have to tell.")

Value = bool | int | float | Words


class WatchName(BaseModel):
    name: Words


class NewWatch(WatchName):
    model_config = ConfigDict(extra="forbid")

    kind: Kind = "events"
    filters: dict[Words, Value | list[Value]] = Field({}, examples=[{"region": "Sahel", "root": ["18", "19"]}])


class Watch(WatchName):
    kind: Kind
    filters: dict[str, Any]
    created: str
    receivers: int = Field(description="How many notification URLs it has of its own.")
    alerts: int
    waiting: int = Field(description="Its alerts that have yet to be sent.")
    error: str | None = Field(description="Why they could not be.")


class Watches(BaseModel):
    items: list[Watch]


class Alert(BaseModel):
    id: str
    watch: str
    reason: Literal["first", "toll", "breaking"]
    event_id: str | None
    story_id: int | None
    created: str
    delivered: str | None
    summary: str
    text: str | None
    url: str | None


class AlertQuery(ListQuery):
    watch: Words | None = Field(None, description="Only the alerts of the watch of this name.")
    since: Words | None = Field(None, description="The first day on which they were made, in UTC.")
    until: Words | None = Field(None, description="The last such day.")


@api.get("/watches", responses={200: Watches})
def list_watches() -> dict[str, Any]:
    """List the watches"""
    with current().store.read() as connection:
        return {"items": alerts.watch_rows(connection)}


@api.post("/watches", responses={201: Watch})
def add_watch(body: NewWatch) -> tuple[dict[str, Any], int]:
    """Watch the documents that come from now on"""
    return defining.add_watch(
        current().store, body.name, body.kind, make_filters(**body.filters), may_change=False
    ), 201


@api.delete("/watches/<path:name>", responses={204: None})
def remove_watch(path: WatchName) -> tuple[str, int]:
    """Remove a watch, and its alerts"""
    defining.remove_watch(current().store, path.name)
    return "", 204


@api.get("/alerts", responses=list_of(Alert))
def list_alerts(query: AlertQuery) -> Response:
    """List alerts, newest first"""
    asked = current().store, make_filters(since=query.since, until=query.until), query.watch
    pages, whole = partial(alerts.alert_page, *asked), partial(alerts.alert_rows, *asked)
    return answer_list("alerts", query, alerts.FIELDS, pages, whole)
