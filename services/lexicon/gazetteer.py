"""Places by name, from GeoNames (CC BY 4.0). `training/gazetteer.py` makes the files in `gazetteer_data/`."""

import sqlite3
import zlib
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from ..core.errors import DictionaryError
from .words import words

DATA = Path(__file__).absolute().with_name("gazetteer_data")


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


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """What `St. Louis` and `SAINT-LOUIS` have in common."""
    return "".join("SAINT" if word == "ST" else word for word in words(name))


class Gazetteer:
    """Its file holds the keys in sorted, compressed blocks. A lookup unpacks one block, so opening it costs nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
        self._split = msgspec.json.Decoder(list[msgspec.Raw]).decode
        self._decode = msgspec.json.Decoder(tuple[Place, ...]).decode
        self.lookup = lru_cache(maxsize=8192)(self._lookup)

    def _lookup(self, name: str) -> tuple[Place, ...]:
        """The places of this name, likeliest first. A country also answers to `#` and its ISO code or domain."""
        try:
            return self._places(name if name.startswith("#") else key_of(name))
        except (sqlite3.DatabaseError, zlib.error) as error:
            raise DictionaryError(
                f"The gazetteer {self._path} is damaged: {error}. Install eventmill again."
            ) from error

    def _places(self, key: str) -> tuple[Place, ...]:
        query = "SELECT keys, places FROM blocks WHERE first_key <= ? ORDER BY first_key DESC LIMIT 1"
        block = self._database.execute(query, (key,)).fetchone()
        keys = zlib.decompress(block[0]).decode().split("\n") if block else []
        if key not in keys:
            return ()
        return self._decode(self._split(zlib.decompress(block[1]))[keys.index(key)])

    def country(self, code: str | None) -> Place | None:
        """The country that an ISO code, or an actor's code, begins with."""
        return next(iter(self.lookup(f"#{code[:3]}")), None) if code else None

    def domain(self, suffix: str) -> Place | None:
        """The country of an internet domain, such as `ke`."""
        return next(iter(self.lookup(f"#.{suffix}")), None)


@cache
def load_gazetteer() -> Gazetteer:
    return Gazetteer(DATA / "places.sqlite")


class Edition(msgspec.Struct, frozen=True):
    credit: str
    libraries: dict[str, str]
    """The versions of the packages that the data was read from."""
    sha256: str
    """Of `places.sqlite`. It stands for that file in the coding version, so that no process reads the whole of it."""


def edition() -> Edition:
    return msgspec.json.decode((DATA / "edition.json").read_bytes(), type=Edition)
