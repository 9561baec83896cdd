"""`eventmill retry`"""

import click

from ..core.settings import Settings
from ..runtime.accounts import counted
from .accounts import conclude, exit_if_incomplete, say
from .groups import RARE, WORKING
from .options import with_settings


@click.command("retry")
@click.option("--no-wait", is_flag=True, help="Only put them back in line, for a running server to do.")
@with_settings(*WORKING, rare=RARE)
def command(settings: Settings, no_wait: bool) -> None:
    """Try the failed documents again."""
    from ..core.store.database import Store
    from ..core.store.work import retry_failed
    from ..runtime.run import run

    with Store(settings.db) as store:
        with store.write() as connection:
            count = retry_failed(connection)
        say([f"Trying {counted(count, 'document')} again." if count else "No document has failed."])
        if count and not no_wait:
            summary = run(store, settings)
            conclude(store.name, summary)
            exit_if_incomplete(summary)
