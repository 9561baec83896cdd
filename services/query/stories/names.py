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

LEAD_TOKENS, OPENING_TOKENS = 130, 45
LONGEST_ACRONYM = 3
SHORTEST_SITE = 8
FULLER = 0.3
"""The share of the documents with a surname that must also give a first name, for that to be shown."""
LOCATED = 0.15
"""The share of a town's or a province's mentions that must follow a word such as `in`."""
SUBJECT = 0.2
"""The share of an actor's mentions that must come before a verb or a possessive."""
CITED = 0.3
"""The share of a name's mentions that cite it, from which it is taken for an outlet."""
MAIN_PLACE = 0.5
"""The share of the leads that must name a place, unless a fair share of the documents open with it."""
LARGE_CITY = 500_000

_QUOTED = re.compile(r'“[^“”\n]*”|"[^"\n]*"')
_BETWEEN = frozenset([",", "has", "have", "had", "also", "s"])

Words = tuple[str, ...]


@dataclass
class Uses:
    leads: set[int] = field(default_factory=set)
    """The documents that have the name in their lead."""
    openings: set[int] = field(default_factory=set)
    mentions: int = 0
    located: int = 0
    as_subject: int = 0
    acting: int = 0
    cited: int = 0


class Names:
    """Each list has the names that a fair share of the leads use outside quotations, the most used first."""

    def __init__(self, documents: Sequence[Document], words: Vocabulary) -> None:
        texts = [_tokens(one.text[:READ_CHARACTERS] or one.title) for one in documents]
        self._words, self._documents = words, len(documents)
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
        actors = [(name, _telling_words(name)) for name in self._shared if self._is_actor(name)]
        return [
            name
            for at, (name, own) in enumerate(actors)
            if not any(own <= other or other <= own for _, other in actors[:at])
        ]

    def places(self) -> list[str]:
        """Those that most often follow a word such as `in` come first."""
        found = [name for name in self._shared if self._is_place(name) and self._is_main(self._uses[name])]
        return sorted(found, key=lambda name: -self._uses[name].located)

    def _is_main(self, uses: Uses) -> bool:
        return len(uses.openings) * ONE_IN >= self._documents or len(uses.leads) >= MAIN_PLACE * self._documents

    def _spans(self, text: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Without a common word that only opens a sentence, and without the end of `Bureau of Investigation`."""
        for first, end in name_spans(text, self._words):
            if first and text[first - 1] in _cues("starting_a_name"):
                yield first - 1, end
                continue
            is_common = text[first].lower() in self._common and text[first] not in self._words.aliases
            if end - first > 1:
                opens = not (first and text[first - 1][0].isalnum())
                yield first + (opens and is_common and not _places(" ".join(text[first:end]))), end
            elif not is_common and not _continues_a_name(text, first):
                yield first, end

    def _name_of(self, run: Words) -> str:
        """`Pelosi` and `House Speaker Nancy Pelosi` are Nancy Pelosi. A dateline's capitals are undone."""
        name = " ".join(run)
        if len(run) == 1 and not _places(name) and name not in self._words.aliases and (whole := self._begun_by(name)):
            return self._name_of(whole)
        if name.isupper() and len(name) > LONGEST_ACRONYM and (known := _places(name)):
            return known[0].name
        if name not in self._words.aliases and run[-1:] in self._runs and not (len(run) > 1 and _places(name)):
            fuller = self._fuller_names(run[-1])
            name = own if (own := self._ending(run)) in fuller[1:] else next(iter(fuller), run[-1])
        return self._words.aliases.get(name, name)

    def _begun_by(self, word: str) -> Words | None:
        """`Jodie Chesney` for `Jodie`: the one name that it starts, if most of its documents use that."""
        longer = [run for run in self._runs if len(run) == 2 and word in run]
        if len(longer) == 1 and longer[0][0] == word and 2 * len(self._runs[longer[0]]) > len(self._runs[word,]):
            return longer[0]
        return None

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
        if start < 0 or run[start] in load_countries().demonyms or _is_large(run[start]):
            return run[-1]
        return " ".join(run[start:])

    def _count(self, uses: Uses, document: int, text: Sequence[str], first: int, end: int) -> None:
        if first < LEAD_TOKENS:
            uses.leads.add(document)
        if first < OPENING_TOKENS:
            uses.openings.add(document)
        uses.mentions += 1
        before = [word.lower() for word in text[max(first - 3, 0) : first]]
        last, after = "".join(before[-1:]), next((word for word in text[end : end + 3] if word not in _BETWEEN), "")
        citing = next((word for word in reversed(before) if word not in ("the", "to")), "")
        uses.located += last in _cues("before_a_place")
        uses.acting += after in _cues("after_an_actor")
        following = "".join(text[end : end + 1])
        uses.as_subject += (
            after in _cues("after_an_actor") or following in _cues("after_a_subject") or following.endswith("ed")
        )
        uses.cited += citing in _cues("before_an_outlet") or after in _cues("after_an_outlet")

    def _is_actor(self, name: str) -> bool:
        """In English it must act, as no product does. A place is none, nor `Moscow` for Russia, nor `Israeli`."""
        uses = self._uses[name]
        acts = uses.as_subject >= SUBJECT * uses.mentions and (uses.acting or self._is_personal(name))
        if self._words.language == CODED_LANGUAGE and not acts:
            return False
        is_place = self._is_place(name) or any(" " in name or _is_well_known(name, place) for place in _places(name))
        is_word = not _telling_words(name) or name.removesuffix("s") in load_countries().demonyms
        return not (is_place or is_word or self._is_outlet(name))

    def _is_personal(self, name: str) -> bool:
        """Its last word also stands alone, as a surname does, and is not a model of its first, like `Google Stadia`."""
        first, *others = name.split()
        is_brand = len(self._runs.get((first,), ())) * 2 > len(self._uses[name].leads)
        return bool(others) and others[-1].isalpha() and (others[-1],) in self._runs and not is_brand

    def _is_outlet(self, name: str) -> bool:
        """One that tells the story, or that those cite."""
        uses, is_own = self._uses[name], any(site in key_of(name) for site in self._sites)
        return is_own or name.split()[-1] in _cues("ending_an_outlet") or uses.cited >= CITED * uses.mentions

    def _is_place(self, name: str) -> bool:
        """A town can have any name, so its mentions must show that it is meant."""
        known, uses = _places(name), self._uses[name]
        if name in load_countries().demonyms:
            return False
        return any(place.is_country for place in known) or (bool(known) and uses.located >= LOCATED * uses.mentions)


def _tokens(text: str) -> list[str]:
    """Without quotations, and with `O'Neill` as one."""
    found: list[str] = []
    for token in tokens(_QUOTED.sub(", ", text)):
        found.append(f"{found.pop()}'{token}" if found[-1:] == ["O"] and token.istitle() else token)
    return found


def _telling_words(name: str) -> set[str]:
    """So that `Sir Paul` is part of `Paul McCartney`, and `Beyonce` of `Beyoncé`."""
    return {key_of(word).removesuffix("s") for word in name.split() if word not in _cues("parts_of_names")}


def _is_large(name: str) -> bool:
    return any(place.is_country or _is_well_known(name, place) for place in _places(name))


def _is_well_known(name: str, place: Place) -> bool:
    return place.name == name and place.weight >= LARGE_CITY


def _continues_a_name(text: Sequence[str], at: int) -> bool:
    """A country stays a name of its own, as in `President of Mali`."""
    return at > 1 and text[at - 1] == "of" and text[at - 2][0].isupper() and not countries_named(text[at])


def _places(name: str) -> list[Place]:
    """Under their own names, or a country's other ones. `White House` is no place here."""
    return [place for place in load_gazetteer().lookup(name) if place.is_country or key_of(name) in key_of(place.name)]


@cache
def _cues(kind: str) -> frozenset[str]:
    return frozenset(tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))[kind].split())
