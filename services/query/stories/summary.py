"""Chooses the sentences that tell a story, word for word from its articles."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...core.features import READ_CHARACTERS
from ...core.profile import Profile
from ...core.records import Document
from ...core.sentences import split
from ...core.store.stories import Row
from .snapshot import Snapshot

SENTENCES = 3
OPENING_SENTENCES = 6
CHARACTERS = range(40, 400)
LATER_COUNTS_LESS = 0.9
OFF_TOPIC = 0.1
REPEATS = 0.4
"""A sentence is left out if this share of its terms is in those before it, or this share of one's terms in it."""


def summary(snapshot: Snapshot, told: Sequence[Row] = ()) -> list[Row]:
    """The sentences most like the profile, none repeating another or one that was `told` before."""
    said = [set(snapshot.vocabulary.terms(row["sentence"])) for row in told]
    chosen: list[Row] = []
    for _, terms, sentence, document in sorted(_candidates(snapshot), key=lambda candidate: -candidate[0]):
        if len(chosen) < SENTENCES and not _repeats(terms, said):
            said.append(terms)
            source = {"document_key": document.key, "outlet": document.outlet, "url": document.url}
            chosen.append({"sentence": sentence, **source, "date": document.date})
    return chosen


def _repeats(terms: set[str], said: Sequence[set[str]]) -> bool:
    is_known = len(terms & set().union(*said)) >= REPEATS * len(terms)
    return is_known or any(len(terms & earlier) > REPEATS * len(earlier) for earlier in said)


def _candidates(snapshot: Snapshot) -> Iterator[tuple[float, set[str], str, Document]]:
    for document in snapshot.typical:
        for number, sentence in enumerate(_opening(document)):
            terms = set(snapshot.vocabulary.terms(sentence))
            likeness = snapshot.profile.similarity(Profile.of(dict.fromkeys(terms, 1)))
            if likeness >= OFF_TOPIC:
                yield likeness * LATER_COUNTS_LESS**number, terms, sentence, document


def _opening(document: Document) -> list[str]:
    """Whole sentences of the text, which captions and menus seldom are. Failing those, the first line there is."""
    start = replace(document, text=document.text[:READ_CHARACTERS])
    body = split(replace(start, title="")).sentences
    whole = [
        sentence for sentence in body if len(sentence) in CHARACTERS and sentence.rstrip("\"”’'»)")[-1:] in ".!。।"
    ]
    return whole[:OPENING_SENTENCES] or split(start).sentences[:1]
