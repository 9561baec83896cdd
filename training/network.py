"""The extractor in PyTorch: a frozen encoder, with low-rank adapters and heads of our own.

The first layers read a sentence once and find the words that may name an act. The rest read it again for each such
word, knowing how far every other word stands from it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from eventmill.annotator.extractor.weights import FINDING_LAYERS, HEADS, LAYERS, LINEARS, REACH, WIDTH, base_linear
from eventmill.core.marks import ROLES, STATUSES

RANK = 32
PAIR_WIDTH = 160
FLAGS = ("mutual", "crime")
EPSILON = 1e-12


class Adapted(nn.Module):
    """A frozen linear layer, plus a trained change of low rank."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = weight, bias
        self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) * weight.shape[1] ** -0.5)
        self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))
        self.shift = nn.Parameter(torch.zeros_like(bias))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows, self.weight, self.bias + self.shift).addmm_(rows @ self.down.T, self.up.T)


class Layer(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], number: int) -> None:
        super().__init__()
        arrays = {name: tensor.numpy() for name, tensor in base.items()}
        self.linears = nn.ModuleDict(
            {name: Adapted(*map(torch.from_numpy, base_linear(arrays, number, name))) for name in LINEARS}
        )
        self.norms = [
            [base[f"encoder.layer.{number}.{name}.LayerNorm.{part}"] for part in ("weight", "bias")]
            for name in ("attention.output", "output")
        ]

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        count, length, _ = states.shape
        rows = states.reshape(-1, WIDTH)
        query, key, value = self.linears["attend"](rows).view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None, :])
        rows = self._norm(0, rows + self.linears["mix"](attended.transpose(1, 2).reshape(-1, WIDTH)))
        rows = self._norm(1, rows + self.linears["narrow"](functional.gelu(self.linears["widen"](rows))))
        return rows.view(count, length, WIDTH)

    def _norm(self, which: int, rows: Tensor) -> Tensor:
        weight, bias = self.norms[which]
        return functional.layer_norm(rows, (WIDTH,), weight, bias, EPSILON)


class Description(NamedTuple):
    """Logits, with a row for each trigger."""

    status: Tensor
    code: Tensor
    flags: Tensor
    tags: Tensor
    """For each piece and role: outside, first or later word."""
    kinds: Tensor


class Network(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], codes: list[str], kinds: list[str]) -> None:
        super().__init__()
        self.base, self.codes, self.kinds = base, codes, kinds
        self.layers = nn.ModuleList(Layer(base, number) for number in range(LAYERS))
        self.distances = nn.Parameter(torch.randn(2 * REACH + 1, WIDTH) * 0.02)
        self.distances.data[REACH] *= 25
        self.finder = nn.Linear(WIDTH, 1)
        nn.init.constant_(self.finder.bias, -4)
        self.status, self.flags = nn.Linear(WIDTH, len(STATUSES)), nn.Linear(WIDTH, len(FLAGS))
        self.code, self.root = nn.Linear(WIDTH, len(codes)), nn.Linear(WIDTH, 21)
        self.roots = torch.tensor([int(code[:2]) for code in codes])
        self.word, self.act = nn.Linear(WIDTH, PAIR_WIDTH), nn.Linear(WIDTH, PAIR_WIDTH)
        self.tags, self.kind = nn.Linear(PAIR_WIDTH, 3 * len(ROLES)), nn.Linear(WIDTH, len(kinds))
        self.tags.bias.data[::3] = 4

    def find(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """Each piece's state, and the logit that it begins a word for an act. Piece 0 is padding."""
        words, places, types, weight, bias = (
            self.base[f"embeddings.{name}"]
            for name in (
                *(f"{kind}_embeddings.weight" for kind in ("word", "position", "token_type")),
                *("LayerNorm.weight", "LayerNorm.bias"),
            )
        )
        summed = words[pieces] + places[: pieces.shape[1]] + types[0]
        states = functional.layer_norm(summed, (WIDTH,), weight, bias, EPSILON)
        for layer in self.layers[:FINDING_LAYERS]:
            states = layer(states, pieces > 0)
        return states, self.finder(states)[..., 0]

    def describe(self, states: Tensor, mask: Tensor, triggers: Tensor) -> Description:
        distances = (torch.arange(states.shape[1]) - triggers[:, None]).clamp(-REACH, REACH) + REACH
        states = states + functional.embedding(distances, self.distances)
        for layer in self.layers[FINDING_LAYERS:]:
            states = layer(states, mask)
        act = states[torch.arange(len(triggers)), triggers]
        tags = self.tags(functional.relu(self.word(states) + self.act(act)[:, None]))
        code = self.code(act) + self.root(act)[:, self.roots]
        return Description(self.status(act), code, self.flags(act), tags.unflatten(-1, (-1, 3)), self.kind(states))
