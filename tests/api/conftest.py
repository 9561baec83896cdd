import shutil
import threading
from contextlib import ExitStack, contextmanager
from queue import Queue

import pytest
from playwright.sync_api import expect, sync_playwright

import eventmill
from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.api.app import create_app
from eventmill.api.context import Context
from eventmill.api.server import answering, listen, serve
from eventmill.core.metrics import Metrics
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.runtime.instant import InstantCoder
from tests.needs import need

expect.set_options(timeout=45_000)


@pytest.fixture
def client_of(corenlp_url):
    """Makes a client of the application alone: it stores and reads, and no dispatcher runs."""

    def make(store, **given):
        settings = load_settings(corenlp_url=corenlp_url, **given)
        woken = threading.Event()
        explain = InstantCoder(settings, CoreNLPServer(settings, threads=1)).explain
        context = Context(store=store, settings=settings, wake=woken.set, explain=explain, metrics=Metrics())
        client = create_app(context).test_client()
        client.woken = woken
        return client

    return make


@pytest.fixture
def empty(sqlite_store):
    return sqlite_store


@pytest.fixture(scope="session")
def processed_on_postgres(postgres, examples, corenlp_url):
    with eventmill.Mill(db := postgres.new_database(), corenlp_url=corenlp_url, cores=1) as mill:
        mill.run(examples)
    return db


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def processed(request):
    """The example corpus in each database, only to be read."""
    db = request.getfixturevalue("processed_once" if request.param == "sqlite" else "processed_on_postgres")
    with Store(db) as store:
        yield store


@pytest.fixture
def serving(corenlp_url):
    """Starts the whole of `eventmill serve`, and gives its URL."""

    @contextmanager
    def running(settings):
        stop, said = threading.Event(), Queue()
        thread = threading.Thread(target=serve, args=(settings, stop, said.put))
        thread.start()
        try:
            yield said.get(timeout=120)
        finally:
            stop.set()
            thread.join()

    with ExitStack() as servers:
        yield lambda db, **given: servers.enter_context(
            running(load_settings(db=db, port=0, cores=1, **{"corenlp_url": corenlp_url} | given))
        )


def _idle_context(store, **given):
    settings = load_settings(port=0, **given)
    return Context(store=store, settings=settings, wake=lambda: None, explain=lambda *_: [], metrics=Metrics())


@pytest.fixture
def reader_of():
    """Makes a client of the application with no parser and no dispatcher."""
    return lambda store, **given: create_app(_idle_context(store, **given)).test_client()


@pytest.fixture
def showing():
    """Serves the application with no parser and no dispatcher, and gives its URL. `close` stops it."""
    with ExitStack() as servers:

        def show(store, **given):
            context = _idle_context(store, **given)
            return servers.enter_context(answering(context, servers.enter_context(listen(context.settings))))

        show.close = servers.close
        yield show


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "Install Chromium (Debian: apt install chromium), and put it on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, ignore_default_args=["--disable-back-forward-cache"])


def _is_harmless(message):
    return message.type == "info" or "Failed to load" in message.text


@pytest.fixture
def page(browser):
    """A script that fails, an asset that the policy blocks, or a request to another host fails the test."""
    own = ("http://127.0.0.1:", "https://127.0.0.1:", "data:")
    with browser.new_context(ignore_https_errors=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: _is_harmless(message) or faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield page
        assert faults == []
