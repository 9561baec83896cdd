"""Runs the application under waitress, beside the job that does the work."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from werkzeug.middleware.proxy_fix import ProxyFix

from ..core.errors import SettingError
from ..core.garbage import collect_seldom
from ..core.metrics.collectors import StoreCollector
from ..core.settings import Settings
from ..core.settings.server import ServerSettings
from ..core.store.database import Store
from ..runtime.dictionaries import take_up
from ..runtime.instant import InstantCoder
from ..runtime.job import Job
from ..runtime.run import remember_settings
from ..runtime.watches.watcher import SERVER_SHARE, Watcher
from ..runtime.worker import Worker
from .access import check_settings
from .app import create_app
from .context import MOST_STREAMS, Context
from .problems import MEDIA_TYPE, describe

THREADS = MOST_STREAMS + 16
"""A live stream holds a thread for as long as it is open."""
CONNECTIONS = 400
"""Fewer than the 512 sockets that Windows can watch at once."""


def serve(settings: Settings, stop: threading.Event, on_ready: Callable[[str], None]) -> None:
    """Answer requests and work on what waits, until `stop` is set. `on_ready` hears the server's URL."""
    check_settings(settings)
    with listen(settings) as listener, Store(settings.db, create=True) as store, Job(store, settings) as job:
        take_up(store, settings)
        remember_settings(store, settings)
        job.warm_up()
        job.metrics.watch(StoreCollector(store))
        coder = InstantCoder(settings, job.server, Worker(store, settings).choice)
        context = Context(store=store, settings=settings, wake=job.wake, explain=coder.explain, metrics=job.metrics)
        with Watcher(store, settings, SERVER_SHARE), answering(context, listener) as url:
            on_ready(url)
            job.keep_going(stop)


def listen(settings: ServerSettings) -> socket.socket:
    """Take the port first, so that a clash is reported before anything is started."""
    host = settings.host.strip("[]")
    try:
        return socket.create_server((host, settings.port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SettingError(
            f"Cannot listen on {host}, port {settings.port}: {error.strerror}. "
            "Stop the program that has the port, or change --port or --host."
        ) from None


@contextmanager
def answering(context: Context, listener: socket.socket) -> Iterator[str]:
    """Serve in the background for the length of the block, at the URL that it gives."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    collect_seldom()
    channels: dict[int, Any] = {}
    server: Any = create_server(
        ProxyFix(create_app(context), x_for=0),  # Only so that links say https behind a proxy.
        clear_untrusted_proxy_headers=False,
        map=channels,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_request_lookahead=1,  # So that a live stream learns that its reader has gone.
        max_request_body_size=context.settings.max_body + 1,
        recv_bytes=1 << 18,
        ident="eventmill",
    )
    server.channel_class = _Channel
    loop = threading.Thread(target=server.run, name="http", daemon=True)
    loop.start()
    try:
        yield _url_of(listener)
    finally:
        context.stopping.set()
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        loop.join()


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Refusal(ErrorTask):
    """Waitress refuses a body that is too large from its header alone. This makes a problem of that answer too."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        limit = self.channel.adj.max_request_body_size - 1
        too_large = f"The request is past the limit of {limit:,} bytes. Send less at a time, or raise --max-body."
        body = describe(error.code, too_large if error.code == 413 else error.body)
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers = [("Content-Type", MEDIA_TYPE)]
        self.set_close_on_finish()
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _Refusal
