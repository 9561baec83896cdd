"""Made-up articles of one report each, and short ways to correct and read them."""

from sqlalchemy import select

from eventmill.core.store.events import replace_reports
from eventmill.core.store.schema import documents
from eventmill.dataset.corrections import making
from eventmill.query.corrections import correction_rows
from eventmill.query.filters import make_filters
from eventmill.query.reading import rows
from eventmill.query.uncorrected import view_of
from tests.reports import add_document, make_report


def tell(store, name, into=None, **given):
    """An article with the key `name`, whose happening is `name` too, or is merged `into` another."""
    add_document(store, name, title=f"Title {name}")
    recode(store, name, [make_report(**{"event_id": name, "confidence": 0.8} | given)], into and {name: into})


def recode(store, key, reports, merged=None):
    with store.write() as connection:
        number = connection.scalar(select(documents.c.number).where(documents.c.key == key))
        replace_reports(connection, {number: reports}, merged)


def correct(store, *asked):
    return making.correct(store, dict(enumerate(asked, 1)))


def read(store, kind="events", uncorrected=False, **filters):
    return list(rows(view_of(store, uncorrected=uncorrected), kind, make_filters(**filters)))


def by_id(store, *names):
    return {event["id"]: tuple(event[name] for name in names) for event in read(store)}


def states(store):
    return [row["state"] for row in correction_rows(store)]
