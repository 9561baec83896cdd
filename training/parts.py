"""Which articles were drawn, and what each may be used for. All the articles of a story share a part."""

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


@cache
def read_drawn() -> dict[str, Drawn]:
    return {drawn.article: drawn for drawn in msgspec.json.Decoder(Drawn).decode_lines(DRAWN.read_bytes())}


def write_drawn(drawn: Iterable[Drawn]) -> None:
    DRAWN.write_bytes(msgspec.json.Encoder().encode_lines(drawn))
