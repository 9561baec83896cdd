"""Reads actor dictionaries: names, their synonyms, and codes that may hold between dates."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from .lines import Line, Problem, read_lines
from .mentions import FOREVER, Entry, Kind, Tenure
from .words import words

Phrase = tuple[str, ...]
_BRACKETS = re.compile(r"\[([^][]*)\]")
_CODE = re.compile(r"([A-Za-z0-9]{3,}|---[A-Za-z]*)\s*(.*)")
_DATES = re.compile(r"<\s*(?P<before>\d+)|>\s*(?P<after>\d+)|(?P<since>\d+)\s*-\s*(?P<until>\d+)")
_LAST_SHORT_YEAR = 30
_KIND_BY_FILE = {"people": Kind.PERSON, "capitals": Kind.CAPITAL, "places": Kind.PLACE}


def read_actors(paths: Iterable[Path], problems: list[Problem]) -> dict[Phrase, Entry]:
    """A name that stands in several records collects the codes of them all."""
    entries: dict[Phrase, Entry] = {}
    for path in paths:
        kind = next((_KIND_BY_FILE[word] for word in path.name.lower().split(".") if word in _KIND_BY_FILE), Kind.NAME)
        for record in _records(path):
            names, entry = _read_record(record, kind, problems)
            for name in names:
                earlier = entries.get(name)
                entries[name] = replace(earlier, tenures=earlier.tenures + entry.tenures) if earlier else entry
    return entries


def _records(path: Path) -> Iterator[list[Line]]:
    record: list[Line] = []
    for line in read_lines(path):
        if record and line.text[0] not in "+[":
            yield record
            record = []
        record.append(line)
    if record:
        yield record


def _read_record(record: list[Line], kind: Kind, problems: list[Problem]) -> tuple[list[Phrase], Entry]:
    names: list[Phrase] = []
    tenures: list[Tenure] = []
    count = len(problems)
    for line in record:
        names += _names(line, problems)
        tenures += _tenures(line, problems)
    if len(problems) == count and not (names and tenures):
        lacking = "a code in square brackets, such as [KENGOV]" if names else "a name before its code"
        problems.append(record[0].problem(f"the entry is left out: it needs {lacking}"))
    spelling = " ".join(record[0].text.partition("[")[0].replace("_", " ").split())
    return list(dict.fromkeys(names)) if tenures else [], Entry(kind, tuple(tenures), spelling or None)


def _names(line: Line, problems: list[Problem]) -> list[Phrase]:
    """The name as written, without its bracketed acronym, and without its article."""
    name = line.text.partition("[")[0]
    if "\ufffd" in name:
        problems.append(line.problem("the name is left out: it has a garbled character; save the file as UTF-8"))
        return []
    whole, short = tuple(words(name)), tuple(words(re.sub(r"\(.*?\)", " ", name)))
    bare = short[1:] if short[:1] == ("THE",) and len(short) > 2 else short
    return [phrase for phrase in (whole, short, bare) if phrase]


def _tenures(line: Line, problems: list[Problem]) -> Iterator[Tenure]:
    if re.search(r"[][]", _BRACKETS.sub("", line.text)):
        problems.append(line.problem("a square bracket has no partner; only codes with both are read"))
    for text in _BRACKETS.findall(line.text):
        try:
            yield _tenure(text.strip())
        except ValueError as error:
            problems.append(line.problem(f"[{text}] is left out: {error}"))


def _tenure(text: str) -> Tenure:
    if not (match := _CODE.fullmatch(text)):
        raise ValueError("a code is three or more letters, such as KENGOV")
    code, restriction = match.groups()
    if not restriction:
        return Tenure(code.upper())
    if not (dates := _DATES.fullmatch(restriction)):
        raise ValueError("write dates as <20040501, >20040501 or 19900101-20040501")
    first, last = dates["after"] or dates["since"], dates["before"] or dates["until"]
    since, until = _day(first) if first else 0, _day(last) if last else FOREVER
    if since > until:
        raise ValueError("it ends before it begins")
    return Tenure(code.upper(), since, until)


def _day(digits: str) -> int:
    full = digits[:8]
    if len(digits) == 6:
        full = ("20" if int(digits[:2]) <= _LAST_SHORT_YEAR else "19") + digits
    try:
        date.fromisoformat(full)
    except ValueError:
        raise ValueError(f"{digits} is not a date; write YYYYMMDD") from None
    return int(full)
