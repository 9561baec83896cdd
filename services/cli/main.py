"""The `eventmill` command. Each subcommand is a module with a `command`, imported only when it is needed."""

import difflib
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from ..core.errors import EventmillError, raise_if_disk_full
from ..core.garbage import collect_seldom
from .options import refuse_repeats

COMMANDS = (
    *("run", "code", "export", "stories", "serve", "status", "ingest", "retry", "recode", "actors", "validate"),
    *("correct", "archive", "db", "forget", "region", "watch", "worker", "tuner"),
)
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __package__).command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and (close := difflib.get_close_matches(args[0], COMMANDS, n=1)):
            ctx.fail(f"There is no command {args[0]!r}. Did you mean {close[0]!r}?")
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            refuse_repeats(command, ctx, rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            except OSError as error:
                raise_if_disk_full(error)
                raise
        except EventmillError as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            click.echo("\nStopped. Nothing is lost: the same command carries on from here.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="eventmill")
def eventmill() -> None:
    """Turn news into coded political events and stories.

    Start with: eventmill run ARTICLES -o events.csv
    """


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):  # On Windows a redirected stream would be in a legacy code page.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    messages = logging.getLogger("eventmill")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    messages.propagate = False
    eventmill(prog_name="eventmill")
