"""Undoes the reading of an input."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import Connection

from ..core.errors import NotFoundError, SettingError
from ..core.store.database import Store, lock
from ..core.store.documents import add_documents
from ..core.store.earlier_versions import Versions, load_versions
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
from .copies import store_once
from .deleting import delete_documents

AT_ONCE = 200
"""How many documents go in one transaction, so that other writers are not kept waiting."""


class Forgotten(msgspec.Struct):
    inputs: list[str]
    """Their names."""
    documents: int
    """How many were removed. Those that another input also brought stay."""
    restored: int
    """How many of those had replaced an earlier version, which is back and waits to be coded."""


def forget(store: Store, given: str | int, *, every: bool = False) -> Forgotten:
    """`given` is an input's number, or whatever `named` takes. Several files of one name go only with `every`."""
    with store.read() as connection:
        found = _meant(connection, given, every=every)
    if unlinked := [each.name for each in found if each.read is None and each.documents]:
        raise SettingError(
            f"{unlinked[0]} was read by an earlier eventmill, which did not record its documents. "
            "Read it once more with the same options, and then forget it."
        )
    removed, restored = remove_inputs(store, [each.number for each in found])
    return Forgotten([each.name for each in found], removed, restored)


def remove_inputs(store: Store, numbers: list[int]) -> tuple[int, int]:
    """Remove inputs and the documents that only they brought. Cut short, an input shows as partly read.

    Returns how many documents went, and of how many of them an earlier version came back.
    """
    removed = restored = 0
    left = sorted(numbers)
    while left:
        with store.write() as connection:
            lock(connection, "one copy")
            keys = connection.scalars(brought_only_by(left[0]).limit(AT_ONCE)).all()
            earlier = load_versions(connection, keys)
            removed += delete_documents(connection, keys)
            restored += _restore(connection, earlier.values(), left)
            if len(keys) < AT_ONCE:
                delete_input(connection, left.pop(0))
            else:
                update_input(connection, left[0], whole=False)
    return removed, restored


def _restore(connection: Connection, articles: Iterable[Versions], going: list[int]) -> int:
    """Store each article's versions again, in the order in which they were read. Returns how many articles had any."""
    staying = [[pair for pair in versions.items() if pair[0] not in going] for versions in articles]
    for number, document in (pair for versions in staying for pair in versions):
        if number is None:
            add_documents(connection, [document], live=True)
        else:
            store_once(connection, [document], number, live=True)
    return sum(map(bool, staying))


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
