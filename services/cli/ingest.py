"""`eventmill ingest`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from ..core.settings import Settings
from ..core.settings.inputs import InputSettings
from ..core.settings.pipeline import StoreSettings
from ..runtime.accounts import counted, intake_lines
from .accounts import INCOMPLETE, say
from .options import with_settings

if TYPE_CHECKING:
    from ..runtime.preview import Preview


@click.command("ingest")
@click.argument("inputs", nargs=-1, required=True)
@click.option(
    "--dry-run", is_flag=True, help="Store nothing. Show the format found, the count and the first documents."
)
@with_settings(StoreSettings, InputSettings)
def command(settings: Settings, inputs: tuple[str, ...], dry_run: bool) -> None:
    """Store articles without coding them yet.

    INPUTS are files, folders, a mongodb:// URL, or - for standard input.
    """
    from ..core.store.database import Store
    from ..formats.inputs import find_some_inputs
    from ..formats.reading import check_settings
    from ..runtime.ingest import Ingest
    from ..runtime.preview import preview

    check_settings(settings)
    files, is_whole = find_some_inputs(inputs), True
    if dry_run:
        for file in files:
            seen = preview(file, settings)
            say(_preview_lines(seen), err=False)
            is_whole &= seen.rejected == seen.harmless and not seen.misread
    else:
        with Store(settings.db, create=True) as store:
            ingest = Ingest(store, settings)
            ingest.add_files(files)
            intake = ingest.close()
        say(intake_lines(intake))
        is_whole = intake.is_whole
    if not is_whole:
        raise SystemExit(INCOMPLETE)


def _preview_lines(seen: "Preview") -> Iterator[str]:
    trees = f", {counted(seen.trees, 'sentence')} with trees" if seen.trees else ""
    unread = f", {seen.rejected:,} left out" if seen.rejected else ""
    formats = ", ".join(seen.formats) or "no format found"
    yield f"{seen.name}: {formats}, {counted(seen.documents, 'document')}{trees}{unread}"
    for document in seen.first:
        yield "  " + " | ".join(getattr(document, name) or f"(no {name})" for name in ("date", "outlet", "title"))
        if document.text:
            yield f"    {' '.join(document.text[:400].split())[:100]}"
    yield from (f"  Check: {notice}" for notice in seen.notices)
    yield from (f"  Left out: {rejection}" for rejection in seen.rejections)
