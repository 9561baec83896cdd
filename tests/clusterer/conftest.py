import pytest

from benchmarks.story_streams import drain, queue, story_ids
from eventmill.clusterer.stage import Clusterer
from eventmill.core.store.database import Store
from eventmill.core.store.stories import spike_rows, story_rows
from eventmill.query.stories import reading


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

    def read(self, function, *arguments, **options):
        with self.store.read() as connection:
            return function(connection, *arguments, **options)

    def stories(self):
        return self.read(story_rows)

    def spikes(self):
        return self.read(spike_rows)

    def __getattr__(self, name):
        return lambda *arguments, **options: self.read(getattr(reading, name), *arguments, **options)


@pytest.fixture
def desk(settings):
    with Store(settings.db, create=True) as store:
        yield Desk(store, settings)


@pytest.fixture
def either_desk(store, settings):
    """On SQLite and on PostgreSQL."""
    return Desk(store, settings)
