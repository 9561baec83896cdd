"""Counts the names that stand as actors in reports and are in no dictionary, and writes them as entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..core.records import Article, Document
from ..lexicon.load import Lexicon
from ..lexicon.mentions import Kind
from .noun_phrases import core_end
from .sentence import Sentence
from .sentences import Sentences

UNKNOWN = "???"
_EXAMPLE_LENGTH = 100


def unknown_actor_lines(reports: Iterable[Mapping[str, Any]], lexicon: Lexicon, limit: int) -> Iterator[str]:
    """Commonest first, each with the code that its articles gave it most often, and a sentence."""
    codes: dict[str, Counter[str | None]] = defaultdict(Counter)
    examples: dict[str, str] = {}
    certain = set()
    for report in reports:
        sentence = Sentences(Article(Document(key=""), [report["sentence"]]), lexicon)[0]
        for side in ("source", "target"):
            for first, stop in _head_runs(sentence, report[f"{side}_start"], report[f"{side}_end"]):
                name = "_".join(sentence.words[first:stop])
                codes[name][report[side]] += 1
                examples.setdefault(name, report["sentence"][sentence.tokens.starts[max(first - 4, 0)] :])
                if stop - 1 > sentence.opening or report[side]:  # The first word has a capital, name or not.
                    certain.add(name)
    names = _with_surnames({name: codes[name] for name in sorted(certain - _short_names(lexicon))})
    for name in sorted(names, key=lambda name: -names[name].total())[:limit]:
        code = next((code for code, _ in names[name].most_common() if code), UNKNOWN)
        yield f"{name} [{code}]  # {names[name].total()}: {examples[name][:_EXAMPLE_LENGTH]}"


def _head_runs(sentence: Sentence, start: int | None, end: int | None) -> list[tuple[int, int]]:
    if start is None or end is None:
        return []
    first = sentence.word_at(start)
    stop = core_end(sentence, first, sentence.word_at(end))
    named = sentence.word(stop - 1) not in sentence.vocabulary.landmarks
    return [run for run in sentence.runs if named and run[0] >= first and run[1] == stop]


def _short_names(lexicon: Lexicon) -> set[str]:
    """The parts of known people's names, such as the Xi of Xi Jinping."""
    table = lexicon.actors.table
    return {word for name in table if table[name] and table[name][0].kind is Kind.PERSON for word in name.split()}


def _with_surnames(names: dict[str, Counter[str | None]]) -> dict[str, Counter[str | None]]:
    """Counts a surname with the one full name that ends in it. Articles supply the surname, so it needs no entry."""
    bearers = defaultdict(list)
    for name in names:
        if "_" in name:
            bearers[name.rpartition("_")[2]].append(name)
    for surname, full in bearers.items():
        if len(full) == 1 and surname in names:
            names[full[0]] += names.pop(surname)
    return names
