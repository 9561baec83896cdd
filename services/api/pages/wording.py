"""Puts values into words for the templates. All of it gives plain text, which the templates escape."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

from ...core.times import timestamp
from ...query.names.actions import plain_label
from ...query.names.actors import actor_name
from ...query.names.countries import country_name
from ...query.names.places import place_name

PARTS = ("source", "trigger", "target")


def number(value: float) -> str:
    return f"{value:,.0f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def score(value: float | None) -> str:
    return "–" if value is None else f"{value:+z.1f}".replace("-", "−")


def day(date: str | None) -> str:
    """To the date's own precision, and in its own time zone."""
    if not date or len(date) == len("1990"):
        return date or "undated"
    moment = datetime.fromisoformat(f"{date}-01"[:10])
    return f"{moment:%b} {moment.year}" if len(date) == len("1990-08") else f"{moment.day} {moment:%b} {moment.year}"


def moment(time: str | None) -> str:
    """With the time of day in UTC, where one is known."""
    seconds = timestamp(time) if time and "T" in time else 0
    if seconds % 86_400 == 0:
        return day(time)
    utc = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
    return f"{day(utc.isoformat())}, {utc:%H:%M} UTC"


def span(row: Mapping[str, Any]) -> str:
    first, last = day(row["start"]), day(row["end"])
    return first if first == last else f"{first} – {last}"


def country(code: str | None) -> str:
    return country_name(code)


def actor(code: str | None) -> str:
    return actor_name(code) if code else "–"


def plain(label: str) -> str:
    return plain_label(label)


def place(row: Mapping[str, Any]) -> str:
    return place_name(row.get("place"), row.get("place_country"))


def own_field(value: Any) -> str:
    """Any value that JSON can hold."""
    if isinstance(value, dict):
        return "; ".join(f"{name}: {own_field(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(own_field, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "–" if value is None else str(value)


def web_address(url: str | None) -> str | None:
    """The URL if it is safe to link to."""
    return url if url and url.lower().startswith(("http://", "https://")) else None


def highlights(report: Mapping[str, Any]) -> list[tuple[str, str | None]]:
    """The sentence in pieces, each with the part of the report that it is. Of nested parts the smaller shows."""
    sentence = report["sentence"]
    spans = [(report[f"{part}_start"], report[f"{part}_end"], part) for part in PARTS]
    spans = sorted((span for span in spans if None not in span), key=lambda span: span[1] - span[0])
    cuts = sorted({0, len(sentence), *(offset for span in spans for offset in span[:2])})
    return [
        (sentence[start:end], next((part for first, last, part in spans if first <= start and end <= last), None))
        for start, end in pairwise(cuts)
    ]


FILTERS = (number, counted, score, day, moment, span, country, actor, plain, place, own_field, web_address, highlights)
