"""An actor's code in words, and those words as a code again."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from ...core.records import NO_COUNTRY
from ...lexicon.gazetteer import key_of
from .countries import countries_named, country_codes, country_name, is_country

ANYWHERE = "~"
"""Begins a code that stands for a role in any country: `~COP` is all police."""
TRIPLE = re.compile(r"[A-Z]{3}")
MOST_WORDS = 12


def actor_name(code: str) -> str:
    """`KENCOP` is `Kenya police`. A part that is not known stays as it is written."""
    head, parts = _split(code)
    first = "" if head in (NO_COUNTRY, ANYWHERE) else _table("heads").get(head) or country_name(head)
    name = " ".join([first, *(_table("parts").get(part, part) for part in parts)]).strip()
    return name[:1].upper() + name[1:] if name else "Unknown"


def is_known(code: str) -> bool:
    """Whether every part of a code has a name."""
    head, parts = _split(code)
    has_head = head == NO_COUNTRY or (head == ANYWHERE and bool(parts)) or head in _table("heads") or is_country(head)
    return has_head and all(part in _table("parts") for part in parts)


def actor_codes(text: str) -> list[str]:
    """The codes that a code or its name means, or none. `Hong Kong police` is HKGCOP, and `police` is `~COP`."""
    if whole := _heads_named(text) or country_codes(text):  # Names first, since CYPRUS could also be read as a code.
        return whole
    if is_known(text.upper()):
        return [text.upper()]
    words = text.split()
    for count in range(len(words) - 1, 0, -1) if len(words) <= MOST_WORDS else ():
        first = " ".join(words[:count])
        if (parts := role_code(" ".join(words[count:]))) and (heads := _heads_named(first) or _as_written(first)):
            return [head + parts for head in heads]
    role = role_code(text)
    return [ANYWHERE + role] if role and is_known(ANYWHERE + role) else []


def role_code(text: str) -> str | None:
    """`government health` is GOVHLH. Three capitals stand for themselves."""
    words = text.split()
    return _parts_named(words) if len(words) <= MOST_WORDS else None


def named_codes() -> list[str]:
    """Every organisation and role that has a name."""
    return [*_table("heads"), *(ANYWHERE + part for part in _table("parts") if part not in _table("heads"))]


def _split(code: str) -> tuple[str, list[str]]:
    """The beginning that is named as a whole, and the triples after it."""
    length = 1 if code.startswith(ANYWHERE) else next((at for at in (9, 6) if code[:at] in _table("heads")), 3)
    return code[:length], [code[at : at + 3] for at in range(length, len(code), 3)]


def _heads_named(name: str) -> list[str]:
    name = _table("short").get(key_of(name), name)
    return [*_by_name("heads").get(key_of(name), ())] or countries_named(name)


def _as_written(word: str) -> list[str]:
    return [word] if TRIPLE.fullmatch(word) else []


def _parts_named(words: Sequence[str]) -> str | None:
    if not words:
        return ""
    for count in range(len(words), 0, -1):
        name = " ".join(words[:count])
        code = name.upper() if name.upper() in _table("parts") else name
        if found := _by_name("parts").get(key_of(name)) or _as_written(code):
            rest = _parts_named(words[count:])
            return None if rest is None else found[0] + rest
    return None


@cache
def _table(name: str) -> Mapping[str, str]:
    table: Mapping[str, str] = tomllib.loads(files(__package__).joinpath("actors.toml").read_text("utf-8"))[name]
    return table


@cache
def _by_name(table: str) -> Mapping[str, list[str]]:
    codes = defaultdict(list)
    for code, name in _table(table).items():
        codes[key_of(name)].append(code)
    return dict(codes)
