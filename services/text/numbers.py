"""How many people some words stand for: `at least 12`, `forty-two`, `two dozen`, `thousands`, `a teacher`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from ..lexicon.words import plain
from .sentence import is_plural

_TOKEN = re.compile(r"\d{1,3}(?:,\d{2,3})+(?!\d)|\d{1,9}(?:\.\d+)?|[a-z]+")
_NO_COUNT = re.compile(r"\w+[ -]years?[ -]old|no one")
LARGEST = 100_000_000


def count_of(words: str) -> int | None:
    """The first number among the words, and 1 for one person. None where they say nobody, or give no figure."""
    table, tokens = _table(), _TOKEN.findall(_NO_COUNT.sub("", plain(words[:100]).lower()))
    total = part = 0.0
    for token in tokens:
        if token[0].isdigit() and not part:
            part = float(token.replace(",", ""))
        elif token in table["small"] and part % 10 == 0:
            part += table["small"][token]
        elif token in table["multiples"]:
            part = (part or (table["plural"] if "several" in tokens or "few" in tokens else 1)) * table["multiples"][
                token
            ]
            total, part = (total + part, 0) if part >= 1000 else (total, part)
        elif token.removesuffix("s") in table["multiples"]:
            part = (part or table["plural"]) * table["multiples"][token[:-1]]
        elif token in table["no_figure"] and not total + part and token == tokens[-1]:
            return None
        elif total + part and token not in table["links"]:
            break
    if count := int(total + part):
        return count if count <= LARGEST else None
    is_one = tokens and tokens[-1].isalpha() and set(tokens).isdisjoint(table["no_figure"])
    return 1 if is_one and not (is_plural(tokens[-1].upper()) and tokens[0] not in ("a", "an")) else None


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
