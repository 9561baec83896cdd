"""The 61 columns of GDELT 2's events."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import BinaryIO

from ...core.times import timestamp
from ...lexicon.countries import load_countries
from .columns import data_file
from .peers import Cells, cell_text, compact_day, first_report, tabbed, triples, write_tabbed
from .table import Row, Table

QUAD_CLASSES: Mapping[str, int] = {"09": 2, "14": 3}
"""The roots that GDELT puts in another class than eventmill does."""
ID_DIGITS = 13


def write_gdelt(table: Table, file: BinaryIO) -> None:
    write_tabbed(table, file, lambda number, row: (_number(row) if "id" in row else number, *_cells(row)))


def _number(event: Row) -> int:
    """The start of its id, so that it is the same in every export. The reverse of a mutual event has one bit more."""
    return int(event["id"][:ID_DIGITS], 16) | ("reversed" in event) << 4 * ID_DIGITS


def _cells(row: Row) -> Cells:
    evidence, first = row["evidence"], first_report(row)
    quad_class = QUAD_CLASSES.get(row["root"], row["quad_class"])
    base = row["code"][:3] if row["code"].isdecimal() else row["root"]
    return (
        _day(row["date"]),
        *_actor(row["source"], row["source_name"] or first["source_text"]),
        *_actor(row["target"], row["target_name"] or first["target_text"]),
        int(any(report["sentence_number"] <= 1 for report in evidence)),
        *(
            row["code"],
            base,
            row["root"],
            quad_class,
            row["goldstein"],
        ),
        *(len(evidence), row.get("outlets") or 1, row.get("documents", 1)),
        "\t" * 16,  # Tone, and the eight columns of each actor's own place.
        *_place(row),
        _time(first["published"]),
        cell_text(first["url"]),
    )


@lru_cache(maxsize=4096)
def _day(date: str | None) -> str:
    if not (day := compact_day(date)):
        return "\t" * 3
    fraction = ((int(day[4:6]) - 1) * 30 + int(day[6:])) / 365  # GDELT's own approximation.
    return tabbed((day, day[:6], day[:4], f"{int(day[:4]) + fraction:.4f}"))


@lru_cache(maxsize=4096)
def _time(date: str | None) -> str | None:
    return date and f"{datetime.fromtimestamp(max(timestamp(date), 0), UTC):%Y%m%d%H%M%S}"


def _actor(code: str | None, words: str | None) -> Cells:
    full, parts = _code(code or "")
    return full, cell_text(words and words.upper()), parts


@cache
def _code(code: str) -> tuple[str, str]:
    """The code itself, then country, group, ethnicity, two religions and three types."""
    known, parts = data_file("peers"), triples(code or "---")
    at = int(parts[0] in known["international"] and len(parts) > 1)  # The country of MNCUSA comes second.
    is_country = (
        parts[at] in load_countries().fips or parts[at] in known["former_states"] or parts[at] in known["regions"]
    )
    country = parts.pop(at) if is_country else None

    def among(kind: str, count: int) -> list[str | None]:
        return [*(part for part in parts if part in known[kind]), *[None] * count][:count]

    cells = (country, *among("groups", 1), None, *among("religions", 2), *among("types", 3))
    return cell_text(code.removeprefix("---")), tabbed(cells)


def _place(row: Row) -> Cells:
    country, precision = row["place_country"], row["place_precision"]
    if country not in load_countries().fips:
        return 0, cell_text(row["place"]), *(None,) * 6
    fips, name = load_countries().fips[country]
    kind = {"country": (1, 1), "region": (5, 2), "city": (4, 3)}[precision][country == "USA"]
    parts = {"country": [], "region": [row["place_region"]], "city": [row["place"], row["place_region"]]}[precision]
    full_name = cell_text(", ".join(filter(None, [*parts, name])))
    return kind, full_name, fips, fips if kind == 1 else None, None, row["lat"], row["lon"], row["geonames_id"]
