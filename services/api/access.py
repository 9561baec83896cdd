"""Who may do what: tokens, and the guards against other sites' pages in the user's own browser."""

import hmac
import ipaddress
import re
from urllib.parse import urlsplit

from flask import Flask, Response, abort, render_template, request

from ..core.errors import SettingError
from ..core.settings.server import ServerSettings
from .context import current
from .problems import FOR_PROGRAMS

COOKIE = "eventmill"
SHORTEST_TOKEN = 16
READING = ("GET", "HEAD", "OPTIONS")
OPEN = ("static", "operations.health", "operations.ready", "session.ask", "session.sign_in", "session.sign_out")
"""Endpoints that need no token."""
FEED = "watch_pages.feed"
"""Feed readers send a password, and no token. No other page takes one, since a browser would keep it after Sign out."""
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def tokens(settings: ServerSettings) -> list[str]:
    return [token for token in (settings.token, settings.read_token) if token]


def check_settings(settings: ServerSettings) -> None:
    if min(map(len, tokens(settings)), default=0) < SHORTEST_TOKEN and not is_loopback(settings.host):
        raise SettingError(
            f"Other computers can reach {settings.host}, so a token is required, and each must have at least "
            f"{SHORTEST_TOKEN} characters. Set EVENTMILL_TOKEN to a random secret, "
            "or leave out --host to serve this computer alone."
        )
    if settings.token and settings.token == settings.read_token:
        raise SettingError("The read token is the same as the token, and so could write. Give it another value.")


def pass_for(token: str) -> str:
    """What a browser keeps in place of the token."""
    return hmac.new(token.encode(), b"eventmill pages", "sha256").hexdigest()


def holds(token: str | None, offered: str) -> bool:
    return token is not None and token != "" and hmac.compare_digest(pass_for(token).encode(), offered.encode())


def may_write() -> bool:
    settings = current().settings
    return not tokens(settings) or holds(settings.token, _offered())


def _offered() -> str:
    if request.endpoint == FEED and (login := request.authorization) and login.password:
        return pass_for(login.password)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return pass_for(token.strip()) if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def _refuse_other_hosts() -> None:
    """A site can point its own name at 127.0.0.1, and the browser then takes this server for that site."""
    if not tokens(current().settings) and not is_loopback(re.sub(r":[0-9]+$", "", request.headers.get("Host", ""))):
        abort(403, "Without a token, this server answers only as localhost or 127.0.0.1. Set EVENTMILL_TOKEN.")


def _refuse_other_sites() -> None:
    """A link from elsewhere may open a page. Nothing else that another site starts is answered."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site is None:
        foreign = origin is not None and origin.partition("://")[2] != request.host
    else:
        is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        foreign = site not in ("same-origin", "none") and not is_link
    if foreign:
        abort(403, "A page from another site may not use this server.")


def _require_token() -> Response | None:
    known = tokens(current().settings)
    if not known or request.endpoint in OPEN:
        return None
    if not any(holds(token, _offered()) for token in known):
        if request.endpoint == FEED:
            return Response("Give a token as the password.", 401, {"WWW-Authenticate": 'Basic realm="eventmill"'})
        if request.path.startswith(FOR_PROGRAMS):
            abort(401, "The token is missing or wrong. Send it as the header `Authorization: Bearer TOKEN`.")
        return Response(render_template("sign_in.html", destination=_page_to_return_to()), 401)
    if request.method not in READING and not may_write():
        abort(403, "This token can only read. Use the other token to add, code, correct, retry or delete.")
    return None


def _page_to_return_to() -> str:
    """A form cannot be sent again after signing in, so the way back is to the page that had it."""
    if request.method in READING:
        return request.full_path
    referrer = urlsplit(request.referrer or "")
    return f"{referrer.path}?{referrer.query}" if referrer.netloc == request.host else "/"


def _harden(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")  # Else Back would show a page after Sign out.
    return response


def guard(app: Flask) -> None:
    for check in (_refuse_other_hosts, _refuse_other_sites, _require_token):
        app.before_request(check)
    app.after_request(_harden)
