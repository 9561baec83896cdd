"""Trains the coder's scorers, in the order in which it uses them.

Each learns from the choices of earlier scorers that never saw the article, or it would trust them too much. For the
same reason it is told which articles the extractor learned from.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from eventmill.coder import coding
from eventmill.coder.candidates import Candidate, candidates_of, features_of
from eventmill.coder.circumstances.dates import date_choices
from eventmill.coder.circumstances.places import Places
from eventmill.coder.happenings import Happening
from eventmill.coder.judge import judge
from eventmill.coder.linking import find_happenings, link_choices
from eventmill.coder.participants import Participants
from eventmill.coder.scoring import Features, Scorer
from eventmill.core.marks import Annotated
from eventmill.lexicon.load import Lexicon
from eventmill.text.analysis import Analysis

from .boosting import SEEN, fit
from .material import Example
from .parts import share, story_of
from .truth import Row, Truth, right_places, took_place

FOLDS = 4


@dataclass
class Lesson:
    """A labelled article on its way through the coder."""

    example: Example
    annotated: Annotated
    lexicon: Lexicon
    is_seen: bool
    """Whether the extractor learned from it."""
    happenings: list[Happening] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    features: list[Features] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.truth, self.analysis = Truth(self.example), Analysis(self.annotated.article, self.lexicon)
        self.accounts, _ = coding.gather_accounts(self.analysis, self.annotated)
        self.participants = Participants(self.analysis, self.accounts)
        self.fold = int(share(f"fold {story_of(self.example.labels.article)}") * FOLDS)


def train_scorers(lessons: Sequence[Lesson], folder: Path) -> None:
    """Afterwards each lesson's candidates have been judged by scorers that did not learn from it."""

    def taught(name: str, rows_of: Callable[[Lesson], Iterator[Row]]) -> list[tuple[Lesson, Scorer]]:
        rows = [(one.fold, (row | {SEEN: one.is_seen}, right)) for one in lessons for row, right in rows_of(one)]
        (folder / f"{name}.onnx").write_bytes(fit([row for _, row in rows]))
        scorers = [Scorer(fit([row for its_fold, row in rows if its_fold != fold])) for fold in range(FOLDS)]
        return [(lesson, scorers[lesson.fold]) for lesson in lessons]

    for lesson, scorer in taught("links", _links):
        lesson.happenings = find_happenings(lesson.analysis, lesson.accounts, scorer)
    for lesson, scorer in taught("kinds", _kinds):
        coding.choose_kinds(lesson.participants, lesson.happenings, scorer)
    for lesson, scorer in taught("dates", _dates):
        coding.choose_dates(lesson.analysis, lesson.happenings, scorer)
    for lesson, scorer in taught("places", _places):
        coding.choose_places(lesson.analysis, lesson.happenings, scorer)
    for lesson, scorer in taught("countries", _countries):
        coding.choose_countries(lesson.participants, lesson.happenings, scorer)
        lesson.candidates = candidates_of(lesson.happenings)
        lesson.features = features_of(lesson.analysis, lesson.candidates, lesson.annotated.passed)
    for (lesson, happened), (_, right) in zip(taught("happened", _happened), taught("right", _right), strict=True):
        judge(lesson.analysis, lesson.candidates, happened.chances(lesson.features), right.chances(lesson.features), {})


def _links(lesson: Lesson) -> Iterator[Row]:
    names = {account: told[0].name for account in lesson.accounts if (told := lesson.truth.told(account))}
    for account, options in link_choices(lesson.analysis, lesson.accounts):
        for earlier, row in options.items():
            if account in names and earlier in names:
                yield row, names[account] == names[earlier]


def _kinds(lesson: Lesson) -> Iterator[Row]:
    for one, options in lesson.participants.kind_choices(lesson.happenings):
        if code := lesson.truth.actor(lesson.participants.sentence_of(one), one):
            yield from ((row, kind == code.kind) for kind, row in options.items())


def _dates(lesson: Lesson) -> Iterator[Row]:
    for happening, options in date_choices(lesson.analysis, lesson.happenings):
        if told := lesson.truth.happening(happening):
            wanted = {"~": lesson.truth.published, "?": None}.get(told.date, told.date)
            exact = wanted in options
            yield from (
                (row, day == wanted if exact else lesson.truth.is_dated(told, day)) for day, row in options.items()
            )


def _places(lesson: Lesson) -> Iterator[Row]:
    for happening, options in Places(lesson.analysis, lesson.happenings).choices():
        if told := lesson.truth.happening(happening):
            right = right_places(told, options)
            yield from ((row, place in right) for place, row in options.items())


def _countries(lesson: Lesson) -> Iterator[Row]:
    for one, options in lesson.participants.country_choices(lesson.happenings):
        if code := lesson.truth.actor(lesson.participants.sentence_of(one), one):
            yield from ((row, country == code.home) for country, row in options.items())


def _has_happened(lesson: Lesson, candidate: Candidate) -> bool:
    told = lesson.truth.told(candidate.account)
    return told is not None and took_place(told[0])


def _happened(lesson: Lesson) -> Iterator[Row]:
    return ((row, _has_happened(lesson, one)) for one, row in zip(lesson.candidates, lesson.features, strict=True))


def _right(lesson: Lesson) -> Iterator[Row]:
    for one, row in zip(lesson.candidates, lesson.features, strict=True):
        if _has_happened(lesson, one):
            source, target = (side.code if side else None for side in (one.source, one.target))
            right = lesson.truth.right_pairs(one.account.number, one.account.code, source, target, one.happening.date)
            yield row, bool(right)
