"""`eventmill stories`"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, make_dataclass
from typing import Any

import click
import msgspec

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from ..query.filters import FIELDS, Filters, make_filters
from ..runtime.accounts import counted
from .accounts import say
from .options import with_flags, with_settings

Row = dict[str, Any]
SHOWN_ITEMS = 10
USUAL_FILTERS = ("until", "place", "region", "actor", "root", "min_killed", "outlet", "language")
OWN_FLAGS = ("since", "story", "document", "q", "whole_events")
"""Filters whose flags mean something else here, or nothing."""


def _filters_named(names: Iterable[str]) -> type:
    return make_dataclass("Filters", [(name, FIELDS[name].type, field(default=FIELDS[name].default)) for name in names])


@click.command("stories")
@click.argument("query", nargs=-1)
@click.option("--show", type=int, metavar="ID", help="Show one story in full.")
@click.option("--version", type=int, metavar="N", help="With --show: the story as it was at this version.")
@click.option("--since", metavar="DAY|TIME|VERSION", help="The first day. With --show: only what is new since then.")
@click.option("--saga", type=int, metavar="ID", help="Show a saga and its stories.")
@click.option("--spiking", is_flag=True, help="Say whether the query is spiking.")
@click.option("--timeline", is_flag=True, help="Also find looser matches, from any time, and list the oldest first.")
@click.option("--story", type=int, metavar="ID", help="Find stories like this one.")
@click.option("--spike", type=int, metavar="ID", help="Find stories like this spike.")
@click.option("--document", metavar="KEY", help="Find stories like this stored document: its key, or your id for it.")
@click.option(
    "--article", type=click.File(encoding="utf-8", errors="replace"), help="Find stories like this text file."
)
@click.option("--entity", multiple=True, metavar="NAME[=WEIGHT]", help="Find stories about this entity. Repeatable.")
@click.option("--q", metavar="WORDS", hidden=True, help="The same as QUERY.")
@click.option("--topic", type=click.Choice(["all", "politics"]), default="all", help="politics includes conflict.")
@click.option("--breaking", is_flag=True, help="Only breaking stories.")
@click.option("--at", metavar="TIME", help="Answer as of this time, such as 2024-03-14T09:30.")
@click.option("--limit", type=int, default=20, show_default=True, metavar="N", help="The most stories to list.")
@click.option("--offset", type=int, default=0, metavar="N", help="Skip the first N, to see more.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
@with_settings(StoreSettings)
@with_flags(
    "filters",
    make_filters,
    _filters_named(USUAL_FILTERS),
    rare=(_filters_named(name for name in FIELDS if name not in OWN_FLAGS),),
)
def command(settings: Settings, query: Sequence[str], as_json: bool, **asked: Any) -> None:
    """Search the stories' full text, or with no QUERY list those that matter most. Write OR between alternatives."""
    from ..core.store.database import Store

    with Store(settings.db) as store, store.read() as connection:
        answer = _answer(connection, settings, " ".join(query), **asked)
    if as_json:
        for row in answer if isinstance(answer, list) else [answer]:
            click.echo(msgspec.json.encode(row))
    elif answer:
        say(map(_story_line, answer) if isinstance(answer, list) else _page(answer), err=False)
    else:
        say(["No story was found."])


def _answer(
    connection: Any,
    settings: Settings,
    text: str,
    show: int | None,
    version: int | None,
    since: str | None,
    saga: int | None,
    spiking: bool,
    timeline: bool,
    article: Any,
    entity: Sequence[str],
    filters: Filters,
    offset: int,
    **asked: Any,
) -> Row | list[Row]:
    from ..query.stories import reading

    if show is None and (version is not None or (since and since.isdecimal() and len(since) != len("1990"))):
        raise SettingError("A version is about one story. Name it with --show ID.")
    if show is not None and since:
        return reading.whats_new(connection, show, int(since) if since.isdecimal() else since)
    if show is not None:
        return reading.story(connection, show, version=version, at=asked["at"])
    if saga is not None:
        return reading.saga(connection, saga)
    if spiking:
        language, *others = filters.language or ["en"]
        if others:
            raise SettingError("--spiking looks at one language at a time. Give --language once.")
        return reading.spiking(connection, text, at=asked["at"], language=language, settings=settings)
    asked |= {"article": article and article.read(), "entities": dict(map(_weighted, entity))}
    if timeline:
        return reading.timeline(connection, text, filters=filters, since=since, **asked)[offset:]
    found = reading.search_page(connection, text, filters=filters, since=since, offset=offset, count=True, **asked)
    if found.cursor:
        total = "more than can be counted" if found.total is None else f"{found.total:,}"
        say([f"Stories {offset + 1:,} to {int(found.cursor):,} of {total}. --offset {found.cursor} lists the next."])
    return found.items


def _weighted(entity: str) -> tuple[str, float]:
    name, _, weight = entity.partition("=")
    try:
        return name, float(weight or 1)
    except ValueError:
        raise SettingError(f"--entity {entity}: the weight must be a number, such as {name}=2.") from None


def _story_line(story: Row) -> str:
    when, mark = (story["start"] or "undated")[:16].replace("T", " "), "BREAKING: " if story["breaking"] else ""
    size = f"{counted(story['documents'], 'article'):>13} {counted(story['outlets'], 'outlet'):>11}"
    return f"{story['id']:>6}  {when:<16} {size}  {mark}{story['label']}"


def _page(answer: Row) -> Iterator[str]:
    """Single values first, then each list under its name."""
    for name, value in answer.items():
        if not isinstance(value, list) and value is not None:
            yield f"{name}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
    for name, items in answer.items():
        if isinstance(items, list) and items and name != "curve":
            yield from ("", f"{name.replace('_', '-')}:")
            yield from (f"  {_item(name, item)}" for item in items[:SHOWN_ITEMS])
            if len(items) > SHOWN_ITEMS:
                yield f"  and {len(items) - SHOWN_ITEMS:,} more, which --json lists"


def _item(dimension: str, item: Row | str) -> str:
    if isinstance(item, str):
        return item
    if dimension in ("related", "sub_stories"):
        return _story_line(item)
    lifted = "{term} (lift {lift}: in {in_story} of the story's articles and {in_all} of all)"
    template = {
        "summary": "{sentence} [{outlet}]",
        "terms": lifted,
        "entities": lifted,
        "queries": "{phrase} ({documents} articles from {domains} outlets)",
        "events": "{date}  {source} > {target}  {code} {label}  {place}",
        "articles": "{date}  {outlet}  {title}",
    }.get(dimension, "  ".join(f"{{{name}}}" for name in item))
    return template.format_map({name: "-" if value is None else value for name, value in item.items()})
