"""`eventmill validate`"""

from pathlib import Path

import click
import msgspec

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..query.filters import Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .options import with_flags, with_settings

FEWEST, MOST, USUAL = 8, 100_000, 200


def _size(context: click.Context, option: click.Parameter, size: int | None) -> int | None:
    if size and not FEWEST <= size <= MOST:
        raise click.BadParameter(f"give 0, or from {FEWEST} to {MOST:,}.")
    return size


@click.group("validate")
def command() -> None:
    """Measure precision and recall on your own corpus."""


@command.command()
@click.option("-o", "--output", type=Path, default="validation.xlsx", show_default=True, help="An .xlsx or .csv file.")
@click.option("--events", type=int, callback=_size, help="How many events to draw. Then only what you name is drawn.")
@click.option("--reports", type=int, callback=_size, help=f"How many reports to draw.  [default: {USUAL}]")
@click.option("--sentences", type=int, callback=_size, help=f"How many sentences that gave none.  [default: {USUAL}]")
@click.option("--seed", default=1, show_default=True, help="The same seed and database give the same sheet.")
@click.option("--uncorrected", is_flag=True, help="Draw from the coder's own rows, as if nobody had corrected them.")
@with_settings(StoreSettings)
@with_flags("filters", make_filters, Filters)
def sheet(
    settings: Settings, filters: Filters, output: Path, seed: int, uncorrected: bool, **asked: int | None
) -> None:
    """Write a random sample for people to judge.

    Give the filters of the export that you will publish, so that the figures are about its rows.
    """
    from ..core.store.database import Store
    from ..dataset.validation.sample import draw_sheet
    from ..formats.writers.export import write
    from ..query.uncorrected import view_of

    sizes = dict.fromkeys(("reports", "sentences"), 0 if asked["events"] else USUAL)
    sizes |= {kind: size for kind, size in asked.items() if size is not None}
    if not any(sizes.values()):
        raise SettingError("That leaves nothing to draw. Give --events, --reports or --sentences a number above 0.")
    if (format := output.suffix.lower()[1:]) not in ("xlsx", "csv", "tsv"):
        raise SettingError(f"Cannot write a sheet as {output}. End its name in .xlsx, .csv or .tsv.")
    if output.exists():
        raise SettingError(f"{output} exists, and may hold somebody's answers. Delete it, or name another with -o.")
    with Store(settings.db) as store:
        written = write(
            draw_sheet(view_of(store, uncorrected=uncorrected), filters, seed=seed, **sizes), output, format
        )
    say(
        [
            f"Wrote {counted(written.rows, 'item')} to {output}.",
            f"Put yes or no in its `answer` column, then run: eventmill validate score {output}",
        ]
    )


@command.command()
@click.argument("files", type=Path, nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def score(files: tuple[Path, ...], as_json: bool) -> None:
    """Read a judged sheet, and give precision and recall with 95% intervals.

    With several judges, give each one's copy. Their agreement is given too.
    """
    from ..dataset.validation.estimate import score_sheets
    from ..dataset.validation.sheet import read_sheets
    from ..dataset.validation.wording import figure_lines, stratum_lines

    scores = score_sheets(read_sheets(files))
    click.echo(
        msgspec.json.encode(scores) if as_json else "\n".join([*figure_lines(scores), "", *stratum_lines(scores)])
    )
    if blank := sum(tally.blank for tally in scores.strata.values()):
        say([f"Left out, for want of an answer: {counted(blank, 'item')}."])
