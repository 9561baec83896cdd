"""Undoes the reading of an input."""

import msgspec
from sqlalchemy import Connection

from ..core.errors import NotFoundError, SettingError
from ..core.store.database import Store, lock
from ..core.store.input_tables import inputs
from ..core.store.inputs import (
    StoredInput,
    at_path,
    brought_only_by,
    delete_input,
    in_folder,
    load_inputs,
    named,
    update_input,
)
from .deleting import delete_document

AT_ONCE = 200
"""How many documents go in one transaction, so that other writers are not kept waiting."""


class Forgotten(msgspec.Struct):
    inputs: list[str]
    """Their names."""
    documents: int
    """How many were removed. Those that another input also brought stay."""


def forget(store: Store, given: str | int, *, every: bool = False) -> Forgotten:
    """`given` is an input's number, or whatever `named` takes. Several files of one name go only with `every`."""
    with store.read() as connection:
        found = _meant(connection, given, every=every)
    if unlinked := [each.name for each in found if each.read is None and each.documents]:
        raise SettingError(
            f"{unlinked[0]} was read by an earlier eventmill, which did not record its documents. "
            "Read it once more with the same options, and then forget it."
        )
    return Forgotten([each.name for each in found], sum(remove_input(store, each.number) for each in found))


def remove_input(store: Store, number: int) -> int:
    """Remove an input and the documents that only it brought, and count them. Cut short, it shows as partly read."""
    removed = 0
    while True:
        with store.write() as connection:
            lock(connection, "one copy")
            keys = connection.scalars(brought_only_by(number).limit(AT_ONCE)).all()
            removed += sum(delete_document(connection, key) for key in keys)
            if len(keys) < AT_ONCE:
                delete_input(connection, number)
                return removed
            update_input(connection, number, whole=False)


def _meant(connection: Connection, given: str | int, *, every: bool) -> list[StoredInput]:
    if isinstance(given, int):
        found = load_inputs(connection, inputs.c.number == given)
    elif within := load_inputs(connection, in_folder(given)) if given else []:
        return within
    else:
        found = (not every and load_inputs(connection, at_path(given))) or load_inputs(connection, named(given))
    if not found or given == "":
        raise NotFoundError(f"No input is named {given}. `eventmill status --all` lists them.")
    if len({each.sha256 for each in found}) > 1 and not every:
        choices = "; ".join(f"{(each.sha256 or '-')[:8]}, read {each.read or 'earlier'}" for each in found[:10])
        raise SettingError(
            f"{len(found)} different files were read as {given}: {choices}. "
            "Name one by the start of its SHA-256, or forget them all with --all."
        )
    return found
