"""A place, and the key under which the gazetteer lists a name."""

import msgspec

from .words import words


class Place(msgspec.Struct, frozen=True, array_like=True):
    """A town, a region or a country. With only a name, it is a place that the gazetteer does not know."""

    name: str
    region: str | None = None
    country: str | None = None
    precision: str | None = None
    geonames_id: int | None = None
    lat: float | None = None
    lon: float | None = None
    weight: int = 0
    """How likely the name that was looked up means this place. Mostly its population."""

    @property
    def is_country(self) -> bool:
        return self.precision == "country"

    def exactness(self) -> int:
        return (None, "country", "region", "city").index(self.precision)

    def holds(self, other: "Place") -> bool:
        """Whether the other place is this one, or lies in it."""
        if self.country is None or self.country != other.country:
            return False
        if self.is_country:
            return self.geonames_id is not None or self.name == other.name
        if self.precision == "city":
            return self.geonames_id == other.geonames_id
        return self.region == other.region and (self.name in (self.region, other.name) or other.precision == "city")


def key_of(name: str) -> str:
    """What `St. Louis` and `SAINT-LOUIS` have in common."""
    return "".join("SAINT" if word == "ST" else word for word in words(name))
