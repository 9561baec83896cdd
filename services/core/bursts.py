"""The tests that a phrase must pass to spike."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from .settings.stories import StorySettings
from .store.story_times import DAY, HOUR

DOCUMENTS = 20_000
"""The background: so many of a language's latest documents say what is usual."""
ENOUGH_TO_KNOW_OUTLETS = 100
NEARLY_ALL = 0.95
PRIOR_DOCUMENTS = 500
"""With no history, a phrase is taken to be in one document of this many."""
TOGETHER = 0.5
"""The share of a spike's documents that must be in one story. Boilerplate is spread over many."""


def lift(found: int, among: int, found_before: int, among_before: int) -> float:
    """A phrase's share of the latest documents over its share of the earlier ones."""
    return (found / max(among, 1)) / ((found_before + 1) / (among_before + PRIOR_DOCUMENTS))


def are_together(story_ids: Sequence[int]) -> bool:
    """Given the story of each of a phrase's documents."""
    return max(Counter(story_ids).values()) >= TOGETHER * len(story_ids)


def span_of(is_exact: bool, settings: StorySettings) -> float:
    return max(settings.spike_hours * HOUR, 0 if is_exact else DAY)


def domains_to_expect(domains: Counter[str], wanted: int) -> int:
    """Fewer than wanted in an archive that is known to come from fewer outlets."""
    if len(domains) > ENOUGH_TO_KNOW_OUTLETS or (total := domains.total()) < ENOUGH_TO_KNOW_OUTLETS:
        return wanted
    covered = accumulate(sorted(domains.values(), reverse=True))
    return min(wanted, 1 + sum(count < NEARLY_ALL * total for count in covered))
