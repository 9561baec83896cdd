"""Accounts: what either witness, or both, find one sentence to say of one act."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from ..core.actor_codes import STATELESS, ActorCode
from ..core.cameo import VISITS, family
from ..core.gists import UNKNOWN
from ..core.marks import ACTOR_ROLES, Mark, Span, Words, overlap
from ..core.records import NO_COUNTRY
from ..lexicon.mentions import Actor
from ..text.analysis import Analysis
from .patterns.proposals import Party, Proposal

FRAGMENTS = frozenset({"A", "AN", "THE", "OF", "AND", "S"})
"""What is left when the extractor is unsure of the rest of an actor's words."""
_WORDS = re.compile(r"\w(?:.*[\w.)])?")
_WITHIN_A_PHRASE = re.compile(r"(?:(?!\b(?:and|or|with|nor)\b)[^,;&/]){0,14}", re.IGNORECASE)
UNMARKED_WEIGHT = 0.5
SURE_OF_CODE = 0.8
"""From this chance, the extractor's exact code stands against a built-in line's."""


@dataclass(eq=False)
class Participant:
    span: Span
    reading: Actor | None
    """What the actor dictionaries make of the words."""
    marked: Words | None
    is_someone: bool = True
    code: ActorCode | None = None
    kind_chance: float = 1.0
    country_chance: float = 1.0

    def __post_init__(self) -> None:
        """Until the scorers have chosen, it has the extractor's likeliest kind, in the dictionaries' country."""
        kinds = self.marked.kinds if self.marked and (not self.reading or self.reading.builtin) else {}
        read = self.reading.code if self.reading else None
        self.code = self.with_kind(ActorCode(next(iter(kinds)))) if kinds else read

    def with_kind(self, kind: ActorCode) -> ActorCode:
        """The dictionaries' whole code if it is of this kind, and else the kind in any country that they give."""
        known = self.reading.code if self.reading else None
        if known and known.kind == kind:
            return known
        return kind.in_country(known.country) if known and known.country and kind.home == NO_COUNTRY else kind

    @property
    def needs_country(self) -> bool:
        """All do but international bodies, and those that the user's own entries have given one."""
        is_users = self.reading is not None and not self.reading.builtin
        return self.code is not None and (self.code.home == NO_COUNTRY or not (is_users or self.code.home in STATELESS))


@dataclass(eq=False)
class Account:
    number: int
    trigger: Span
    code: str
    mirror: str | None
    """The code from each target to each source."""
    sources: list[Participant]
    targets: list[Participant]
    marks: list[Mark] = field(default_factory=list)
    """The extractor's marks of the act's words, the surest first."""
    proposal: Proposal | None = None
    """The dictionaries' match at the same words."""
    by_extractor: bool = False
    by_dictionary: bool = False
    """Which witnesses give this code and these participants. A mark or a proposal may disagree with them."""

    @property
    def participants(self) -> list[Participant]:
        return [*self.sources, *self.targets]

    @property
    def is_users(self) -> bool:
        return self.by_dictionary and self.proposal is not None and not self.proposal.rule.builtin

    @cached_property
    def weight(self) -> float:
        """How much it counts as evidence of a happening's circumstances."""
        return self.marks[0].happened if self.marks else UNMARKED_WEIGHT

    @property
    def gist(self) -> bytes:
        return self.marks[0].gist if self.marks else UNKNOWN

    def status(self, name: str) -> float:
        return self.marks[0].statuses[name] if self.marks else -1

    def marked(self, role: str) -> list[Words]:
        """From the surest mark that has any."""
        return next((words for mark in self.marks if (words := mark.words(role))), [])

    def distance(self, span: Span) -> int:
        """Characters between the trigger and some words of its sentence."""
        return max(span[0] - self.trigger[1], self.trigger[0] - span[1], 0)

    def in_clause(self, span: Span) -> bool:
        return self.proposal is not None and overlap(self.proposal.clause, span)


def find_accounts(
    analysis: Analysis, number: int, marks: Sequence[Mark], proposals: Sequence[Proposal]
) -> list[Account]:
    """One account where the witnesses agree, and one from each where they do not."""
    marked = [_of_marks(analysis, number, group) for group in _acts(marks)]
    matched = []
    for proposal in proposals:
        own = _of_proposal(number, proposal, marks)
        if peer := _peer(proposal, marked):
            own.marks, peer.proposal = peer.marks, peer.proposal if peer.by_dictionary else proposal
            if not own.is_users and own.code[:2] == peer.code[:2]:
                _complete(peer, own)
            if _agree(own, peer) and not own.is_users:
                _confirm(peer, proposal)
                continue
        matched.append(own)
    return sorted([*marked, *matched], key=lambda account: account.trigger)


def _acts(marks: Sequence[Mark]) -> Iterator[list[Mark]]:
    """Groups the words for one act, such as "attacked" and "killing"."""
    left = sorted((mark for mark in marks if mark.codes), key=lambda mark: -mark.happened)
    while left:
        group = [left[0], *(other for other in left[1:] if _is_same_act(left[0], other))]
        yield group
        left = [mark for mark in left if mark not in group]


