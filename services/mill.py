"""The Python API. Rows are plain dicts, which `pandas.DataFrame` takes as they are."""

import atexit
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from .annotator.parsing import ParserServer, parser_server
from .core.errors import NotFoundError
from .core.records import CODED_LANGUAGE
from .core.settings import load_settings, values_of
from .core.settings.inputs import InputSettings
from .core.settings.pipeline import ParserSettings
from .core.store.database import Store, anchored
from .core.store.inputs import load_inputs
from .core.store.status import read_status
from .core.store.work import retry_failed
from .dataset.archive.tables import Scope
from .dataset.archive.verifying import verify
from .dataset.archive.writing import write_archive
from .dataset.corrections import making
from .dataset.corrections.rows import numbered, read_sheet
from .dataset.manifest import write_manifest
from .formats.inputs import stored_name
from .formats.reading import check_settings, find_inputs
from .formats.writers.export import export
from .formats.writers.sources import read_panel, read_table
from .formats.writers.state_numbers import with_state_numbers
from .query.alerts import alert_rows, watch_rows
from .query.corrections import correction_rows
from .query.filters import make_filters
from .query.names import regions
from .query.panels import Unit
from .query.periods import Period
from .query.stories import reading
from .query.uncorrected import view_of
from .runtime.accounts import printable, reading_troubles, work_troubles
from .runtime.deleting import delete_document
from .runtime.forget import forget
from .runtime.ingest import Ingest
from .runtime.instant import InstantCoder
from .runtime.preview import preview
from .runtime.run import Summary, run
from .runtime.watches.defining import add_watch, remove_watch

log = logging.getLogger(__name__)

SHAPING = ("by", "period", "country_codes", "uncorrected")

T = TypeVar("T")
Row = dict[str, Any]
Articles = str | os.PathLike[str] | Mapping[str, Any] | Iterable[Any]
"""A file or folder, one article as a dict, a DataFrame, or any number of those."""


