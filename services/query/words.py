"""What the filter `q` asks for: words, phrases in quotation marks, and alternatives between OR."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, select

from ..core.records import CODED_LANGUAGE
from ..core.search_words import own_stem, search_word, written_words
from ..core.store.search_index import Phrase, Wanted
from ..core.store.story_tables import clusterers
from ..core.terms import vocabulary

LONGEST_ALIAS = 5

_PART = re.compile(r'["“„«]([^"“”«»]*)["“”»]|(\bOR\b)')


def wanted(connection: Connection, text: str) -> Wanted:
    """Empty where the text has no word that is indexed, and then nothing matches."""
    others = select(clusterers.c.language).where(clusterers.c.language != CODED_LANGUAGE)
    languages = connection.scalars(others.order_by(clusterers.c.language)).all()
    alternatives: list[list[Sequence[Phrase]]] = [[]]
    pieces = _PART.split(text)
    for loose, quoted, parting in zip(pieces[::3], [*pieces[1::3], None], [*pieces[2::3], None], strict=True):
        alternatives[-1] += _loose_parts(written_words(loose), languages)
        if _phrase(words := written_words(quoted or "")):
            alternatives[-1].append(_spellings(words))
        if parting:
            alternatives.append([])
    return [list(dict.fromkeys(map(tuple, parts))) for parts in alternatives if parts]


def _loose_parts(words: Sequence[str], languages: Sequence[str]) -> Iterator[list[Phrase]]:
    """Each word is a part, except that the words of a name with aliases are one."""
    at = 0
    while at < len(words):
        if not search_word(words[at]):
            at += 1
            continue
        runs = (words[at : at + length] for length in range(LONGEST_ALIAS, 1, -1))
        run = next((run for run in runs if _name(run) in _aliases()), words[at : at + 1])
        yield _spellings(run) + [(own_stem(run[0], language),) for language in languages if len(run) == 1]
        at += len(run)


def _spellings(words: Sequence[str]) -> list[Phrase]:
    return list(dict.fromkeys([_phrase(words), *_aliases().get(_name(words), ())]))


def _phrase(words: Sequence[str]) -> Phrase:
    return tuple(filter(None, map(search_word, words)))


def _name(words: Sequence[str]) -> Phrase:
    """The same in any case and inflection."""
    return _phrase([word.lower() for word in words])


@cache
def _aliases() -> Mapping[Phrase, list[Phrase]]:
    """For each name that has aliases, the phrases of them all."""
    groups = defaultdict(list)
    for alias, name in vocabulary(CODED_LANGUAGE).aliases.items():
        groups[name].append(alias)
    names = [[written_words(each) for each in (name, *aliases)] for name, aliases in groups.items()]
    return {_name(words): list(map(_phrase, group)) for group in names for words in group}
