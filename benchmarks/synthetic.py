"""A database of made-up reports, as skewed as news is: a few countries, codes and outlets make most of it.

It is drawn a whole column at a time, and its indexes are built last.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Table, func, select

from eventmill.core.cameo import action, actions
from eventmill.core.search_words import indexed
from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import events, meta_terms, reports
from eventmill.core.store.meta import term_of
from eventmill.core.store.schema import documents, progress
from eventmill.core.store.story_tables import members, stories
from eventmill.core.store.story_times import DAY
from eventmill.lexicon.countries import load_countries

from .kept import vacuum

Array = NDArray[Any]
Columns = dict[str, Any]
"""By name, an array with a value for each row, or the one value of them all."""

FIRST_DAY = np.datetime64("2020-01-01")
DAYS = 1_826
REPORTS_A_DOCUMENT = 4
STORY_DOCUMENTS = 10
NEW_EVENT = 0.6
"""The chance that a report is the first of its event."""
MUTUAL_ROOTS = ("04", "19")
ROLES = ("", "GOV", "MIL", "COP", "CVL", "OPP", "REB", "JUD", "LEG", "MED", "BUS", "GOVMIL", "EDU", "REF", "SPY")
SENTENCE = "Ministers from the two governments met behind closed doors on Tuesday and agreed to keep talking. " * 2
TITLE, URL = SENTENCE[:60], "https://outlet.example/world/ministers-from-the-two-governments-met-behind-closed-doors"
_NULL = np.array(None)


class News:
    def __init__(self, seed: int = 1) -> None:
        self._chance = np.random.default_rng(seed)
        leading = ["USA", "RUS", "CHN", "GBR", "KEN"]
        self._countries = list(dict.fromkeys([*leading, *sorted(load_countries().by_alpha_2.values())]))
        codes = [code for code in actions() if len(code) > 2]
        self._codes = ["010", "190", "042", *self._chance.permutation(codes).tolist()]

    def happenings(self, count: int) -> Columns:
        """The columns that a report shares with its event, but for the date."""
        country, code = self._skewed(self._countries, count), self._skewed(self._codes, count)
        town, has_town = self._skewed(range(60), count), self._some(0.5, count)
        name, root = _each(str.title, country), _each(lambda code: code[:2], code)
        return {
            "date_precision": "day",
            **self._actor("source", country),
            **self._actor("target", country),
            "code": code,
            "place": np.where(has_town, name + _each("town {}".format, town), name),
            "place_region": np.where(has_town, name + _each("shire {}".format, town % 12), _NULL),
            "place_country": country,
            "place_precision": np.where(has_town, "city", "country"),
            "lat": np.where(has_town, _each(lambda code: ord(code[0]) * 4 - 310, country) + town / 10, _NULL),
            "lon": np.where(has_town, _each(lambda code: ord(code[1]) * 12 - 930, country) + town / 10, _NULL),
            "confidence": self._chance.integers(30, 100, count) / 100,
            "killed": np.where((root >= "18") & self._some(0.3, count), self._skewed(range(1, 200), count), _NULL),
            "mutual": _each(MUTUAL_ROOTS.__contains__, root).astype(bool) & self._some(0.4, count),
        }

    def tables(self, size: int) -> Iterator[tuple[Table, Columns]]:
        """Each after those that it refers to."""
        count = size // REPORTS_A_DOCUMENT
        number, day = np.arange(1, count + 1), np.arange(count) * DAYS // count
        first_of_day = np.searchsorted(day, day) + 1
        story = number - (number - first_of_day) % STORY_DOCUMENTS
        date, desk = _each(str, FIRST_DAY + day), self._skewed([f"desk{at}" for at in range(200)], count)
        time = (FIRST_DAY + day).astype(int) * DAY
        both = {"key": self._hashes(16, count), "language": "en"}
        content = {"title": TITLE, "url": URL, "text": SENTENCE * 10, "words": indexed(SENTENCE)}
        origin: Columns = {"outlet": self._skewed([f"outlet{at}.example" for at in range(500)], count)}
        origin["meta"] = _each(lambda desk: json.dumps({"desk": desk}), desk)
        yield documents, both | content | origin | {"number": number, "date": date}
        yield meta_terms, {"term": _each(lambda desk: term_of(f"desk={desk}"), desk), "document": number}
        place_in_line = {"size": 2_000, "accepted": 0, "lane": 1, "position": number}
        yield progress, both | place_in_line | {"document": number, "state": "done", "story_id": story}
        logged = {"document": number, "language": "en", "version": number, "story_id": story, "time": time}
        yield members, logged | {"domain": "example", "typicality": 1, "late": False, "background": b""}
        yield stories, _stories(story, time, first_of_day)
        yield from self._coded(*(column.repeat(REPORTS_A_DOCUMENT) for column in (number, day, date)))

    def _coded(self, document: Array, day: Array, date: Array) -> Iterator[tuple[Table, Columns]]:
        """From a value for each report. One that is not the first of an event tells of an earlier one of its day."""
        first_of_day, number = np.searchsorted(day, day), np.arange(len(day))
        is_first = self._some(NEW_EVENT, len(day)) | (number == first_of_day)
        latest = is_first.cumsum() - 1
        event = np.where(is_first, latest, self._chance.integers(latest[first_of_day], latest + 1))
        shared, ids = self.happenings(latest[-1] + 1) | {"date": date[is_first]}, self._hashes(8, latest[-1] + 1)
        scales = {
            "quad_class": _each(lambda code: action(code).quad_class, shared["code"]),
            "goldstein": _each(lambda code: action(code).goldstein, shared["code"]),
        }
        counts = {"reports": np.bincount(event), "documents": 1, "outlets": 1, "independent": 1}
        yield events, shared | scales | counts | {"id": ids, "headline": TITLE, "url": URL}
        told = {name: value[event] if isinstance(value, np.ndarray) else value for name, value in shared.items()}
        told |= dict.fromkeys(("event_id", "happening", "coded_event"), ids[event])
        sentence = number % REPORTS_A_DOCUMENT
        evidence: Columns = {"sentence_number": sentence, "sentence": _each(lambda at: f"{SENTENCE}{at}", sentence)}
        evidence |= {"words": indexed(SENTENCE), "rule": "verbs.txt:1", "issues": "{}"}
        yield reports, told | evidence | {"trigger_start": 35, "trigger_end": 38, "document": document}

    def _actor(self, side: str, country: Array) -> Columns:
        count = len(country)
        own = np.where(self._some(0.5, count), country, self._skewed(self._countries, count))
        name = np.where(self._some(0.3, count), self._skewed([f"Person {at}" for at in range(5_000)], count), _NULL)
        return {side: own + self._skewed(ROLES, count), f"{side}_name": name}

    def _skewed(self, values: Sequence[Any], count: int) -> Array:
        """The nth value comes 1/n times as often as the first."""
        weights = 1 / np.arange(1, len(values) + 1)
        return np.array(values, object)[self._chance.choice(len(values), count, p=weights / weights.sum())]

    def _some(self, share: float, count: int) -> Array:
        return self._chance.random(count) < share

    def _hashes(self, size: int, count: int) -> Array:
        return np.array(self._chance.bytes(size * count).hex(" ", size).split(), object)


def rows_of(columns: Columns) -> Iterator[tuple[Any, ...]]:
    values = (value.tolist() if isinstance(value, np.ndarray) else repeat(value) for value in columns.values())
    return zip(*values, strict=False)


def fill(store: Store, size: int) -> None:
    """Put `size` reports in a database that has none."""
    with store.write() as connection:
        if connection.scalar(select(reports.c.number).limit(1)):
            return
        for table, columns in News().tables(size):
            for index in table.indexes:
                index.drop(connection)
            _load(connection, table, columns)
            for index in table.indexes:
                index.create(connection)
        if not store.is_sqlite:
            connection.execute(select(func.setval("documents_number_seq", size)))
    vacuum(store)


def _load(connection: Connection, table: Table, columns: Columns) -> None:
    driver: Any = connection.connection.driver_connection
    names = ", ".join(f'"{name}"' for name in columns)
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(columns))
        driver.executemany(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", rows_of(columns))
        return
    with driver.cursor().copy(f"COPY {table.name} ({names}) FROM STDIN") as copy:
        for row in rows_of(columns):
            copy.write_row(row)


def _stories(story: Array, time: Array, first_of_day: Array) -> Columns:
    """From a value for each document. They have no profiles, and those of a day make a saga."""
    ids, first, sizes = np.unique(story, return_index=True, return_counts=True)
    times = dict.fromkeys(("start", "end", "first_time", "last_time"), time[first])
    same = {"language": "en", "profile": b"", "remembered": False}
    return times | same | {"id": ids, "documents": sizes, "saga_id": first_of_day[first]}


def _each(function: Callable[[Any], Any], values: Array) -> Array:
    """It is called once for each different value."""
    listed = values.tolist()
    results = {value: function(value) for value in set(listed)}
    return np.array([results[value] for value in listed], object)
