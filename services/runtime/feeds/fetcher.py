"""Downloads as a polite visitor: robots.txt is obeyed, and each site gets a pause between requests."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from urllib.parse import urljoin

from protego import Protego

from ...core.errors import InputError
from ...core.settings.inputs import FeedSettings
from .download import AGENT, PassingError, Reply, request, web_address

MAX_REDIRECTS = 5
ROBOTS_SECONDS = 24 * 3600
LONGEST_WAIT = 120
"""A site that wants a longer pause than this is left for a later poll, so that it holds up no other."""


class StoppedError(Exception):
    """The program is ending."""


class BusyError(PassingError):
    """The site was not asked, because its pause is not over."""


class Fetcher:
    """Safe to share between threads."""

    def __init__(self, settings: FeedSettings, stop: threading.Event) -> None:
        self._settings, self._stop = settings, stop
        self._robots: dict[str, tuple[float, Protego]] = {}
        self._free_at: dict[str | None, float] = {}
        self._turns: defaultdict[str | None, threading.Lock] = defaultdict(threading.Lock)

    def feed(self, url: str, headers: Mapping[str, str]) -> Reply:
        """The user subscribed to it, so robots.txt does not apply."""
        return _successful(self._follow(url, headers, lambda _: 0))

    def page(self, url: str) -> Reply:
        return _successful(self._follow(url, {}, self._crawl_delay))

    def _follow(self, url: str, headers: Mapping[str, str], delay_for: Callable[[str], float]) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._in_turn(url, headers, delay_for(url))
            if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                return reply
            try:
                url = urljoin(url, reply.headers["Location"])
            except ValueError:
                raise InputError("it redirects to an address that is not valid") from None
        raise InputError(f"it redirects more than {MAX_REDIRECTS} times")

    def _in_turn(self, url: str, headers: Mapping[str, str], delay: float) -> Reply:
        host, pause = web_address(url).host, max(delay, self._settings.fetch_delay)
        with self._turns[host]:
            wait = self._free_at.get(host, 0) - time.monotonic()
            if wait > max(LONGEST_WAIT, self._settings.fetch_delay):
                raise BusyError("the site has asked for a pause")
            if self._stop.wait(max(wait, 0)):
                raise StoppedError
            try:
                reply = request(url, headers, self._settings)
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, min(float(asked), ROBOTS_SECONDS))
                return reply
            finally:
                self._free_at[host] = time.monotonic() + pause

    def _crawl_delay(self, url: str) -> float:
        """Raises if the site forbids the page."""
        parts = web_address(url)
        address = f"{parts.scheme}://{parts.netloc}/robots.txt"
        if address not in self._robots or self._robots[address][0] < time.monotonic():
            reply = self._follow(address, {}, lambda _: 0)
            if _may_pass(reply):
                raise PassingError(f"the site's robots.txt answers with status {reply.status}")
            rules = Protego.parse(reply.body.decode("utf-8-sig", "replace"))
            self._robots[address] = time.monotonic() + ROBOTS_SECONDS, rules
        rules = self._robots[address][1]
        if not rules.can_fetch(parts.url, AGENT):
            raise InputError("the site's robots.txt forbids fetching it")
        return min(rules.crawl_delay(AGENT) or 0, ROBOTS_SECONDS)


def _may_pass(reply: Reply) -> bool:
    return reply.status >= 500 or reply.status in (408, 429)


def _successful(reply: Reply) -> Reply:
    if reply.status not in (200, 304):
        raise (PassingError if _may_pass(reply) else InputError)(f"the server answers with status {reply.status}")
    return reply
