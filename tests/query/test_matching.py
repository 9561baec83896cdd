"""A search that goes back through runs of documents finds what reading them all would."""

from collections import Counter
from functools import partial

import pytest
from sqlalchemy import select

from benchmarks.search import STORY_DOCUMENTS, fill
from eventmill.core.records import Document
from eventmill.core.store.database import Store
from eventmill.core.store.schema import documents
from eventmill.core.store.search_index import RUN
from eventmill.core.store.stories import PRESENT
from eventmill.query.joins import snapshot
from eventmill.query.stories import matching
from eventmill.query.stories.asking import make_query
from eventmill.query.words import wanted

TEXTS = ["Port strike ends", "Strike at port", "Korea has rain in the north", "North Korea warns", "DPRK rain", "Calm"]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def stored(request, tmp_path_factory):
    is_sqlite = request.param == "sqlite"
    db = tmp_path_factory.mktemp("runs") / "db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    day = [Document(key=f"{at:03}", text=TEXTS[at % len(TEXTS)], outlet=f"{at // 100}.example") for at in range(500)]
    with Store(str(db), create=True) as store:
        fill(store, day, 2 * RUN + 500)
        with snapshot(store) as connection:
            query = select(documents.c["number", "text", "date", "outlet"]).order_by(documents.c.number.desc())
            yield connection, connection.execute(query).all()


@pytest.mark.parametrize(("most", "tried"), [(50, 10**6), (900, 100), (10**6, 10**6)])
@pytest.mark.parametrize("filters", [{}, {"until": "1970-01-03"}, {"outlet": "2.example"}])
def test_the_last_matches_are_found(stored, filters, most, tried, monkeypatch):
    monkeypatch.setattr(matching, "MOST_MATCHES", most)
    monkeypatch.setattr(matching, "MOST_TRIED", tried)
    connection, rows = stored
    rows = [
        one for one in rows if one.date <= filters.get("until", "2") and one.outlet == filters.get("outlet", one.outlet)
    ]
    for words, having in {"port strike": (0, 1), '"port strike" OR rain': (0, 2, 4), "DPRK": (3, 4), "the": ()}.items():
        ids = [(one.number - 1) // STORY_DOCUMENTS + 1 for one in rows if TEXTS.index(one.text) in having]
        conditions = partial(make_query(connection, words, **filters).conditions, connection)
        found, is_whole = matching.Matching(connection, conditions, PRESENT).latest(wanted(connection, words))
        assert ({one.id: one.matched for one in found}, is_whole) == (Counter(ids[:most]), len(ids) < most), words
