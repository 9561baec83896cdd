"""Opens an archive that may have come from anyone, and checks its files against its manifest."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec

from ...core.errors import InputError
from ...core.settings.inputs import InputSettings
from .tables import CORRECTIONS, DICTIONARIES, DOCUMENTS, MANIFEST, Scope

FREE_BYTES = 100_000_000
"""An archive may unpack to this much, however small it is."""
LARGEST_MANIFEST = 200_000_000
_OWN_DICTIONARIES = rf"^{DICTIONARIES}(/[^/\\:\x00.][^/\\:\x00]*)?$"


class Source(msgspec.Struct):
    number: int
    name: str
    sha256: str | None
    documents: int
    settings: dict[str, Any] | None


class Contents(msgspec.Struct):
    scope: Scope
    dictionaries: str | None
    rows: dict[str, int]


class Manifest(msgspec.Struct):
    """The parts that verifying needs."""

    eventmill: str
    inputs: list[Source]
    dictionaries: dict[str, Any]
    regions: dict[str, list[str]]
    archive: Contents
    files: dict[str, str]


@contextmanager
def opened(path: Path, settings: InputSettings) -> Iterator[tuple[ZipFile, Manifest]]:
    """Raises `InputError` unless each file is as it was written."""
    try:
        archive = ZipFile(path)
    except (OSError, BadZipFile) as error:
        cause = getattr(error, "strerror", None) or "it is no zip file, or was cut short"
        raise InputError(f"Cannot read the archive {path}: {cause}.") from None
    with archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > max(FREE_BYTES, settings.max_expansion * path.stat().st_size):
            raise InputError(f"{path} would unpack to over {settings.max_expansion} times its size. No archive does.")
        try:
            manifest = _manifest(archive, path)
            faults = list(_faults(archive, manifest))
        except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{path} is damaged: {error}.") from None
        if faults:
            raise InputError(f"{path} is not as it was written: {'; '.join(faults[:10])}.")
        yield archive, manifest


def is_dictionary(name: str) -> bool:
    return bool(re.match(_OWN_DICTIONARIES, name))


def _manifest(archive: ZipFile, path: Path) -> Manifest:
    try:
        if archive.getinfo(MANIFEST).file_size > LARGEST_MANIFEST:
            raise InputError(f"The {MANIFEST} in {path} is over {LARGEST_MANIFEST // 10**6} MB.")
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    except KeyError:
        raise InputError(f"{path} has no {MANIFEST}, so `eventmill archive` did not write it.") from None
    except msgspec.DecodeError as error:
        raise InputError(f"The {MANIFEST} in {path} is not an archive's: {error}.") from None
    if not is_dictionary(manifest.archive.dictionaries or DICTIONARIES):
        raise InputError(f"The {MANIFEST} in {path} names dictionaries that are outside the archive.")
    return manifest


def _faults(archive: ZipFile, manifest: Manifest) -> Iterator[str]:
    members = [member for member in archive.infolist() if not member.is_dir()]
    needed = {*manifest.files, *manifest.archive.rows, CORRECTIONS, DOCUMENTS, "events.csv"}
    yield from (f"{name[:80]} is missing" for name in sorted(needed - {member.filename for member in members}))
    for member in (member for member in members if member is not archive.getinfo(MANIFEST)):
        if member.filename not in manifest.files:
            yield f"{member.filename[:80]} has been added"
            continue
        with archive.open(member) as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != manifest.files[member.filename]:  # type: ignore[call-overload]
                yield f"{member.filename[:80]} has been changed"
