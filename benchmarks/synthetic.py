"""A database of made-up reports, as skewed as news is: a few countries, codes and outlets make most of it."""

import datetime
import hashlib
import itertools
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Table, func, insert, select

from eventmill.core.cameo import action, actions
from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import events, reports
from eventmill.core.store.meta import index_meta
from eventmill.core.store.schema import documents, progress
from eventmill.core.store.story_tables import members, stories
from eventmill.core.times import timestamp
from eventmill.lexicon.countries import load_countries

Row = dict[str, Any]

FIRST_DAY = datetime.date(2020, 1, 1)
DAYS = 1_826
REPORTS_A_DOCUMENT = 4
STORY_DOCUMENTS = 10
NEW_EVENT = 0.6
"""The chance that a report is the first of its event."""
ROLES = ("", "GOV", "MIL", "COP", "CVL", "OPP", "REB", "JUD", "LEG", "MED", "BUS", "GOVMIL", "EDU", "REF", "SPY")
SENTENCE = "Ministers from the two governments met behind closed doors on Tuesday and agreed to keep talking. " * 2


class Skewed:
    """Draws the nth value 1/n times as often as the first."""

    def __init__(self, values: Sequence[Any], chance: random.Random) -> None:
        self.values, self._chance = values, chance
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, len(values) + 1)))

    def __call__(self) -> Any:
        return self._chance.choices(self.values, cum_weights=self._weights)[0]


class News:
    def __init__(self, seed: int = 1) -> None:
        self.chance = chance = random.Random(seed)
        leading = ["USA", "RUS", "CHN", "GBR", "KEN"]
        countries = list(dict.fromkeys([*leading, *sorted(load_countries().by_alpha_2.values())]))
        codes = [code for code in actions() if len(code) > 2]
        self.country, self.role = Skewed(countries, chance), Skewed(ROLES, chance)
        self.code = Skewed(["010", "190", "042", *chance.sample(codes, len(codes))], chance)
        self.outlet = Skewed([f"outlet{number}.example" for number in range(500)], chance)
        self.desk, self.town = Skewed([f"desk{number}" for number in range(200)], chance), Skewed(range(60), chance)

    def happening(self, day: str) -> Row:
        """The columns that a report shares with its event."""
        country, town, has_town = self.country(), self.town(), self.chance.random() < 0.5
        return {
            "date": day,
            "date_precision": "day",
            "source": self.chance.choice([country, self.country()]) + self.role(),
            "target": self.chance.choice([country, self.country()]) + self.role(),
            "code": self.code(),
            "place": f"{country.title()}town {town}" if has_town else country.title(),
            "place_region": f"{country.title()}shire {town % 12}" if has_town else None,
            "place_country": country,
            "place_precision": "city" if has_town else "country",
            "lat": ord(country[0]) * 4.0 - 310 + town / 10 if has_town else None,
            "lon": ord(country[1]) * 12.0 - 930 + town / 10 if has_town else None,
        }

    def days(self, size: int) -> Iterator[dict[Table, list[Row]]]:
        """The rows of each table, a day at a time."""
        numbers = range(1, size // REPORTS_A_DOCUMENT + 1)
        for offset, group in itertools.groupby(numbers, lambda number: (number - 1) * DAYS // len(numbers)):
            day = (FIRST_DAY + datetime.timedelta(offset)).isoformat()
            rows: dict[Table, list[Row]] = {documents: [], progress: [], events: [], reports: [], members: []}
            for number in group:
                self._add_document(rows, number, day)
            yield rows | {stories: _stories(rows[members])}

    def _add_document(self, rows: dict[Table, list[Row]], number: int, day: str) -> None:
        both = {"key": _hash(number), "language": "en"}
        content = {"title": SENTENCE[:60], "text": SENTENCE * 10, "meta": {"desk": self.desk()}}
        rows[documents].append(both | content | {"number": number, "date": day, "outlet": self.outlet()})
        place_in_line = {"size": 2_000, "accepted": 0, "lane": 1, "position": number}
        story = rows[documents][(len(rows[documents]) - 1) // STORY_DOCUMENTS * STORY_DOCUMENTS]["number"]
        logged = {"document": number, "language": "en", "version": number, "story_id": story, "time": timestamp(day)}
        rows[members].append(logged | {"domain": "example", "typicality": 1, "late": False, "background": b""})
        rows[progress].append(both | place_in_line | {"document": number, "state": "done", "story_id": story})
        for sentence in range(REPORTS_A_DOCUMENT):
            if not rows[events] or self.chance.random() < NEW_EVENT:
                rows[events].append(self._event(_hash((number, sentence))[:16], day))
                event = rows[events][-1]
            else:
                event = self.chance.choice(rows[events])
            event["reports"] += 1
            shared = {name: value for name, value in event.items() if name in reports.c}
            evidence = {
                "sentence_number": sentence,
                "sentence": f"{SENTENCE}{sentence}",
                "rule": "verbs.txt:1",
                "issues": {},
            }
            evidence |= {"trigger_start": 35, "trigger_end": 38}
            ids = dict.fromkeys(("event_id", "happening", "coded_event"), event["id"])
            rows[reports].append(shared | evidence | ids | {"document": number})

    def _event(self, event_id: str, day: str) -> Row:
        happening = self.happening(day)
        scales = action(happening["code"])
        counts = {"reports": 0, "documents": 1, "outlets": 1, "independent": 1}
        return happening | counts | {"id": event_id, "quad_class": scales.quad_class, "goldstein": scales.goldstein}


def fill(store: Store, size: int) -> None:
    """Put `size` reports in a database that has none."""
    with store.write() as connection:
        if connection.scalar(select(reports.c.number).limit(1)):
            return
        for rows in News().days(size):
            for table in rows:
                _load(connection, table, rows[table])
            index_meta(connection, {row["number"]: row["meta"] for row in rows[documents]})
        if not store.is_sqlite:
            connection.execute(select(func.setval("documents_number_seq", size)))
    if not store.is_sqlite:  # As its autovacuum would have done while the database grew.
        with store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")


def _load(connection: Connection, table: Table, rows: list[Row]) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(insert(table), rows)
        return
    driver: Any = connection.connection.driver_connection
    names = ", ".join(f'"{name}"' for name in rows[0])
    with driver.cursor().copy(f"COPY {table.name} ({names}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row([json.dumps(value) if isinstance(value, dict) else value for value in row.values()])


def _stories(logged: list[Row]) -> list[Row]:
    """They have no profiles, so they can be listed but not searched."""
    same = {"language": "en", "start": logged[0]["time"], "end": logged[0]["time"], "profile": b""}
    same |= {"remembered": False, "first_time": same["start"], "last_time": same["end"]}
    sizes = Counter(member["story_id"] for member in logged)
    return [same | {"id": story, "documents": size, "saga_id": min(sizes)} for story, size in sizes.items()]


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]
