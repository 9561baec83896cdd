"""Reads the notation of `guide.md` into labels."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from eventmill.core.cameo import actions
from eventmill.core.records import Article

from .corpora import checksum
from .labels import Actor, Happening, Labelled, Mention, Span, Status

NUMBERS = {"k": "killed", "w": "wounded", "a": "arrested", "n": "participants"}
PARTS = {"d": "date", "p": "place", **NUMBERS}
HEADER = re.compile(
    r"= *(?P<name>\S+) +(?P<status>\w+) +(?P<date>[~?]|\d{4}(?:-\d\d){0,2}) +(?P<country>[A-Z]{3}|-+)"
    r" +(?P<place>.+?)(?P<flags>(?: +(?:crime|[kwan]\d+))*)"
)
ACTOR_CODE = re.compile(r"(?:---|[A-Z]{3})(?:[A-Z]{3}){0,3}")
PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


class NotationError(ValueError):
    """Lines that cannot be read, each with its cause."""


def blocks(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each article's name, with the lines under it."""
    for block in re.split(r"^@", text, flags=re.MULTILINE)[1:]:
        name, *lines = (line.strip() for line in block.splitlines() if line.strip())
        yield name.split()[0], lines


def read_article(article: Article, lines: list[str]) -> Labelled:
    happenings: list[Happening] = []
    problems = []
    for line in lines:
        try:
            if line.startswith("="):
                happenings.append(_happening(line))
            elif happenings:
                happenings[-1].mentions.append(_mention(line, article.sentences))
            else:
                raise NotationError("it comes before any happening")
        except NotationError as error:
            problems.append(f"@{article.document.key}: {line}\n    {error}")
    if problems:
        raise NotationError("\n".join(problems))
    told = [happening for happening in happenings if happening.mentions]
    return Labelled(article=article.document.key, checksum=checksum(article), happenings=told)


def _happening(line: str) -> Happening:
    found = HEADER.fullmatch(line)
    if not found or found["status"] not in get_args(Status):
        raise NotationError("write `= NAME STATUS DATE COUNTRY PLACE`")
    flags = found["flags"].split()
    fields: dict[str, Any] = {name: found[name] for name in ("name", "status", "date")}
    fields |= {name: found[name].strip("-") or None for name in ("country", "place")}
    fields |= {NUMBERS[flag[0]]: int(flag[1:]) for flag in flags if flag != "crime"}
    return Happening(**fields, crime="crime" in flags, mentions=[])


def _mention(line: str, sentences: list[str]) -> Mention:
    try:
        head, sources, targets, *extras = (part.strip() for part in line.split("|"))
        number, code, words = head.split(maxsplit=2)
        sentence = sentences[int(number)]
    except (ValueError, IndexError):
        raise NotationError("write `SENTENCE CODE TRIGGER | SOURCE | TARGET`, with a sentence that exists") from None
    if code not in actions() or len(code) < 3:
        raise NotationError(f"{code} is no CAMEO code")
    first, *others = words.split("+")
    trigger = _find(first, sentence, 0)
    fields: dict[str, Any] = {}
    for extra in filter(None, extras):
        letter, _, listed = extra.partition(":")
        if letter in PARTS:
            fields[PARTS[letter]] = [_find(words, sentence, trigger[0]) for words in listed.split(" & ")]
        elif extra != "mutual":
            raise NotationError(f"{extra!r} is not `mutual`, and starts with none of d: p: k: w: a: n:")
    return Mention(
        sentence=int(number),
        code=code,
        triggers=[trigger, *(_find(word, sentence, trigger[0]) for word in others)],
        sources=_actors(sources, sentence, trigger[0]),
        targets=_actors(targets, sentence, trigger[0]),
        mutual="mutual" in extras,
        **fields,
    )


def _actors(listed: str, sentence: str, near: int) -> list[Actor]:
    actors = []
    for actor in [] if listed == "-" else re.split(r"(?<=[A-Z-]{3}) & (?=.*=)", listed):
        words, _, code = actor.rpartition("=")
        if not ACTOR_CODE.fullmatch(code.strip()) or "=" in words:
            raise NotationError(f"write {actor!r} as `words=CODE`")
        actors.append(Actor(_find(words, sentence, near), code.strip()))
    return actors


def _find(words: str, sentence: str, near: int) -> Span:
    """Where whole words stand, whatever their case: the numbered occurrence, or else the nearest."""
    words, _, ordinal = re.sub(r"#(\d)$", "\0\\1", words.strip()).partition("\0")
    pattern = rf"(?<![^\W\d]){re.escape(words.translate(PLAIN_MARKS))}(?![^\W\d])"
    if words.isdigit():
        pattern = rf"(?<!\d){words}(?!\d)"
    spans = [found.span() for found in re.finditer(pattern, sentence.translate(PLAIN_MARKS), re.IGNORECASE)]
    if not words or len(spans) < int(ordinal or 1):
        raise NotationError(f"{words!r} is not in that sentence: {sentence[:300]}")
    return spans[int(ordinal) - 1] if ordinal else min(spans, key=lambda span: abs(span[0] - near))
