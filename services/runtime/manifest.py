"""What a replication archive needs to know about an export: what went in, how it was coded, and what is left out."""

from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from ..annotator.corenlp.install import PARTS
from ..annotator.corenlp.properties import VERSION
from ..core.errors import SettingError
from ..core.store.database import Store
from ..core.store.facts import recall
from ..core.store.inputs import StoredInput, file_name
from ..core.store.status import Status, read_status
from ..formats.writers.columns import describe_all
from ..formats.writers.export import Written
from ..formats.writers.files import open_whole, sha256_of
from ..lexicon import gazetteer
from ..lexicon.files import find_files
from ..lexicon.load import fingerprint
from .dictionaries import Choice, remembered


def write_manifest(store: Store, written: Written, asked: Mapping[str, Any]) -> Path:
    """Write it beside the export. `asked` holds the export's options. It names files, but not their folders."""
    file = written.destination
    if not (file and file.is_file()):
        raise SettingError("A manifest describes a file. Name one with -o.")
    with store.read() as connection:
        choice, settings = remembered(connection), recall(connection, "settings")
    status = read_status(store, None)
    manifest = {
        "eventmill": version("eventmill"),
        "created": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "export": {**_hashed(file), "kind": written.kind, "format": written.format, "rows": written.rows, **asked},
        "settings": settings,
        "inputs": [_input(given) for given in sorted(status.inputs, key=lambda given: (given.name, given.number))],
        "dictionaries": _dictionaries(choice),
        "models": {"corenlp": VERSION, "sha256": {file_name(part.name): part.sha256 for part in PARTS}},
        "gazetteer": {library: version(library) for library in gazetteer.LIBRARIES},
        "left_out": _left_out(status, written),
        "columns": describe_all(written.kind, written.format, written.fields),
    }
    path = file.with_name(f"{file.name}.manifest.json")
    with open_whole(path) as output:
        output.write(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    return path


def _dictionaries(choice: Choice) -> dict[str, Any]:
    """A user's files are hashed only while they are still the ones that the database was coded with."""
    described: dict[str, Any] = {"builtin": choice.builtin, "fingerprint": choice.fingerprint}
    if choice.path:
        same = Path(choice.path).exists() and fingerprint(choice.path, choice.builtin) == choice.fingerprint
        files = (path for paths in find_files(Path(choice.path), []).values() for path in paths) if same else None
        described["own"] = list(map(_hashed, files)) if files else "They have changed or moved since they were used."
    return described


def _left_out(status: Status, written: Written) -> dict[str, Any]:
    return {
        "from_this_file": [*written.withheld, *written.notes],
        "inputs_partly_read": list(map(file_name, status.partly_read)),
        "unread_records": [
            {"input": file_name(rejection.origin), "line": rejection.line, "reason": rejection.reason}
            for rejection in status.rejections
        ],
        "failed_documents": [{"key": f.key, "id": f.id, "reason": f.reason} for f in status.failures],
        "documents_not_wholly_coded": status.notes,
        "documents_still_waiting": status.waiting,
        "documents_not_yet_recoded": status.recoding,
    }


def _hashed(path: Path) -> dict[str, str]:
    return {"name": path.name, "sha256": sha256_of(path)}


def _input(given: StoredInput) -> dict[str, Any]:
    told = {name: getattr(given, name) for name in ("sha256", "documents", "whole", "notices", "settings")}
    return {"name": file_name(given.name), **told}
