"""The stored labels. `guide.md` says what each field means."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

Span = tuple[int, int]
Status = Literal["new", "old", "general", "supposed"]


class Actor(msgspec.Struct, frozen=True, array_like=True):
    span: Span
    code: str


class Mention(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    sentence: int
    code: str
    triggers: list[Span]
    sources: list[Actor] = []
    targets: list[Actor] = []
    date: list[Span] = []
    place: list[Span] = []
    killed: list[Span] = []
    wounded: list[Span] = []
    arrested: list[Span] = []
    participants: list[Span] = []
    mutual: bool = False


class Happening(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    status: Status
    date: str
    country: str | None = None
    place: str | None = None
    crime: bool = False
    killed: int | None = None
    wounded: int | None = None
    arrested: int | None = None
    participants: int | None = None
    mentions: list[Mention]


class Labelled(msgspec.Struct, frozen=True, kw_only=True):
    article: str
    checksum: str
    batch: str = ""
    """Happenings' names can be compared only among the articles that were labelled together."""
    happenings: list[Happening]


def read_labels(path: Path) -> list[Labelled]:
    return msgspec.json.Decoder(Labelled).decode_lines(path.read_bytes())


def write_labels(path: Path, labels: Iterable[Labelled]) -> None:
    path.write_bytes(msgspec.json.Encoder().encode_lines(labels))
