"""Clusters made-up news, with made-up reports, and reads the stories."""

from sqlalchemy import select

from benchmarks.story_streams import drain, queue, story_ids
from eventmill.clusterer.stage import Clusterer
from eventmill.core.store.events import replace_reports
from eventmill.core.store.schema import documents
from eventmill.core.store.stories import spike_rows, story_rows
from eventmill.query.stories import reading
from eventmill.runtime.deleting import delete_document
from tests.reports import make_report


class Desk:
    """A store and its clusterer. Any function of `reading` can be called on it."""

    def __init__(self, store, settings):
        self.store, self.settings, self.published = store, settings, []
        self.clusterer = Clusterer(store, settings, self.published.append)

    def take(self, records, **options):
        """Cluster the records, and return the story of each."""
        self.keys = queue(self.store, self.settings, records, **options)
        drain(self.clusterer)
        found = story_ids(self.store)
        return [found[record["id"]] for record in records]

    def report(self, records, event_id, **given):
        """Give each of these clustered records one report, in place of any that it has."""
        chosen = select(documents.c.number).where(documents.c.id.in_([record["id"] for record in records]))
        with self.store.write() as connection:
            numbers = connection.scalars(chosen).all()
            replace_reports(connection, {number: [make_report(event_id=event_id, **given)] for number in numbers})

    def delete(self, keys):
        with self.store.write() as connection:
            assert all(delete_document(connection, key) for key in keys)

    def read(self, function, *arguments, **options):
        with self.store.read() as connection:
            return function(connection, *arguments, **options)

    def stories(self):
        return self.read(story_rows)

    def spikes(self):
        return self.read(spike_rows)

    def __getattr__(self, name):
        return lambda *arguments, **options: self.read(getattr(reading, name), *arguments, **options)
