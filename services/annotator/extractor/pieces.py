"""Cuts a sentence into the encoder's word pieces, as uncased BERT does, the same way for training and for use."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...core.marks import Span

MOST_PIECES = 160
"""A longer sentence is read in several passages."""
LONGEST_WORD = 100
_ASCII_WORD = re.compile(r"[a-z0-9]+|[^ ]")
_WORD = re.compile(r"[^ ]+")
_IDEOGRAPH = re.compile(
    "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
    "\U00020000-\U0002a6df\U0002a700-\U0002b81f\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)


class Passage(NamedTuple):
    pieces: list[int]
    firsts: list[int]
    """The position of each word's first piece, which stands for the word."""
    spans: list[Span]
    """Each word's characters."""


class Cutter:
    def __init__(self, tokenizer: Path) -> None:
        self._numbers: dict[str, int] = msgspec.json.decode(tokenizer.read_bytes())["model"]["vocab"]
        self._cut = lru_cache(maxsize=20_000)(self._cut_word)

    def passages(self, sentence: str) -> list[Passage]:
        passages: list[Passage] = []
        for word, origins in _words(sentence):
            for number, start, end in self._cut(word):
                if not passages or len(passages[-1].pieces) == MOST_PIECES - 1:
                    passages.append(Passage([self._numbers["[CLS]"]], [], []))
                pieces, firsts, spans = passages[-1]
                if start and firsts:
                    spans[-1] = spans[-1][0], origins[end - 1] + 1
                else:
                    firsts.append(len(pieces))
                    spans.append((origins[start], origins[end - 1] + 1))
                pieces.append(number)
        for passage in passages:
            passage.pieces.append(self._numbers["[SEP]"])
        return passages

    def _cut_word(self, word: str) -> list[tuple[int, int, int]]:
        """The number, start and end of each piece, the longest that fits first. Or one piece, for an unknown word."""
        pieces, start, end = [], 0, len(word)
        while start < end and len(word) <= LONGEST_WORD:
            number = self._numbers.get(f"##{word[start:end]}" if start else word[:end])
            if number is None:
                end -= 1
            else:
                pieces.append((number, start, end))
                start, end = end, len(word)
        return pieces if start == len(word) else [(self._numbers["[UNK]"], 0, len(word))]


def _words(sentence: str) -> Iterator[tuple[str, Sequence[int]]]:
    """Each word in its plain form, with where in the sentence each of its characters comes from."""
    if sentence.isascii() and sentence.isprintable():
        return ((word[0], range(*word.span())) for word in _ASCII_WORD.finditer(sentence.lower()))
    forms = list(map(_plain, sentence))
    origins = [at for at, form in enumerate(forms) for _ in form]
    return ((word[0], origins[word.start() : word.end()]) for word in _WORD.finditer("".join(forms)))


@cache
def _plain(character: str) -> str:
    """In lower case and without accents. What is a word in itself gets a space on each side."""
    category = unicodedata.category(character)
    if character in "\t\n\r" or category.startswith("Z"):
        return " "
    if category in ("Cc", "Cf", "Co") or character == "\ufffd":
        return ""
    parts = (part.lower() for part in unicodedata.normalize("NFD", character) if unicodedata.category(part) != "Mn")
    return "".join(f" {part} " if _stands_alone(part) else part for part in parts)


def _stands_alone(character: str) -> bool:
    is_punctuation = character in string.punctuation or unicodedata.category(character).startswith("P")
    return is_punctuation or bool(_IDEOGRAPH.match(character))
