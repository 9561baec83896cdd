"""Trains the extractor's adapters and heads."""

import random
import time
from collections.abc import Sequence

import torch
from safetensors.torch import load_file

from eventmill.annotator.extractor.install import TOKENIZER, WEIGHTS, install
from eventmill.annotator.extractor.pieces import Cutter

from .losses import LOSSES, Losses, pieces_of
from .material import Example
from .network import Network
from .pruning import pruned_network
from .targets import Target, classes_of, targets_of

EPOCHS = 8
BATCH_PIECES = 800
LEARNING_RATE = 2e-3
WARM_UP = 0.05
SAMPLE = 600
"""Sentences that show which of the encoder's units matter."""
EMPTY_SHARE = 0.15
"""A sentence with no act is drawn for an epoch with this chance, plus the chance that was last seen in its words."""


def train_extractor(examples: Sequence[Example], seed: int = 0, epochs: int = EPOCHS) -> Network:
    torch.manual_seed(seed)
    chance, home = random.Random(seed), install()
    codes, kinds = classes_of(examples)
    cutter = Cutter(home / TOKENIZER)
    targets = [target for example in examples for target in targets_of(example, cutter, codes, kinds)]
    sample = map(pieces_of, _batches(chance.sample(targets, min(len(targets), SAMPLE)), chance))
    network = pruned_network(load_file(home / WEIGHTS), codes, kinds, sample)
    losses = Losses(network, chance)
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        started, total = time.monotonic(), torch.zeros(len(LOSSES))
        drawn = [one for one in targets if one.acts or chance.random() < EMPTY_SHARE + losses.doubt(one)]
        batches = _batches(drawn, chance)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / WARM_UP, 1 - done)
            total += _learn(network, optimiser, losses.of(batch))
        means = ", ".join(f"{name} {loss:.3f}" for name, loss in zip(LOSSES, total / len(batches), strict=True))
        print(f"Epoch {epoch + 1}: {len(batches)} steps, {time.monotonic() - started:.0f} s, {means}", flush=True)
    return network


def _learn(network: Network, optimiser: torch.optim.Optimizer, losses: torch.Tensor) -> torch.Tensor:
    optimiser.zero_grad()
    torch.autograd.backward(losses.sum())
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
    optimiser.step()
    return losses.detach()


def _batches(targets: Sequence[Target], chance: random.Random) -> list[list[Target]]:
    """Sentences of like length go together, so that little is padding."""
    batches: list[list[Target]] = [[]]
    for target in sorted(targets, key=lambda target: len(target.passage.pieces) + 3 * chance.random()):
        if (len(batches[-1]) + 1) * len(target.passage.pieces) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(target)
    chance.shuffle(batches)
    return batches
