"""The classes of English words that reading an article's context rests on. `vocabulary.toml` explains each."""

import tomllib
from pathlib import Path

import msgspec

from .words import plural

Words = frozenset[str]


class Vocabulary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    common: Words
    breaks: Words
    locatives: Words
    honorifics: Words
    modifiers: Words
    former: Words
    posts: Words
    envoys: Words
    areas: Words
    particles: Words
    attitudes: Words
    sponsors: Words
    speech: Words
    acronyms: Words
    namesakes: Words
    not_places: Words
    weak: Words
    yielding: Words
    bodies: Words
    collectives: Words
    landmarks: Words
    before_places: Words
    around_places: Words
    here: Words
    apart: Words
    deadly: Words
    accidents: Words


def read_vocabulary(path: Path) -> Vocabulary:
    """A word that is written with `(s)` stands for its plural too."""
    classes = tomllib.loads(path.read_text(encoding="utf-8"))
    return msgspec.convert({name: _forms(text) for name, text in classes.items()}, Vocabulary)


def _forms(text: str) -> list[str]:
    written = text.upper().replace("(S)", "+").split()
    singular = [word.rstrip("+").replace("_", " ") for word in written]
    return singular + [plural(word[:-1]) for word in written if word.endswith("+")]
