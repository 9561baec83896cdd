"""The people, bodies and places that a story's documents keep naming."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from ...core.features import READ_CHARACTERS
from ...core.names import name_spans
from ...core.records import CODED_LANGUAGE, Document
from ...core.terms import Vocabulary, tokens
from ...lexicon.countries import load_countries
from ...lexicon.gazetteer import Place, key_of, load_gazetteer
from ..names.countries import countries_named
from .about import ONE_IN

LEAD_TOKENS = 130
LONGEST_ACRONYM = 3
SHORTEST_SITE = 8
FULLER = 0.3
"""The share of the documents with a surname that must also give a first name, for that to be shown."""
LOCATED = 0.15
"""The share of a town's or a province's mentions that must follow a word such as `in`."""
ACTING = 0.2
"""The share of an actor's mentions that must come before a verb or a possessive."""

_QUOTED = re.compile(r'“[^“”\n]*”|"[^"\n]*"')

Words = tuple[str, ...]


@dataclass
class Uses:
    leads: set[int] = field(default_factory=set)
    """The documents that have the name in their lead."""
    mentions: int = 0
    located: int = 0
    acting: int = 0


class Names:
    """Each list has the names that a fair share of the leads use outside quotations, the most used first."""

    def __init__(self, documents: Sequence[Document], words: Vocabulary) -> None:
        texts = [tokens(_QUOTED.sub(", ", one.text[:READ_CHARACTERS] or one.title)) for one in documents]
        self._words = words
        sites = {key_of((one.outlet or "").partition(".")[0]) for one in documents}
        self._sites = [site for site in sites if len(site) >= SHORTEST_SITE]
        self._common = {token for text in texts for token in text if token.islower()} - words.particles
        found = [(number, text, *span) for number, text in enumerate(texts) for span in self._spans(text)]
        self._runs: dict[Words, set[int]] = defaultdict(set)
        for number, text, first, end in found:
            self._runs[tuple(text[first:end])].add(number)
        names = {run: self._name_of(run) for run in self._runs}
        self._uses: dict[str, Uses] = defaultdict(Uses)
        for number, text, first, end in found:
            self._count(self._uses[names[tuple(text[first:end])]], number, text, first, end)
        shared = (name for name, uses in self._uses.items() if len(uses.leads) * ONE_IN >= len(documents))
        self._shared = sorted(shared, key=lambda name: (-len(self._uses[name].leads), -self._uses[name].mentions))

    def actors(self) -> list[str]:
        """Of two names of which one is part of the other, the more used."""
        actors = [(name, set(name.split())) for name in self._shared if self._is_actor(name)]
        return [
            name
            for at, (name, own) in enumerate(actors)
            if not any(own <= other or other <= own for _, other in actors[:at])
        ]

    def places(self) -> list[str]:
        """Those that most often follow a word such as `in` come first."""
        return sorted(filter(self._is_place, self._shared), key=lambda name: -self._uses[name].located)

    def _spans(self, text: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Without a common word that only opens a sentence, and without the end of `Bureau of Investigation`."""
        for first, end in name_spans(text, self._words):
            is_common = text[first].lower() in self._common and text[first] not in self._words.aliases
            if end - first > 1:
                opens = not (first and text[first - 1][0].isalnum())
                yield first + (opens and is_common and not _places(" ".join(text[first:end]))), end
            elif not is_common and not _continues_a_name(text, first):
                yield first, end

    def _name_of(self, run: Words) -> str:
        """`Pelosi` and `House Speaker Nancy Pelosi` are Nancy Pelosi. A dateline's capitals are undone."""
        name = " ".join(run)
        if name.isupper() and len(name) > LONGEST_ACRONYM and (known := _places(name)):
            return known[0].name
        if name not in self._words.aliases and run[-1:] in self._runs and not (len(run) > 1 and _places(name)):
            fuller = self._fuller_names(run[-1])
            name = own if (own := self._ending(run)) in fuller[1:] else next(iter(fuller), run[-1])
        return self._words.aliases.get(name, name)

    def _fuller_names(self, last: str) -> list[str]:
        """The names that end in a word and that many of its documents use: the commonest, or failing any a title."""
        users: dict[str, set[int]] = defaultdict(set)
        for run, documents in self._runs.items():
            if run[-1] == last:
                users[self._ending(run)] |= documents
        least = FULLER * len(set().union(*users.values()))
        names = [name for name in users if " " in name and len(users[name]) >= least]
        untitled = [name for name in names if name.split()[0].lower() not in self._common]
        return sorted(untitled or names, key=lambda name: -len(users[name]))

    def _ending(self, run: Words) -> str:
        """The last word and the one before it, unless that only says where from."""
        start = len(run) - 2
        while start > 0 and run[start] in self._words.particles:
            start -= 1
        if start < 0 or run[start] in load_countries().demonyms or any(map(_is_large, _places(run[start])[:1])):
            return run[-1]
        return " ".join(run[start:])

    def _count(self, uses: Uses, document: int, text: Sequence[str], first: int, end: int) -> None:
        if first < LEAD_TOKENS:
            uses.leads.add(document)
        uses.mentions += 1
        uses.located += first > 0 and text[first - 1].lower() in _cues("before_a_place")
        uses.acting += any(word in _cues("after_an_actor") or word.endswith("ed") for word in text[end : end + 1])

    def _is_actor(self, name: str) -> bool:
        """In English it must do or have something. A place is none, nor the outlet that tells it, nor `Israeli`."""
        uses = self._uses[name]
        acts = self._words.language != CODED_LANGUAGE or uses.acting >= ACTING * uses.mentions
        is_place = self._is_place(name) or (" " in name and _places(name))
        is_outlet = any(site in key_of(name) for site in self._sites)
        return acts and not (is_place or is_outlet) and name.removesuffix("s") not in load_countries().demonyms

    def _is_place(self, name: str) -> bool:
        """A town can have any name, so its mentions must show that it is meant."""
        known, uses = _places(name), self._uses[name]
        return any(place.is_country for place in known) or (bool(known) and uses.located >= LOCATED * uses.mentions)


def _is_large(place: Place) -> bool:
    return place.is_country or (place.precision == "region" and place.name == place.region)


def _continues_a_name(text: Sequence[str], at: int) -> bool:
    """A country stays a name of its own, as in `President of Mali`."""
    return at > 1 and text[at - 1] == "of" and text[at - 2][0].isupper() and not countries_named(text[at])


def _places(name: str) -> list[Place]:
    """Under their own names, or a country's other ones. `White House` is no place here."""
    return [place for place in load_gazetteer().lookup(name) if place.is_country or key_of(name) in key_of(place.name)]


@cache
def _cues(kind: str) -> frozenset[str]:
    return frozenset(tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))[kind].split())
