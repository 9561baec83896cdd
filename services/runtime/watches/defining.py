"""Adds, changes and removes watches, as the command line, Python, REST and the pages ask."""

from collections.abc import Sequence
from typing import get_args

import msgspec

from ...core.errors import SettingError
from ...core.store.alerts import give_up_sending
from ...core.store.database import Store
from ...core.store.watches import Kind, Watch, delete_watch, load_watches, lock_watches, save_watch
from ...query.alerts import no_such_watch, watch_rows
from ...query.checking import checked
from ...query.filters import FilterError, Filters
from ...query.kinds import Row
from .news import first_day

LONGEST_NAME = 100
MOST_WATCHES = 5_000
NONE = "none"


def add_watch(
    store: Store,
    name: str,
    kind: str | None,
    filters: Filters,
    notify: Sequence[str] = (),
    *,
    may_change: bool = True,
) -> Row:
    """Of a watch that exists, what is given is replaced and the rest kept, with its alerts. Returns its row.

    `notify` must never come from a request, and a request must never change a watch that others are sent alerts by.
    """
    name = _checked_name(name)
    _check(store, kind, filters, notify)
    with store.write() as connection:
        lock_watches(connection)
        others = {watch.name: watch for watch in load_watches(connection)}
        if name in others and not may_change:
            raise FilterError("name", f"there is a watch {name!r} already. Choose another name, or remove that one.")
        if name not in others and len(others) >= MOST_WATCHES:
            raise SettingError(f"A database takes at most {MOST_WATCHES:,} watches. Remove one first.")
        if set(notify) == {NONE}:
            give_up_sending(connection, name)
        before = others.get(name) or Watch(0, name, "events", {}, [])
        save_watch(
            connection,
            name,
            kind=kind or before.kind,
            filters=msgspec.to_builtins(filters.given()) or before.filters,
            notify=[url for url in dict.fromkeys(notify) if url != NONE] if notify else before.notify,
        )
        return watch_rows(connection, name)[0]


def remove_watch(store: Store, name: str) -> None:
    """Its alerts go with it."""
    with store.write() as connection:
        if not (name.isprintable() and delete_watch(connection, " ".join(name.split()))):
            raise no_such_watch(name)


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not (name[:1].isalnum() and name.isprintable() and len(name) <= LONGEST_NAME) or "://" in name:
        rule = f"must begin with a letter or a digit, be no URL, and have at most {LONGEST_NAME} characters"
        raise FilterError("name", f"a watch's name {rule}.")
    return name


def _check(store: Store, kind: str | None, filters: Filters, notify: Sequence[str]) -> None:
    """Refuse now what could only fail, or stay silent, later."""
    if kind is not None and kind not in get_args(Kind):
        raise FilterError("kind", f"a watch is on {' or '.join(get_args(Kind))}.")
    checked(store, filters)
    if filters.until and filters.until < first_day()[: len(filters.until)]:
        raise FilterError("until", f"{filters.until} is over a week ago, so it could never alert. Leave it out.")
    if urls := [url for url in notify if url != NONE]:
        from .receivers import check_urls

        check_urls(urls)
