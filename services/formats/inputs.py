"""Turns the arguments of a command into inputs."""

import glob
import hashlib
import os
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from ..core.errors import InputError
from ..core.likeness import mark
from .archives import is_clutter
from .document import safe

STANDARD_INPUT = "standard input"
OPENING = 2_000
MONGODB_SCHEMES = ("mongodb://", "mongodb+srv://")
_PLAIN_URL = re.compile(
    r"(?P<scheme>[\w+]+://)(?:[^/?#]*@)?(?P<place>[^/?#@:]+/[^?#]*|[^?#@]*)(?:[?#][^@]*)?", flags=re.DOTALL
)


@dataclass(frozen=True)
class Input:
    """A file, or a MongoDB collection. `name` is safe to store and to show."""

    name: str
    path: Path | None = None
    url: str | None = field(default=None, repr=False)

    @property
    def size(self) -> int:
        """In bytes, and 0 where it cannot be known."""
        try:
            return self.path.stat().st_size if self.path else 0
        except OSError:
            return 0

    @property
    def is_missing(self) -> bool:
        return self.path is not None and not os.path.lexists(self.path)

    @property
    def is_named_by_path(self) -> bool:
        """False for an upload or a pipe, whose path is only that of a passing copy."""
        return self.name == safe(str(self.path))

    def is_at(self, path: Path) -> bool:
        try:
            return self.path is not None and self.path.samefile(path)
        except OSError:
            return False

    def sha256(self) -> str | None:
        if self.path is None:
            return None
        try:
            with self.path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError:
            return None

    def opening(self) -> int | None:
        """A mark of its first plain letters below the header, which a change of dates or encoding leaves alone."""
        if self.path is None:
            return None
        try:
            with self.path.open("rb") as stream:
                first, _, rest = stream.read(1 << 16).partition(b"\n")
        except OSError:
            return None
        kept = re.sub(rb"[^A-Za-z]+", b"", rest) or re.sub(rb"[^A-Za-z]+", b"", first)
        return mark(kept[:OPENING].decode()) if kept else None


def stored_name(argument: str | os.PathLike[str]) -> str:
    """The name under which an argument's input is kept."""
    name = os.fspath(argument)
    return STANDARD_INPUT if name == "-" else without_secrets(name) if "://" in name else safe(name)


def find_inputs(arguments: Iterable[str | os.PathLike[str]]) -> list[Input]:
    """Folders and wildcards are expanded. What is missing stays in the list, and is rejected when it is read."""
    return list({found.name: found for argument in arguments for found in _expand(os.fspath(argument))}.values())


def find_some_inputs(arguments: Iterable[str]) -> list[Input]:
    """For a command: if every name is mistyped, say so before a database is made."""
    found = find_inputs(arguments)
    if found and all(given.is_missing for given in found):
        names = ", ".join(given.name for given in found)
        raise InputError(
            f"There is no such file or folder: {names}. Check the name, and put quotes round one with blanks."
        )
    return found


def _expand(argument: str) -> Iterator[Input]:
    if argument == "-":
        yield _spool(STANDARD_INPUT, sys.stdin.buffer)
    elif "://" in argument:
        yield Input(without_secrets(argument), url=argument)
    else:
        path = Path(os.path.expanduser(argument))  # noqa: PTH111  Path.expanduser raises on `~$lock.docx`.
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207
        for match in map(Path, matches or [str(path)]):
            if os.path.isdir(match):  # noqa: PTH112  Path.is_dir raises where it may not look.
                yield from (Input(safe(str(file)), file) for file in _files_in(match) or [match])
            elif os.path.exists(match) and match.is_fifo():  # noqa: PTH110
                with match.open("rb") as pipe:
                    yield _spool(str(match), pipe)
            else:
                yield Input(safe(str(match)), match)


def _files_in(folder: Path) -> list[Path]:
    """All but clutter, and the folder of pictures that a browser saves beside a page. Closed folders are listed too."""
    found: list[Path] = []
    seen = set()
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append, followlinks=True):
        if (real := Path(parent).resolve()) in seen:  # A link back to a folder that was read already.
            folders.clear()
            continue
        seen.add(real)
        saved = {f"{Path(name).stem}_files" for name in files if name.lower().endswith((".htm", ".html"))}
        folders[:] = sorted(name for name in folders if name not in saved and not is_clutter((name,)))
        found += (Path(parent, name) for name in files if not is_clutter((name,)))
    return sorted(found + [Path(error.filename) for error in closed])


def _spool(name: str, pipe: IO[bytes]) -> Input:
    """A pipe can be read only once, but a format is found, and a column's dates settled, by reading again."""
    with tempfile.NamedTemporaryFile(prefix="eventmill-", delete=False) as copy:
        spooled = Input(name, Path(copy.name))
        weakref.finalize(spooled, Path(copy.name).unlink, missing_ok=True)
        shutil.copyfileobj(pipe, copy)
    return spooled


def without_secrets(url: str) -> str:
    """The URL less its user, password and query. Where an @ leaves doubt which part is which, only its scheme."""
    if found := _PLAIN_URL.fullmatch(url):
        return safe(found["scheme"] + found["place"])
    scheme = re.match(r"[a-z+]+://", url)
    return f"{scheme[0] if scheme else ''}(address not shown)"
