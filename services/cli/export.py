"""`eventmill export`"""

import sys
from pathlib import Path
from typing import Any

import click

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..formats.writers.formats import FORMATS, KINDS, choose_format
from ..query.filters import Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .options import Command, with_flags, with_settings


def with_shape(function: Command) -> Command:
    """The flags that shape a panel, and add the numbers of states."""
    units, periods = ["all", "country", "region", "pair", "country_pair"], ["day", "week", "month", "year"]
    numbers = "Add each country's Correlates of War or Gleditsch-Ward number, as of the row's date."
    click.option("--country-codes", type=click.Choice(["cow", "gw"]), help=numbers)(function)
    click.option("--period", type=click.Choice(periods), help="A panel's period.  [default: month]")(function)
    return click.option("--by", type=click.Choice(units), help="A panel's unit.  [default: country]")(function)


@click.command("export")
@click.argument("kind", type=click.Choice(KINDS), metavar="KIND")
@click.option("-o", "--output", type=Path, help="The file to write. Its extension gives the format; .gz compresses it.")
@click.option("--format", metavar="NAME", help=f"One of {', '.join(FORMATS)}.  [default: by extension, else jsonl]")
@click.option("--no-text", is_flag=True, help="Leave out article text and sentences, which licences often protect.")
@click.option("--manifest", is_flag=True, help="Also write FILE.manifest.json, for a replication archive.")
@with_shape
@click.option("--uncorrected", is_flag=True, help="Give the coder's own rows, as if nobody had corrected them.")
@with_settings(StoreSettings)
@with_flags("filters", make_filters, Filters)
def command(
    settings: Settings,
    filters: Filters,
    kind: str,
    output: Path | None,
    format: str | None,
    no_text: bool,
    manifest: bool,
    **shape: Any,
) -> None:
    """Write results to a file, or to standard output.

    KIND is events, reports, documents, stories, spikes, sagas, alerts, panel, trees, review (a sheet for
    `eventmill correct`) or corrections.
    """
    from ..core.store.database import Store
    from ..formats.writers.export import export

    output = None if output == Path("-") else output
    shape = {name: value for name, value in shape.items() if value}
    if shape.keys() & {"by", "period"} and kind != "panel":
        raise SettingError("--by and --period shape a panel. Use them with `eventmill export panel`.")
    if manifest and not output:
        raise SettingError("A manifest describes a file. Name one with -o.")
    if FORMATS[choose_format(kind, output, format)].is_binary and not output and sys.stdout.isatty():
        raise SettingError(f"A terminal cannot show {format}. Name a file with -o.")
    with Store(settings.db) as store:
        written = export(store, kind, output, format, filters, text=not no_text, **shape)
        say([f"Wrote {counted(written.rows, 'row')} to {output}."] * bool(output) + written.notes)
        if manifest:
            from ..dataset.manifest import write_manifest

            path = write_manifest(store, written, {"filters": filters.given(), "text": not no_text, **shape})
            say([f"Wrote its manifest to {path}."])
