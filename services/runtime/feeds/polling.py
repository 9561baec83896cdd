"""Polls the feeds in the settings, and stores each new or updated item with the full text of its page."""

import hashlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from urllib.parse import urljoin

from sqlalchemy import insert

from ...core.errors import EventmillError, InputError, raise_if_disk_full
from ...core.records import Document
from ...core.settings import Settings
from ...core.store.database import Store, lock
from ...core.store.documents import add_documents
from ...core.store.feeds import (
    Item,
    describe_unfetched,
    forget_other_feeds,
    load_feed,
    load_items,
    save_feed,
    save_item,
)
from ...core.store.schema import rejections
from ...formats.document import make_document, safe
from ...formats.inputs import without_secrets
from ...formats.readers.feed import parse_feed
from ...formats.readers.web_page import NO_ARTICLE, extract_article, load_page
from ...formats.source import CUT_SHORT, filled
from ..deleting import delete_document
from .download import PassingError
from .fetcher import BusyError, Fetcher, StoppedError

log = logging.getLogger(__name__)

FEEDS_AT_ONCE = 4
TRIES = 3
"""At how many polls a page that fails in a passing way is asked for."""


class Polled(NamedTuple):
    added: int
    unfetched: int
    """How many feeds failed, and how many of the added documents lack their page's text."""


def follow(store: Store, settings: Settings, stop: threading.Event, on_added: Callable[[], None]) -> None:
    poller = Poller(store, settings, stop, on_added)
    while not stop.is_set():
        try:
            poller.poll()
        except EventmillError as error:
            log.warning("The feeds could not be polled, and will be again: %s", error)
        stop.wait(settings.feed_minutes * 60)


def poll_once(store: Store, settings: Settings) -> Polled:
    return Poller(store, settings, threading.Event(), lambda: None).poll()


