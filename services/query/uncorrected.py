"""A database as it would be if nobody had corrected it."""

import copy
from typing import Any

from sqlalchemy import event

from ..core.store.correction_tables import uncorrected_events
from ..core.store.database import Store
from ..core.store.event_tables import events, reports

_UNDONE = {"event_id": "coded_event AS event_id", "dropped": "false AS dropped"}


def view_of(store: Store, *, uncorrected: bool) -> Store:
    """The store, or one to read from in which every query finds the coder's own rows in `events` and `reports`.

    It shares the store's connections, and needs no closing.
    """
    if not uncorrected:
        return store
    schema, columns = "main." if store.is_sqlite else "", ", ".join(events.c.keys())
    stand_ins = (
        f"WITH events AS NOT MATERIALIZED (SELECT {columns} FROM {schema}events "
        f"WHERE NOT corrected AND id NOT IN (SELECT id FROM {uncorrected_events.name}) "
        f"UNION ALL SELECT {columns} FROM {uncorrected_events.name}), "
        f"reports AS NOT MATERIALIZED (SELECT {', '.join(_UNDONE.get(c.name, c.name) for c in reports.c)} "
        f"FROM {schema}reports)"
    )
    view = copy.copy(store)
    view.engine = store.engine.execution_options()

    @event.listens_for(view.engine, "before_cursor_execute", retval=True, named=True)
    def stand_in(statement: str, parameters: Any, **_: Any) -> tuple[str, Any]:
        if statement.startswith("WITH "):
            return f"{stand_ins}, {statement.removeprefix('WITH ')}", parameters
        return f"{stand_ins} {statement}" if statement.startswith(("SELECT", "(")) else statement, parameters

    return view
