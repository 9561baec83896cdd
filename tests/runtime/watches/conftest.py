import pytest

from tests.watching import Newsroom, webhook


@pytest.fixture
def room(sqlite_store, settings):
    return Newsroom(sqlite_store, settings)


@pytest.fixture
def either_room(store, settings):
    """On SQLite and on PostgreSQL."""
    return Newsroom(store, settings)


@pytest.fixture
def hook():
    with webhook() as server:
        yield server


@pytest.fixture
def other_hook():
    with webhook() as server:
        yield server
