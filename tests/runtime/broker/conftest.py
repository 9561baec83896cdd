from contextlib import closing

import pytest

from benchmarks.common import read_articles
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.runtime.broker.app import make_app


@pytest.fixture(scope="session")
def articles(examples):
    return read_articles(examples)


@pytest.fixture
def shared_store(postgres_url):
    with Store(postgres_url, create=True) as store:
        yield store


@pytest.fixture
def app(rabbitmq_url):
    with closing(make_app(load_settings(broker=rabbitmq_url))) as app:
        yield app
