"""`eventmill run`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.alerts import AlertSettings
from ..core.settings.inputs import FeedSettings, InputSettings
from ..runtime.accounts import counted
from .accounts import conclude, exit_if_incomplete, say
from .groups import RARE, WORKING
from .options import with_settings

if TYPE_CHECKING:
    from ..formats.inputs import Input


@click.command("run")
@click.argument("inputs", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the events of these inputs to this file. Its extension chooses the format.",
)
@with_settings(*WORKING, InputSettings, rare=(*RARE, FeedSettings, AlertSettings))
def command(settings: Settings, inputs: tuple[str, ...], output: Path | None) -> None:
    """Turn articles into events and stories.

    INPUTS are files, folders, a mongodb:// URL, or - for standard input. They are stored, and then all the work that
    waits in the database is done. If a run is cut short, the same command finishes it.
    """
    from ..core.store.database import Store
    from ..formats.inputs import find_some_inputs
    from ..formats.reading import check_settings
    from ..formats.writers.formats import choose_format
    from ..runtime.run import run

    check_settings(settings)
    files = find_some_inputs(inputs)
    if output:  # A bad name is refused now, and not after an hour's work.
        choose_format("events", output)
        files = _without(output, files, inputs, settings)
    keys: set[str] | None = set() if output and inputs else None
    with Store(settings.db, create=bool(inputs or settings.feeds)) as store:
        summary = run(store, settings, lambda ingest: ingest.add_files(files), keys=keys)
        conclude(store.name, summary)
        if output and keys != set():  # With nothing read, an earlier export is not replaced by an empty one.
            from ..formats.writers.export import export

            written = export(store, "events", output, keys=keys)
            say([*written.notes, f"Wrote {counted(written.rows, 'event')} to {output}."])
    exit_if_incomplete(summary)


def _without(output: Path, files: list["Input"], named: tuple[str, ...], settings: Settings) -> list["Input"]:
    """An earlier export that lies in an input folder is no input. Articles are never written over."""
    from ..runtime.preview import preview

    def holds_articles(file: "Input") -> bool:
        seen = preview(file, settings)
        return bool(seen.documents or (file.size and seen.rejected > seen.harmless))

    if any(file.is_at(output) and (file.name in named or holds_articles(file)) for file in files):
        raise SettingError(f"-o {output} is one of the inputs, and its articles would be lost. Choose another name.")
    return [file for file in files if not file.is_at(output)]
