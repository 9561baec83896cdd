"""`eventmill code`"""

import sys
from collections.abc import Iterator

import click
import msgspec

from ..core.cameo import OwnCodes, action
from ..core.records import NUMBERS, Report, Verdict
from ..core.settings import Settings
from ..core.settings.inputs import InputSettings
from ..core.settings.pipeline import DictionarySettings, ParserSettings
from .accounts import say
from .options import with_settings


@click.command("code")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--date", help="When the text was published, such as 2024-03-14. Without it, `on Monday` has no date.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each sentence.")
@with_settings(DictionarySettings, ParserSettings, rare=(InputSettings,))
def command(settings: Settings, words: tuple[str, ...], date: str | None, as_json: bool) -> None:
    """Code a text, and explain the result.

    Says why each sentence did or did not give a report. A TEXT of - is read from standard input.
    """
    from ..annotator.parsing import parser_server

    text = sys.stdin.buffer.read().decode(settings.encoding, errors="replace") if words == ("-",) else " ".join(words)
    if not text.strip():
        raise click.UsageError("There is no text to code.")
    with parser_server(settings, threads=2) as server:
        server.warm_up()  # Java starts while the coder is imported.
        from ..lexicon.load import own_codes
        from ..runtime.dictionaries import choose
        from ..runtime.instant import InstantCoder

        verdicts = InstantCoder(settings, server).explain(text, date)
    own = own_codes(choose(settings).path)
    for verdict in verdicts:
        if as_json:
            click.echo(msgspec.json.encode(verdict))
        else:
            say(_lines(verdict, own), err=False)


def _lines(verdict: Verdict, own: OwnCodes) -> Iterator[str]:
    yield verdict.sentence
    for report in verdict.reports:
        yield from _report_lines(report, own)
    if not verdict.reports:
        yield f"  No report. {verdict.reason}"


def _report_lines(report: Report, own: OwnCodes) -> Iterator[str]:
    place = ", ".join(dict.fromkeys(filter(None, (report.place, report.place_country))))
    yield "  " + " | ".join(
        filter(
            None,
            [
                f"{report.source or '?'} -> {report.target or '?'}",
                f"{report.code} {action(report.code, own).label}",
                report.date,
                place,
                *(f"{count:,} {name}" for name in NUMBERS if (count := getattr(report, name))),
            ],
        )
    )
    words = (report.source_text, report.trigger_text, report.target_text)
    yield (
        "    from "
        + " ".join(f"[{part}]" for part in words if part)
        + f" by {report.rule}, confidence {report.confidence:.2f}"
    )
