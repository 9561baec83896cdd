"""Text as full-text search compares it. It is cut up here and not by the database, so both databases find the same."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from .records import CODED_LANGUAGE
from .terms import join_initials, stem, tokens

LONGEST_WORD = 40
REMEMBERED = 200_000

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_UNINDEXED, _UNSTEMMED, _CASED = (frozenset(_LISTS[name].split()) for name in ("unindexed", "unstemmed", "cased"))
_MARKS_TO_BLANKS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_STROKED = str.maketrans("øØłŁđĐı", "oOlLdDi")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).translate(_STROKED)


def written_words(text: str) -> list[str]:
    """Each word as it stands, without accents. A script that has no blanks is cut into pairs of characters."""
    return [word for piece in _pieces(text) for word in _words_in(piece)]


def search_word(word: str) -> str:
    """The form under which one of `written_words` is indexed, in any language. Empty if it is not indexed."""
    if word in _CASED:
        return f"{word.lower()}0"
    word = word.casefold()[:LONGEST_WORD]
    return "" if word in _UNINDEXED else word if word in _UNSTEMMED else stem(word, CODED_LANGUAGE)


@lru_cache(maxsize=REMEMBERED)
def own_stem(word: str, language: str) -> str:
    """The further form under which a word is indexed in a document that is not in English."""
    return f"{language}0{stem(word.casefold()[:LONGEST_WORD], language)}"


def indexed(text: str, language: str = CODED_LANGUAGE) -> str:
    """The text's search words in order, with a blank on both sides of each. Its own stems follow, once each."""
    words = " ".join(filter(None, map(_search_words_in, _pieces(text))))
    if language != CODED_LANGUAGE:
        words = " ".join([words, *dict.fromkeys(own_stem(word, language) for word in written_words(text))])
    return f" {words} "


def _pieces(text: str) -> list[str]:
    """Cut at blanks and ASCII marks, several times faster than a pattern could. Few pieces need more."""
    return join_initials(text).encode(errors="replace").translate(_MARKS_TO_BLANKS).decode().split()


def _words_in(piece: str) -> Iterator[str]:
    if piece.isascii():
        yield piece
    else:
        yield from (token for token in tokens(unaccented(piece)) if token[0].isalnum())


@lru_cache(maxsize=REMEMBERED)
def _search_words_in(piece: str) -> str:
    return " ".join(filter(None, map(search_word, _words_in(piece))))
