"""Where alerts go, through Apprise. A URL holds secrets, so no message here repeats it, or what Apprise says of it."""

import hashlib
import logging
import re
from collections.abc import Sequence

from ...core.errors import OutageError, SettingError

TIMEOUT = 60
_STATUS = re.compile(r"error=(\d{3})\b")


class Receiver:
    def __init__(self, url: str) -> None:
        import apprise

        logging.getLogger("apprise").propagate = False
        service = apprise.Apprise.instantiate(url, asset=apprise.AppriseAsset(app_id="eventmill", app_desc="eventmill"))
        if service is None:
            raise SettingError(
                "A URL in --notify is not one that Apprise can use. It looks like mailtos://user:password@example.org, "
                "slack://A/B/C or, for a webhook, jsons://example.org/path."
            )
        service.overflow_mode = apprise.OverflowMode.SPLIT  # Refused for its length, one would block all after it.
        self._apprise = apprise.Apprise(service)
        self.room: int = service.body_maxlen
        """The most characters in one message."""
        self._name = str(service.service_name)

    def send(self, title: str, body: str) -> None:
        """Raises `OutageError` unless the receiver has taken it. As plain text, so that nothing in it is markup."""
        with self._apprise.notify(body, title, body_format="text", timeout=TIMEOUT) as result:
            if not result:
                status = _STATUS.search(" ".join(entry.message for entry in result.logs()))
                cause = f"answered with status {status[1]}" if status else "could not be reached, or refused"
                raise OutageError(f"the {self._name} receiver {cause}")


def key_of(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()[:16]


def check_urls(urls: Sequence[str]) -> None:
    for url in urls:
        Receiver(url)
