"""Trains the extractor's adapters and heads."""

import random
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from eventmill.annotator.extractor.install import TOKENIZER, WEIGHTS, install
from eventmill.annotator.extractor.pieces import Cutter

from .material import Example
from .network import Network
from .targets import IGNORED, Act, Target, classes_of, targets_of

EPOCHS = 6
BATCH_PIECES = 800
LEARNING_RATE = 2e-3
WARM_UP = 0.05
EMPTY_SHARE = 0.3
"""Of the sentences with no act, this share is drawn anew for each epoch."""
OTHER_TRIGGER_SHARE = 0.4
FALSE_TRIGGER_CHANCE = 0.06
"""A word that the first layers give this chance is shown to the later ones, which learn to refuse it."""
HIDDEN_SHARE, HIDDEN_PIECE, FIRST_WORD_PIECE = 0.04, 103, 1999
"""Some words are masked, so that the network leans on their neighbours and not on names."""


def train_extractor(examples: Sequence[Example], seed: int = 0, epochs: int = EPOCHS) -> Network:
    torch.manual_seed(seed)
    chance, home = random.Random(seed), install()
    codes, kinds = classes_of(examples)
    cutter = Cutter(home / TOKENIZER)
    targets = [target for example in examples for target in targets_of(example, cutter, codes, kinds)]
    network = Network(load_file(home / WEIGHTS), codes, kinds)
    rounds = [_batches(targets, chance) for _ in range(epochs)]
    steps = sum(map(len, rounds))
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (WARM_UP * steps), 1 - n / steps))
    for epoch, batches in enumerate(rounds, 1):
        started, total = time.monotonic(), torch.zeros(6)
        for batch in batches:
            losses = _losses(network, batch, chance)
            optimiser.zero_grad()
            torch.autograd.backward(losses.sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            total += losses.detach()
        means = " ".join(f"{loss:.3f}" for loss in total / len(batches))
        print(f"Epoch {epoch}: {len(batches)} steps, {time.monotonic() - started:.0f} s, losses {means}", flush=True)
    return network


def _batches(targets: Sequence[Target], chance: random.Random) -> list[list[Target]]:
    """Sentences of like length go together, so that little is padding."""
    drawn = [target for target in targets if target.acts or chance.random() < EMPTY_SHARE]
    batches: list[list[Target]] = [[]]
    for target in sorted(drawn, key=lambda target: len(target.passage.pieces) + 3 * chance.random()):
        if (len(batches[-1]) + 1) * len(target.passage.pieces) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(target)
    chance.shuffle(batches)
    return batches


def _losses(network: Network, batch: list[Target], chance: random.Random) -> Tensor:
    pieces = pad_sequence([torch.tensor(target.passage.pieces) for target in batch], batch_first=True)
    is_word, is_trigger = torch.zeros(pieces.shape, dtype=torch.bool), torch.zeros(pieces.shape, dtype=torch.bool)
    for row, (passage, own) in enumerate(batch):
        is_word[row, passage.firsts] = True
        is_trigger[row, [act.trigger for act in own]] = True
    hidden = (torch.rand(pieces.shape) < HIDDEN_SHARE) & (pieces >= FIRST_WORD_PIECE) & ~is_trigger
    states, found = network.find(pieces.masked_fill(hidden, HIDDEN_PIECE))
    finding = functional.binary_cross_entropy_with_logits(found[is_word], is_trigger[is_word].float(), reduction="sum")

    acts = [(row, act) for row, target in enumerate(batch) for act in target.acts]
    acts = [(row, act) for row, act in acts if act.is_main or chance.random() < OTHER_TRIGGER_SHARE]
    doubts = (found.detach().sigmoid() * (is_word & ~is_trigger)).flatten().topk(1 + len(batch) // 2)
    false = doubts.indices[doubts.values >= min(FALSE_TRIGGER_CHANCE, float(doubts.values[0]))]
    rows = torch.tensor([row for row, _ in acts] + (false // pieces.shape[1]).tolist())
    triggers = torch.tensor([act.trigger for _, act in acts] + (false % pieces.shape[1]).tolist())
    said = network.describe(states.index_select(0, rows), (pieces > 0)[rows], triggers)
    statuses = torch.tensor([act.status for _, act in acts] + [0] * len(false))
    losses = [0.5 * finding, functional.cross_entropy(said.status, statuses, reduction="sum")]
    if acts:
        true = [act for _, act in acts]
        losses += _act_losses(true, *(part[: len(true)] for part in (said.code, said.flags, said.tags, said.kinds)))
    return functional.pad(torch.stack(losses), (0, 6 - len(losses))) / 16


def _act_losses(acts: list[Act], code: Tensor, flags: Tensor, tags: Tensor, kinds: Tensor) -> list[Tensor]:
    def padded(rows: list[NDArray[Any]], like: Tensor) -> Tensor:
        wanted = np.full(like.shape[:-1], IGNORED)
        for at, row in enumerate(rows):
            wanted[at, : len(row)] = row
        return torch.from_numpy(wanted).flatten()

    def summed(logits: Tensor, wanted: Tensor) -> Tensor:
        return functional.cross_entropy(logits.flatten(0, -2), wanted, reduction="sum")

    wanted_flags = torch.tensor([act.flags for act in acts]).float()
    return [
        summed(code, torch.tensor([act.code for act in acts])),
        0.5 * functional.binary_cross_entropy_with_logits(flags, wanted_flags, reduction="sum"),
        0.4 * summed(tags, padded([act.tags for act in acts], tags)),
        0.2 * summed(kinds, padded([act.kinds for act in acts], kinds)),
    ]
