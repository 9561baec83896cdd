"""How a file stands to those that were read before: the same one, the same with other options, or a mended one."""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, false, or_, select

from ..core.settings import values_of
from ..core.settings.inputs import InputSettings
from ..core.store.input_tables import input_documents, inputs
from ..core.store.inputs import add_input, file_name, full_path, update_input
from ..core.store.schema import rejections
from ..formats.inputs import Input

CHOICES = ("columns", "encoding", "date_order", "language")
"""The settings that change what a file gives."""


class Entry(NamedTuple):
    number: int
    """Of the file's row in `inputs`."""
    outdated: list[Row[Any]]
    """The readings of the same content with other choices, under any name."""


def settings_of(row: Row[Any], settings: InputSettings) -> InputSettings:
    """The settings with the choices of that reading."""
    choices: Any = {name: row.settings[name] for name in CHOICES}
    return replace(settings, **choices | {"columns": tuple(choices["columns"])})


def describe(file: Input, settings: InputSettings) -> dict[str, Any]:
    """The values of its row in `inputs`. This reads the whole file, so call it outside a transaction."""
    return {
        "path": full_path(file.path) if file.path and file.is_named_by_path else None,
        "sha256": file.sha256(),
        "opening": file.opening(),
        "settings": {**values_of(settings, InputSettings), "columns": list(settings.columns)},
    }


def enter(connection: Connection, origin: str, described: dict[str, Any]) -> Entry:
    """Its row is new, unless the same file was read from the same place with the same choices."""
    earlier = _same_content(connection, origin, described)
    outdated = [row for row in earlier if _choices(row.settings) != _choices(described["settings"])]
    for row in earlier:
        if row not in outdated and (row.path == described["path"] if row.path else row.origin == origin):
            update_input(connection, row.number, **described)
            return Entry(row.number, outdated)
    return Entry(add_input(connection, origin, **described), outdated)


def mended_by(connection: Connection, number: int) -> list[int]:
    """The earlier files of its name that this one is a mended or a longer version of."""
    own = connection.execute(select(inputs).where(inputs.c.number == number)).one()
    same_place = or_(inputs.c.origin == own.origin, inputs.c.path == own.path if own.path else false())
    earlier = select(inputs).where(inputs.c.name == own.name, same_place, inputs.c.number != number)
    return [row.number for row in connection.execute(earlier).all() if _is_version(connection, row, own)]


def _is_version(connection: Connection, old: Row[Any], new: Row[Any]) -> bool:
    if old.sha256 and old.sha256 == new.sha256:
        return False
    if old.documents:
        theirs = select(input_documents.c.document).where(input_documents.c.input == old.number)
        ours = select(input_documents.c.document).where(input_documents.c.input == new.number)
        return bool(new.documents) and connection.scalar(theirs.except_(ours).limit(1)) is None
    if not new.documents:
        return not old.sha256
    has_records = select(rejections).where(rejections.c.input_number == old.number, rejections.c.line.is_not(None))
    was_refused = old.whole and old.path == new.path is not None and connection.execute(has_records).first() is None
    return bool(not old.sha256 or old.opening == new.opening is not None or was_refused)


def _same_content(connection: Connection, origin: str, described: dict[str, Any]) -> list[Row[Any]]:
    """What has no hash, such as a MongoDB collection, goes by its name."""
    unhashed = (inputs.c.name == file_name(origin), inputs.c.origin == origin, inputs.c.sha256.is_(None))
    same = (inputs.c.sha256 == described["sha256"],) if described["sha256"] else unhashed
    return list(connection.execute(select(inputs).where(*same)))


def _choices(settings: dict[str, Any] | None) -> list[Any]:
    return [(settings or {}).get(name) for name in CHOICES]
