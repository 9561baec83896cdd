"""What is stored of clustered documents, stories and spikes."""

import zlib

import msgspec

from .features import Features, decode_features
from .profile import Profile, weigh

IDS_PER_LANGUAGE = 10**9


def first_id(language: str) -> int:
    """Each language numbers its own stories and spikes, so that no id depends on how the languages took turns."""
    return 0 if language == "en" else (zlib.crc32(language.encode()) % 10**6 + 1) * IDS_PER_LANGUAGE


class Counts(msgspec.Struct, array_like=True):
    """The background as a document met it. The lists follow the order of its terms and entities."""

    documents: int
    in_documents: list[int]
    with_entity: list[int]
    stories: int
    in_stories: list[int]
    started_story: bool = False
    new_to_story: list[bool] = []

    def weigh(self, features: Features) -> Profile:
        weights = weigh(features.terms.values(), self.in_stories, self.stories).tolist()
        return Profile.of(dict(zip(features.terms, weights, strict=True)))


_decode_counts = msgspec.msgpack.Decoder(Counts).decode


class Member(msgspec.Struct, gc=False):
    """A line of the log, and the document's features. Both stay packed, since thousands are held."""

    document: int
    version: int
    story_id: int
    seed_id: int | None
    time: float | None
    domain: str
    typicality: float
    late: bool
    background: bytes
    features: bytes

    def fed(self) -> int:
        """The story or seed that took its profile."""
        return self.seed_id or self.story_id

    def unpack(self) -> tuple[Features, Counts]:
        return decode_features(self.features), _decode_counts(self.background)

    def profile(self) -> Profile:
        features, counts = self.unpack()
        return counts.weigh(features)


class Outline(msgspec.Struct, gc=False):
    """A story or a seed, but for its profile."""

    id: int
    start: float
    end: float
    documents: int = 0
    saga_id: int | None = None
    remembered: bool = False
    is_seed: bool = False

    def gap(self, time: float) -> float:
        return max(self.start - time, time - self.end, 0.0)

    def cover(self, time: float) -> None:
        self.start, self.end = min(self.start, time), max(self.end, time)


class Story(Outline, kw_only=True):
    profile: Profile


class Spike(msgspec.Struct, kw_only=True):
    id: int
    key: int
    phrase: str
    start: float
    end: float
    detected: float
    documents: int
    domains: list[str]
    lift: float
    story_id: int
    version: int
    last_version: int
    least_documents: int
    least_domains: int
