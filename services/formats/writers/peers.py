"""The tab-separated layouts of Phoenix and PETRARCH2, so that scripts written for them work unchanged.

Each row comes with its `evidence`: the reports of an event, or a report itself. GDELT's layout builds on this.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from typing import Any, BinaryIO

from ...lexicon.countries import load_countries
from .columns import data_file
from .table import Row, Table, batches, defuse

Cells = tuple[Any, ...]
_BREAKS = re.compile(r"[\x00-\x1f\x85\u2028\u2029]")


def write_phoenix(table: Table, file: BinaryIO) -> None:
    edition = f"v{version('eventmill')}"
    write_tabbed(table, file, lambda number, row: (f"{number}_{edition}", *_phoenix(row)))


def write_petrarch(table: Table, file: BinaryIO) -> None:
    write_tabbed(table, file, lambda _, row: _petrarch(row))


def write_tabbed(table: Table, file: BinaryIO, lay_out: Callable[[int, Row], Cells]) -> None:
    number = vague = 0
    for batch in batches(table.rows):
        lines = (lay_out(number, row) for number, row in enumerate(batch, number + 1))
        file.write("".join([f"{tabbed(line)}\n" for line in lines]).encode())
        number += len(batch)
        vague += sum(row["date_precision"] in ("month", "year") for row in batch)
    if vague:
        table.notes.append(f"Dates known only to the month or year, and written as its first day: {vague:,}.")


def tabbed(cells: Cells) -> str:
    """Neighbouring cells that many rows share are joined once, and remembered."""
    return "\t".join(["" if cell is None else f"{cell}" for cell in cells])


def _phoenix(row: Row) -> Cells:
    day, evidence = compact_day(row["date"]), row["evidence"]
    return (
        *(day, day[:4], day[4:6], day[6:], _phoenix_actor(row["source"]), _phoenix_actor(row["target"])),
        *(row["code"], row["root"], row["penta"], row["goldstein"], _issues(evidence), row["lat"], row["lon"]),
        *(cell_text(row["place"]), cell_text(row["place_region"]), row["place_country"], _sentence_ids(evidence)),
        *(_listed([report["url"] for report in evidence]), _listed([report["outlet"] for report in evidence])),
    )


@cache
def _phoenix_actor(code: str | None) -> str:
    first, *rest = triples(code or "---")
    role = rest.pop(0) if rest and rest[0] in data_file("peers")["phoenix_roles"] else None
    is_entity = (
        first in load_countries().fips
        or first in data_file("peers")["international"]
        or first in data_file("peers")["former_states"]
    )
    return tabbed((cell_text(code or "---"), first if is_entity else None, role, cell_text(";".join(rest))))


def _petrarch(row: Row) -> Cells:
    evidence, first = row["evidence"], first_report(row)
    return (
        *(compact_day(row["date"]), cell_text(row["source"] or "---"), cell_text(row["target"] or "---"), row["code"]),
        *(_issues(evidence), _sentence_ids(evidence), *([cell_text(first["url"])] if first["url"] else [])),
        cell_text(first["outlet"]),
        *(cell_text(first[f"{part}_text"] or "---") for part in ("source", "target", "trigger")),
    )


def first_report(row: Row) -> Row:
    """An event that was added by hand has none, and every field is then empty."""
    return row["evidence"][0] if row["evidence"] else defaultdict(type(None))


def triples(code: str) -> list[str]:
    return [code[start : start + 3] for start in range(0, len(code), 3)]


def compact_day(date: str | None) -> str:
    """YYYYMMDD. A month or a year gives its first day."""
    return f"{date.replace('-', '')}0101"[:8] if date else ""


def _issues(evidence: list[Row]) -> str:
    """Issues are counted by sentence, so a sentence counts once however many reports it gave."""
    by_sentence = {(r["document_key"], r["sentence_number"]): r["issues"] for r in evidence if r["issues"]}
    if not by_sentence:
        return ""
    return _listed(
        f"{issue},{count}" for issue, count in sum(map(Counter, by_sentence.values()), Counter[str]()).items()
    )


def _sentence_ids(evidence: list[Row]) -> str:
    return _listed([f"{report['document_id']}_{report['sentence_number']}" for report in evidence])


def _listed(items: Iterable[str | None]) -> str:
    return cell_text(";".join({item.replace(";", "%3B"): None for item in items if item}))


def cell_text(text: str | None) -> str:
    """These layouts have no quoting, so a tab or a line break becomes a blank, and a double quote a single one."""
    if not text:
        return ""
    text = (text if text.isprintable() else _BREAKS.sub(" ", text)).replace('"', "'")
    return text if text[0].isalnum() else defuse(text)
