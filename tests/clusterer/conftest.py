import pytest

from tests.clusterer.desk import Desk


@pytest.fixture
def desk(sqlite_store, settings):
    return Desk(sqlite_store, settings)


@pytest.fixture
def either_desk(store, settings):
    """On SQLite and on PostgreSQL."""
    return Desk(store, settings)