def _is_same_act(one: Mark, other: Mark) -> bool:
    named = (overlap(words.span, b.trigger) for a, b in ((one, other), (other, one)) for words in a.words("same"))
    return any(named) and family(_likeliest_code(one)) == family(_likeliest_code(other))


def _likeliest_code(mark: Mark) -> str:
    """The likeliest of the likeliest root."""
    return max(mark.codes, key=lambda code: (mark.chance_of(code[:2]), mark.codes[code]))


def _of_marks(analysis: Analysis, number: int, marks: list[Mark]) -> Account:
    code = _likeliest_code(marks[0])
    account = Account(number, marks[0].trigger, code, None, [], [], marks, by_extractor=True)
    text, start = analysis.texts[number], analysis.start(number)
    sources, targets = (_whole_phrases(account.marked(role), text, start) for role in ACTOR_ROLES)
    sources = [words for words in sources if not _is_outdone(words, targets)]
    targets = [words for words in targets if not any(overlap(words.span, other.span) for other in sources)]
    account.sources, account.targets = (
        [Participant(words.span, analysis.actor(number, *words.span), words) for words in side]
        for side in (sources, targets)
    )
    account.mirror = VISITS.get(code, code if marks[0].mutual > 0.5 else None)
    return account


def _whole_phrases(marked: list[Words], text: str, start: int) -> list[Words]:
    """Pieces that only a word or two part are one phrase, unless they are a list. None begins before `start`."""
    phrases: list[Words] = []
    for words in marked:
        if phrases and _WITHIN_A_PHRASE.fullmatch(text, phrases[-1].span[1], words.span[0]):
            surest = max(phrases[-1], words, key=lambda piece: piece.chance)
            phrases[-1] = Words((phrases[-1].span[0], words.span[1]), surest.chance, surest.kinds)
        else:
            phrases.append(words)
    bare = ((words, _WORDS.search(text, max(words.span[0], start), words.span[1])) for words in phrases)
    return [replace(words, span=found.span()) for words, found in bare if found and found[0].upper() not in FRAGMENTS]


def _is_outdone(words: Words, rivals: list[Words]) -> bool:
    return any(overlap(words.span, rival.span) and rival.chance > words.chance for rival in rivals)


def _of_proposal(number: int, proposal: Proposal, marks: Sequence[Mark]) -> Account:
    actors = [words for mark in marks for words in (*mark.words("sources"), *mark.words("targets"))]

    def participant(party: Party) -> Participant:
        marked = next((words for words in actors if overlap(words.span, party.span)), None)
        return Participant(party.span, party.actor, marked, party.is_someone)

    sources, targets = list(map(participant, proposal.sources)), list(map(participant, proposal.targets))
    return Account(
        number, proposal.trigger, proposal.code, proposal.mirror, sources, targets, [], proposal, by_dictionary=True
    )


def _peer(proposal: Proposal, marked: list[Account]) -> Account | None:
    """The extractor's account of the same words or, failing that, of a like act in the same clause."""

    def closeness(account: Account) -> tuple[bool, bool]:
        words = (overlap(m.trigger, span) for m in account.marks for span in (proposal.trigger, proposal.governor))
        return family(account.code) == family(proposal.code) and overlap(account.trigger, proposal.clause), any(words)

    return max((account for account in marked if any(closeness(account))), key=closeness, default=None)


def _complete(marked: Account, matched: Account) -> None:
    """The tree gives the rest of a list, and a thing that is aimed at: "condemned the violence"."""
    if not marked.targets and not any(one.reading or one.marked for one in matched.targets):
        marked.targets = [Participant(one.span, None, None, one.is_someone) for one in matched.targets]
    for own, listed in ((marked.sources, matched.sources), (marked.targets, matched.targets)):
        if len(own) > 1 and _are_among(own, listed):
            own += [one for one in listed if one.reading and not _are_among([one], marked.participants)]


def _are_among(these: list[Participant], those: list[Participant]) -> bool:
    return all(any(overlap(one.span, other.span) for other in those) for one in these)


def _agree(one: Account, other: Account) -> bool:
    def same(these: list[Participant], those: list[Participant]) -> bool:
        return len(these) == len(those) and _are_among(these, those)

    if other.mirror == other.code:
        return one.code[:2] == other.code[:2] and same(one.participants, other.participants)
    return one.code[:2] == other.code[:2] and same(one.sources, other.sources) and same(one.targets, other.targets)


def _confirm(account: Account, proposal: Proposal) -> None:
    """A dictionary line knows the exact code better, unless the extractor is sure of another."""
    account.by_dictionary, account.proposal = True, proposal
    if account.marks[0].chance_of(account.code) < SURE_OF_CODE or proposal.code.startswith(account.code):
        account.code = proposal.code
        account.mirror = VISITS.get(account.code, account.code if account.mirror or proposal.mirror else None)
