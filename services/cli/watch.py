"""`eventmill watch`"""

from collections.abc import Iterator, Sequence
from typing import Any

import click
import msgspec

from ..core.settings import Settings, flag_of
from ..core.settings.pipeline import StoreSettings
from ..query.filters import Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .options import with_flags, with_settings


@click.group("watch")
def command() -> None:
    """Be told when the news passes some filters."""


@command.command("add")
@click.argument("name")
@click.option("--kind", type=click.Choice(["events", "stories"]), help="What to alert on.  [default: events]")
@click.option(
    "--notify",
    "urls",
    metavar="URL",
    multiple=True,
    help="Also send its alerts to this Apprise URL, such as slack://A/B/C. `none` takes its URLs away.",
)
@with_settings(StoreSettings)
@with_flags("filters", make_filters, Filters)
def add(settings: Settings, filters: Filters, name: str, kind: str | None, urls: Sequence[str]) -> None:
    """Watch the articles that come from now on.

    If there is a watch of that NAME, what you give replaces its filters, kind or URLs, and the rest stays.
    """
    from ..core.store.database import Store
    from ..runtime.watches.defining import add_watch

    with Store(settings.db, create=True) as store:
        say([*_lines(add_watch(store, name, kind, filters, urls)), f"It is kept in {store.name}."])


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
@with_settings(StoreSettings)
def list_all(settings: Settings, as_json: bool) -> None:
    """List the watches. Their URLs are never shown."""
    from ..core.store.database import Store
    from ..query.alerts import watch_rows

    with Store(settings.db) as store, store.read() as connection:
        watches = watch_rows(connection)
    if as_json:
        click.echo(msgspec.json.encode(watches))
    elif watches:
        say((line for watch in watches for line in _lines(watch)), err=False)
    else:
        say(["There is no watch. `eventmill watch add` makes one."])


@command.command("remove")
@click.argument("name")
@with_settings(StoreSettings)
def remove(settings: Settings, name: str) -> None:
    """Remove a watch, and its alerts."""
    from ..core.store.database import Store
    from ..runtime.watches.defining import remove_watch

    with Store(settings.db) as store:
        remove_watch(store, name)
    say([f"Removed {name}."])


def _lines(watch: dict[str, Any]) -> Iterator[str]:
    flags = " ".join(_flag(name, value) for name, value in watch["filters"].items())
    yield f"{watch['name']}: " + (f"{watch['kind']} with {flags}" if flags else f"all {watch['kind']}")
    receivers = f", sent to {counted(watch['receivers'], 'URL')} of its own" if watch["receivers"] else ""
    waiting = f"; {watch['waiting']:,} not yet sent" if watch["waiting"] else ""
    yield f"  {counted(watch['alerts'], 'alert')}{receivers}{waiting}" + (
        f": {watch['error']}" if watch["error"] else ""
    )


def _flag(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return flag_of(name if value else f"no_{name}")
    return f"{flag_of(name)} {','.join(map(str, value)) if isinstance(value, list) else value}"
