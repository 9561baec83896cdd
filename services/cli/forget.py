"""`eventmill forget`"""

import click

from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..runtime.accounts import counted
from .accounts import say
from .options import with_settings


@click.command("forget")
@click.argument("inputs", nargs=-1, required=True)
@click.option("--all", "every", is_flag=True, help="Where different files were read under one name, forget them all.")
@with_settings(StoreSettings)
def command(settings: Settings, inputs: tuple[str, ...], every: bool) -> None:
    """Undo the reading of a file.

    Removes the documents that only these INPUTS brought, with their reports and their share of events and stories.
    An article that they had corrected comes back as it was. Name a file, a folder, or the start of a SHA-256 that
    `status` shows. The files themselves are not touched.
    """
    from ..core.store.database import Store
    from ..core.store.inputs import listed
    from ..formats.inputs import stored_name
    from ..runtime.forget import forget

    with Store(settings.db) as store:
        for name in inputs:
            gone = forget(store, stored_name(name), every=every)
            say([f"Forgot {listed(gone.inputs)}, and removed {counted(gone.documents, 'document')}."])
            if gone.restored:
                say([f"Brought back {counted(gone.restored, 'earlier version')}, which `eventmill run` will code."])
