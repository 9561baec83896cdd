"""One sentence's words, and the mentions and unknown names among them."""

from bisect import bisect_left

from ..lexicon.mentions import Kind, Mention
from ..lexicon.vocabulary import Vocabulary
from ..lexicon.words import Tokens

LONGEST = 400  # Words. No parser takes more, so the rest of a run-on sentence is not searched.


class Sentence:
    """Words and the mentions among them."""

    def __init__(self, number: int, text: str, tokens: Tokens, vocabulary: Vocabulary, opening: int) -> None:
        self.number = number
        self.text = text
        self.tokens = tokens
        self.words = tokens.words
        self.vocabulary = vocabulary
        self.opening = opening
        """The first word after any dateline."""
        self.mentions: list[Mention] = []
        self.runs: list[tuple[int, int]] = []
        """The word ranges of proper names that no dictionary has."""
        self.capitals = {index for index, word in enumerate(tokens.written[:LONGEST]) if "A" <= word < "["}
        self.headline = len(self.capitals) > max(len(self.words) // 2, 2) and all(
            word.upper() in vocabulary.common and word.upper() not in vocabulary.speech
            for word in tokens.written
            if len(word) > 2 and word.islower()
        )
        """Every word has a capital, so that capitals mark no names."""

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def written(self, first: int, stop: int) -> str:
        return self.text[self.tokens.starts[first] : self.tokens.ends[stop - 1]]

    def word_at(self, offset: int) -> int:
        return bisect_left(self.tokens.starts, offset)

    def joined(self, index: int) -> bool:
        """Whether no punctuation parts this word from the one before."""
        if not self.opening < index < len(self.words):
            return False
        gap = self.tokens.gaps[index]
        return gap in (" ", "-", "'", "", "' ") or (gap == ". " and len(self.words[index - 1]) <= 4)

    def within(self, first: int, stop: int) -> list[Mention]:
        return [mention for mention in self.mentions if mention.first < stop and mention.stop > first]

    def head(self, mention: Mention) -> str:
        return self.words[mention.stop - 1]

    def free_words(self) -> set[int]:
        """The capitalised words that are neither mentions nor common words."""
        taken = {index for mention in self.mentions for index in range(mention.first, mention.stop)}
        words, common = self.words, self.vocabulary.common
        return {index for index in self.capitals - taken if index >= self.opening and words[index] not in common}

    def is_someone(self, mention: Mention) -> bool:
        """Whether the mention is the role of one person."""
        head = self.head(mention)
        return mention.kind is Kind.ROLE and not is_plural(head) and head not in self.vocabulary.bodies

    def locates(self, mention: Mention) -> bool:
        """Whether the mention says where: "in Mali", "near the Syrian town", any town."""
        if mention.kind in (Kind.TOWN, Kind.PLACE):
            return True
        before = mention.first - 1
        while self.word(before) in self.vocabulary.modifiers or self.word(before) == "THE":
            before -= 1
        return (mention.is_country or mention.kind is Kind.CAPITAL) and self.word(before) in self.vocabulary.locatives


def is_plural(word: str) -> bool:
    return (word.endswith("S") and not word.endswith("SS")) or word.endswith(("MEN", "PEOPLE", "POLICE", "CHILDREN"))
