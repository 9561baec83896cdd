"""Writes one zip with all that is needed to use a dataset, to describe it and to make it again."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import Connection

from ...core.errors import DictionaryError, SettingError
from ...core.store.database import Store
from ...core.store.inputs import load_inputs, named
from ...formats.writers.export import spare_originals
from ...formats.writers.files import open_whole, sha256_of
from ...lexicon.files import config_of, is_config
from ...query.joins import snapshot
from ...runtime.dictionaries import Choice, remembered
from ..corrections.moving import dump_corrections
from ..manifest import as_json, describe_database, own_dictionaries
from ..validation.estimate import score_sheets
from ..validation.sheet import read_sheets
from .codebook import codebook
from .methods import methods
from .tables import CORRECTIONS, DICTIONARIES, MANIFEST, Scope, write_tables

CONFIG = "config.ini"


class Archived(NamedTuple):
    rows: dict[str, int]
    """By table."""
    notes: list[str]
    """What the tables lack."""


def write_archive(store: Store, path: Path, scope: Scope, sheets: Sequence[Path] = ()) -> Archived:
    """`sheets` are judged validation sheets. Their figures go in, and their sentences do not."""
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise SettingError(f"Cannot write an archive as {path}. Name a file that ends in .zip.")
    if path.is_file():
        spare_originals(store, path)
    scores = score_sheets(read_sheets(sheets)) if sheets else None
    with snapshot(store) as connection:
        choice, made, scope = remembered(connection), dump_corrections(connection), _portable(connection, scope)
    with open_whole(path) as output, TemporaryDirectory(prefix=".eventmill-", dir=path.parent) as name:
        folder = Path(name)
        location = _copy_dictionaries(choice, folder)
        tables = write_tables(store, scope, folder)
        notes = list(dict.fromkeys(note for table in tables.values() for note in table.notes))
        rows = {name: table.rows for name, table in tables.items()}
        manifest = describe_database(store, [*tables["reports.csv"].withheld, *notes])
        manifest["archive"] = {"scope": scope, "dictionaries": location, "rows": rows}
        (folder / CORRECTIONS).write_bytes(msgspec.json.encode(made))
        if scores:
            (folder / "validation.json").write_bytes(as_json(scores))
        (folder / "codebook.md").write_text(codebook(store, tables), encoding="utf-8")
        (folder / "methods.md").write_text(methods(store, manifest, scope, scores), encoding="utf-8")
        _pack(folder, manifest, output)
    return Archived(rows, notes)


def _portable(connection: Connection, scope: Scope) -> Scope:
    """A filter on inputs names them by their hashes, which hold in another folder and give none away."""
    if not (names := scope.filters.get("input")):
        return scope
    found = (given for name in names for given in load_inputs(connection, named(name)))
    hashes = sorted({given.sha256 or given.name for given in found})
    return msgspec.structs.replace(scope, filters=scope.filters | {"input": hashes or names})


def _copy_dictionaries(choice: Choice, folder: Path) -> str | None:
    """Returns what to give as `--dictionaries`, within the archive."""
    if not choice.path:
        return None
    if not (files := own_dictionaries(choice)):
        raise DictionaryError(
            f"The dictionaries in {choice.path}, or eventmill itself, have changed since the articles were coded, so "
            "an archive could not give these rows again. Run `eventmill recode` first."
        )
    paths = [path for sort in files.values() for path in sort]
    if len({path.name for path in paths}) < len(set(paths)):
        raise DictionaryError(f"{choice.path} lists two files of one name. Rename one, and run `eventmill recode`.")
    (folder / DICTIONARIES).mkdir()
    for path in paths:
        shutil.copyfile(path, folder / DICTIONARIES / path.name)
    if not is_config(Path(choice.path)):
        return DICTIONARIES if Path(choice.path).is_dir() else f"{DICTIONARIES}/{Path(choice.path).name}"
    (folder / DICTIONARIES / CONFIG).write_text(config_of(files), encoding="utf-8")
    return f"{DICTIONARIES}/{CONFIG}"


def _pack(folder: Path, manifest: dict[str, Any], output: Any) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(MANIFEST, as_json(manifest | {"files": {name: sha256_of(files[name]) for name in files}}))
        for name, path in files.items():
            archive.write(path, name)
