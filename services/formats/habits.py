"""Undoes what news services and scrapers do to a record: dates in parts, leads set apart, texts cut short."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..core.likeness import letters
from .columns import NoArticleError, Split, is_blank, plain_name
from .dates import NO_DATE

CUT_MARK = re.compile(r"\[\+?\d+ chars\]\s*$")
"""How NewsAPI and its like end a text that they have cut."""
REMOVED = "[Removed]"
TOTALS = ("total", "totals", "subtotal", "grandtotal")
URL = re.compile(r"https?://\S+")
LEAD_LETTERS = 30
NAMES = ("year", "month", "day", "snippet", "description")


def mend(split: Split) -> None:
    """Changes the fields in place. Raises NoArticleError for a row that is no article."""
    fields, rest, _ = split
    if all(isinstance(value := fields.get(name, REMOVED), str) and value == REMOVED for name in ("title", "text")):
        raise NoArticleError(f"the service has removed the article, and left only {REMOVED}")
    if "text" not in fields and "url" not in fields and plain_name(str(fields.get("title"))[:20]) in TOTALS:
        raise NoArticleError("it is a table's row of totals")
    names = _names(tuple(rest))
    others = {plain: rest[name] for plain, name in names.items() if not is_blank(rest[name])}
    if isinstance(day := fields.get("date"), str) and NO_DATE.search(day):
        del fields["date"]
    if "date" not in fields and "year" in others and "month" in names:
        fields["date"] = _joined_date(others)
    if isinstance(outlet := fields.get("outlet"), str) and URL.fullmatch(outlet.strip()):
        fields.setdefault("url", fields.pop("outlet"))
    if isinstance(text := fields.get("text"), str):
        if is_cut(text):
            fields["text"] = _uncut(text, str(others.get("description", "")))
        elif isinstance(lead := others.get("snippet"), str) and plain_name(split.columns["text"]) == "body":
            fields["text"] = _with_lead(lead, text)


def is_cut(text: str) -> bool:
    return CUT_MARK.search(text[-40:]) is not None


@lru_cache(maxsize=256)
def _names(names: tuple[str, ...]) -> dict[str, str]:
    return {plain_name(name): name for name in names if plain_name(name) in NAMES}


def _joined_date(parts: Mapping[str, Any]) -> str:
    """A month may be a name, and a spreadsheet's numbers may have a point."""
    year, month, day = (str(parts.get(name, "")).strip().removesuffix(".0") for name in ("year", "month", "day"))
    day = day if day.isdigit() else ""  # It may be the day of the week.
    if not month:
        return year
    if month.isdigit() and len(year) == 4:
        return "-".join(part.zfill(2) for part in (year, month, day) if part)
    return f"{day} {month} {year}"


def _uncut(text: str, description: str) -> str:
    """The text less the mark, or the description where that goes on from where the text stops."""
    kept = CUT_MARK.sub("", text).rstrip()
    return description if letters(description).startswith(letters(kept)) and description else kept


def _with_lead(lead: str, text: str) -> str:
    """Factiva's streams keep the first paragraph in `snippet` alone. Elsewhere a snippet is cut from the text."""
    is_excerpt = "..." in lead or "…" in lead or letters(lead)[:LEAD_LETTERS] in letters(text)
    return text if is_excerpt else f"{lead.strip()}\n\n{text}"
