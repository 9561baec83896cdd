"""Keeps a database and everyone who codes for it on the same dictionaries, extractor and coding version."""

import logging
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from ..core.errors import DictionaryError
from ..core.settings.pipeline import DictionarySettings
from ..core.store.database import Store, lock
from ..core.store.facts import recall, remember
from ..core.store.own_codes import store_codes
from ..core.store.work import recode_all
from ..core.version import coding_version
from ..lexicon.load import fingerprint, own_codes, problems

log = logging.getLogger(__name__)

FACT = "dictionaries"
NONE = "none"


class Choice(msgspec.Struct, frozen=True):
    path: str | None = None
    builtin: bool = True
    fingerprint: str = ""
    extractor: bool = True
    version: str | None = None
    """eventmill's coding version, which is part of the fingerprint."""

    @property
    def uses_extractor(self) -> bool:
        return self.extractor and self.builtin

    def codes_like(self, other: "Choice") -> bool:
        return (self.fingerprint, self.uses_extractor) == (other.fingerprint, other.uses_extractor)


def remembered(connection: Connection) -> Choice:
    return msgspec.convert(recall(connection, FACT) or {}, Choice)


def choose(settings: DictionarySettings, before: Choice | None = None) -> Choice:
    """What the settings ask for. Where they are silent, what was used before."""
    before = before or Choice()
    path, builtin = before.path, before.builtin
    if settings.dictionaries == NONE:
        path, builtin = None, True
    elif settings.dictionaries:
        path, builtin = str(Path(settings.dictionaries).expanduser().resolve()), True
    elif path and not Path(path).exists():
        raise DictionaryError(
            f"This database was coded with the dictionaries in {path}, which are not there. "
            f"Name their new place with --dictionaries, or go back to the built-in ones with --dictionaries {NONE}."
        )
    if settings.builtin_dictionaries is not None:
        builtin = settings.builtin_dictionaries
    if not (path or builtin):
        raise DictionaryError("--no-builtin-dictionaries leaves nothing to code with. Name yours with --dictionaries.")
    extractor = before.extractor if settings.extractor is None else settings.extractor
    return Choice(path, builtin, fingerprint(path, builtin), extractor, coding_version())


def adopt(store: Store, settings: DictionarySettings, *, always_recode: bool = False) -> tuple[Choice, int]:
    """Make these the database's dictionaries. If they changed, its documents wait to be recoded: say how many."""
    with store.read() as connection:
        before = remembered(connection)
    choice = choose(settings, before)
    if choice == before and not always_recode:
        return choice, 0
    with store.write() as connection:
        lock(connection, FACT)
        before = remembered(connection)
        changed = bool(before.fingerprint) and not before.codes_like(choice)
        remember(connection, FACT, choice)
        store_codes(connection, own_codes(choice.path).values())
        return choice, recode_all(connection) if changed or always_recode else 0


def take_up(store: Store, settings: DictionarySettings, *, always_recode: bool = False) -> None:
    """Adopt the dictionaries, and tell the user of dirty lines and of any recoding."""
    choice, recoding = adopt(store, settings, always_recode=always_recode)
    warn_of_dirty_lines(choice)
    if recoding and not always_recode:
        log.warning(
            "The dictionaries or the coder have changed, so the %s documents already stored will be recoded.",
            f"{recoding:,}",
        )


def warn_of_dirty_lines(choice: Choice) -> None:
    for problem in problems(choice.path, choice.builtin):
        log.warning("%s", problem)


def agree(store: Store, settings: DictionarySettings) -> Choice:
    """A worker's dictionaries, which must be the database's. The first to come to a new database sets them."""
    with store.read() as connection:
        theirs = remembered(connection)
    if not theirs.fingerprint:
        return adopt(store, settings)[0]
    ours = choose(settings, theirs)
    if not ours.codes_like(theirs):
        raise DictionaryError(
            f"This worker's dictionaries ({ours.path or 'built-in'}) are not those that {store.name} is coded with "
            f"({theirs.path or 'built-in'}). Give it the same files, --extractor setting and version of eventmill, "
            "or apply the new ones with `eventmill recode`."
        )
    return ours
