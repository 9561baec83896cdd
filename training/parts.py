"""Which articles were drawn, and what each may be used for. All the articles of a story share a part."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Literal

import msgspec

from .corpora import FOLDER

Part = Literal["extractor", "judge", "test"]
"""Trains the extractor; trains what weighs the extractor's marks; is set aside for final figures."""
DRAWN = FOLDER / "labels" / "drawn.jsonl"


class Drawn(msgspec.Struct, frozen=True, array_like=True):
    article: str
    story: str
    part: Part
    to_label: bool


def share(text: str) -> float:
    """A number from 0 to 1 that depends on the text alone."""
    return int(hashlib.sha256(text.encode()).hexdigest()[:8], 16) / 16**8


def part_of(story: str) -> Part:
    return "test" if share(story) < 0.2 else "judge" if share(story) < 0.4 else "extractor"


@cache
def read_drawn() -> dict[str, Drawn]:
    return {drawn.article: drawn for drawn in msgspec.json.Decoder(Drawn).decode_lines(DRAWN.read_bytes())}


def write_drawn(drawn: Iterable[Drawn]) -> None:
    DRAWN.write_bytes(msgspec.json.Encoder().encode_lines(drawn))


def story_of(article: str) -> str:
    """A single sentence or a made-up example is a story by itself."""
    return read_drawn()[article].story if article in read_drawn() else article
