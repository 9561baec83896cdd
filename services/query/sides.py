"""Conditions on who acted and who was acted on. In a mutual row, each side is both."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Table, and_, func, or_

from .filters import Filters
from .names.actors import ANYWHERE, is_known

Condition = ColumnElement[bool]
Column = ColumnElement[Any]
Direction = Literal["either", "stored", "reversed"]
"""Which way round a row is read. Only mutual rows can be reversed."""

AFTER_ALL = "\x7f"
"""Sorts after every character of a code or a date."""
ROLE_OFFSETS = range(0, 18, 3)
_ROLE = re.compile(rf"{ANYWHERE}[A-Z]+")


class Side(NamedTuple):
    code: Column
    name: Column


def sides_of(coded: Table, direction: Direction = "stored") -> tuple[Side, Side]:
    """The source and the target."""
    source, target = (Side(coded.c[side], coded.c[f"{side}_name"]) for side in ("source", "target"))
    return (target, source) if direction == "reversed" else (source, target)


def on_actors(filters: Filters, coded: Table, direction: Direction = "either") -> list[Condition]:
    both = list(_tests(sides_of(coded), filters.actor, filters.country, filters.role))
    stored, reversed = (directed(filters, *sides_of(coded, way)) for way in ("stored", "reversed"))
    if direction == "reversed":
        return [coded.c.mutual, *both, *reversed]
    if direction == "either" and stored:
        return [*both, or_(and_(*stored), and_(coded.c.mutual, *reversed))]
    return [*both, *stored]


def directed(filters: Filters, source: Side, target: Side) -> list[Condition]:
    """The conditions that tell a source from a target."""
    pairs = [pair.split(">") for pair in filters.pair]
    return [
        *_tests([source], filters.source, filters.source_country, filters.source_role),
        *_tests([target], filters.target, filters.target_country, filters.target_role),
        *([or_(*(and_(source.code == one, target.code == other) for one, other in pairs))] if pairs else []),
    ]


def starts(column: Column, prefixes: Iterable[str]) -> Condition:
    return or_(*(and_(column >= prefix, column < prefix + AFTER_ALL) for prefix in prefixes))


def _tests(
    sides: Sequence[Side], actors: Sequence[str], countries: Sequence[str], roles: Sequence[str]
) -> Iterator[Condition]:
    if actors:
        yield or_(*(_is_actor(side, actors) for side in sides))
    if countries:
        yield or_(*(starts(side.code, map(str.upper, countries)) for side in sides))
    if roles:
        yield or_(*(_plays(side.code, map(str.upper, roles)) for side in sides))


def _is_actor(side: Side, actors: Sequence[str]) -> Condition:
    """What is not a known code may be the start of a user's own, or a name."""
    roles = [actor.removeprefix(ANYWHERE) for actor in actors if _ROLE.fullmatch(actor)]
    others = [actor for actor in actors if not _ROLE.fullmatch(actor)]
    names = [func.lower(actor) for actor in others if not is_known(actor)]
    return or_(  # No alternative may be a constant, or SQLite would use no index for the rest.
        *([starts(side.code, map(str.upper, others))] if others else []),
        *([_plays(side.code, roles)] if roles else []),
        *([func.lower(side.name).in_(names)] if names else []),
    )


def _plays(column: Column, roles: Iterable[str]) -> Condition:
    """The first test of each role is the quick one. The second makes sure that it does not span two triples."""
    return or_(
        *(
            and_(column.like(f"%{role}%"), or_(*(column.like(f"{'_' * offset}{role}%") for offset in ROLE_OFFSETS)))
            for role in roles
        ),
    )
