import os
import signal
import socket
from contextlib import suppress

import pytest
from bson import DatetimeMS, json_util
from pymongo import MongoClient

from eventmill.formats.reading import find_inputs
from infra.stack.process import LOOPBACK, Process, find_program, free_port
from tests.formats.readings import SAMPLES, read, read_clean
from tests.needs import need

PASSWORD = "hunter2"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A server that asks for a password, with the sample in Phoenix's collection."""
    program = find_program("mongod", filter(None, [os.environ.get("EVENTMILL_TEST_MONGODB_BIN")]))
    need(program, "Install conda-forge's mongodb, and put its bin folder in EVENTMILL_TEST_MONGODB_BIN.")
    folder, port = tmp_path_factory.mktemp("mongodb"), free_port()

    def listens():
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            return True

    command = [program, "--dbpath", folder, "--port", str(port), "--bind_ip", LOOPBACK, "--nounixsocket", "--auth"]
    with Process(command, folder / "mongod.log", ready=listens, stop_signal=signal.SIGKILL):
        with MongoClient(LOOPBACK, port) as client:
            client.admin.command("createUser", "ann", pwd=PASSWORD, roles=["root"])
        with MongoClient(LOOPBACK, port, username="ann", password=PASSWORD) as client:
            lines = (SAMPLES / "phoenix.json").read_text(encoding="utf-8").splitlines()
            client.event_scrape.stories.insert_many(map(json_util.loads, lines))
            dates = [DatetimeMS(-(10**14)), DatetimeMS(1710408600000)]
            client.odd.dates.insert_many({"title": "A title", "date": one, "seen": dates[0]} for one in dates)
        yield f"{LOOPBACK}:{port}"


@pytest.mark.parametrize("path", ["", "/event_scrape.stories?authSource=admin"])
def test_a_collection_gives_what_its_export_gives(address, path):
    documents = read_clean(f"mongodb://ann:{PASSWORD}@{address}{path}")
    assert [(d.key, d.parses) for d in documents] == [(d.key, d.parses) for d in read_clean(SAMPLES / "phoenix.json")]


def test_a_date_before_the_year_1_costs_only_its_own_record(address):
    (document,), (rejection,) = read(f"mongodb://ann:{PASSWORD}@{address}/odd.dates?authSource=admin")
    assert (document.date, rejection.line) == ("2024-03-14T09:30:00+00:00", 1)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("mongodb://ann:{password}x@{address}", "Check the user and password"),
        ("mongodb://ann:{password}@{address}/a.b?authSource=admin", "a.b is missing"),
        ("mongodb://ann:{password}@x@{address}", "% escapes"),
        ("mongodb://ann:x/{password}?@{address}", "% escapes"),
        (
            "mongodb://{address}/?tls=true&serverSelectionTimeoutMS=50&tlsCertificateKeyFilePassword=a@{password}",
            "not answer",
        ),
    ],
)
def test_faults_are_named_without_the_password(address, url, reason):
    url = url.format(password=PASSWORD, address=address)
    _, (rejection,) = read(url)
    assert reason in rejection.reason
    assert PASSWORD not in f"{rejection} {find_inputs([url])}"