class Mill:
    """One database. Any setting can be given by name: `Mill("news.db", cores=2)`."""

    def __init__(self, db: str | os.PathLike[str] | None = None, **settings: Any) -> None:
        self.settings = load_settings(db=db, **settings)
        self.settings = replace(self.settings, db=anchored(self.settings.db))  # A notebook may change its folder.
        check_settings(self.settings)

    def add(self, *articles: Articles) -> Row:
        """Store articles without coding them. Says how many were new, known and rejected, and why."""
        ingest = Ingest(self._created(), self.settings)
        _add(ingest, articles)
        intake = ingest.close()
        _warn(reading_troubles(intake))
        return _row(intake)

    def run(self, *articles: Articles) -> Row:
        """Store any articles given, finish all waiting work, and return the summary."""
        return _told(run(self._created(), self.settings, lambda ingest: _add(ingest, articles)))

    def recode(self) -> Row:
        return _told(run(self._store, self.settings, always_recode=True))

    def retry(self) -> Row:
        with self._store.write() as connection:
            retry_failed(connection)
        return self.run()

    def delete(self, key: str) -> None:
        """Remove a document, and all that came from it."""
        with self._store.write() as connection:
            if not delete_document(connection, key):
                raise NotFoundError(f"No document has the key {key}.")

    def preview(self, path: str | os.PathLike[str], count: int = 3, **options: Any) -> list[Row]:
        """What each file would give with these `columns`, `encoding`, `date_order` or `language`. Stores nothing."""
        settings = load_settings(**values_of(self.settings, InputSettings) | options)
        return [_row(preview(file, settings, count)) for file in find_inputs([path])]

    def inputs(self) -> list[Row]:
        """What has been read, the latest first."""
        return list(map(_row, self._read(load_inputs)))

    def forget(self, input: str | os.PathLike[str] | int, *, all: bool = False) -> Row:
        """Remove what only this file or folder brought. Different files of one name go only with `all`."""
        return _row(forget(self._store, input if isinstance(input, int) else stored_name(input), every=all))

    def status(self) -> Row:
        return _row(read_status(self._store, listed=None))

    def rows(
        self, kind: str, *, country_codes: str | None = None, uncorrected: bool = False, **filters: Any
    ) -> Iterator[Row]:
        """Stream `documents`, `reports`, `events`, `stories`, `spikes` or `sagas`, when a list would be too large."""
        table = read_table(view_of(self._store, uncorrected=uncorrected), kind, make_filters(**filters))
        return iter(with_state_numbers(table, country_codes).rows)

    def documents(self, **filters: Any) -> list[Row]:
        return list(self.rows("documents", **filters))

    def reports(self, **filters: Any) -> list[Row]:
        return list(self.rows("reports", **filters))

    def events(self, **filters: Any) -> list[Row]:
        return list(self.rows("events", **filters))

    def panel(
        self,
        by: Unit = "country",
        period: Period = "month",
        *,
        country_codes: str | None = None,
        uncorrected: bool = False,
        **filters: Any,
    ) -> list[Row]:
        """Counts, mean Goldstein score and tolls for each unit and period, zero-filled."""
        panel = read_panel(view_of(self._store, uncorrected=uncorrected), make_filters(**filters), by, period)
        _warn(panel.notes)
        return list(with_state_numbers(panel, country_codes).rows)

    def review(self, **filters: Any) -> list[Row]:
        """The rows of a review sheet, those that are doubtful and matter first. Fill some in, and `correct` them."""
        return list(self.rows("review", **filters))

    def correct(self, rows: Any = (), /, **row: Any) -> Row:
        """Apply a sheet's file, a DataFrame or dicts, or one row by name: `correct(id=..., new_killed=3)`."""
        if isinstance(rows, str | os.PathLike) and not row:
            return _row(making.correct(self._store, read_sheet(Path(rows).expanduser()), str(rows)))
        return _row(making.correct(self._store, numbered(rows, row)))

    def corrections(self, state: str | None = None, event: str | None = None) -> list[Row]:
        """All that were made, oldest first, or those that are `applied`, `orphaned` or `undone`."""
        return list(correction_rows(self._store, state, event))

    def undo(self, *numbers: int) -> None:
        making.undo(self._store, map(int, numbers))

    def regions(self) -> dict[str, list[str]]:
        """The countries of each region that the `region` filter knows."""
        return self._read(regions.all_regions)

    def add_region(self, name: str, countries: Iterable[str]) -> None:
        """Define a region by countries and other regions, in place of any of that name."""
        with self._created().write() as connection:
            regions.add_region(connection, name, countries)

    def remove_region(self, name: str) -> None:
        with self._store.write() as connection:
            regions.remove_region(connection, name)

    def add_watch(self, name: str, *, kind: str | None = None, notify: str | Iterable[str] = (), **filters: Any) -> Row:
        """Watch `events` or `stories` from now on. Of a watch that exists, what is given is replaced."""
        urls = [notify] if isinstance(notify, str) else list(notify)
        return add_watch(self._created(), name, kind, make_filters(**filters), urls)

    def watches(self) -> list[Row]:
        return self._read(watch_rows)

    def remove_watch(self, name: str) -> None:
        """Its alerts go with it."""
        remove_watch(self._store, name)

    def alerts(self, watch: str | None = None, **filters: Any) -> list[Row]:
        return list(alert_rows(self._store, make_filters(**filters), watch))

    def stories(self, **filters: Any) -> list[Row]:
        return list(self.rows("stories", **filters))

    def spikes(self, **filters: Any) -> list[Row]:
        return list(self.rows("spikes", **filters))

    def sagas(self, **filters: Any) -> list[Row]:
        return list(self.rows("sagas", **filters))

    def search(self, text: str | None = None, **asked: Any) -> list[Row]:
        """The best stories for a text, `story`, `spike`, `document`, `article` or `entities`, as of any time `at`."""
        return self._read(reading.search, text, **asked)

    def timeline(self, text: str | None = None, **asked: Any) -> list[Row]:
        """The same search with a lower threshold and no regard for time, oldest first."""
        return self._read(reading.timeline, text, **asked)

    def story(self, id: int, *, version: int | None = None, at: str | None = None) -> Row:
        """One story with all that it shows, as it is or as it was."""
        return self._read(reading.story, int(id), version=version, at=at)

    def whats_new(self, id: int, since: int | str) -> Row:
        """What a story has that it had not at a version or a time."""
        return self._read(reading.whats_new, int(id), since)

    def saga(self, id: int) -> Row:
        return self._read(reading.saga, int(id))

    def spiking(self, phrase: str, *, at: str | None = None, language: str = CODED_LANGUAGE) -> Row:
        return self._read(reading.spiking, phrase, at=at, language=language, settings=self.settings)

    def export(
        self,
        kind: str,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        text: bool = True,
        manifest: bool = False,
        **filters: Any,
    ) -> int:
        """Write a file as `eventmill export` does, and say how many rows it has."""
        shape: Row = {name: filters.pop(name) for name in SHAPING if name in filters}
        chosen = make_filters(**filters)
        written = export(self._store, kind, Path(path), format, chosen, text=text, **shape)
        _warn(written.notes)
        if manifest:
            write_manifest(self._store, written, {"filters": chosen.given(), "text": text, **shape})
        return written.rows

    def archive(
        self,
        path: str | os.PathLike[str],
        *,
        text: bool = False,
        validation: Iterable[str | os.PathLike[str]] = (),
        **filters: Any,
    ) -> Row:
        """Write a replication archive as `eventmill archive` does, and say how many rows each of its tables has."""
        shape: Row = {name: filters.pop(name) for name in SHAPING[:3] if name in filters}
        scope, sheets = Scope(filters=make_filters(**filters).given(), text=text, **shape), list(map(Path, validation))
        written = write_archive(self._store, Path(path).expanduser(), scope, sheets)
        _warn(written.notes)
        return dict(written.rows)

    def verify(self, path: str | os.PathLike[str], *inputs: str | os.PathLike[str]) -> Row:
        """Check an archive and, given its inputs, that they give its rows. This database is not used."""
        return _row(verify(Path(path).expanduser(), find_inputs(inputs), self.settings))

    def close(self) -> None:
        if store := vars(self).pop("_store", None):
            store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _store(self) -> Store:
        return Store(self.settings.db)

    def _read(self, question: Callable[..., T], *arguments: Any, **named: Any) -> T:
        with self._store.read() as connection:
            return question(connection, *arguments, **named)

    def _created(self) -> Store:
        if "_store" not in vars(self):
            self._store = Store(self.settings.db, create=True)
        return self._store


