"""Makes flags from the fields of a settings group, so that each setting is described once."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import click
from msgspec import inspect

from ..core.settings import flag_of, load_settings

Command = Callable[..., Any]


def with_settings(*groups: type, rare: tuple[type, ...] = ()) -> Callable[[Command], Command]:
    """Give a command the flags of these groups, and pass it `settings` in their place.

    Those that are only in the `rare` groups are listed by `--help-all`, not by `--help`.
    """
    return with_flags("settings", load_settings, *groups, rare=rare)


def with_flags(
    argument: str, build: Callable[..., Any], *groups: type, rare: tuple[type, ...] = ()
) -> Callable[[Command], Command]:
    """Give a command a flag for each field of the dataclasses, and pass it `build(**flags)` as `argument`."""
    usual = {field.name for group in groups for field in dataclasses.fields(group)}
    fields = {field.name: field for group in (*groups, *rare) for field in dataclasses.fields(group)}

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def wrapper(*arguments: Any, **flags: Any) -> Any:
            given = {name: _given(flags.pop(name)) for name in fields}
            return function(*arguments, **flags, **{argument: build(**given)})

        if rare:
            click.help_option("--help-all", callback=_help_all, help="Also list the options that few people need.")(
                wrapper
            )
        for field in reversed(fields.values()):
            _option(field, hidden=field.name not in usual)(wrapper)
        return wrapper

    return decorate


def refuse_repeats(command: click.Command, context: click.Context, arguments: list[str]) -> None:
    """Of an option that takes one value and is given several, click would keep the last and say nothing."""
    quiet = click.Context(command, context, resilient_parsing=True)
    _, rest, given = command.make_parser(quiet).parse_args(list(arguments))
    for option, count in Counter(given).items():
        if count > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            raise click.UsageError(f"{option.opts[-1]} is given {count} times, and takes only one value.")
    if isinstance(command, click.Group) and rest and (inner := command.get_command(quiet, rest[0])):
        refuse_repeats(inner, quiet, rest[1:])


def _help_all(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        for option in context.command.params:
            if isinstance(option, click.Option):
                option.hidden = False
        click.echo(context.get_help())
        context.exit()


def _given(value: Any) -> Any:
    """A repeatable flag comes as a tuple. Once, it may hold a list with commas."""
    return (value[0] if len(value) == 1 else value or None) if isinstance(value, tuple) else value


def _option(field: "dataclasses.Field[Any]", *, hidden: bool) -> Callable[[Command], Command]:
    described = inspect.type_info(field.type)
    meaning = (getattr(described, "extra_json_schema", None) or {}).get("description", "")
    kind = next(_kinds(described))
    flag = flag_of(field.name)
    if isinstance(kind, inspect.BoolType):
        flags = flag if field.default is False else f"{flag}/--no-{flag[2:]}"
        return click.option(flags, field.name, is_flag=True, default=None, help=meaning, hidden=hidden)
    if field.default not in (None, (), dataclasses.MISSING):
        meaning += (
            f"  [default: {field.default:g}]" if isinstance(field.default, float) else f"  [default: {field.default}]"
        )
    metavar = "N" if isinstance(kind, inspect.IntType | inspect.FloatType) else "TEXT"
    choices = click.Choice([str(value) for value in kind.values]) if isinstance(kind, inspect.LiteralType) else None
    multiple = isinstance(kind, inspect.VarTupleType)
    return click.option(
        flag,
        field.name,
        type=choices,
        metavar=None if choices else metavar,
        multiple=multiple,
        help=meaning,
        hidden=hidden,
    )


def _kinds(described: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(described, inspect.Metadata):
        yield from _kinds(described.type)
    elif isinstance(described, inspect.UnionType):
        for member in described.types:
            yield from _kinds(member)
    elif not isinstance(described, inspect.NoneType):
        yield described
