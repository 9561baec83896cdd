"""Today's news with made-up reports, through the real clusterer, and a webhook to receive its alerts."""

import json
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sqlalchemy import select

from benchmarks.story_streams import drain, queue
from eventmill.clusterer.stage import Clusterer
from eventmill.core.settings.alerts import AlertSettings
from eventmill.core.store.events import replace_reports
from eventmill.core.store.schema import documents
from eventmill.query.alerts import alert_rows
from eventmill.query.filters import Filters, make_filters
from eventmill.runtime.watches.defining import add_watch
from eventmill.runtime.watches.watcher import Watcher
from tests.clusterer.news import article
from tests.reports import make_report


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).isoformat(timespec="seconds")


def report(event_id, **given):
    return make_report(**{"event_id": event_id, "date": ago()[:10], **given})


class Newsroom:
    def __init__(self, store, settings):
        self.store, self._settings, self._count = store, settings, 0
        self._clusterer = Clusterer(store, settings, lambda _: None)

    def watch(self, name="Sahel", kind=None, notify=(), **filters):
        return add_watch(self.store, name, kind, make_filters(**filters), notify)

    def publish(self, *reports, merged=None, subject="flood", live=True, **fields):
        """One more outlet's article on the subject. Returns its key."""
        self._count += 1
        record = article(subject, self._count, date=ago(minutes=90 - self._count)) | fields
        (key,) = queue(self.store, self._settings, [record], live=live)
        self.code(key, *reports, merged=merged)
        drain(self._clusterer)
        return key

    def code(self, key, *reports, merged=None):
        with self.store.write() as connection:
            number = connection.scalar(select(documents.c.number).where(documents.c.key == key))
            replace_reports(connection, {number: reports}, merged)

    def check(self, *notify):
        """What a run does at its end. Returns the alerts that this made."""
        before = len(self.alerts())
        with Watcher(self.store, AlertSettings(notify=notify)) as watcher:
            watcher.finish()
        return self.alerts()[before:]

    def reasons(self):
        return [alert["reason"] for alert in self.check()]

    def alerts(self):
        return list(alert_rows(self.store, Filters()))


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.status
        if status == 200:
            self.server.messages.append(message)
        self.server.asked.set()
        self.server.may_answer.wait(30)
        with suppress(OSError):
            self.send_response(status)
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def webhook():
    """It answers with its `status`, once `may_answer` is set, and keeps the `messages` that it has taken."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.url, server.status, server.messages = f"json://127.0.0.1:{server.server_port}/hunter2", 200, []
        server.asked, server.may_answer = threading.Event(), threading.Event()
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()
