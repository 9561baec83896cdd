import gzip
import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from eventmill.cli import run
from eventmill.core.errors import InputError
from eventmill.core.store.database import Store
from eventmill.core.store.documents import load_documents
from eventmill.core.store.feed_tables import feeds
from eventmill.core.store.feeds import describe_feed, feed_status
from eventmill.core.store.schema import rejections
from eventmill.runtime.feeds import download, follow, poll_once
from eventmill.runtime.feeds.fetcher import Fetcher
from eventmill.runtime.job import Job
from tests.formats.readings import SAMPLES

PAGE = (SAMPLES / "page.html").read_bytes()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.headers = self.headers
        answer = self.server.pages.get(self.path.partition("?")[0], (404, {}, b""))
        status, headers, body = answer(self) if callable(answer) else answer
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines([body] if isinstance(body, bytes) else body)

    def log_message(self, *_):
        pass


def rss(*items, **headers):
    body = "".join(f"<item><guid isPermaLink='false'>{n}</guid>{item}</item>" for n, item in enumerate(items))
    return 200, headers, f"<rss version='2.0'><channel><title>Wire</title>{body}</channel></rss>".encode()


def item(link="/1", title="Chile praises Peru"):
    return f"<title>{title}</title><link>{link}</link><description>In brief.</description>"


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.pages = {"/feed": rss(item()), "/1": (200, {"Content-Type": "text/html"}, PAGE)}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def settings(settings, site):
    return replace(settings, feeds=(f"{site.url}/feed",), allow_private_addresses=True, fetch_delay=0)


@pytest.fixture
def sqlite(db):
    with Store(db, create=True) as store:
        yield store


def documents(store):
    with store.read() as connection:
        return [stored.document for stored in load_documents(connection)]


def status(store):
    with store.read() as connection:
        return feed_status(connection)


def test_an_item_is_fetched_once_and_replaced_when_updated(store, settings, site):
    assert (poll_once(store, settings), poll_once(store, settings)) == ((1, 0), (0, 0))
    assert site.asked == ["/feed", "/robots.txt", "/1", "/feed"]
    (first,) = documents(store)
    assert (first.url, first.date, first.text[-12:]) == (f"{site.url}/1", "2024-03-14", "before noon.")
    site.pages["/feed"] = rss(item(title="Chile thanks Peru"))
    assert poll_once(store, settings).added == 1
    assert [document.title for document in documents(store)] == ["Chile thanks Peru"]


def test_an_unchanged_feed_is_not_downloaded_again(sqlite, settings, site):
    site.pages["/feed"] = lambda asking: (304, {}, b"") if asking.headers["If-None-Match"] else rss(item(), ETag='"a"')
    assert (poll_once(sqlite, settings), poll_once(sqlite, settings)) == ((1, 0), (0, 0))
    assert (site.headers["If-None-Match"], status(sqlite)[0]["state"]) == ('"a"', "ok")


def test_robots_are_obeyed_also_after_a_redirect(sqlite, settings, site):
    site.pages["/robots.txt"] = 200, {}, b"User-agent: *\nDisallow: /1"
    site.pages["/feed"], site.pages["/go"] = rss(item("/go")), (302, {"Location": "/1"}, b"")
    poll_once(sqlite, settings)
    (document,) = documents(sqlite)
    assert (document.text, "/1" in site.asked) == ("In brief.", False)
    assert "robots.txt" in document.meta["no_full_text"]


def test_a_page_that_was_down_is_asked_for_again_and_never_costs_the_full_text(sqlite, settings, site):
    up, down = site.pages["/1"], (503, {}, b"")
    for page, title, is_full in ((down, "A", False), (up, "A", True), (down, "B", True)):
        site.pages |= {"/1": page, "/feed": rss(item(title=title))}
        poll_once(sqlite, settings)
        assert [len(document.text) > 100 for document in documents(sqlite)] == [is_full]


def test_a_page_that_has_gone_never_costs_the_full_text(sqlite, settings, site):
    poll_once(sqlite, settings)
    site.pages |= {"/1": (404, {}, b""), "/feed": rss(item(title="B"))}
    poll_once(sqlite, settings)
    assert [document.text[-12:] for document in documents(sqlite)] == ["before noon."]
    assert status(sqlite)[0]["no_full_text"] == {}


def test_articles_without_their_page_are_told_of_until_it_comes(store, settings, site, caplog):
    page = site.pages["/1"]
    site.pages |= {"/1": (503, {}, b""), "/feed": rss(item(), item("/2", "B"), item("/3", "C"))}
    poll_once(store, settings)
    told = (
        "articles have only the feed's own text and not the page's, mostly because the server answers with status 404"
    )
    assert f"3 {told}" in caplog.text
    assert f"3 {told}" in describe_feed(status(store)[0])
    site.pages["/1"] = page
    poll_once(store, settings)
    assert status(store)[0]["no_full_text"] == {"the server answers with status 404": 2}


