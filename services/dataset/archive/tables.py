"""The tables in an archive, which are written in the same way to make it and to verify it."""

from pathlib import Path
from typing import Any

import msgspec

from ...core.store.database import Store
from ...formats.writers.export import Written, export
from ...query.corrections import correction_page
from ...query.filters import Filters, make_filters
from ...query.panels import Unit
from ...query.periods import Period

MANIFEST = "manifest.json"
CORRECTIONS = "corrections.json"
DICTIONARIES = "dictionaries"
DOCUMENTS = "documents.csv"
TABLES = {
    "events.csv": "One row for each event that passes the filters, with people's corrections.",
    "reports.csv": "Each sentence's account of those events, as the coder read it.",
    "panel.csv": "Those events added up for each unit and period, with zeros where there were none.",
    "events-uncorrected.csv": "The events that pass the filters by the coder alone.",
    DOCUMENTS: "Every article that was read, whether or not it gave an event.",
    "corrections.csv": "Each correction, with its time and note.",
}


class Scope(msgspec.Struct, frozen=True, kw_only=True):
    """Which rows an archive holds."""

    filters: dict[str, Any] = {}
    by: Unit = "country"
    period: Period = "month"
    country_codes: str | None = None
    text: bool = False


def write_tables(store: Store, scope: Scope, folder: Path) -> dict[str, Written]:
    """By file name. The uncorrected events and the corrections are written only if there are corrections."""
    chosen, codes = make_filters(**scope.filters), scope.country_codes
    of_events = make_filters(**scope.filters | {"whole_events": True})

    def write(name: str, kind: str, filters: Filters | None = None, **options: Any) -> dict[str, Written]:
        return {name: export(store, kind, folder / name, "csv", filters, text=scope.text, **options)}

    written = write("events.csv", "events", chosen, country_codes=codes)
    written |= write("reports.csv", "reports", of_events if scope.filters else None, country_codes=codes)
    written |= write("panel.csv", "panel", chosen, country_codes=codes, by=scope.by, period=scope.period)
    written |= write(DOCUMENTS, "documents")
    if correction_page(store, limit=1).total:
        written |= write("events-uncorrected.csv", "events", chosen, country_codes=codes, uncorrected=True)
        written |= write("corrections.csv", "corrections")
    return written
