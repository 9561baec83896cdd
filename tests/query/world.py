"""Made-up documents and reports, stored as the pipeline stores them."""

import random

from sqlalchemy import update

from eventmill.core.store.schema import progress
from tests.reports import add_document, make_report

DATES = ["2024-02-28", "2024-03-01", "2024-03-03", "2024-03-04", "2024-05-31", "2024-03", "2024", None]
ACTORS = ["KEN", "KENGOV", "KENGOVMIL", "SOMMIL", "---COP", "COMILX", None]
CODES = ["010", "042", "043", "070", "112", "190", "193", "1823"]
PLACE = ("place", "place_region", "place_country", "place_precision", "lat", "lon")
PLACES = [
    ("Gao", "Gao Region", "MLI", "city", 16.27167, -0.04472),
    ("Mali", None, "MLI", "country", None, None),
    ("Mombasa", "Coast", "KEN", "city", -4.05466, 39.66359),
    (None,) * 6,
]
OUTLETS = ["a.example", "b.example", "100% News, Ltd", None]


def populate(store, numbers):
    """Each document depends on its number alone, and takes its reports from the same few happenings."""
    for number in numbers:
        draw = random.Random(number)
        date = draw.choice([*DATES, "2024-03-04T23:30:00-05:00"])
        meta = {"desk": draw.choice(["home", "foreign"]), "wave": number % 3, "tags": draw.sample("xyz", 2)}
        stored = add_document(
            store,
            f"key{number * 7 % 101:03}",
            [_report(at, draw) for at in range(draw.randrange(5))],
            id=f"own{number}" if number % 2 else None,
            title=f"Title {number}",
            date=date,
            outlet=draw.choice(OUTLETS),
            language="de" if number % 13 == 0 else "en",
            meta=meta,
        )
        state = {"state": "new"} if number % 11 == 0 else {"story_id": number % 4 + 1}
        with store.write() as connection:
            connection.execute(update(progress).where(progress.c.document == stored).values(state))


def _report(number, draw):
    event = draw.randrange(45)
    same = random.Random(event).choice
    place = dict(zip(PLACE, same(PLACES), strict=True))
    actors = {"source": same(ACTORS), "target": same(ACTORS)}
    if draw.random() < 0.3:  # The reports of one event can name its actors and place more or less exactly.
        actors["source"], place["place"] = draw.choice(ACTORS), None
    root = same(CODES)[:2]
    code = draw.choice([code for code in CODES if code.startswith(root)])
    more = random.Random(draw.getstate()[1][-1] * 100 + event)
    details = {
        "mutual": event % 4 == 0,
        "crime": event % 5 == 0,
        "confidence": more.choice([None, 0.4, 0.9]),
        "killed": more.choice([None, 0, 3, 12]),
        "participants": more.choice([None, 500]),
        "source_name": more.choice([None, None, "Al-Shabaab"]),
    }
    happening = {"date": same(DATES), "code": code, **actors, **place, **details}
    return make_report(event_id=f"event{event}", sentence_number=number, **happening)
