"""What a replication archive needs to know about an export: what went in, how it was coded, and what is left out."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import func, select

from ..annotator.extractor import install as encoder
from ..annotator.parsing import PARSER_PARTS, PARSER_VERSION
from ..core.errors import SettingError
from ..core.store.correction_tables import Standing, corrections
from ..core.store.database import Store
from ..core.store.facts import recall
from ..core.store.inputs import StoredInput, file_name
from ..core.store.schema import progress
from ..core.store.status import Status, read_status
from ..formats.writers.columns import describe_all
from ..formats.writers.export import Written
from ..formats.writers.files import open_whole, sha256_of
from ..lexicon import gazetteer
from ..lexicon.files import Files, find_files
from ..lexicon.load import fingerprint
from ..query.names.regions import own_regions
from ..runtime.dictionaries import Choice, remembered


def write_manifest(store: Store, written: Written, asked: Mapping[str, Any]) -> Path:
    """Write it beside the export. `asked` holds the export's options."""
    file = written.destination
    if not (file and file.is_file()):
        raise SettingError("A manifest describes a file. Name one with -o.")
    manifest = describe_database(store, [*written.withheld, *written.notes]) | {
        "export": {**_hashed(file), "kind": written.kind, "format": written.format, "rows": written.rows, **asked},
        "columns": describe_all(written.kind, written.format, written.fields),
    }
    path = file.with_name(f"{file.name}.manifest.json")
    with open_whole(path) as output:
        output.write(as_json(manifest))
    return path


def describe_database(store: Store, omissions: Sequence[str]) -> dict[str, Any]:
    """It names files, but not their folders. `omissions` say what the rows that it goes with lack."""
    with store.read() as connection:
        choice, settings, regions = remembered(connection), recall(connection, "settings"), own_regions(connection)
        made = dict(connection.execute(select(corrections.c.state, func.count()).group_by(corrections.c.state)).all())
        pruned = connection.scalar(select(func.count()).where(progress.c.pruned))
    status = read_status(store, None)
    return {
        "eventmill": version("eventmill"),
        "created": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "settings": settings,
        "inputs": [_input(given) for given in sorted(status.inputs, key=lambda given: (given.name, given.number))],
        "dictionaries": _dictionaries(choice),
        "coding_version": choice.version,
        "models": _models(choice),
        "gazetteer": gazetteer.edition().libraries,
        "regions": regions,
        "corrections": {state.value: made.get(state, 0) for state in Standing},
        "left_out": {"from_this_file": list(omissions), **_left_out(status), "documents_pruned": pruned},
    }


def own_dictionaries(choice: Choice) -> Files | None:
    """The user's files, if there are any and they are still the ones that the database was coded with."""
    if choice.path and Path(choice.path).exists() and fingerprint(choice.path, choice.builtin) == choice.fingerprint:
        return find_files(Path(choice.path), [])
    return None


def as_json(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def _models(choice: Choice) -> dict[str, Any]:
    parts = (*PARSER_PARTS, *(encoder.PARTS if choice.uses_extractor else ()))
    return {
        "corenlp": PARSER_VERSION,
        "encoder": f"{encoder.ENCODER}@{encoder.REVISION}" if choice.uses_extractor else None,
        "sha256": {file_name(part.name): part.sha256 for part in parts},
    }


def _dictionaries(choice: Choice) -> dict[str, Any]:
    described: dict[str, Any] = {"builtin": choice.builtin, "fingerprint": choice.fingerprint}
    described["extractor"] = choice.uses_extractor
    if choice.path:
        files = [_hashed(path) for paths in (own_dictionaries(choice) or {}).values() for path in paths]
        described["own"] = files or "They have changed or moved since they were used."
    return described


def _left_out(status: Status) -> dict[str, Any]:
    return {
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
    told = {name: getattr(given, name) for name in ("number", "sha256", "documents", "whole", "notices", "settings")}
    return {"name": file_name(given.name), **told}
