import pytest

from eventmill.core.store.database import Store
from tests.query.world import populate


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def world(request, tmp_path_factory):
    """A store to read, with vague dates, missing actors and unfinished documents among its rows."""
    is_sqlite = request.param == "sqlite"
    db = tmp_path_factory.mktemp("world") / "db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    with Store(str(db), create=True) as store:
        populate(store, range(40))
        yield store
