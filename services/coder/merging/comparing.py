"""Finds the earlier happening, if any, that a happening is another article's account of."""

import math
from collections.abc import Sequence

from ...core.actor_codes import ActorCode
from ...core.cameo import CONFLICT, VIOLENCE, family
from ...core.gists import likenesses
from ...core.records import NO_COUNTRY, NUMBERS
from ...text.dates import DAY
from ..likeness import agreement, share
from ..scoring import Features, Scorer
from .profiles import Profile

WINDOW = 120
"""A happening is compared with at most this many before it in its block, so no block costs the square of its size."""
SHORTLIST = 8
"""Of those, the most alike in words are scored."""
DAYS, VAGUE_DAYS = 3, 31
"""How far back a happening looks if it is dated to a day, and if it is not."""
NEARBY_DEGREES = 0.5
NO_TOWN = 1e9
METROPOLIS = 500_000
MERGED_FROM, IN_ONE_TOWN = 0.4, 0.1


def reach(profile: Profile) -> int:
    return DAYS if len(profile.date or "") == DAY else VAGUE_DAYS


def shortlist(profile: Profile, before: Sequence[Profile]) -> list[Profile]:
    """`before` holds those that precede it in its block, in order. What one article keeps apart is not compared."""
    earliest = profile.day - reach(profile)
    others = [
        other
        for other in before[-WINDOW:]
        if other.day >= earliest and other.key != profile.key and not _are_far_apart(profile, other)
    ]

    def likeness(other: Profile) -> float:
        same_town = profile.town is not None and profile.town == other.town
        return share(profile.sentences, other.sentences) + 0.3 * share(profile.story, other.story) + 0.2 * same_town

    return sorted(others, key=likeness, reverse=True)[:SHORTLIST]


def _are_far_apart(one: Profile, other: Profile) -> bool:
    """Whether they are acts on the ground in two towns."""
    if not (one.town and other.town and one.point and other.point and one.code.startswith(CONFLICT)):
        return False
    return one.town != other.town and math.dist(one.point, other.point) > NEARBY_DEGREES


def parent_of(profile: Profile, before: Sequence[Profile], scorer: Scorer) -> Profile | None:
    others = shortlist(profile, before)
    chances = scorer.chances([compare(profile, other) for other in others])
    chance, parent = max(zip(chances, others, strict=True), key=lambda pair: pair[0], default=(0, None))
    return parent if parent and chance >= (IN_ONE_TOWN if _share_a_town(profile, parent) else MERGED_FROM) else None


def _share_a_town(one: Profile, other: Profile) -> bool:
    """Whether they are violence of one day in one town that is no metropolis, which is seldom two happenings."""
    is_same = one.town is not None and (one.town, one.date) == (other.town, other.date) and reach(one) == DAYS
    return is_same and one.population < METROPOLIS and family(one.code) == VIOLENCE


def compare(later: Profile, earlier: Profile) -> Features:
    is_swapped = later.mutual and _actor(later.source, earlier.target) > _actor(later.source, earlier.source)
    source, target = (earlier.target, earlier.source) if is_swapped else (earlier.source, earlier.target)
    source_words, target_words = (earlier.source_words, earlier.target_words)[:: -1 if is_swapped else 1]
    shorter, longer = sorted((later.date or "", earlier.date or ""), key=len)
    return {
        "code": int(later.code[:3]),
        "same_code": (later.code[:2] == earlier.code[:2]) + (later.code[:3] == earlier.code[:3]),
        "shorter_date": len(shorter),
        "longer_date": len(longer),
        "dates_fit": longer.startswith(shorter),
        "days": later.day - earlier.day,
        "hours": abs(later.published - earlier.published) / 3600 if later.published and earlier.published else -1,
        "source": _actor(later.source, source),
        "target": _actor(later.target, target),
        "source_words": share(later.source_words, source_words),
        "target_words": share(later.target_words, target_words),
        **{name: share(getattr(later, name), getattr(earlier, name)) for name in ("clause", "sentences", "story")},
        **{name: agreement({getattr(later, name)} - {None}, {getattr(earlier, name)} - {None}) for name in _PLACE},
        "shared_population": later.population if later.town and later.town == earlier.town else NO_TOWN,
        "gist": likenesses(later.gist, [earlier.gist])[0],
        "degrees": math.dist(later.point, earlier.point) if later.point and earlier.point else -1,
        **{name: _ratio(*pair) for name, *pair in zip(NUMBERS, later.numbers, earlier.numbers, strict=True)},
        "least_confidence": min(later.confidence, earlier.confidence),
        "latest_sentence": max(later.first_sentence, earlier.first_sentence),
        "earliest_sentence": min(later.first_sentence, earlier.first_sentence),
        "fewest_reports": min(later.reports, earlier.reports),
        "fewest_terms": min(len(later.sentences), len(earlier.sentences)),
    }


_PLACE = ("country", "region", "town")


def _actor(one: str | None, other: str | None) -> int:
    """From -1, for different countries, to 3, for the same code. 0 if either is not told."""
    if not (one and other):
        return 0
    a, b = ActorCode(one), ActorCode(other)
    if a.home != b.home and NO_COUNTRY not in (a.home, b.home):
        return -1
    return 3 if a.role == b.role else 2 if not (a.role and b.role) else 1


def _ratio(one: int | None, other: int | None) -> float:
    return min(one, other) / max(one, other) if one and other else -1 if one or other else -2
