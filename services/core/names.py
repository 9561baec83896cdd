"""Finds proper names by their capitals."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from .terms import Vocabulary

LONGEST_NAME = 5


def name_spans(text: Sequence[str], words: Vocabulary) -> Iterator[tuple[int, int]]:
    """Where each run of capitalised terms starts and ends. One that opens a sentence alone must also be met in one."""
    particles = words.particles
    capitals = [
        index for index, token in enumerate(text) if token in particles or (token[0].isupper() and words[token])
    ]
    inside = {text[index] for index in capitals if index and text[index - 1][0].isalnum()}
    for _, group in groupby(enumerate(capitals), lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in group]
        first, end = indexes[0], indexes[-1] + 1
        if (
            end - first <= LONGEST_NAME
            and text[end - 1] not in particles
            and (end - first > 1 or text[first] in inside)
        ):
            yield first, end
