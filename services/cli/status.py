"""`eventmill status`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click
import msgspec

from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..runtime.accounts import counted, holding_lines, notice_lines, rejection_lines
from .accounts import say
from .options import with_settings

if TYPE_CHECKING:
    from ..core.store.inputs import StoredInput


@click.command("status")
@click.option("--all", "everything", is_flag=True, help="List every input, failure and unread record.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@with_settings(StoreSettings)
def command(settings: Settings, everything: bool, as_json: bool) -> None:
    """Show what is stored, what waits and what failed."""
    from ..core.store.database import Store
    from ..core.store.feeds import describe_feed
    from ..core.store.status import LISTED, read_status

    with Store(settings.db) as store:
        status = read_status(store, None if everything else LISTED)
    if as_json:
        click.echo(msgspec.json.encode(status))
        return
    say(holding_lines(store.name, status), err=False)
    say(_input_lines(status.inputs), err=False)
    say(notice_lines(status.notices), err=False)
    say(rejection_lines(status.rejected, status.rejections), err=False)
    say(_dictionary_lines(status.dictionaries), err=False)
    say(map(describe_feed, status.feeds), err=False)


def _input_lines(inputs: "list[StoredInput]") -> Iterator[str]:
    if inputs:
        yield "Inputs, the latest first:"
    for given in inputs:
        sha256 = f" (SHA-256 {given.sha256[:8]})" if given.sha256 else ""
        unread = f", {given.rejected:,} unread" if given.rejected else ""
        ending = "" if given.whole else " so far"
        yield f"  {given.name}{sha256}: {counted(given.documents, 'document')}{unread}{ending}"


def _dictionary_lines(choice: dict[str, Any] | None) -> Iterator[str]:
    if choice and choice["path"]:
        yield f"Dictionaries: {choice['path']}, {'with' if choice['builtin'] else 'without'} the built-in ones."
