"""`eventmill archive`"""

from pathlib import Path
from typing import Any

import click

from ..core.settings import Settings
from ..core.settings.pipeline import MachineSettings, ParserSettings, StoreSettings
from ..query.filters import Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .export import with_shape
from .options import with_flags, with_settings


@click.command("archive")
@click.argument("inputs", nargs=-1)
@click.option("-o", "--output", type=Path, help="The zip file to write.")
@click.option("--verify", "archive", type=Path, metavar="FILE", help="Check this archive instead.")
@click.option("--text", "--with-text", "text", is_flag=True, help="Include article text and sentences.")
@click.option("--validation", type=Path, multiple=True, metavar="SHEET", help="A judged sheet, for its figures.")
@with_shape
@with_settings(StoreSettings, rare=(MachineSettings, ParserSettings))
@with_flags("filters", make_filters, Filters)
def command(
    settings: Settings,
    filters: Filters,
    inputs: tuple[str, ...],
    output: Path | None,
    archive: Path | None,
    validation: tuple[Path, ...],
    **options: Any,
) -> None:
    """Write a replication archive, or check one.

    It holds the events that pass the filters, their reports and panel, the manifest, your dictionaries and corrections,
    a codebook and a methods paragraph. With --verify, any INPUTS are coded again, and must give the same rows.
    """
    from ..core.store.database import Store
    from ..dataset.archive.tables import Scope
    from ..dataset.archive.writing import write_archive

    options = {name: value for name, value in options.items() if value}
    if archive and not (output or validation or options or filters.given()):
        return _verify(archive, inputs, settings)
    if archive or inputs or not output:
        raise click.UsageError("Give either -o FILE with any filters, or only --verify FILE and the articles' files.")
    with Store(settings.db) as store:
        written = write_archive(store, output, Scope(filters=filters.given(), **options), validation)
    say([f"Wrote {output}, with {counted(written.rows['events.csv'], 'event')}.", *written.notes])
    return None


def _verify(archive: Path, inputs: tuple[str, ...], settings: Settings) -> None:
    from ..dataset.archive.verifying import verify
    from ..formats.inputs import find_some_inputs

    verified = verify(archive, [file for file in find_some_inputs(inputs) if not file.is_at(archive)], settings)
    same = ", ".join(f"{count:,} in {name}" for name, count in verified.rows.items())
    again = f"The inputs give the same rows: {same}." if same else "To code its inputs again, name them after it."
    say([f"All {verified.files} files in {archive} are as they were written.", again])