def test_a_site_gets_the_pause_that_it_asks_for(settings, site):
    site.pages["/robots.txt"] = 200, {}, b"User-agent: *\nCrawl-delay: 60"
    stop, waits = threading.Event(), []
    stop.wait = waits.append
    fetcher = Fetcher(replace(settings, fetch_delay=20), stop)
    for _ in range(2):
        fetcher.page(f"{site.url}/1")
    assert [round(wait / 20) for wait in waits] == [0, 1, 3]


def test_private_addresses_are_refused_by_default(sqlite, settings, site):
    assert poll_once(sqlite, replace(settings, allow_private_addresses=False)) == (0, 1)
    assert site.asked == []
    assert "--allow-private-addresses" in status(sqlite)[0]["error"]


def test_a_redirect_is_checked_afresh(sqlite, settings, site, monkeypatch):
    site.pages["/feed"] = 302, {"Location": "/inside"}, b""
    monkeypatch.setattr(download, "is_public", lambda _: not site.asked)
    poll_once(sqlite, replace(settings, allow_private_addresses=False))
    assert site.asked == ["/feed"]
    assert "private address" in status(sqlite)[0]["error"]


def test_a_name_is_resolved_only_once(settings, site, monkeypatch):
    resolve, names = socket.getaddrinfo, []
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *a, **k: names.append(host) or resolve("127.0.0.1", *a, **k)
    )
    download.request(f"http://news.example:{site.server_port}/1", {}, settings)
    assert (names, site.headers["Host"]) == (["news.example", "127.0.0.1"], f"news.example:{site.server_port}")


def test_which_addresses_are_public():
    private = ["127.0.0.1", "10.0.0.1", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fd00::1"]
    disguised = ["::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]
    assert not any(map(download.is_public, private + disguised))
    assert all(map(download.is_public, ["93.184.216.34", "2606:2800:220:1::1"]))


def drip(_):
    return 200, {}, (time.sleep(0.02) or b"x" for _ in range(100_000))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2_000_000)), "--max-fetch-mb"),
        (drip, "--fetch-timeout"),
        ((200, {"Content-Length": "99"}, b"short"), "download failed"),
        ((302, {"Location": "/1"}, b""), "redirects more than"),
        ((302, {"Location": "file:///no/such/file"}, b""), "not a valid http"),
    ],
    ids=["large", "slow", "cut", "loop", "scheme"],
)
def test_limits_of_a_download(settings, site, answer, reason):
    site.pages["/1"] = answer
    limits = replace(settings, max_fetch_mb=1, fetch_timeout=0.3 if answer is drip else 30)
    with pytest.raises(InputError, match=reason):
        Fetcher(limits, threading.Event()).feed(f"{site.url}/1", {})


def test_a_bad_feed_or_item_stops_no_other_and_is_shown(sqlite, settings, site):
    site.pages["/feed"] = rss(item(), "<title>T</title><pubDate>soon</pubDate>")
    for _ in range(2):
        poll_once(sqlite, replace(settings, feeds=(f"{site.url}/1", *settings.feeds)))
    assert len(documents(sqlite)) == 1
    assert [feed["state"] for feed in status(sqlite)] == ["failing", "ok"]
    with sqlite.read() as connection:
        assert "'soon'" in connection.scalars(select(rejections.c.reason)).one()


def test_a_feed_goes_silent(sqlite, settings, monkeypatch):
    poll_once(sqlite, settings)
    later = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    poll_once(sqlite, settings)
    assert status(sqlite)[0]["state"] == "silent"


def test_a_feeds_secrets_are_sent_but_not_stored(sqlite, settings, site):
    site.pages["/feed"] = lambda asking: rss(item()) if asking.headers["Authorization"] else (401, {}, b"")
    url = site.url.replace("//", "//ann:hunter2@") + "/feed?token=hunter2"
    assert poll_once(sqlite, replace(settings, feeds=(url,))).added == 1
    with sqlite.read() as connection:
        assert "hunter2" not in f"{connection.execute(select(feeds)).all()} {documents(sqlite)}"


def test_following_wakes_the_dispatcher_and_ends_when_told(sqlite, settings):
    stop = threading.Event()
    follow(sqlite, settings, stop, stop.set)
    assert len(documents(sqlite)) == 1


@pytest.mark.parametrize(("lost", "code"), [("/robots.txt", 0), ("/1", 3), ("/feed", 3)])
def test_a_feed_or_a_page_that_cannot_be_had_changes_the_exit_status(db, site, lost, code, monkeypatch):
    monkeypatch.setattr(Job, "finish", lambda *_: None)
    site.pages.pop(lost, None)
    flags = ["--db", db, "--feeds", f"{site.url}/feed", "--allow-private-addresses", "--fetch-delay", "0"]
    assert CliRunner().invoke(run.command, flags).exit_code == code
