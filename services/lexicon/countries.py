"""The world's countries, and actor entries for them, their peoples, capitals, provinces and larger towns."""

import re
from collections import defaultdict
from functools import cache

import msgspec

from .actors import Phrase
from .gazetteer import DATA
from .mentions import Entry, Kind, Tenure
from .vocabulary import Vocabulary
from .words import words


class Countries(msgspec.Struct, frozen=True):
    codes: frozenset[str]
    """ISO 3166 alpha-3 codes, past and present, and the one that GeoNames gives Kosovo."""
    by_alpha_2: dict[str, str]
    """The alpha-3 code of each present country."""
    fips: dict[str, tuple[str, str]]
    """The FIPS code and GeoNames' name for each alpha-3 code."""
    demonyms: frozenset[str]


@cache
def load_countries() -> Countries:
    return msgspec.json.decode((DATA / "countries.json").read_bytes(), type=Countries)


def world_actors(vocabulary: Vocabulary) -> dict[Phrase, Entry]:
    """A name has the first kind that claims it, and the codes of all its bearers, the weightiest first."""
    ordinary = vocabulary.not_places | vocabulary.common
    kinds: dict[Phrase, Kind] = {}
    codes: dict[Phrase, dict[str, None]] = defaultdict(dict)
    for line in (DATA / "actors.tsv").read_text(encoding="utf-8").splitlines():
        name, kind_name, code = line.split("\t")
        phrase, kind = tuple(words(re.sub(r"^The ", "", name))), Kind[kind_name]
        if not phrase or " ".join(phrase) in ordinary:
            continue
        if kind is Kind.CAPITAL and kinds.get(phrase) is Kind.PLACE:
            kinds[phrase], codes[phrase] = kind, {code: None} | codes[phrase]
        elif kinds.setdefault(phrase, kind) is not Kind.NAME or not codes[phrase]:
            codes[phrase][code] = None
    return {phrase: Entry(kind, tuple(map(Tenure, codes[phrase]))) for phrase, kind in kinds.items()}
