"""Loads the table of layouts, and finds the one that a text is in."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FIRST_CHARACTERS = 1_000_000
"""How far into a file its layout must show, past any cover and list of contents."""
NEVER = "(?!)"
Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Layout:
    """`layouts.toml` says what each part means."""

    key: str
    name: str
    signs: list[Pattern]
    opening: Pattern
    closing: Pattern
    any: Pattern
    above: Pattern
    body: Pattern
    below: Pattern
    trailing: Pattern
    once: Pattern
    has_cover: bool
    enough: int | None
    bare: dict[str, str]
    fields: dict[str, Pattern]

    def is_labelled(self, line: str) -> bool:
        """Whether the line starts with one of the labels that the table names."""
        return any(label.match(line) for label in (self.above, self.body, self.below, self.trailing))

    def is_mark(self, line: str) -> bool:
        """Whether the line is the database's own, and whole, so that no paragraph runs into it or on from it."""
        return line in self.bare or any(mark.fullmatch(line) for mark in (self.opening, self.closing))

    def starts_field(self, line: str) -> bool:
        return self.is_mark(line) or self.is_labelled(line)

    @property
    def needs_closing(self) -> bool:
        """Whether only their last lines tell its articles apart."""
        return self.opening.pattern == NEVER


@cache
def layouts() -> list[Layout]:
    table = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text(encoding="utf-8"))
    return [_layout(key, table.get(entry.get("like"), {}) | entry) for key, entry in table.items()]


def find_layout(lines: Iterable[str]) -> Layout | None:
    text = "\n".join(map(tidy, first_lines(lines)))
    return next((layout for layout in layouts() if all(sign.search(text) for sign in layout.signs)), None)


def first_lines(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        yield line
        if (size := size + len(line)) > FIRST_CHARACTERS:
            return


def tidy(line: str) -> str:
    """The line with single blanks, and without soft hyphens or the bar with which RTF ends a table's row."""
    line = re.sub(r"^([A-Z]{2,3})\t", r"\1|", line.replace("\xad", "").replace("\0", " "))
    return " ".join(line.split()).removesuffix("|").rstrip()


def _layout(key: str, entry: dict[str, Any]) -> Layout:
    def labelled(part: str) -> Pattern:
        return re.compile(entry["label"].replace("{}", _either(entry.get(part, []))))

    return Layout(
        key=key,
        name=entry["name"],
        signs=[re.compile(f"^(?:{_either(sign)})", re.MULTILINE) for sign in entry["signs"]],
        **{part: re.compile(_either(entry.get(part, []))) for part in ("opening", "closing")},
        **{part: labelled(part) for part in ("any", "above", "body", "below", "trailing", "once")},
        has_cover=entry.get("has_cover", False),
        enough=entry.get("enough"),
        bare=entry.get("bare", {}),
        fields={field: re.compile(_either(names)) for field, names in entry.get("fields", {}).items()},
    )


def _either(patterns: str | list[str]) -> str:
    return patterns if isinstance(patterns, str) else "|".join(patterns) or NEVER
