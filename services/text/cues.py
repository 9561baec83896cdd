"""Which words of a sentence could match a verb dictionary, judged from the raw text. The coder takes no others."""

from ..lexicon.verbs.rules import Verbs
from ..lexicon.words import Tokens
from .placing import placed

PATTERN_REACH = 16
"""Words from a verb to the words of its pattern."""


def find_cues(tokens: Tokens, verbs: Verbs) -> dict[str, bool]:
    """Each folded word that has a rule whose other words are at hand, and whether one such rule is the user's own.

    A built-in rule that says "no event" is no cue, but a user's is, since it also silences the extractor.
    """
    words = tokens.words
    cues: dict[str, bool] = {}
    for position in (position for position, word in enumerate(words) if word in verbs.entries):
        near = set(words[max(position - PATTERN_REACH, 0) : position + PATTERN_REACH])
        for entry in placed(verbs.entries[words[position]], tokens, position):
            for rule in (entry.own, *entry.patterns):
                if (rule.code or rule.mirror or not rule.builtin) and rule.is_possible(near):
                    cues[words[position]] = cues.get(words[position], False) or not rule.builtin
    return cues
