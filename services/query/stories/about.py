"""What a story is about: whatever a fair share of its documents tell of."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Select, case, exists, false, func, or_, select

from ...core.records import CODED_LANGUAGE
from ...core.store.event_tables import reports
from ...core.store.story_tables import members, stories
from ..conditions import Column, Condition, on_places
from ..filters import Filters
from ..joins import unindexed
from ..tags import tagged

ONE_IN = 5
"""A story is about what at least one of this many of its documents tells."""


def is_about_place(story_id: Column, filters: Filters) -> Condition:
    """A document tells of a place by an event there or, in another language, by naming the country prominently."""
    own = reports.alias()

    def tells(document: Column) -> Condition:
        there = map(unindexed, on_places(filters, own))
        placed = exists().where(own.c.document == document, ~own.c.dropped, *there)
        tags = tagged(filters, mainly=True)
        return or_(placed, tags.where(tags.selected_columns.document == document).exists())

    return _is_about(story_id, tells)


def about_place(filters: Filters) -> Select[Any]:
    """The ids of all the stories that pass `is_about_place`, found from the place."""
    placed = select(reports.c.document).where(~reports.c.dropped, *on_places(filters, reports)).correlate(None)
    telling, log = members.alias(), members.alias()
    size = select(func.count()).select_from(log).where(log.c.story_id == telling.c.story_id).scalar_subquery()
    query = select(telling.c.story_id).where(telling.c.document.in_(placed.union_all(tagged(filters, mainly=True))))
    return query.group_by(telling.c.story_id).having(func.count() * ONE_IN >= size)


def is_political() -> Condition:
    """On `stories`. Only English is coded, so a story in another language may be political for all that is known."""
    own = reports.alias()

    def tells(document: Column) -> Condition:
        return exists().where(own.c.document == document, ~own.c.dropped, ~own.c.crime)

    return or_(stories.c.language != CODED_LANGUAGE, _is_about(stories.c.id, tells))


def _is_about(story_id: Column, tells: Callable[[Column], Condition]) -> Condition:
    log = members.alias()
    is_enough = func.coalesce(func.sum(case((tells(log.c.document), ONE_IN), else_=0)) >= func.count(), false())
    return select(is_enough).select_from(log).where(log.c.story_id == story_id).correlate_except(log).scalar_subquery()
