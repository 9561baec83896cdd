"""Stores inputs, and keeps account of every record in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from ..core.errors import InputError
from ..core.progress import progress_bar
from ..core.records import Document, Notice, Rejection, first_rejections
from ..core.settings.inputs import InputSettings
from ..core.store.database import Store, lock
from ..core.store.documents import release_backfill
from ..core.store.inputs import PYTHON, add_rejections, clear_rejections, running_input, update_input
from ..core.store.status import LISTED
from ..formats.document import make_document
from ..formats.reading import Input, read_input
from ..formats.survey import Survey
from .copies import Receipt, store_once, store_sent
from .forget import remove_inputs
from .rereading import Entry, describe, enter, mended_by, settings_of

CHUNK_RECORDS = 2_000
CHUNK_CHARACTERS = 4_000_000


class Intake(msgspec.Struct):
    """What became of the records that were read."""

    new: int = 0
    known: int = 0
    replaced: int = 0
    """Stored documents that gave way to a corrected article, or to a reading with other options."""
    rejected: int = 0
    harmless: int = 0
    """How many of the rejected were no articles at all."""
    rejections: list[Rejection] = []
    """The first few. `status` has them all."""
    notices: list[Notice] = []
    """Signs that a file was misread."""
    misread: int = 0
    """How many inputs most likely hold more than was read from them. The notices say what."""
    unfetched: int = 0
    """How many feeds, and pages of their new articles, could not be had."""
    inputs: list[int] = []
    """The numbers of the files' rows in the table `inputs`."""

    @property
    def is_whole(self) -> bool:
        return self.rejected == self.harmless and not (self.misread or self.unfetched)


class Ingest:
    """Documents wait until `close`, so that those of all inputs are taken in date order."""

    def __init__(
        self,
        store: Store,
        settings: InputSettings,
        on_documents: Callable[[list[Document]], None] = lambda _: None,
        keys: set[str] | None = None,
    ) -> None:
        """`on_documents` hears of documents before they are stored. `keys` gathers the keys that they then have."""
        self._store, self._settings, self._on_documents, self._keys = store, settings, on_documents, keys
        self._intake = Intake()

    def add_files(self, files: list[Input]) -> None:
        """All are entered first, so that if the reading stops, those that it never reached are named too."""
        for file in files:
            if file.is_missing:  # A mistyped name is told once, and not kept for `status`.
                self._count([], [each for each in read_input(file, self._settings) if isinstance(each, Rejection)])
        files = [file for file in files if not file.is_missing]
        described = [describe(file, self._settings) for file in files]
        with self._store.write() as connection:
            lock(connection, "one copy")
            entries = [enter(connection, file.name, row) for file, row in zip(files, described, strict=True)]
        self._intake.inputs += (entry.number for entry in entries)
        total, done = sum(file.size for file in files), 0
        with progress_bar("Reading", total or None) as bar:

            def show(position: int) -> None:
                bar.set(done + position, total)

            for file, entry in zip(files, entries, strict=True):
                self._add_file(file, entry, show)
                done += file.size

    def add_records(self, records: Iterable[Mapping[str, Any]]) -> None:
        survey = Survey(self._settings)
        for good, bad in _chunks(self._made(record, number, survey) for number, record in enumerate(records, 1)):
            self._on_documents(good)
            with self._store.write() as connection:
                receipts = store_sent(connection, good, PYTHON, live=False)
                add_rejections(connection, running_input(connection, PYTHON), PYTHON, bad)
            self._count(receipts, bad)
        self._note(survey, PYTHON)

    def close(self) -> Intake:
        with self._store.write() as connection:
            release_backfill(connection)
        return self._intake

    def _made(self, record: Mapping[str, Any], number: int, survey: Survey) -> Document | Rejection:
        try:
            if not isinstance(record, Mapping):
                raise InputError(f"it is a {type(record).__name__}, not a dict with a title or a text")
            return survey.see(record, make_document(record, self._settings))
        except InputError as error:
            return Rejection(origin=PYTHON, line=number, reason=str(error))

    def _add_file(self, file: Input, entry: Entry, show: Callable[[int], None]) -> None:
        for row in entry.outdated:
            if row.read is None and row.documents:  # Which documents it gave was not recorded, so find them again.
                Ingest(self._store, settings_of(row, self._settings))._add_file(file, Entry(row.number, []), show)
        number, outdated = entry.number, {row.number: row.documents for row in entry.outdated}
        survey, count = Survey(self._settings), 0
        for index, (good, bad) in enumerate(_chunks(read_input(file, self._settings, show, survey))):
            self._on_documents(good)
            count += len(good)
            with self._store.write() as connection:
                receipts = store_once(connection, good, number, live=False, outdated=outdated)
                if index == 0:
                    clear_rejections(connection, number)
                add_rejections(connection, number, file.name, bad)
                update_input(connection, number, documents=count, whole=False)
            self._count(receipts, bad)
        with self._store.read() as connection:
            # Options that give nothing at all are a slip, and must not cost what was read before.
            gone = [each for each, gave in outdated.items() if count or not gave] + mended_by(connection, number)
        self._intake.replaced += remove_inputs(self._store, gone)[0]
        with self._store.write() as connection:
            update_input(connection, number, whole=True, notices=survey.notices() or None)
        self._note(survey, file.name)

    def _note(self, survey: Survey, origin: str) -> None:
        self._intake.notices += (Notice(origin=origin, text=text) for text in survey.notices())
        self._intake.misread += survey.is_misread()

    def _count(self, receipts: list[Receipt], bad: list[Rejection]) -> None:
        intake, new = self._intake, sum(receipt.is_new for receipt in receipts)
        intake.new += new
        intake.known += len(receipts) - new
        intake.replaced += sum(receipt.replaces for receipt in receipts)
        intake.rejected += len(bad)
        intake.harmless += sum(rejection.harmless for rejection in bad)
        intake.rejections = first_rejections([*intake.rejections, *bad], LISTED)
        if self._keys is not None:
            self._keys.update(receipt.key for receipt in receipts)


def _chunks(results: Iterable[Document | Rejection]) -> Iterator[tuple[list[Document], list[Rejection]]]:
    good: list[Document] = []
    bad: list[Rejection] = []
    size = 0
    for result in results:
        if isinstance(result, Rejection):
            bad.append(result)
        else:
            good.append(result)
            size += len(result.text)
        if size >= CHUNK_CHARACTERS or len(good) + len(bad) >= CHUNK_RECORDS:
            yield good, bad
            good, bad, size = [], [], 0
    if good or bad:
        yield good, bad
