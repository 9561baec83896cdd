"""From the database to a file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from ...core.errors import SettingError
from ...core.records import WAITS_FOR, State
from ...core.store.database import Store
from ...core.store.inputs import is_original, shortfalls
from ...core.store.work import is_waiting
from ...query.corrections import orphan_notes
from ...query.filters import Filters
from ...query.panels import Unit
from ...query.periods import Period
from ...query.uncorrected import view_of
from .evidence import with_evidence
from .files import open_whole, sha256_of
from .formats import FORMATS, PEERS, choose_format
from .sharing import without_text
from .sources import read_panel, read_table
from .state_numbers import with_state_numbers
from .table import Row, Table


@dataclass
class Written:
    kind: str
    format: str
    destination: Path | None
    fields: list[str]
    notes: list[str]
    """What the file lacks, in words for the user."""
    withheld: list[str]
    rows: int = 0


def export(
    store: Store,
    kind: str,
    destination: str | PathLike[str] | None = None,
    format: str | None = None,
    filters: Filters | None = None,
    *,
    keys: Collection[str] | None = None,
    text: bool = True,
    by: Unit = "country",
    period: Period = "month",
    country_codes: str | None = None,
    uncorrected: bool = False,
) -> Written:
    """With no destination, to standard output. `keys` keeps to those documents; `by` and `period` shape a panel."""
    path = None if destination in (None, "-") else Path(destination or "").expanduser()
    format = choose_format(kind, path, format)
    if path and path.is_file():
        spare_originals(store, path)
        if kind == "review":
            raise SettingError(f"{path} exists, and may hold somebody's corrections. Delete it, or name another file.")
    if kind == "trees" and not text:
        raise SettingError("Trees hold every word of their sentences, so they cannot be exported without text.")
    if country_codes and format in PEERS:
        raise SettingError(f"The {format} layout has no columns for {country_codes} codes. Choose another format.")
    filters = filters or Filters()
    store = view_of(store, uncorrected=uncorrected)
    table = read_panel(store, filters, by, period) if kind == "panel" else read_table(store, kind, filters, keys)
    table = with_state_numbers(table if text else without_text(store, table), country_codes)
    table.notes.extend(_unfinished(store))
    return write(with_evidence(store, table, filters) if format in PEERS else table, path, format)


def write(table: Table, destination: Path | None, format: str) -> Written:
    written = Written(table.kind, format, destination, table.fields, table.notes, table.withheld)

    def counted() -> Iterator[Row]:
        for written.rows, row in enumerate(table.rows, 1):
            yield row

    with open_whole(destination) as file:
        FORMATS[format].writer()(replace(table, rows=counted()), file)
    return written


def spare_originals(store: Store, path: Path) -> None:
    """Refuse to write over an existing file that is the database, or one of its inputs."""
    if store.is_sqlite and path.samefile(store.name):
        raise SettingError(f"{path} is the database itself. Give the export another name.")
    with store.read() as connection:
        if is_original(connection, path, lambda: sha256_of(path)):
            raise SettingError(f"{path} is one of the inputs, and its articles would be lost. Choose another name.")


def _unfinished(store: Store) -> Iterator[str]:
    with store.read() as connection:
        yield from shortfalls(connection)
        yield from orphan_notes(connection)
        if is_waiting(connection, State.STORED, *WAITS_FOR.values()):
            yield "Some documents are still waiting, so this export is not complete. `eventmill run` finishes them."
