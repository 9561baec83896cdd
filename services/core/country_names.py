"""Finds the countries that a text names, by their names in its own language in the Unicode CLDR."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .search_words import unaccented
from .terms import join_initials

NAMES = Path(__file__).with_suffix(".zip")
"""Made by `training/languages.py`."""
READ_CHARACTERS = 20_000
LEAD_CHARACTERS = 500
OFTEN = 3
SHORTEST_TRUNK = 4

_LAST_VOWELS = re.compile("(?:as|is|[aeiouyаеиоуыьяіηαο]ς?)$")
_BETWEEN_WORDS = re.compile(r"[\s.’'-]+")
_LETTER = r"[\w\u0900-\u0dff]"  # To `\w`, Indic vowels are not letters.


def countries_in(title: str, text: str, language: str) -> dict[str, bool]:
    """The ISO code of each country named, and whether it is a main one: named in the title or the lead, or often."""
    pattern, codes = _names(language)
    plain = unaccented(join_initials(f"{title}\n{text[:READ_CHARACTERS]}"))
    found = [(codes[match.lastindex - 1], match.start()) for match in pattern.finditer(plain) if match.lastindex]
    uses, leading = (
        Counter(code for code, _ in found),
        {code for code, at in found if at < len(title) + LEAD_CHARACTERS},
    )
    return {code: code in leading or uses[code] >= OFTEN for code in uses}


@cache
def _names(language: str) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with one group for each name, the longest first, and the code of each group."""
    known = {unaccented(name): code for name, code in _spellings(language)}
    names = sorted(known, key=len, reverse=True)
    inflected, unspaced = (language in _own()[kind].split() for kind in ("inflected", "unspaced"))
    # An empty group at the end of each lets the matcher pass over a name by its first letter.
    choices = "|".join(f"{_name_pattern(name, inflected=inflected)}()" for name in names)
    prefix = f"[{letters}]{{0,2}}?" if (letters := _own()["prefixes"].get(language)) else ""
    pattern = choices if unspaced else rf"(?<!{_LETTER}){prefix}(?:{choices})(?!{_LETTER})"
    return re.compile(pattern), [known[name] for name in names]


def _spellings(language: str) -> Iterator[tuple[str, str]]:
    with ZipFile(NAMES) as archive:
        member = f"{language}.json"
        yield from json.loads(archive.read(member if member in archive.namelist() else "en.json"))
    for code, names in _own()["others"].items():
        yield from ((name, code) for name in names)


def _name_pattern(name: str, *, inflected: bool) -> str:
    """The first letter keeps its case, so that `chile` and `мали` stay common words. An `s` is a genitive."""
    words = [word for word in _BETWEEN_WORDS.split(name) if word]
    pattern = _BETWEEN_WORDS.pattern.join(map(_with_endings if inflected else re.escape, words))
    return f"{pattern[0]}(?i:{pattern[1:]})s?"


def _with_endings(word: str) -> str:
    trunk = _LAST_VOWELS.sub("", word.removesuffix("ая").removesuffix("ые"))
    if len(trunk) >= SHORTEST_TRUNK:
        return f"{re.escape(trunk)}{_LETTER}{{0,{4 if len(trunk) > SHORTEST_TRUNK else 3}}}"
    return re.escape(word) + (f"{_LETTER}{{0,2}}" if trunk == word and not word.isupper() else "")


@cache
def _own() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
