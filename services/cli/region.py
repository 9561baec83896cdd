"""`eventmill region`"""

from collections.abc import Sequence

import click

from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from .accounts import say
from .options import with_settings


@click.group("region")
def command() -> None:
    """List the regions that --region knows, and define your own."""


@command.command("list")
@with_settings(StoreSettings)
def list_all(settings: Settings) -> None:
    """List your own regions, and then those that are built in."""
    from ..core.store.database import Store
    from ..query.names.regions import all_regions

    with Store(settings.db) as store, store.read() as connection:
        say((f"{name}: {' '.join(countries)}" for name, countries in all_regions(connection).items()), err=False)


@command.command("add")
@click.argument("name")
@click.argument("countries", nargs=-1, required=True)
@with_settings(StoreSettings)
def add(settings: Settings, name: str, countries: Sequence[str]) -> None:
    """Define a region by COUNTRIES and other regions, in place of any of that NAME."""
    from ..core.store.database import Store
    from ..query.names.regions import add_region

    with Store(settings.db) as store, store.write() as connection:
        codes = add_region(connection, name, countries)
    say([f"{name} is now {' '.join(codes)}."])


@command.command("remove")
@click.argument("name")
@with_settings(StoreSettings)
def remove(settings: Settings, name: str) -> None:
    """Remove a region of your own."""
    from ..core.store.database import Store
    from ..query.names.regions import remove_region

    with Store(settings.db) as store, store.write() as connection:
        remove_region(connection, name)
    say([f"Removed {name}."])
