"""`eventmill db`"""

from pathlib import Path

import click

from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..runtime.accounts import counted
from .accounts import say
from .options import with_settings


@click.group("db")
def command() -> None:
    """Back up, move or prune the database, even while it is in use."""


@command.command()
@click.argument("file", type=Path)
@with_settings(StoreSettings)
def backup(settings: Settings, file: Path) -> None:
    """Write the whole database to a new SQLite FILE.

    To restore it, name it with --db, or `db copy` it.
    """
    from ..core.store.database import Store
    from ..dataset.upkeep import copying

    if ":/" in file.as_posix()[2:]:
        raise click.UsageError("A backup is a file. To copy to a server, use `eventmill db copy`.")
    with Store(settings.db) as store:
        copying.backup(store, file.expanduser())
    say([f"Wrote a backup of {store.name} to {file}."])


@command.command()
@click.argument("url")
@with_settings(StoreSettings)
def copy(settings: Settings, url: str) -> None:
    """Copy the whole database into an empty one.

    URL is a postgresql:// URL, or the path of a new SQLite file.
    """
    from ..core.store.database import Store
    from ..dataset.upkeep import copying

    with Store(settings.db) as store:
        counts = copying.copy(store, url)
    held = (counted(counts[f"{noun}s"], noun) for noun in ("document", "report", "event", "correction"))
    say([f"Copied {store.name}: {', '.join(held)}. To use the copy, name it with --db."])


@command.command()
@click.option("--text-older-than", "age", required=True, metavar="AGE", help="Since publication: 90d, 12w or 2y.")
@click.option("--dry-run", is_flag=True, help="Only say how many articles would lose their text.")
@click.option("--shrink/--no-shrink", default=True, help="Then make an SQLite file smaller. Other writers wait for it.")
@with_settings(StoreSettings)
def prune(settings: Settings, age: str, dry_run: bool, shrink: bool) -> None:
    """Drop the text and the trees of old articles, for good.

    Their titles, reports with sentences, events, corrections and stories stay. A recode leaves them as they are.
    """
    from ..core.store.database import Store
    from ..dataset.upkeep import pruning

    days = pruning.days_of(age)
    with Store(settings.db) as store:
        old = pruning.prunable(store, days)
        if dry_run:
            say([f"This would drop the text of {counted(len(old), 'document')}."])
            return
        say([f"Dropped the text of {counted(pruning.prune(store, old), 'document')}."])
        if shrink and old:
            pruning.shrink(store)
