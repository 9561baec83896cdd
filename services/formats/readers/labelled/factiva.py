"""Factiva's headings, which have either no labels or codes of two letters."""

import re
from typing import Any

from ....core.language_codes import language_code
from ...dates import day_in
from .layouts import Layout
from .sections import find_sections, is_notice, without_notices

ID = re.compile(r"[A-Z][a-z]{3,12} (\w{8}\d{8}\w{9})\b")
"""The line that closes an article, such as `Document WIRE000020240314ek3e00001`."""
LENGTH = re.compile(r"[\d,. ]+ (words|Wörter|mots|palabras|parole|palavras|woorden)")
BYLINE = re.compile(r"(By|BY|Von|Par|Por|Door|Di) [A-Z]")
CONTENTS = re.compile(r".*\.{4} ?\d+")
SOURCE_LINES = 10
"""How many lines, at most, follow the date before the text: time, outlet, code, edition, page, language, copyright."""
FIXED_WIDTH = range(40, 90)


def plain(lines: list[str], layout: Layout, **_: bool) -> dict[str, Any]:
    *lines, closing = (line for line in lines if line and not CONTENTS.fullmatch(line))
    lines += filter(None, [ID.sub("", closing).strip()])
    length = next((index for index, line in enumerate(lines) if LENGTH.fullmatch(line)), None)
    dated, source = date_and_outlet(lines, 1 if length is None else length + 1)
    above = lines[: length if length is not None else dated or 1][-3:]
    below = lines[dated + 1 :] if dated else lines[len(above) :]
    language, start = _end_of_source(below) if dated else (None, 0)
    end = find_sections(below[start:], layout)
    told = {**end.labels, **_title(above), **source, "language": language}
    return {**told, "id": ID.findall(closing)[0], "text": without_notices(_unwrapped(end.text))}


def indexed(lines: list[str], layout: Layout, **_: bool) -> dict[str, Any]:
    *lines, closing = filter(None, lines)
    found = find_sections(lines, layout)
    return {**found.labels, "id": ID.findall(closing)[0], "text": without_notices(_unwrapped(found.text))}


def date_and_outlet(lines: list[str], start: int) -> tuple[int, dict[str, Any]]:
    """The index of the first date from `start` on, or 0. The outlet follows it, perhaps after a time."""
    for index in range(start, min(len(lines), start + SOURCE_LINES)):
        if day := day_in(lines[index]):
            later = (line for line in lines[index + 1 :] if not re.match(r"\d\d?:\d\d", line))
            return index, {"date": day, "outlet": next(later, None)}
    return 0, {}


def _title(above: list[str]) -> dict[str, str]:
    """A section's name and a byline are shorter than the title between them."""
    title = max([line for line in above if not BYLINE.match(line)] or above or [""], key=len)
    at = above.index(title) if above else 0
    return {"title": title, "section": " ".join(above[:at][-1:]), "byline": " ".join(above[at + 1 :])}


def _end_of_source(lines: list[str]) -> tuple[str | None, int]:
    """The language, and where the text starts: after the copyright, or else the language, or else the outlet."""
    top = lines[:SOURCE_LINES]
    named = next((n for n, line in enumerate(top) if n and line.istitle() and line[3:] and language_code(line)), None)
    notice = next((n for n, line in enumerate(top) if n and is_notice(line) and (not named or n <= named + 2)), None)
    outlet = 1 if top and re.match(r"\d\d?:\d\d", top[0]) else 0
    return top[named] if named else None, (notice or named or outlet) + 1


def _unwrapped(lines: list[str]) -> list[str]:
    """Some wires come in lines of a fixed width, each stored as a paragraph."""
    paragraphs: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_open = len(before) in FIXED_WIDTH and before[-1] not in '.!?"”:' and not before.isupper()
        if is_open and len(line) < FIXED_WIDTH.stop and not line.isupper():
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]
