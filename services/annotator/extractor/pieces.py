"""Cuts a sentence into the encoder's word pieces, the same way for training and for use."""

from pathlib import Path
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

from ...core.marks import Span

MOST_PIECES = 160
"""A longer sentence is read in several passages."""


class Passage(NamedTuple):
    pieces: list[int]
    firsts: list[int]
    """The position of each word's first piece, which stands for the word."""
    spans: list[Span]
    """Each word's characters."""


class Cutter:
    def __init__(self, tokenizer: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_PIECES)

    def passages(self, sentence: str) -> list[Passage]:
        encoding = self._tokenizer.encode(sentence)
        return [passage for passage in map(_passage, (encoding, *encoding.overflowing)) if passage.firsts]


def _passage(encoding: Encoding) -> Passage:
    passage, previous = Passage(encoding.ids, [], []), None
    for position, (word, (start, end)) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
        if word is None:
            continue
        if word == previous:
            passage.spans[-1] = passage.spans[-1][0], end
        else:
            passage.firsts.append(position)
            passage.spans.append((start, end))
        previous = word
    return passage
