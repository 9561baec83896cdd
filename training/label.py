"""Hands out batches of articles to label, and checks the answers: `python -m training.label --help`."""

import sys
from collections import defaultdict
from datetime import date
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from eventmill.core.records import Article

from .corpora import FOLDER, article_of, is_held_out, row_of, rows_of
from .labels import read_labels, write_labels
from .notation import NotationError, blocks, read_article
from .parts import read_drawn, share

QUEUE = FOLDER.parent / "build" / "labelling"
BATCH_CHARACTERS = 26_000
SENTENCES_A_BATCH = 60
TWICE_ONE_IN = 10


@click.group()
def main() -> None:
    """Label articles by training/guide.md."""


@main.command()
def queue() -> None:
    """Cut what is drawn and not yet labelled into batches that keep stories together. A tenth come again at the end."""
    done = read_labels(_labels_of("first"))
    labelled, stories = {labels.article for labels in done}, defaultdict(list)
    for drawn in read_drawn().values():
        if drawn.to_label and drawn.article not in labelled:
            stories[drawn.part, drawn.story].append(article_of(drawn.article))
    batches: list[list[Article]] = []
    for _, story in sorted(stories.items(), key=lambda item: (item[0][0], share(item[0][1]))):
        _pack(sorted(story, key=lambda article: article.document.date or ""), batches)
    again = batches[::TWICE_ONE_IN]
    names = [name for name, row in rows_of("sentences").items() if not (is_held_out(row) or name in labelled)]
    sentences = list(map(article_of, sorted(names, key=share)))
    batches += [sentences[at : at + SENTENCES_A_BATCH] for at in range(0, len(sentences), SENTENCES_A_BATCH)]
    for folder in ("waiting", "taken", "done"):
        (QUEUE / folder).mkdir(parents=True)
    for turn, listed in (("first", batches), ("second", again)):
        for number, batch in enumerate(listed, len(done)):  # So that no batch has the name of an earlier one.
            (QUEUE / "waiting" / f"{turn}-{number:03}").write_bytes(msgspec.json.encode(batch))


def _labels_of(turn: str) -> Path:
    return FOLDER / "labels" / f"{turn}.jsonl"


def _size(articles: list[Article]) -> int:
    return sum(len(_shown(article)) for article in articles)


def _pack(story: list[Article], batches: list[list[Article]]) -> None:
    for batch in batches[-12:]:
        if _size(batch) + _size(story) <= BATCH_CHARACTERS:
            batch += story
            return
    batches.append([])
    for article in story:
        if _size([*batches[-1], article]) > BATCH_CHARACTERS:
            batches.append([])
        batches[-1].append(article)


def _shown(article: Article) -> str:
    name, day = article.document.key, date.fromisoformat((article.document.date or "")[:10])
    note = f"published {day:%A %Y-%m-%d}"
    if name.startswith("sentences:"):
        main_event = row_of(name)["events"][0]
        note = "people's main event: root {roots}, {source_text!r} -> {target_text!r}".format_map(
            defaultdict(str, main_event)
        )
    return "\n".join([f"@{name} {note}", *(f"{n} {sentence}" for n, sentence in enumerate(article.sentences))])


def _articles(path: Path) -> list[Article]:
    return msgspec.json.decode(path.read_bytes(), type=list[Article])


@main.command("next")
def take_next() -> None:
    """Take a batch, and print it."""
    for path in sorted((QUEUE / "waiting").iterdir()):
        try:
            taken = path.rename(QUEUE / "taken" / path.name)
        except FileNotFoundError:  # Another labeller has it.
            continue
        click.echo("\n\n".join([f"BATCH {taken.name}", *map(_shown, _articles(taken))]))
        return
    click.echo("No batch is left.")


@main.command()
@click.argument("batch")
@click.argument("answer", type=click.Path(exists=True, path_type=Path))
def save(batch: str, answer: Path) -> None:
    """Check the answer to a batch, and keep it if all of it can be read."""
    answers, labels, problems = dict(blocks(answer.read_text(encoding="utf-8"))), [], []
    for article in _articles(QUEUE / "taken" / batch):
        try:
            labels.append(replace(read_article(article, answers[article.document.key]), batch=batch))
        except KeyError:
            problems.append(f"@{article.document.key} is missing")
        except NotationError as error:
            problems.append(str(error))
    if problems:
        sys.exit("\n".join(problems))
    write_labels(QUEUE / "done" / batch, labels)
    click.echo(f"Saved {batch}.")


@main.command()
def collect() -> None:
    """Add the saved batches to training/labels."""
    for turn in ("first", "second"):
        paths = [_labels_of(turn), *(QUEUE / "done").glob(f"{turn}-*")]
        labels = {labelled.article: labelled for path in paths for labelled in read_labels(path)}
        write_labels(_labels_of(turn), (labels[article] for article in sorted(labels)))


if __name__ == "__main__":
    main()
