"""The route that offers values for a filter."""

from typing import Any

from pydantic import BaseModel, Field

from ...query.choices import SOURCES, choices
from ...query.filters import FilterError
from ..context import current
from .routes import Query, Words, group

api = group("filters", "What the filters can be given.")


class Typed(Query):
    filter: Words = Field(description=f"One of {', '.join(SOURCES)}.")
    text: Words = Field("", description="What has been typed so far.")


class Choices(BaseModel):
    items: list[str]


@api.get("/choices", responses={200: Choices})
def list_choices(query: Typed) -> dict[str, Any]:
    """Values for a filter that fit what has been typed"""
    if query.filter not in SOURCES:
        raise FilterError("filter", f"it must be one of {', '.join(SOURCES)}.")
    with current().store.read() as connection:
        return {"items": choices(connection, query.filter, query.text)}
