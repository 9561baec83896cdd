"""`eventmill serve`"""

import threading
from contextlib import suppress

import click

from ..core.settings import Settings
from ..core.settings.alerts import AlertSettings
from ..core.settings.inputs import FeedSettings, InputSettings
from ..core.settings.server import ServerSettings
from .groups import RARE, WORKING
from .options import with_settings


@click.command("serve")
@with_settings(ServerSettings, *WORKING, rare=(*RARE, InputSettings, FeedSettings, AlertSettings))
def command(settings: Settings) -> None:
    """Open the pages and the REST API, and code whatever is sent to them.

    With --broker the workers do the coding. Without it, this command does.
    """
    from ..api.server import serve

    def announce(url: str) -> None:
        click.echo(f"eventmill is at {url} and its REST API is described at {url}/docs. Ctrl-C stops it.", err=True)

    with suppress(KeyboardInterrupt):  # The usual way to end a server, and SIGTERM raises it too.
        serve(settings, threading.Event(), announce)
