"""Words as stories compare them: the same in any case and inflection, and for any name of an entity."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from Stemmer import Stemmer
from stop_words import safe_get_stop_words

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_INITIALS = re.compile(r"\.(?<=\b[A-Z]\.)(?:[A-Z]\b\.?)+")
_WORD = r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff]{1,40}"  # To `\w`, accents and Indic vowels are not letters.
_LETTER_JOINED = rf"(?<=\b\w)-{_WORD}|(?:-\w{{1,3}})?-[^\W\d]\b"  # T-Mobile and Chick-fil-A stay whole.
_TOKEN = re.compile(rf"{_WORD}(?:{_LETTER_JOINED})?|[,.:;!?|()“”\"—–\n]|(?<=[ -])-")


def tokens(text: str) -> list[str]:
    """Words, and the marks that end a phrase. A script without blanks is cut into overlapping pairs of characters."""
    return _TOKEN.findall(_UNSPACED_RUN.sub(_pairs, join_initials(text)))


def join_initials(text: str) -> str:
    """`US` for `U.S.`"""
    return _INITIALS.sub(lambda found: found[0].replace(".", ""), text)


def stem(word: str, language: str) -> str:
    try:
        return str(Stemmer(language, 0).stemWord(word))
    except KeyError:  # Snowball does not know the language.
        return word


def _pairs(run: re.Match[str]) -> str:
    return " " + " ".join(run[0][start : start + 2] for start in range(max(1, len(run[0]) - 1))) + " "


class Vocabulary(dict[str, str]):
    """The term for each token of one language: empty for a stop word or a mark. Safe to share between threads."""

    REMEMBERED = 200_000

    def __init__(self, language: str) -> None:
        english = language == "en"
        self.language = language
        self.stop_words = frozenset(
            " ".join(_lines("stop_words.txt")).split() if english else safe_get_stop_words(language)
        )
        self.particles = frozenset(" ".join(_lines("name_particles.txt")).split() if english else ())
        names = [line.split(" = ") for line in _lines("aliases.txt")] if english else []
        self.aliases = {alias: name for name, *others in names for alias in others}

    def __missing__(self, token: str) -> str:
        if len(self) > self.REMEMBERED:
            self.clear()
        word = max(token.casefold().split("-"), key=len)
        empty = len(word) < 2 or (word in self.stop_words and token not in self.aliases)
        term = self[token] = "" if empty else stem(word, self.language)
        return term

    def terms(self, text: str) -> list[str]:
        return [term for token in tokens(text) if (term := self[token])]

    def key(self, phrase: Iterable[str]) -> int:
        """A phrase's terms as one number, which is smaller to store and to count."""
        return zlib.crc32(" ".join(filter(None, map(self.__getitem__, phrase))).encode())


@lru_cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
