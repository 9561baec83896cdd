"""Settings of alerts."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class AlertSettings:
    notify: Annotated[
        tuple[str, ...], Meta(description="Apprise URLs that get the alerts of every watch that has none of its own.")
    ] = ()
