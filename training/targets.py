"""Turns labels into what the extractor's network should say of each word piece."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventmill.annotator.extractor.pieces import Cutter, Passage
from eventmill.core.actor_codes import ActorCode
from eventmill.core.cameo import family
from eventmill.core.marks import ROLES, STATUSES, Span, overlap

from .labels import Actor, Happening, Mention
from .material import Example

IGNORED = -100
FEWEST_OF_A_KIND = 12


class Act(NamedTuple):
    trigger: int
    """A piece's position."""
    is_main: bool
    status: int
    code: int
    flags: tuple[bool, bool]
    tags: NDArray[np.int64]
    kinds: NDArray[np.int64]
    among: tuple[str, str]
    """The articles that were labelled together, and the family of acts. Within these, `name` tells happenings apart."""
    name: str


class Target(NamedTuple):
    passage: Passage
    acts: list[Act]


def classes_of(examples: Sequence[Example]) -> tuple[list[str], list[str]]:
    """The CAMEO codes and the kinds of actor that the network can give."""
    mentions = [one for _, labels in examples for happening in labels.happenings for one in happening.mentions]
    kinds = Counter(ActorCode(actor.code).kind for one in mentions for actor in (*one.sources, *one.targets))
    common = (str(kind) for kind, count in kinds.items() if count >= FEWEST_OF_A_KIND)
    return sorted({mention.code for mention in mentions}), sorted(common)


def targets_of(example: Example, cutter: Cutter, codes: list[str], kinds: list[str]) -> Iterator[Target]:
    told, labels = defaultdict(list), example.labels
    batch = labels.batch if len(example.article.sentences) > 1 and labels.batch else labels.article
    for happening in labels.happenings:
        for mention in happening.mentions:
            told[mention.sentence].append((happening, mention))
    for number, sentence in enumerate(example.article.sentences):
        for passage in cutter.passages(sentence):
            acts = [act for pair in told[number] for act in _acts(passage, batch, *pair, codes, kinds)]
            yield Target(passage, list({act.trigger: act for act in reversed(acts)}.values()))


def _acts(
    passage: Passage, batch: str, happening: Happening, mention: Mention, codes: list[str], kinds: list[str]
) -> list[Act]:
    kind_of = np.full(len(passage.pieces), IGNORED)
    for actor in (*mention.sources, *mention.targets):
        if (kind := ActorCode(actor.code).kind) in kinds:
            kind_of[_words(passage, actor.span)] = kinds.index(kind)
    status, code = STATUSES.index(happening.status), codes.index(mention.code)
    flags, among = (mention.mutual, happening.crime), (batch, family(mention.code))
    return [
        Act(words[0], not at, status, code, flags, _tags(passage, mention, span), kind_of, among, happening.name)
        for at, span in enumerate(mention.triggers)
        if (words := _words(passage, span))
    ]


def _tags(passage: Passage, mention: Mention, trigger: Span) -> NDArray[np.int64]:
    tags = np.full((len(passage.pieces), len(ROLES)), IGNORED)
    tags[passage.firsts] = 0
    for column, role in enumerate(ROLES):
        given = [span for span in mention.triggers if span != trigger] if role == "same" else getattr(mention, role)
        for span in (one.span if isinstance(one, Actor) else one for one in given):
            words = _words(passage, span)
            tags[words[1:], column] = 2
            tags[words[:1], column] = 1
    return tags


def _words(passage: Passage, span: Span) -> list[int]:
    return [first for first, word in zip(passage.firsts, passage.spans, strict=True) if overlap(word, span)]
