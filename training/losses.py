"""How far the extractor's network is from the labels, on a batch of sentences."""

import math
import random
from collections import defaultdict
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .network import Description, Network
from .targets import IGNORED, Act, Target

LOSSES = {"finding": 0.5, "status": 1, "code": 1, "flags": 0.5, "tags": 0.4, "kinds": 0.25, "gist": 1}
"""Each with its weight."""
OTHER_TRIGGER_SHARE = 0.4
FALSE_TRIGGER_CHANCE = 0.2
"""A word that the first layers give this chance is shown to the later ones, which learn to refuse it."""
HIDDEN_SHARE, HIDDEN_PIECE, FIRST_WORD_PIECE = 0.1, 103, 1999
"""Some words are masked, so that the network leans on their neighbours and not on names."""
UNSEEN_DOUBT = 0.15
SAME_FROM, STEEPNESS = 0.6, 8
"""The cosine of two gists at which they are as likely as not of one happening, and how fast the odds then rise."""


class Losses:
    """Remembers what the network last made of each sentence and act, by their identity."""

    def __init__(self, network: Network, chance: random.Random) -> None:
        self._network, self._chance = network, chance
        self._doubts: dict[int, float] = {}
        self._gists: dict[tuple[str, str], dict[int, tuple[str, Tensor]]] = defaultdict(dict)

    def doubt(self, target: Target) -> float:
        """The greatest chance of naming an act that any of its words had."""
        return self._doubts.get(id(target), UNSEEN_DOUBT)

    def of(self, batch: list[Target]) -> Tensor:
        """One for each of `LOSSES`."""
        pieces = pieces_of(batch)
        is_word, is_trigger = torch.zeros(pieces.shape, dtype=torch.bool), torch.zeros(pieces.shape, dtype=torch.bool)
        for row, (passage, own) in enumerate(batch):
            is_word[row, passage.firsts] = True
            is_trigger[row, [act.trigger for act in own]] = True
        hidden = (torch.rand(pieces.shape) < HIDDEN_SHARE) & (pieces >= FIRST_WORD_PIECE) & ~is_trigger
        states, found = self._network.find(pieces.masked_fill(hidden, HIDDEN_PIECE))
        doubts = found.detach().sigmoid() * (is_word & ~is_trigger)
        self._doubts.update(zip(map(id, batch), doubts.amax(1).tolist(), strict=True))

        acts = [(row, act) for row, target in enumerate(batch) for act in target.acts]
        acts = [(row, act) for row, act in acts if act.is_main or self._chance.random() < OTHER_TRIGGER_SHARE]
        false = _false_triggers(doubts)
        rows, triggers = torch.tensor([(row, act.trigger) for row, act in acts] + false).T
        said = self._network.describe(states.index_select(0, rows), (pieces > 0)[rows], triggers)
        statuses = torch.tensor([act.status for _, act in acts] + [0] * len(false))
        losses = [_yes_or_no(found[is_word], is_trigger[is_word]), _one_of(said.status, statuses)]
        if acts:
            losses += self._of_acts([act for _, act in acts], Description(*(part[: len(acts)] for part in said)))
        weights = torch.tensor(list(LOSSES.values())) / 16
        return functional.pad(torch.stack(losses), (0, len(LOSSES) - len(losses))) * weights

    def _of_acts(self, acts: list[Act], said: Description) -> list[Tensor]:
        return [
            _one_of(said.code, torch.tensor([act.code for act in acts])),
            _yes_or_no(said.flags, torch.tensor([act.flags for act in acts])),
            _one_of(said.tags, _padded([act.tags for act in acts], said.tags)),
            _one_of(said.kinds, _padded([act.kinds for act in acts], said.kinds)),
            torch.stack([self._of_gist(act, gist) for act, gist in zip(acts, said.gist, strict=True)]).sum(),
        ]

    def _of_gist(self, act: Act, gist: Tensor) -> Tensor:
        """Against the gists that the acts beside it last had, since those are seldom in the same batch."""
        beside = self._gists[act.among]
        others = [other for key, other in beside.items() if key != id(act)]
        beside[id(act)] = act.name, gist.detach()
        if not others:
            return torch.zeros(())
        cosines = torch.stack([other for _, other in others]) @ gist
        is_same = torch.tensor([name == act.name for name, _ in others])
        return _yes_or_no(STEEPNESS * (cosines - SAME_FROM), is_same) / math.sqrt(len(others))


def pieces_of(batch: list[Target]) -> Tensor:
    return pad_sequence([torch.tensor(target.passage.pieces) for target in batch], batch_first=True)


def _false_triggers(doubts: Tensor) -> list[tuple[int, int]]:
    """The rows and positions of the words most wrongly taken for acts. There is always one."""
    chances, places = doubts.flatten().topk(1 + len(doubts) // 3)
    worst = places[chances >= min(FALSE_TRIGGER_CHANCE, float(chances[0]))]
    return [divmod(place, doubts.shape[1]) for place in worst.tolist()]


def _padded(rows: list[NDArray[Any]], like: Tensor) -> Tensor:
    wanted = np.full(like.shape[:-1], IGNORED)
    for at, row in enumerate(rows):
        wanted[at, : len(row)] = row
    return torch.from_numpy(wanted).flatten()


def _one_of(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(logits.flatten(0, -2), wanted, reduction="sum")


def _yes_or_no(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted.float(), reduction="sum")
