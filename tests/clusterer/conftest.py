import pytest

from eventmill.core.store.database import Store
from tests.clusterer.desk import Desk


@pytest.fixture
def desk(settings):
    with Store(settings.db, create=True) as store:
        yield Desk(store, settings)


@pytest.fixture
def either_desk(store, settings):
    """On SQLite and on PostgreSQL."""
    return Desk(store, settings)