def code(text: str, date: object = None, **settings: Any) -> list[Row]:
    """The reports in a text. CoreNLP starts on the first call and stays until Python ends, so later calls are quick."""
    return [report for verdict in explain(text, date, **settings) for report in verdict["reports"]]


def explain(text: str, date: object = None, **settings: Any) -> list[Row]:
    """Each sentence with its reports, and the reason where it gave none."""
    loaded = load_settings(**settings)
    server = _server(ParserSettings(**values_of(loaded, ParserSettings)))
    return [_row(verdict) for verdict in InstantCoder(loaded, server).explain(text, date)]


@cache
def _server(settings: ParserSettings) -> ParserServer:
    server = parser_server(settings, threads=2)
    atexit.register(server.close)
    return server


def _add(ingest: Ingest, articles: Iterable[Any]) -> None:
    paths: list[str | os.PathLike[str]] = []

    def records(things: Iterable[Any]) -> Iterator[Any]:
        for thing in things:
            if isinstance(thing, str | os.PathLike):
                paths.append(thing)
            elif hasattr(thing, "itertuples"):  # A DataFrame, known without importing pandas.
                yield from thing.to_dict("records")
            elif isinstance(thing, Iterable) and not isinstance(thing, Mapping | bytes):
                yield from records(thing)
            else:
                yield thing

    ingest.add_records(records(articles))
    ingest.add_files(find_inputs(paths))


def _told(summary: Summary) -> Row:
    _warn([*reading_troubles(summary.intake), *work_troubles(summary.status)])
    return _row(summary)


def _warn(lines: Iterable[str]) -> None:
    for line in lines:
        log.warning("%s", printable(line))


def _row(record: msgspec.Struct) -> Row:
    row: Row = msgspec.to_builtins(record)
    return row
