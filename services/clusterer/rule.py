"""The one greedy rule: which story a profile, a document's or a spike's, belongs to."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..core.features import MOST_TERMS
from ..core.settings.stories import StorySettings
from ..core.store.story_times import DAY, HOUR
from .live import ESTABLISHED, LiveStories
from .records import LiveStory, Moment
from .vectors import Terms, Vector

QUIET_BAR = 0.385
"""The similarity that a story asks for once it has gone quiet."""
CERTAIN = 0.45
"""The similarity at which a full article is a firm match, however quiet a live story is."""
QUIET_AFTER, VAGUE_QUIET_AFTER = 0.22, 0.8
"""The share of the window over which it goes quiet, for a document with a time of day and for one without."""
NOVELTY_WEIGHT = 1.6
MOST_NOVELTY = 0.6
"""A higher bar makes more documents novel, which must not go on raising the bar."""
BREVITY, QUIET_BREVITY = 0.175, 0.28
"""The powers of a profile's fullness by which the running bar is multiplied, and the quiet bar divided."""
SLOWEST_QUIET = 2
"""The most that this share becomes, in the thinnest feeds."""
DOUBT = 0.75
"""A full article's match is doubtful until it clears the bar by this share of the `similarity` setting."""
OPEN_BELOW = 5
"""A story of fewer documents is too little known to doubt a match."""
SIZE_BONUS = 0.1
SEED_BAR = 1.4
"""How much more a seed asks for than a story does, since a match with one parts it from the story that it is like."""
VAGUE_DAYS = 2
"""Added to the window of a document whose time of day is unknown."""


class Match(NamedTuple):
    story: LiveStory
    similarity: float
    is_firm: bool
    is_late: bool


class Rule:
    def __init__(self, vector: Vector, moment: Moment, novelty: float, density: float, settings: StorySettings) -> None:
        """Sets the bars that a similarity must clear.

        The more documents are like no story, the likelier it is that a faint likeness is chance. A headline has few
        words to share, so it needs less likeness to a running story than an article does, and more to a quiet one.
        In a thin feed there are few stories to be like by chance, and a gap says less of whether one has ended.
        """
        self._vector, self._time = vector, moment.time
        self._reach = settings.window * HOUR + (0 if moment.is_exact else VAGUE_DAYS * DAY)
        self._fading = self._reach * (
            min(QUIET_AFTER / density**2, SLOWEST_QUIET) if moment.is_exact else VAGUE_QUIET_AFTER
        )
        fullness = min(len(vector.terms) or 1, MOST_TERMS) / MOST_TERMS
        length = math.pow(fullness, BREVITY)
        self._running_bar = settings.similarity * (1 + NOVELTY_WEIGHT * min(novelty * density, MOST_NOVELTY)) * length
        self._quiet_bar = max(QUIET_BAR / math.pow(fullness, QUIET_BREVITY), self._running_bar)
        self._certain = CERTAIN / length**2
        self._firm_fit = 1 + DOUBT * settings.similarity * length**3 / self._running_bar

    def match(self, stories: LiveStories, *, seeds: bool = True) -> Match | None:
        """The best story that is live at this time, or failing that the best of those remembered."""
        live = stories.live(self._vector, self._running_bar, self._time, self._reach)
        if match := self._best([story for story in live if seeds or not story.is_seed], stories.terms):
            return match
        remembered = stories.remembered(self._vector, self._quiet_bar, self._time, self._reach)
        return self._best([story for story in remembered if story.documents >= ESTABLISHED], stories.terms)

    def _best(self, candidates: Sequence[LiveStory], terms: Terms) -> Match | None:
        best, highest = None, 0.0
        similarities = terms.similarities(self._vector, [story.vector for story in candidates])
        for story, similarity in zip(candidates, similarities, strict=True):
            if similarity < self._running_bar:
                continue
            gap = story.gap(self._time)
            fit = similarity / self._bar(gap) / (SEED_BAR if story.is_seed else 1)
            if fit >= 1 and (score := fit * _pull(story)) > highest:
                is_late = gap > self._reach
                is_close = fit >= self._firm_fit or similarity >= self._certain
                is_firm = not is_late and (is_close or story.documents < OPEN_BELOW)
                best, highest = Match(story, similarity, is_firm, is_late), score
        return best

    def _bar(self, gap: float) -> float:
        return self._quiet_bar - (self._quiet_bar - self._running_bar) * math.exp(-gap / self._fading)


def _pull(story: LiveStory) -> float:
    """Of two that fit alike the larger wins, so that a second story of one happening starves."""
    return math.pow(story.documents or 1, SIZE_BONUS)
