"""Keeps account of inputs. Two files are one input only if they have the same place and the same content."""

import os
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    delete,
    false,
    func,
    insert,
    literal,
    or_,
    select,
    update,
)

from ..records import Notice, Rejection
from .database import chunks, upsert
from .feed_tables import feed_items
from .input_tables import earlier_versions, input_documents, inputs
from .schema import documents, rejections

PYTHON, REST = "Python", "REST"
"""The two inputs that documents sent one by one belong to."""
SHA256_START = re.compile(r"[0-9a-f]{8,64}")


class StoredInput(msgspec.Struct, frozen=True, kw_only=True):
    number: int
    name: str
    """As it was given."""
    sha256: str | None
    documents: int
    """How many articles it held, whether new or known."""
    rejected: int
    """How many of its records could not be read. Those that are no articles are not counted."""
    whole: bool
    """False while it is being read, and after a reading that was interrupted."""
    read: str | None
    settings: dict[str, Any] | None
    notices: list[str]


def file_name(origin: str) -> str:
    return origin if "://" in origin else PureWindowsPath(origin).name  # It takes either kind of slash.


def add_input(connection: Connection, origin: str, **values: Any) -> int:
    row = {"origin": origin, "name": file_name(origin), "documents": 0, "whole": False, "read": time.time(), **values}
    return int(connection.execute(insert(inputs).values(row).returning(inputs.c.number)).scalar_one())


def update_input(connection: Connection, number: int, **values: Any) -> None:
    connection.execute(update(inputs).where(inputs.c.number == number).values(read=time.time(), **values))


def running_input(connection: Connection, origin: str) -> int:
    """The one input of this name that grows with each call, such as REST."""
    own = select(inputs.c.number).where(inputs.c.name == origin, inputs.c.sha256.is_(None), inputs.c.path.is_(None))
    return connection.scalar(own) or add_input(connection, origin, whole=True)


def link_documents(connection: Connection, number: int, keys: Collection[str]) -> int:
    """Record that the input brought these documents. Returns how many of them it had not brought before."""
    added = 0
    for part in chunks(list(keys)):
        pairs = select(literal(number), documents.c.number).where(documents.c.key.in_(part))
        statement = upsert(connection, input_documents).from_select(["input", "document"], pairs)
        added += len(connection.execute(statement.on_conflict_do_nothing().returning(input_documents.c.document)).all())
    return added


def add_rejections(connection: Connection, number: int, origin: str, rejected: Sequence[Rejection]) -> None:
    if rejected:
        rows = [{"input": origin, "input_number": number, **msgspec.structs.asdict(each)} for each in rejected]
        connection.execute(insert(rejections), rows)


def clear_rejections(connection: Connection, *numbers: int) -> None:
    connection.execute(delete(rejections).where(rejections.c.input_number.in_(numbers)))


def delete_input(connection: Connection, number: int) -> None:
    """Its documents stay."""
    clear_rejections(connection, number)
    connection.execute(delete(inputs).where(inputs.c.number == number))


def named(name: str) -> ColumnElement[bool]:
    """The inputs that a user may mean: by path, by file name, by the folder they are in, or by their SHA-256."""
    by_hash = inputs.c.sha256.startswith(name) if SHA256_START.fullmatch(name) else false()
    return or_(inputs.c.origin == name, inputs.c.name == name, at_path(name), in_folder(name), by_hash)


def at_path(name: str) -> ColumnElement[bool]:
    return inputs.c.path == full_path(name)


def in_folder(name: str) -> ColumnElement[bool]:
    folder = full_path(name).removesuffix(os.sep) + os.sep
    return func.substr(inputs.c.path, 1, len(folder)) == folder


def full_path(name: str | os.PathLike[str]) -> str:
    """From any folder, and in characters that a database takes."""
    return os.path.abspath(os.path.expanduser(name)).encode(errors="replace").decode()  # noqa: PTH100, PTH111


def brought_by(*conditions: ColumnElement[bool]) -> Select[int]:
    """The numbers of the documents of those inputs."""
    return select(input_documents.c.document).where(
        input_documents.c.input.in_(select(inputs.c.number).where(*conditions))
    )


def brought_only_by(number: int) -> Select[str]:
    """The keys of the documents that it brought as they now stand, and that no other input or feed did."""
    own, other = input_documents, input_documents.alias()
    shared = (
        select(other).where(other.c.document == own.c.document, other.c.input != number, _is_current(other)).exists()
    )
    followed = select(feed_items.c.document).where(feed_items.c.document.is_not(None))
    brought = select(documents.c.key).join(own).where(own.c.input == number, _is_current(own))
    return brought.where(~shared, documents.c.key.not_in(followed))


def _is_current(link: FromClause) -> ColumnElement[bool]:
    """Whether what an input brought is the stored version of the article."""
    earlier = earlier_versions.c
    return ~select(earlier.number).where(earlier.document == link.c.document, earlier.input == link.c.input).exists()


def load_inputs(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[StoredInput]:
    """The latest first."""
    lost = select(func.count()).where(rejections.c.input_number == inputs.c.number, ~rejections.c.harmless)
    query = select(inputs, lost.scalar_subquery().label("rejected")).where(*conditions)
    return [
        StoredInput(
            **{name: row[name] for name in ("number", "sha256", "documents", "rejected", "whole", "settings")},
            name=row["origin"],
            read=row["read"] and f"{datetime.fromtimestamp(row['read'], UTC):%Y-%m-%dT%H:%M:%SZ}",
            notices=row["notices"] or [],
        )
        for row in connection.execute(query.order_by(inputs.c.number.desc()).limit(limit)).mappings()
    ]


def partly_read(connection: Connection) -> list[str]:
    """The names of the inputs whose reading has not come to its end."""
    return list(connection.scalars(select(inputs.c.origin).where(~inputs.c.whole).order_by(inputs.c.number)))


def load_notices(connection: Connection, limit: int | None) -> list[Notice]:
    """Those of the latest inputs that have any."""
    noticed = load_inputs(connection, inputs.c.notices.is_not(None), limit=limit)
    return [Notice(origin=given.name, text=text) for given in noticed for text in given.notices]


def is_original(connection: Connection, path: Path, sha256: Callable[[], str]) -> bool:
    """Whether the file was an input with articles, read or not. One that has moved is known by its name and hash."""
    lost = select(rejections).where(rejections.c.input_number == inputs.c.number, ~rejections.c.harmless).exists()
    at_stake = or_(inputs.c.documents > 0, ~inputs.c.whole, lost)
    names = [file_name(full_path(each)) for each in (path, path.resolve())]
    found = connection.execute(select(inputs).where(inputs.c.name.in_(names), at_stake)).all()
    if any(Path(row.path or row.origin).resolve() == path.resolve() for row in found):
        return True
    return bool(found) and sha256() in {row.sha256 for row in found}


def shortfalls(connection: Connection) -> Iterator[str]:
    """What an export lacks because inputs were not read whole, in words for the user."""
    if names := partly_read(connection):
        yield f"Not read to the end, so this export is not complete: {listed(names)}. Read them again."
    lost = select(rejections.c.input_number).where(~rejections.c.harmless)
    faulty = select(inputs.c.origin).where(inputs.c.number.in_(lost), inputs.c.sha256.is_not(None))
    if names := list(connection.scalars(faulty.order_by(inputs.c.number))):
        yield f"Some records could not be read from {listed(names)}. `eventmill status` says why."


def listed(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(file_name, names[:most])) + more
