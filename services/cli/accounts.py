"""Prints what a command did, and chooses its exit status."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ..core.records import State
from ..runtime.accounts import holding_lines, intake_lines, printable

if TYPE_CHECKING:
    from ..runtime.run import Summary

INCOMPLETE = 3
"""The exit status when the work was done but some input could not be read, or some document failed."""


def say(lines: Iterable[str], *, err: bool = True) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def conclude(name: str, summary: "Summary") -> None:
    """Print a run's summary."""
    stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in summary.stage_seconds.items() if seconds)
    took = f"Took {summary.seconds:.1f} s." + (f" Time in each stage, over all workers: {stages}." if stages else "")
    say([*intake_lines(summary.intake), *holding_lines(name, summary.status), took])


def exit_if_incomplete(summary: "Summary") -> None:
    intake, status = summary.intake, summary.status
    if not intake.is_whole or status.states[State.FAILED] or status.partly_read:
        raise SystemExit(INCOMPLETE)
