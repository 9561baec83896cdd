"""Fetches pinned files into a folder, once, and verifies them."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

TIMEOUT = 60


class Part(NamedTuple):
    name: str
    """Its path in the folder."""
    archive: str
    """The path, on the server, of the file that it is or that holds it."""
    size: int
    sha256: str


Opener = Callable[[Part], AbstractContextManager[Any]]


def fetch_missing(home: Path, parts: Sequence[Part], label: str, opened: Opener) -> None:
    """Afterwards every part is whole. Any failure is an `OSError`."""
    if not all(_intact(home / part.name, part) for part in parts):
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "fetch.lock"):
            _fetch(home, [part for part in parts if not _intact(home / part.name, part)], label, opened)


def _intact(path: Path, part: Part) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == part.sha256


def _fetch(home: Path, parts: list[Part], label: str, opened: Opener) -> None:
    from ..core.progress import progress_bar

    with progress_bar(f"Fetching {label}, once", sum(part.size for part in parts)) as bar:
        for part in parts:
            partial = home / "partial"
            with opened(part) as source, partial.open("wb") as target:
                while target.tell() <= part.size and (block := source.read(1 << 18)):
                    bar.advance(target.write(block))
            if not _intact(partial, part):
                partial.unlink()
                raise OSError(f"{Path(part.name).name} arrived with the wrong checksum")
            (home / part.name).parent.mkdir(parents=True, exist_ok=True)
            partial.replace(home / part.name)


@contextmanager
def downloading(url: str) -> Iterator[Any]:
    import requests

    with (
        plain_failures(url),
        requests.get(url, stream=True, timeout=TIMEOUT, headers={"Accept-Encoding": "identity"}) as reply,
    ):
        reply.raise_for_status()
        yield reply.raw


@contextmanager
def plain_failures(url: str, *others: type[Exception]) -> Iterator[None]:
    """Says why a download failed without repeating its address, which may hold a password."""
    import requests
    import urllib3

    failures: tuple[type[Exception], ...] = (requests.RequestException, urllib3.exceptions.HTTPError, *others)
    try:
        yield
    except requests.HTTPError as error:
        raise OSError(f"the server answered {error.response.status_code}") from error
    except failures as error:
        raise OSError(f"the connection to {urllib3.util.parse_url(url).host} failed") from error
