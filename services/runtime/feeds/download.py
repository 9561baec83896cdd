"""One HTTP request to a stranger's server: to a public address only, within a time and a size."""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from email.message import Message
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

import certifi
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, LocationParseError
from urllib3.util import Url, make_headers, parse_url

from ...core.errors import InputError
from ...core.settings.inputs import FeedSettings
from ...formats.document import MB

AGENT = "eventmill"
CARRYING_IPV4 = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96"))


class PassingError(InputError):
    """A download failed in a way that may pass."""


class Reply(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def content_type(self) -> Message:
        message = Message()
        message["Content-Type"] = self.headers.get("Content-Type", "text/html")
        return message


def web_address(url: str) -> Url:
    with suppress(LocationParseError):
        if (parts := parse_url(url.strip())).scheme in ("http", "https") and parts.host:
            return parts
    raise InputError("its address is not a valid http:// or https:// URL")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped or any(ip in network for network in CARRYING_IPV4):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if ip.sixtofour or ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def request(url: str, headers: Mapping[str, str], settings: FeedSettings) -> Reply:
    """GET, following no redirect."""
    parts, limit = web_address(url), int(settings.max_fetch_mb * MB)
    deadline = time.monotonic() + settings.fetch_timeout
    usual = make_headers(user_agent=AGENT, accept_encoding="gzip", basic_auth=parts.auth and unquote(parts.auth))
    try:
        with closing(_connect(parts, settings)) as connection, _cut_off(connection.sock, deadline):
            all_headers = {**usual, **headers, "Host": str(parts.netloc)}
            connection.request("GET", parts.request_uri, headers=all_headers, preload_content=False)
            with connection.getresponse() as response:
                body = response.read(limit + 1) if response.status == 200 else b""
                if len(body) > limit:
                    raise InputError(f"it is past the limit of {limit / MB:g} MB a download. Raise --max-fetch-mb")
                response.read(response.status == 200)  # Raises if less came than was promised.
    except (OSError, ValueError, HTTPError, http.client.HTTPException) as error:
        if time.monotonic() < deadline:
            raise PassingError(f"the download failed ({type(error).__name__}). Check the address") from None
    if time.monotonic() >= deadline:
        raise PassingError(f"it took more than {settings.fetch_timeout:g} seconds. Raise --fetch-timeout")
    return Reply(url, response.status, response.headers, body)


def _connect(parts: Url, settings: FeedSettings) -> HTTPConnection:
    """Connects to the very addresses that were checked, so that a second DNS answer cannot lead elsewhere."""
    host, port = str(parts.host).strip("[]"), parts.port or (443 if parts.scheme == "https" else 80)
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not settings.allow_private_addresses and not all(map(is_public, addresses)):
        raise InputError(f"{host} is a private address. If you trust the feed, set --allow-private-addresses")
    timeout = settings.fetch_timeout

    def connect(address: str) -> HTTPConnection:
        connection = (
            HTTPSConnection(
                address, port, timeout=timeout / len(addresses[:3]), server_hostname=host, ssl_context=_tls()
            )
            if parts.scheme == "https"
            else HTTPConnection(address, port, timeout=timeout / len(addresses[:3]))
        )
        connection.connect()
        connection.timeout = timeout
        return connection

    *spares, last = addresses[:2] + addresses[2:][-1:]  # The last is of the other IP version, if there is one.
    for address in spares:
        with suppress(OSError, HTTPError):
            return connect(address)
    return connect(last)


@cache
def _tls() -> ssl.SSLContext:
    """Trusts the system's authorities and Mozilla's, since Python on macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's time-out starts again with each byte, so alone it would let a server drip for ever."""

    def cut() -> None:
        with suppress(OSError):
            connected.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(deadline - time.monotonic() + 0.05, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
