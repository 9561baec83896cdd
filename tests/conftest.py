import os
import shutil
from pathlib import Path

import hypothesis
import pytest

import eventmill
from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store

pytest_plugins = ["tests.servers"]

ROOT = Path(__file__).parent.parent

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis.settings.load_profile("seeded")

for name in list(os.environ):  # A developer's own settings must not reach the tests, least of all their database.
    if name.startswith("EVENTMILL_") and not name.startswith(("EVENTMILL_TEST_", "EVENTMILL_CORENLP_DIR")):
        del os.environ[name]


def pytest_collection_modifyitems(items):
    """The slowest folders start first, so that the processes end together, each on quick files."""
    slowest = [ROOT / "tests" / name for name in ("runtime/broker", "coder", "cli", "infra", "api", "tuner", "dataset")]
    items.sort(key=lambda item: [folder not in item.path.parents for folder in slowest])


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():  # Even under CI, since it cannot be installed.
        pytest.skip("The third-party test data is not in ../shared/data; docs/developing.md says what it is.")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples" / "news.jsonl"


@pytest.fixture(scope="session")
def corenlp_url():
    with CoreNLPServer(load_settings(), threads=2) as server:
        yield server.url


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "eventmill.db")


@pytest.fixture
def settings(db):
    return load_settings(db=db)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """Copying the tables is far quicker than migrating to them."""
    Store(path := str(tmp_path_factory.mktemp("template") / "eventmill.db"), create=True).close()
    return path


@pytest.fixture
def sqlite_store(db, sqlite_template):
    """An empty store at `db`, for what does not differ between the databases."""
    with Store(shutil.copy(sqlite_template, db)) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request):
    """An empty store. A test that takes it runs on both databases."""
    return request.getfixturevalue("sqlite_store" if request.param == "sqlite" else "postgres_store")


@pytest.fixture(scope="session")
def processed_once(tmp_path_factory, examples, corenlp_url):
    """The example corpus run to the end. Only read it; to write, take `processed_db`."""
    path = tmp_path_factory.mktemp("processed") / "eventmill.db"
    with eventmill.Mill(path, corenlp_url=corenlp_url) as mill:
        mill.run(examples)
    return str(path)


@pytest.fixture
def processed_db(processed_once, tmp_path):
    return str(shutil.copy(processed_once, tmp_path / "processed.db"))
