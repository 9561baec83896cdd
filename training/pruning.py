"""Halves the wide part of each of the encoder's layers, which takes a third off the extractor's arithmetic."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from eventmill.annotator.extractor.weights import LAYERS

from .network import Network

WIDE, KEPT = 1536, 768


@torch.no_grad()
def pruned_network(base: Mapping[str, Tensor], codes: list[str], kinds: list[str], sample: Iterable[Tensor]) -> Network:
    """Keeps the units that move the output most on these batches of pieces. The rest add their mean, as a constant."""
    whole = Network(base, codes, kinds, [np.arange(WIDE)] * LAYERS)
    narrows: list[Any] = [module for name, module in whole.named_modules() if name.endswith("narrow")]
    seen: dict[Any, list[Tensor]] = {narrow: [] for narrow in narrows}
    for narrow in narrows:
        narrow.register_forward_pre_hook(lambda module, given: seen[module].append(given[0].float()))
    for pieces in sample:
        whole.describe(whole.find(pieces)[0], pieces > 0, torch.full((len(pieces),), pieces.shape[1] // 2))
    units = [torch.cat(seen[narrow]) for narrow in narrows]
    orders = [
        (unit.std(0) * narrow.weight.float().norm(dim=0)).argsort() for unit, narrow in zip(units, narrows, strict=True)
    ]
    network = Network(base, codes, kinds, [np.sort(order[-KEPT:].numpy()) for order in orders])
    for number, (unit, narrow, order) in enumerate(zip(units, narrows, orders, strict=True)):
        lost = order[:-KEPT]
        network.get_parameter(f"layers.{number}.linears.narrow.shift").add_(
            narrow.weight[:, lost].float() @ unit.mean(0)[lost]
        )
    return network
