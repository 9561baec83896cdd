"""`eventmill actors`"""

from pathlib import Path

import click

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..query.filters import Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .options import with_flags, with_settings

HEADING = (
    "# Actors that no dictionary has, commonest first, each with its number of reports and an example.",
    "# Check each code, replace each ???, delete what you do not want, and pass this file to --dictionaries.",
)


@click.command("actors")
@click.option("-o", "--output", type=Path, help="Write a new dictionary file, and its folder if need be.")
@click.option("--top", type=click.IntRange(min=1), default=100, show_default=True, help="How many to list.")
@with_settings(StoreSettings)
@with_flags("filters", make_filters, Filters)
def command(settings: Settings, filters: Filters, output: Path | None, top: int) -> None:
    """List the commonest unknown actors as dictionary lines, ready to edit."""
    from ..core.store.database import Store
    from ..lexicon.load import load_lexicon
    from ..query.reading import rows
    from ..runtime.dictionaries import remembered
    from ..text.unknown_actors import unknown_actor_lines

    with Store(settings.db) as store:
        with store.read() as connection:
            choice = remembered(connection)
        lines = list(
            unknown_actor_lines(rows(store, "reports", filters), load_lexicon(choice.path, choice.builtin), top)
        )
    if not lines:
        say(["No report has an actor whose name the dictionaries lack."])
    elif output:
        _write(output, [*HEADING, *lines])
        say([f"Wrote {counted(len(lines), 'actor')} to {output}."])
    else:
        say([*HEADING, *lines], err=False)


def _write(path: Path, lines: list[str]) -> None:
    """Never over an existing file, which may hold the user's edits."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
    except OSError as error:
        raise SettingError(f"Cannot write {path}: {error.strerror}. Give -o another name.") from error
