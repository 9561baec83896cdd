"""The type and the meaning of each exported column."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


class Column(NamedTuple):
    type: str
    meaning: str


@cache
def data_file(name: str) -> Mapping[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def describe(kind: str, name: str) -> Column:
    """A kind of row may give a name a meaning of its own."""
    if kind == "review" and name.startswith("new_"):
        return Column("text", f"Fill it in to correct {name.removeprefix('new_')}.")
    return Column(*data_file("columns").get(kind, {}).get(name) or data_file("columns")["any"][name])


def describe_all(kind: str, format: str, fields: list[str]) -> dict[str, str]:
    return data_file("peers_columns").get(format) or {name: describe(kind, name).meaning for name in fields}
