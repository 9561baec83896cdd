"""`eventmill correct`"""

import re
from pathlib import Path

import click

from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..runtime.accounts import counted
from .accounts import say
from .options import with_settings

DONE = {"keep": "kept", "edit": "edited", "drop": "dropped", "merge": "merged", "add": "added", "take_out": "taken out"}
MOST_UNDONE = 1_000_000


def _numbers(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[int]:
    numbers: list[int] = []
    for part in ",".join(texts).replace(",", " ").split():
        found = re.fullmatch(r"([0-9]{1,12})(?:-([0-9]{1,12}))?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not 0 < len(span) <= MOST_UNDONE:
            raise click.BadParameter(f"give numbers such as 7 or 7-12, and at most {MOST_UNDONE:,} of them.")
        numbers += span
    return numbers


@click.command("correct")
@click.argument("file", type=Path, required=False)
@click.option("--undo", "undone", metavar="N", multiple=True, callback=_numbers, help="Undo these, such as 7 or 7-12.")
@with_settings(StoreSettings)
def command(settings: Settings, file: Path | None, undone: list[int]) -> None:
    """Apply a sheet of corrections, or undo some.

    FILE is a CSV or XLSX with `id` and any of keep, drop, same_as, take_out, new_FIELD and note, such as a sheet from
    `eventmill export review`. Only filled cells count. A row with no id adds an event.
    """
    from ..core.store.database import Store
    from ..dataset.corrections.making import correct, undo
    from ..dataset.corrections.rows import read_sheet

    if bool(file) == bool(undone):
        raise click.UsageError("Give either a FILE or --undo.")
    with Store(settings.db) as store:
        if not file:
            say([f"Undid {counted(undo(store, undone), 'correction')}."])
            return
        receipt = correct(store, read_sheet(file), str(file))
    if made := receipt.corrections:
        done = ", ".join(f"{count:,} {DONE[action]}" for action, count in receipt.actions.items())
        span = f"{made[0]}-{made[-1]}" if made[1:] else made[0]
        say([f"Made {counted(len(made), 'correction')}: {done}. To take that back: eventmill correct --undo {span}"])
    if receipt.unchanged:
        say([f"Passed over {counted(receipt.unchanged, 'row')} that had been applied before."])
    if not (made or receipt.unchanged):
        say([f"{file} has no filled cells that ask for a correction. Was it saved?"])
