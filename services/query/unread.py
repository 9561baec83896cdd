"""The records that could not be read, gathered by file and by cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import Connection, func, select

from ..core.errors import NotFoundError
from ..core.store.schema import rejections
from .conditions import Condition

_PARTICULARS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|[0-9]+""")
_FILE = (rejections.c.input, rejections.c.input_number)


@dataclass
class Cause:
    reason: str
    """That of its first record. The others' differ at most in a quoted value or a number."""
    origin: str
    line: int | None
    count: int
    harmless: bool


@dataclass
class Unread:
    name: str
    record: int
    """The number of one of its records, by which `unread_records` finds them all."""
    causes: list[Cause]
    """Errors before the harmless, and then the commonest first."""


@dataclass
class Run:
    """Records of one file that follow one another and have one reason."""

    origin: str
    reason: str
    lines: list[int]


def unread_files(connection: Connection, *, of: Sequence[int] | None = None, skip: int = 0, limit: int) -> list[Unread]:
    """The latest first. `of` keeps to the inputs with those numbers."""
    latest = func.max(rejections.c.number)
    chosen = [] if of is None else [rejections.c.input_number.in_(of)]
    files = select(*_FILE, latest).where(*chosen).group_by(*_FILE).order_by(latest.desc()).offset(skip).limit(limit)
    return [
        Unread(name, record, _causes(connection, _of_file(name, number)))
        for name, number, record in connection.execute(files).all()
    ]


def unread_records(connection: Connection, record: int, *, skip: int = 0, limit: int) -> tuple[str, int, list[Run]]:
    """The name of the file that has this record, its number of unread records, and some of them in order."""
    file = connection.execute(select(*_FILE).where(rejections.c.number == record)).first()
    if file is None:
        raise NotFoundError("That file has since been read again, or forgotten.")
    own = _of_file(*file)
    found = connection.execute(select(rejections).where(own).order_by(rejections.c.number).offset(skip).limit(limit))
    runs = groupby(found.all(), lambda row: (row.origin, row.reason))
    total = connection.execute(select(func.count()).where(own)).scalar_one()
    return file.input, total, [Run(*key, [row.line for row in rows if row.line]) for key, rows in runs]


def _of_file(name: str, number: int | None) -> Condition:
    """A feed has no number."""
    return (rejections.c.input == name) & (rejections.c.input_number == number)


def _causes(connection: Connection, own: Condition) -> list[Cause]:
    alike = select(func.min(rejections.c.number).label("first"), func.count().label("records")).where(own)
    groups = alike.group_by(rejections.c.reason, rejections.c.harmless).subquery()
    query = select(rejections, groups.c.records).join(groups, groups.c.first == rejections.c.number)
    causes: dict[tuple[str, bool], Cause] = {}
    for row in connection.execute(query.order_by(rejections.c.number)):
        first = Cause(row.reason, row.origin, row.line, 0, row.harmless)
        causes.setdefault((_PARTICULARS.sub("", row.reason), row.harmless), first).count += row.records
    return sorted(causes.values(), key=lambda cause: (cause.harmless, -cause.count))
