"""The records of actors: in a dictionary, in a sentence, and as one side of a report."""

from enum import Enum, auto

import msgspec

from ..core.actor_codes import ActorCode
from ..core.records import NO_COUNTRY

FOREVER = 99999999


class Kind(Enum):
    NAME = auto()
    """A country, its people, or an organisation."""
    PERSON = auto()
    CAPITAL = auto()
    PLACE = auto()
    """A state, a province or a region."""
    TOWN = auto()
    ROLE = auto()


PLACES = (Kind.CAPITAL, Kind.PLACE, Kind.TOWN)


class Tenure(msgspec.Struct, frozen=True, gc=False):
    """A code that holds between two days, both included, written as YYYYMMDD."""

    code: str
    since: int = 0
    until: int = FOREVER

    @property
    def dated(self) -> bool:
        return self.since > 0 or self.until < FOREVER


class Entry(msgspec.Struct, frozen=True, gc=False):
    kind: Kind
    tenures: tuple[Tenure, ...]
    name: str | None = None
    """The first name of its record, as the dictionary spells it."""
    builtin: bool = True

    def codes(self, day: int | None) -> list[str]:
        """The first dated code that fits, else the undated ones. With no day, an office without an end is held."""
        if len(self.tenures) == 1 and day is None:
            return [self.tenures[0].code]
        for tenure in self.tenures:
            if tenure.dated and tenure.since <= (day or FOREVER) <= tenure.until:
                return [tenure.code]
        return [tenure.code for tenure in self.tenures if not tenure.dated]


class Mention(msgspec.Struct, frozen=True, gc=False):
    """Words that name an actor or a role. `start` and `end` count characters, `first` and `stop` words."""

    start: int
    end: int
    code: ActorCode
    kind: Kind
    first: int
    stop: int
    weak: bool = False
    """Too vague to say who it is: "a man", "the company", a town."""
    rivals: tuple[ActorCode, ...] = ()
    """The name's other codes, among which the rest of the article decides."""
    name: str | None = None
    builtin: bool = True

    @property
    def is_country(self) -> bool:
        return self.kind is Kind.NAME and not self.code.role and self.code != NO_COUNTRY


class Actor(msgspec.Struct, frozen=True):
    """The meaning of a noun phrase."""

    code: ActorCode
    known: bool
    """It is more than a vague word such as "a man"."""
    headed: bool
    """The phrase is the actor, as "French troops" is and "French wine" is not."""
    place: bool
    """The phrase only says where."""
    name: str | None = None
    """That of a person or an organisation."""
    builtin: bool = True
    """None of the user's own entries went into the code."""
