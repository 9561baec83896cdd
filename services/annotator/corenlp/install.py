"""Fetches CoreNLP's files and verifies them. CoreNLP is GPL, so it is fetched and run, never shipped."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ...core.errors import ParserError
from ..fetching import TIMEOUT, Part, downloading, fetch_missing, plain_failures
from .properties import PARSER_MODEL, TAGGER_MODEL, VERSION

_CORENLP = f"edu/stanford/nlp/stanford-corenlp/{VERSION}/stanford-corenlp-{VERSION}"
PARTS = (
    Part(
        "corenlp.jar",
        f"{_CORENLP}.jar",
        9_118_725,
        "f813ce4ed7319d79225f2a520d40733075c6b3500dd0b81ee069229e461aab43",
    ),
    Part(
        "protobuf.jar",
        "com/google/protobuf/protobuf-java/3.25.5/protobuf-java-3.25.5.jar",
        1_875_414,
        "8540247fad9e06baefa8fb45eb313802d019f485f14300e0f9d6b556ed88e753",
    ),
    Part(
        TAGGER_MODEL,
        f"{_CORENLP}-models.jar",
        13_547_114,
        "25d3f63ba8b7e6c83156ac3869f5ef611df4398c44434775f284c1984484868c",
    ),
    Part(
        PARSER_MODEL,
        f"{_CORENLP}-models-english.jar",
        63_744_771,
        "13dfed586c82005dea0cc8b0f1cae5687ba8959e2ccae86fd52d7bd5c3763e06",
    ),
)


def install(folder: str | None, repository: str | None = None) -> list[Path]:
    """Fetch whatever is missing or damaged, and return the class path."""
    home = Path(folder).expanduser().resolve() if folder else user_cache_path("eventmill") / f"corenlp-{VERSION}"
    try:
        fetch_missing(home, PARTS, "CoreNLP", lambda part: _opened(part, repository))
    except (OSError, zipfile.BadZipFile) as error:
        raise ParserError(
            f"CoreNLP could not be fetched into {home}: {error}. Check the network and the free space, and run the "
            "same command again. With no network, copy that folder from another machine and name it with --corenlp-dir."
        ) from error
    return [home, *(home / part.name for part in PARTS if part.name.endswith(".jar"))]


@contextmanager
def _opened(part: Part, repository: str | None) -> Iterator[Any]:
    """A jar whole. A model is cut from its archive with range requests, which saves 850 MB."""
    import remotezip
    from jgo.constants import MAVEN_CENTRAL_URL

    url = f"{(repository or MAVEN_CENTRAL_URL).rstrip('/')}/{part.archive}"
    if part.name.endswith(".jar"):
        with downloading(url) as source:
            yield source
        return
    with (
        plain_failures(url, remotezip.RemoteZipError),
        remotezip.RemoteZip(url, timeout=TIMEOUT) as archive,
        archive.open(part.name) as member,
    ):
        yield member
