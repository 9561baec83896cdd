"""An actor's code: three letters for its country or its kind of international body, then three for each role."""

from .records import NO_COUNTRY

STATELESS = frozenset({"IGO", "IMG", "INT", "MNC", "NGO"})


class ActorCode(str):
    """Such as `KENCOP`, `---REB` or `IGOUNO`. It is stored and shown as the plain text."""

    __slots__ = ()

    @property
    def home(self) -> str:
        """A country, one of `STATELESS`, or `NO_COUNTRY`."""
        return self[:3]

    @property
    def country(self) -> str | None:
        return None if self.home == NO_COUNTRY or self.home in STATELESS else self.home

    @property
    def role(self) -> str:
        """The first role, or nothing for a bare country."""
        return self[3:6]

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(self[start : start + 3] for start in range(3, len(self), 3))

    @property
    def kind(self) -> "ActorCode":
        """What it is, whatever its country: `---COP` for `KENCOP`, and `IGOUNO` for `IGOUNOHCR`."""
        return ActorCode((self.home if self.home in STATELESS else NO_COUNTRY) + self.role)

    def in_country(self, country: str) -> "ActorCode":
        return ActorCode(country + self[3:])
