"""`eventmill stories`"""

from collections.abc import Iterator, Sequence
from typing import Any

import click
import msgspec

from ..core.errors import SettingError
from ..core.settings import Settings
from ..core.settings.pipeline import StoreSettings
from .accounts import counted, say
from .options import with_settings

Row = dict[str, Any]
SHOWN_ITEMS = 10


@click.command("stories")
@click.argument("query", nargs=-1)
@click.option("--show", type=int, metavar="ID", help="Show one story in full.")
@click.option("--version", type=int, metavar="N", help="With --show: the story as it was at this version.")
@click.option("--since", metavar="VERSION|TIME", help="With --show: only what is new since then.")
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
@click.option("--place", multiple=True, help="Only stories with an event at this place.")
@click.option("--outlet", multiple=True, help="Only stories that this outlet covered.")
@click.option("--language", multiple=True, help="Only stories in this language.")
@click.option("--breaking", is_flag=True, help="Only breaking stories.")
@click.option("--at", metavar="TIME", help="Answer as of this time, such as 2024-03-14T09:30.")
@click.option("--limit", type=int, default=20, show_default=True, metavar="N", help="The most stories to list.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
@with_settings(StoreSettings)
def command(settings: Settings, query: Sequence[str], as_json: bool, **asked: Any) -> None:
    """Search the stories, or with no QUERY list the top ones. Write OR between alternatives."""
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
    **asked: Any,
) -> Row | list[Row]:
    from ..query.stories import reading

    if show is None and (since or version is not None):
        raise SettingError("--since and --version are about one story. Name it with --show ID.")
    if show is not None and since:
        return reading.whats_new(connection, show, int(since) if since.isdecimal() else since)
    if show is not None:
        return reading.story(connection, show, version=version, at=asked["at"])
    if saga is not None:
        return reading.saga(connection, saga)
    if spiking:
        language, *others = asked["language"] or ["en"]
        if others:
            raise SettingError("--spiking looks at one language at a time. Give --language once.")
        return reading.spiking(connection, text, at=asked["at"], language=language, settings=settings)
    search = reading.timeline if timeline else reading.search
    return search(connection, text, article=article and article.read(), entities=dict(map(_weighted, entity)), **asked)


def _weighted(entity: str) -> tuple[str, float]:
    name, _, weight = entity.partition("=")
    try:
        return name, float(weight or 1)
    except ValueError:
        raise SettingError(f"--entity {entity}: the weight must be a number, such as {name}=2.") from None


def _story_line(story: Row) -> str:
    when, mark = (story["start"] or "undated")[:16].replace("T", " "), "BREAKING: " if story["breaking"] else ""
    return f"{story['id']:>6}  {when:<16} {counted(story['documents'], 'article'):>13}  {mark}{story['label']}"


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
    }.get(dimension, "  ".join(f"{{{field}}}" for field in item))
    return template.format_map({field: "-" if value is None else value for field, value in item.items()})
