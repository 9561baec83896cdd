"""Turns what people write in a filter, and whatever the pages show, into the codes that are stored.

A word that means nothing here is kept as it is: it may be a name or a code that only the database knows.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import product

from ..core.language_codes import language_code
from ..core.records import NO_COUNTRY
from .names.actions import QUAD_CLASS_NAMES, codes_labelled
from .names.actors import ANYWHERE, actor_codes, role_code

ARROW = re.compile(r"\s*(?:->|→|>)\s*")


def as_codes(name: str, text: str) -> list[str]:
    """What a value of the filter `name` stands for, or nothing if it is not understood."""
    reader = _READERS.get(name.removeprefix("source_").removeprefix("target_").removeprefix("place_"))
    return reader(text) if reader else []


def _date(text: str) -> list[str]:
    for layout, length in (("%d %b %Y", 10), ("%d %B %Y", 10), ("%b %Y", 7), ("%B %Y", 7)):
        with suppress(ValueError):
            return [datetime.strptime(text, layout).isoformat()[:length]]
    return []


def _country(text: str) -> list[str]:
    return [code for code in actor_codes(text) if len(code) == len(NO_COUNTRY)]


def _role(text: str) -> list[str]:
    code = role_code(text)
    return [code] if code else []


def _pair(text: str) -> list[str]:
    """An exact code has no `~`: the `Police` of a pair are those of no known country."""
    sides = [actor_codes(side) or [side.upper()] for side in ARROW.split(text)]
    return [">".join(codes).replace(ANYWHERE, NO_COUNTRY) for codes in product(*sides)] if len(sides) == 2 else []


def _code(text: str) -> list[str]:
    return codes_labelled(text) or ([text.upper()] if text.isidentifier() else [])


def _root(text: str) -> list[str]:
    return [text.zfill(2)] if text.isdecimal() else [code for code in codes_labelled(text) if len(code) == 2]


def _quad_class(text: str) -> list[str]:
    return [str(number) for number, name in enumerate(QUAD_CLASS_NAMES, 1) if name.casefold() == text.casefold()]


def _language(text: str) -> list[str]:
    if len(text) <= 3:
        return [text.lower()]
    code = language_code(text)
    return [code] if code else []


_READERS: Mapping[str, Callable[[str], list[str]]] = {
    **dict.fromkeys(("since", "until"), _date),
    **dict.fromkeys(("actor", "source", "target"), actor_codes),
    "country": _country,
    "role": _role,
    "pair": _pair,
    "root": _root,
    "code": _code,
    "quad_class": _quad_class,
    "language": _language,
}
