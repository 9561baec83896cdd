"""Compiles the built-in dictionaries and a user's into one lexicon, in which the user's entries win."""

import hashlib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ..core.cache import cached
from ..core.cameo import OwnCodes
from ..core.errors import DictionaryError
from ..core.version import coding_version
from .actors import Phrase, read_actors
from .agents import read_agents
from .countries import load_countries, world_actors
from .discards import Discards, read_discards
from .files import Files, find_files
from .issues import Issues, read_issues
from .lines import Problem, read_lines
from .mentions import Entry
from .own_codes import read_own_codes
from .phrases import Phrases
from .verbs import Verbs, read_verbs
from .vocabulary import Vocabulary, read_vocabulary

_SHIPPED = Path(__file__).with_name("dictionaries")


class Lexicon(msgspec.Struct, frozen=True, kw_only=True):
    verbs: Verbs
    actors: Phrases[Entry]
    """Names and roles. Of a phrase's entries, the first that suits the sentence is taken."""
    discards: Discards
    issues: Issues
    vocabulary: Vocabulary
    countries: frozenset[str]
    """The first parts of codes that are countries."""
    problems: list[Problem]


def load_lexicon(dictionaries: str | None = None, builtin: bool = True) -> Lexicon:
    return cached("dictionaries", fingerprint(dictionaries, builtin), lambda: _compile(dictionaries, builtin))


def problems(dictionaries: str | None = None, builtin: bool = True) -> list[Problem]:
    """The dirty lines of a user's dictionaries."""
    return load_lexicon(dictionaries, builtin).problems if dictionaries else []


def own_codes(dictionaries: str | None) -> OwnCodes:
    """The event types that a user's dictionaries define."""
    return read_own_codes(_user_files(dictionaries, True, []).get("code", []), [])


def verb_lines(dictionaries: str | None = None, builtin: bool = True) -> dict[str, str]:
    """The text of each verb dictionary line, by the `file:line` that a report gives as its rule."""
    files = (_builtin_files(builtin), _user_files(dictionaries, builtin, []))
    return {line.origin: line.text for each in files for path in each.get("verb", []) for line in read_lines(path)}


def fingerprint(dictionaries: str | None = None, builtin: bool = True) -> str:
    """eventmill's coding version together with the user's dictionaries, wherever their files lie."""
    found: list[Problem] = []
    theirs = _user_files(dictionaries, builtin, found)
    digest = hashlib.sha256(repr((builtin, found, coding_version())).encode())
    for sort, paths in sorted(theirs.items()):
        for path in paths:
            digest.update(msgspec.json.encode([sort, list(read_lines(path))]))
    return digest.hexdigest()[:32]


def _builtin_files(builtin: bool) -> Files:
    return find_files(_SHIPPED, []) if builtin else {}


def _user_files(dictionaries: str | None, builtin: bool, found: list[Problem]) -> Files:
    files = find_files(Path(dictionaries).expanduser(), found) if dictionaries else {}
    if not builtin and not (files.get("verb") and (files.get("actor") or files.get("agent"))):
        raise DictionaryError(
            "Without the built-in dictionaries, --dictionaries must give both verbs and actors, or nothing "
            "can be coded. Add the missing file, or drop --no-builtin-dictionaries."
        )
    return files


def _compile(dictionaries: str | None, builtin: bool) -> Lexicon:
    found: list[Problem] = []
    theirs = _user_files(dictionaries, builtin, found)
    ours = _builtin_files(builtin)
    vocabulary = read_vocabulary(_SHIPPED / "vocabulary.toml")
    own = [{phrase: replace(layer[phrase], builtin=False) for phrase in layer} for layer in _read_layers(theirs, found)]
    layers = [*own, *_read_layers(ours, found), world_actors(vocabulary) if builtin else {}]
    codes = read_own_codes(theirs.get("code", []), found)
    verbs = read_verbs([*theirs.get("verb", []), *ours.get("verb", [])], codes)
    verbs.has_own = bool(theirs.get("verb"))
    return Lexicon(
        verbs=verbs,
        actors=_stack(layers),
        discards=read_discards(theirs.get("discard", []), found),
        issues=read_issues([*theirs.get("issue", []), *ours.get("issue", [])], found),
        vocabulary=vocabulary,
        countries=load_countries().codes,
        problems=sorted([*found, *verbs.problems]),
    )


def _read_layers(files: Files, found: list[Problem]) -> list[dict[Phrase, Entry]]:
    return [read_actors(files.get("actor", []), found), read_agents(files.get("agent", []), found)]


def _stack(layers: list[dict[Phrase, Entry]]) -> Phrases[Entry]:
    actors: Phrases[Entry] = Phrases()
    for layer in layers:
        for phrase, entry in layer.items():
            actors.add(phrase, entry)
    return actors
