"""The code of a language, however it is named."""

import json
from functools import cache, lru_cache
from pathlib import Path

from .records import CODED_LANGUAGE

CODES = Path(__file__).with_suffix(".json")
"""Made by `training/languages.py`."""


@lru_cache(maxsize=256)
def language_code(name: str) -> str | None:
    """`en` for `EN`, `en-GB`, `eng` or `English`, and None for what names no language."""
    name = name.replace("_", "-").replace(";", "-").partition("-")[0].strip().lower()
    return CODED_LANGUAGE if name in (CODED_LANGUAGE, "english") else _codes().get(name)


@cache
def _codes() -> dict[str, str]:
    codes: dict[str, str] = json.loads(CODES.read_bytes())
    return codes
