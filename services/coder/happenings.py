"""A happening: the accounts of an article that tell of one act, with its date and place."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ..core.cameo import CONFLICT, family
from ..core.gists import mean_gist
from ..lexicon.gazetteer import Place
from ..text.analysis import Analysis
from .accounts import Account, Participant
from .scoring import Features

MOST_ACCOUNTS = 12
"""Of a happening, that are searched for its circumstances."""


@dataclass(eq=False)
class Happening:
    accounts: list[Account]
    date: str | None = None
    date_chance: float = 1.0
    place: Place | None = None
    place_chance: float = 1.0

    @cached_property
    def main(self) -> Account:
        return max(self.accounts, key=lambda account: account.weight)

    @cached_property
    def by_sentence(self) -> dict[int, list[Account]]:
        return {number: list(own) for number, own in groupby(self.accounts, lambda account: account.number)}

    @cached_property
    def is_crime(self) -> bool:
        return sum(account.weight * (account.marks[0].crime - 0.5) for account in self.accounts if account.marks) > 0

    @cached_property
    def gist(self) -> bytes:
        return mean_gist([account.gist for account in self.accounts])

    @property
    def participants(self) -> list[Participant]:
        return [one for account in self.accounts for one in account.participants]

    @property
    def is_conflict(self) -> bool:
        return self.main.code.startswith(CONFLICT)

    def status(self, name: str) -> float:
        weights = [account.weight + 0.01 for account in self.accounts]
        return sum(w * account.status(name) for w, account in zip(weights, self.accounts, strict=True)) / sum(weights)

    def features(self, analysis: Analysis) -> Features:
        """What every choice of a circumstance may depend on."""
        return {
            "root": int(family(self.main.code)),
            "new": self.status("new"),
            "old": self.status("old"),
            "weight": self.main.weight,
            "accounts": len(self.accounts),
            "first_sentence": self.accounts[0].number,
            "sentences": len(analysis.texts),
            "background": all(account.proposal and account.proposal.background for account in self.accounts),
        }
