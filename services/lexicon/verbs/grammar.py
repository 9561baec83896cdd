"""What the coder knows of English whatever the dictionaries: word classes, and how stances change a code."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from ..lines import read_lines
from ..words import plural
from .inflection import DATA, verb_forms


class Stance(StrEnum):
    """What a word does to the action that it governs. A word with several tries them in this order."""

    PERFORM = "PERFORM"
    PROCEED = "PROCEED"
    RECEIVE = "RECEIVE"
    STOP = "STOP"
    APPEAL = "APPEAL"
    DEMAND = "DEMAND"
    INTEND = "INTEND"
    PLAN = "PLAN"
    DENY = "DENY"
    REFUSE = "REFUSE"
    THREATEN = "THREATEN"
    TRY = "TRY"
    FAIL = "FAIL"
    CONSIDER = "CONSIDER"


@cache
def word_class(name: str) -> frozenset[str]:
    """Every form of the words under `&NAME` in the grammar file."""
    return frozenset(form for form, _ in _classes()[name])


@cache
def governors() -> Mapping[str, list[tuple[Stance, str]]]:
    """The stances of each word form, each with any particle or preposition that it needs. Those come first."""
    found: dict[str, list[tuple[Stance, str]]] = {}
    for stance in Stance:
        for form, particle in _classes()[stance]:
            found.setdefault(form, []).append((stance, particle))
    return {form: sorted(stances, key=lambda stance: not stance[1]) for form, stances in found.items()}


def combine(stance: Stance, code: str) -> str | None:
    """The code of a stance towards an action: APPEAL and 073, humanitarian aid, give 0233."""
    if not (column := _combinations().get(stance)):
        return code
    result = next((column[code[:length]] for length in (4, 3, 2) if code[:length] in column), "-")
    return {"-": None, "=": code}.get(result, result)


@cache
def _classes() -> Mapping[str, list[tuple[str, str]]]:
    classes: dict[str, list[tuple[str, str]]] = {}
    for line in read_lines(DATA / "classes.grammar.txt"):
        if line.text.startswith("&"):
            name, kind = line.text[1:].split()
            members = classes.setdefault(name, [])
            continue
        for word, _, particle in (member.partition("_") for member in line.text.split()):
            forms = verb_forms(word) if kind == "verbs" else {word, plural(word)} if kind == "nouns" else {word}
            members += [(form, particle) for form in sorted(forms)]
    return classes


@cache
def _combinations() -> Mapping[str, Mapping[str, str]]:
    (_, *stances), *rows = (line.text.split() for line in read_lines(DATA / "stances.grammar.txt"))
    return {stance: {row[0]: row[column] for row in rows} for column, stance in enumerate(stances, 1)}