class Poller:
    def __init__(self, store: Store, settings: Settings, stop: threading.Event, on_added: Callable[[], None]) -> None:
        self._store, self._settings, self._stop, self._on_added = store, settings, stop, on_added
        self._fetcher = Fetcher(settings, stop)
        self._patience = settings.feed_silent_hours * 3600

    def poll(self) -> Polled:
        urls = list(dict.fromkeys(self._settings.feeds))
        with self._store.write() as connection:
            forget_other_feeds(connection, [_hash(url) for url in urls], time.time() - self._patience)
        with ThreadPoolExecutor(FEEDS_AT_ONCE) as pool:
            try:
                polled = list(pool.map(self._poll_feed, urls))
            except KeyboardInterrupt:
                self._stop.set()
                raise
        return Polled(sum(each.added for each in polled), sum(each.unfetched for each in polled))

    def _poll_feed(self, url: str) -> Polled:
        """A feed's fault is recorded for `status`, and stops no other feed."""
        with self._store.read() as connection:
            feed = load_feed(connection, _hash(url))
        feed.setdefault("silent_from", time.time() + self._patience)
        feed.update(key=_hash(url), name=without_secrets(url), polled=time.time(), error=None)
        added: list[Item] = []
        try:
            self._read_feed(url, feed, added)
        except StoppedError:
            return Polled(len(added), 0)
        except InputError as error:
            feed["error"] = safe(str(error))
        except EventmillError:
            raise
        except Exception as error:  # Strangers' markup can trip a parser in ways that it does not list.
            raise_if_disk_full(error)
            feed["error"] = f"it cannot be read ({type(error).__name__})"
        if feed["error"]:
            log.warning("Feed %s: %s.", feed["name"], feed["error"])
        if unfetched := Counter(item.no_full_text for item in added if item.no_full_text):
            log.warning("Feed %s: %s.", feed["name"], describe_unfetched(unfetched))
        if added:
            feed.update(last_item=time.time(), silent_from=time.time() + self._patience)
        with self._store.write() as connection:
            save_feed(connection, feed)
        return Polled(len(added), unfetched.total() + bool(feed["error"]))

    def _read_feed(self, url: str, feed: dict[str, Any], added: list[Item]) -> None:
        conditions = {"If-None-Match": feed.get("etag"), "If-Modified-Since": feed.get("modified")}
        reply = self._fetcher.feed(url, {name: value for name, value in conditions.items() if value})
        if reply.status == 304:
            return
        parsed = parse_feed(reply.body, reply.headers.get("Content-Type", "application/xml"))
        # Reversed, because feeds put the newest first. Of two versions of an item, the upper one counts.
        items = {_hash(feed["key"], item["id"] or item["url"] or item): item for item in reversed(parsed.items)}
        with self._store.read() as connection:
            known = load_items(connection, list(items))
        feed.update(title=safe(parsed.title), etag=None, modified=None)
        waiting = False
        for key, fields in items.items():
            item = known.get(key)
            version = _hash(*(fields[name] for name in ("title", "text", "url", "date", "updated")))
            if item is None or item.version != version:
                item = (item or Item(key, version, None, TRIES))._replace(version=version, tries_left=TRIES)
            if item.tries_left:
                item, is_new = self._take(
                    item._replace(feed=feed["key"]), fields, without_secrets(reply.url), feed["name"]
                )
                added += [item] if is_new else []
                waiting |= item.tries_left > 0
        if parsed.cut_short:
            raise InputError(CUT_SHORT)
        if not waiting:  # Otherwise the next poll needs the items again, changed or not.
            feed.update(etag=reply.headers.get("ETag"), modified=reply.headers.get("Last-Modified"))

    def _take(self, item: Item, fields: dict[str, Any], base: str, name: str) -> tuple[Item, bool]:
        """Where the page cannot be had, the feed's own text stands in, but never pushes out a page's."""
        fields, tries_left = self._with_full_text(fields, base, item.tries_left)
        item, document, reason = item._replace(tries_left=tries_left), None, None
        lack = safe(fields["no_full_text"]) if "no_full_text" in fields else None
        if not (lack and item.document and not item.no_full_text):
            try:
                document = make_document(filled(fields), self._settings)
                item = item._replace(no_full_text=lack)
            except InputError as error:
                reason = None if tries_left else safe(f"item {fields['url'] or fields['id']}: {error}")
        return item, self._save(item, document, name, reason)

    def _save(self, item: Item, document: Document | None, name: str, reason: str | None) -> bool:
        with self._store.write() as connection:
            lock(connection, "feed items")
            stored = load_items(connection, [item.key]).get(item.key)
            earlier = stored.document if stored else None
            is_new = False
            if document and document.key != earlier:
                if earlier:
                    delete_document(connection, earlier)
                (is_new,) = add_documents(connection, [document], live=True)
            if reason:
                connection.execute(insert(rejections).values(input=name, origin=name, reason=reason, harmless=False))
            save_item(connection, item._replace(document=document.key if document else earlier))
        if is_new:
            self._on_added()
        return is_new

    def _with_full_text(self, fields: dict[str, Any], base: str, tries_left: int) -> tuple[dict[str, Any], int]:
        if not fields["url"]:
            return fields, 0
        try:
            fields = {**fields, "url": urljoin(base, fields["url"])}
            reply = self._fetcher.page(fields["url"])
            content = reply.content_type
            tree = (
                load_page(reply.body, content.get_content_charset()) if "html" in content.get_content_type() else None
            )
            page = extract_article(tree, reply.url)
            if page is None:
                raise InputError(NO_ARTICLE)
        except StoppedError:
            raise
        except Exception as error:  # Whatever is wrong with one page must not hold up the items after it.
            left = tries_left - (not isinstance(error, BusyError)) if isinstance(error, PassingError) else 0
            return {**fields, "no_full_text": str(error)}, left
        return {**page, **filled(fields), "url": page["url"], "text": max(page["text"], fields["text"], key=len)}, 0


def _hash(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]
