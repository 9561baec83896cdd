"""Loads the log of clustered documents, and stories with their profiles."""

from collections.abc import Iterator
from itertools import starmap

from sqlalchemy import ColumnElement, Connection, Table, select

from ..profile import decode_profile
from ..story_records import Member, Story
from .schema import annotations
from .story_tables import members, seeds

Condition = ColumnElement[bool]
LOGGED = [name for name in Member.__struct_fields__ if name != "features"]


def load_members(connection: Connection, *conditions: Condition) -> Iterator[Member]:
    query = select(*(members.c[name] for name in LOGGED), annotations.c.features)
    query = query.join_from(members, annotations, members.c.document == annotations.c.document)
    return starmap(Member, connection.execute(query.where(*conditions).order_by(members.c.version)))


def load_stories(connection: Connection, table: Table, *conditions: Condition) -> Iterator[Story]:
    """From `stories` or from `seeds`."""
    for row in connection.execute(select(table).where(*conditions)):
        outline = row.id, row.start, row.end, row.documents, row.saga_id, row.remembered, table is seeds
        yield Story(*outline, profile=decode_profile(row.profile))
