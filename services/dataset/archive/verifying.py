"""Checks an archive, and that its inputs give its rows when they are coded again in a database of their own."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

import msgspec
from sqlalchemy import select

from ...core.errors import InputError
from ...core.settings import Settings, load_settings
from ...core.store.database import Store
from ...core.store.inputs import listed
from ...core.store.schema import documents
from ...formats.inputs import Input
from ...query.names.regions import add_region
from ...runtime.deleting import delete_document
from ...runtime.dictionaries import NONE, remembered
from ...runtime.ingest import Ingest
from ...runtime.rereading import CHOICES
from ...runtime.run import run
from ..corrections.moving import Correction, load_corrections
from .opening import Manifest, is_dictionary, opened
from .tables import CORRECTIONS, DOCUMENTS, write_tables

UNCOMPARED = ("story_id", "state", "reason", "text")
"""Stories depend on the order in which live articles came. A text may have been pruned, and its key stands for it."""


class Verified(msgspec.Struct):
    files: int
    """How many were found as they were written."""
    rows: dict[str, int]
    """By table, how many the inputs gave again. Empty if no inputs were given."""


def verify(path: Path, inputs: Sequence[Input], settings: Settings) -> Verified:
    """Raises `InputError` if anything differs. Of the settings, only those of this machine count."""
    with opened(path, settings) as (archive, manifest), TemporaryDirectory(prefix="eventmill-") as name:
        if not inputs:
            return Verified(len(manifest.files), {})
        folder = Path(name)
        readings = _readings(manifest, inputs, settings)
        with Store(str(folder / "again.db"), create=True) as store:
            _make_again(store, archive, manifest, readings, _coding(archive, manifest, settings, folder))
            tables = write_tables(store, manifest.archive.scope, folder)
            if differences := list(_differences(archive, manifest, folder)):
                causes = _causes(store, manifest)
                raise InputError(" ".join([f"The inputs do not give the rows of {path}.", *differences, *causes]))
        return Verified(len(manifest.files), {name: table.rows for name, table in tables.items()})


def _readings(manifest: Manifest, inputs: Sequence[Input], settings: Settings) -> list[tuple[Input, Settings]]:
    """The files in the order in which they were first read, and with the same options. They are known by content.

    Other files count only where the articles also came another way, such as from Python or a feed.
    """
    for missing in (file for file in inputs if file.is_missing):
        raise InputError(f"There is no file {missing.name}.")
    given = [(file.sha256(), file) for file in inputs]
    by_hash, sources = dict(given), sorted(manifest.inputs, key=lambda source: source.number)
    if absent := [each.name for each in sources if each.sha256 and each.documents and each.sha256 not in by_hash]:
        raise InputError(f"These inputs were not given, or are not the same to the byte: {listed(absent, 10)}.")
    readings = []
    for source in (source for source in sources if source.sha256 and source.sha256 in by_hash):
        chosen = {name: value for name, value in (source.settings or {}).items() if name in CHOICES}
        checked = load_settings(**chosen)
        own = {name: None if chosen[name] is None else getattr(checked, name) for name in chosen}
        readings.append((by_hash[source.sha256], replace(settings, **own)))  # type: ignore[arg-type]
    known = {source.sha256 for source in sources} - {None}
    is_whole = all(source.sha256 for source in sources) and sum(s.documents for s in sources) >= _documents(manifest)
    return readings + [(file, settings) for sha256, file in given if sha256 not in known and not is_whole]


def _documents(manifest: Manifest) -> int:
    return manifest.archive.rows.get(DOCUMENTS, 0)


def _coding(archive: ZipFile, manifest: Manifest, settings: Settings, folder: Path) -> Settings:
    archive.extractall(folder, [name for name in manifest.files if is_dictionary(name)])
    own = manifest.archive.dictionaries
    return replace(
        settings,
        db=str(folder / "again.db"),
        dictionaries=str(folder / own) if own else NONE,
        builtin_dictionaries=bool(manifest.dictionaries.get("builtin")),
        extractor=bool(manifest.dictionaries.get("extractor")),
        broker=None,
        feeds=(),
    )


def _make_again(
    store: Store, archive: ZipFile, manifest: Manifest, readings: Sequence[tuple[Input, Settings]], settings: Settings
) -> None:
    try:
        made = msgspec.json.decode(archive.read(CORRECTIONS), type=list[Correction])
    except msgspec.DecodeError as error:
        raise InputError(f"The archive's {CORRECTIONS} cannot be read: {error}.") from None
    for file, options in readings:
        Ingest(store, options).add_files([file])
    kept = {row.get("key") for row in _rows(archive.open(DOCUMENTS))}
    with store.write() as connection:
        for deleted in sorted(set(connection.scalars(select(documents.c.key))) - kept):
            delete_document(connection, deleted)
    run(store, settings)
    with store.write() as connection:
        load_corrections(connection, made)
        for name, countries in manifest.regions.items():
            add_region(connection, name, countries)


def _differences(archive: ZipFile, manifest: Manifest, folder: Path) -> Iterator[str]:
    for name in manifest.archive.rows:
        made = {path.name: path for path in folder.glob("*.csv")}.get(name)
        theirs, ours = _digests(archive.open(name)), _digests(made.open("rb")) if made else Counter[bytes]()
        if theirs != ours:
            lost, new = (theirs - ours).total(), (ours - theirs).total()
            yield f"Of the {theirs.total():,} rows of {name}, {lost:,} were not given again, and {new:,} others were."


def _digests(file: IO[bytes]) -> Counter[bytes]:
    compared = ([cell for cell in row.items() if cell[0] not in UNCOMPARED] for row in _rows(file))
    return Counter(blake2b(repr(cells).encode(), digest_size=16).digest() for cells in compared)


def _rows(file: IO[bytes]) -> Iterator[dict[str, str]]:
    csv.field_size_limit(2**31 - 1)
    with TextIOWrapper(file, encoding="utf-8", errors="replace", newline="") as text:
        yield from csv.DictReader(text)


def _causes(store: Store, manifest: Manifest) -> Iterator[str]:
    with store.read() as connection:
        fingerprint, count = remembered(connection).fingerprint, len(connection.scalars(select(documents.c.key)).all())
    if count < _documents(manifest):
        yield f"The inputs hold only {count:,} of its {_documents(manifest):,} articles."
    if fingerprint != manifest.dictionaries.get("fingerprint"):
        yield f"It was coded by another coder: eventmill {manifest.eventmill[:20]}, and this is {version('eventmill')}."
