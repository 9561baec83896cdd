"""Real PostgreSQL and RabbitMQ servers, each started when a test first asks for it."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from eventmill.core.store.database import Store
from infra.stack import postgres as postgres_server
from infra.stack import rabbitmq as rabbitmq_server
from tests.needs import need

RABBITMQ4 = "EVENTMILL_TEST_RABBITMQ4_BIN"


@pytest.fixture(scope="session")
def servers_folder():
    """Not pytest's own, which under root is closed to the user that runs PostgreSQL."""
    with tempfile.TemporaryDirectory(prefix="eventmill-") as name:
        Path(name).chmod(0o711)
        yield Path(name)


@pytest.fixture(scope="session")
def postgres(servers_folder):
    need(postgres_server.find_postgres(), postgres_server.HOW_TO_INSTALL)
    with postgres_server.Postgres(servers_folder / "postgres") as server:
        # Tests crash the server, never the machine.
        server.execute("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
        yield server


@pytest.fixture(scope="session")
def rabbitmq(servers_folder):
    need(rabbitmq_server.find_rabbitmq(), rabbitmq_server.HOW_TO_INSTALL)
    with rabbitmq_server.RabbitMQ(servers_folder / "rabbitmq") as server:
        yield server


@pytest.fixture(scope="session")
def rabbitmq4(servers_folder):
    need(os.environ.get(RABBITMQ4), f"Install conda-forge's rabbitmq-server, and set {RABBITMQ4} to its bin folder.")
    with rabbitmq_server.RabbitMQ(servers_folder / "rabbitmq4", installation=os.environ[RABBITMQ4]) as server:
        yield server


@contextmanager
def passing_database(postgres, **options):
    """It is dropped afterwards, since the server would go on writing out and vacuuming hundreds."""
    url = postgres.new_database(**options)
    yield url
    postgres.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    with passing_database(postgres) as url:
        yield url


@pytest.fixture(scope="session")
def postgres_template(postgres):
    url = postgres.new_database()
    Store(url, create=True).close()
    return url.rpartition("/")[2]


@pytest.fixture
def postgres_store(postgres, postgres_template):
    with passing_database(postgres, like=postgres_template) as url, Store(url) as store:
        yield store


@pytest.fixture
def rabbitmq_url(rabbitmq):
    """An empty virtual host. It is deleted afterwards, since every start of the broker would recover its queues."""
    url = rabbitmq.new_virtual_host()
    yield url
    rabbitmq.manage("DELETE", f"vhosts/{url.rpartition('/')[2]}")
