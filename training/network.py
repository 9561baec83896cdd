"""The extractor in PyTorch: a frozen encoder, with low-rank adapters and heads of our own.

The first layers read a sentence once and find the words that may name an act. The rest read it again for each such
word, knowing how far every other word stands from it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from eventmill.annotator.extractor.weights import (
    FINDING_LAYERS,
    HEADS,
    LINEARS,
    REACH,
    WIDTH,
    Array,
    base_linear,
    pruned,
)
from eventmill.core import gists
from eventmill.core.marks import ROLES, STATUSES

RANK = 48
DROPOUT = 0.1
PAIR_WIDTH = 160
FLAGS = ("mutual", "crime")
EPSILON = 1e-12
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""Of the layers. Half precision is three times as quick where the processor has it, and far slower where not."""


class Adapted(nn.Module):
    """A frozen linear layer, plus a trained change of low rank."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = weight.to(PRECISION).contiguous(), bias
        self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) * weight.shape[1] ** -0.5)
        self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))
        self.shift = nn.Parameter(torch.zeros_like(bias))

    def forward(self, rows: Tensor) -> Tensor:
        bias, down, up = (part.to(PRECISION) for part in (self.bias + self.shift, self.down, self.up))
        return functional.linear(rows, self.weight, bias).addmm_(rows @ down.T, up.T)


class Layer(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], number: int, kept: Array) -> None:
        """`kept` lists the wide units that it uses."""
        super().__init__()
        self.kept, arrays = kept, {name: tensor.numpy() for name, tensor in base.items()}
        parts = {name: pruned(name, *base_linear(arrays, number, name), kept) for name in LINEARS}
        self.linears = nn.ModuleDict({name: Adapted(*map(torch.from_numpy, parts[name])) for name in parts})
        self.norms = [
            [base[f"encoder.layer.{number}.{name}.LayerNorm.{part}"].to(PRECISION) for part in ("weight", "bias")]
            for name in ("attention.output", "output")
        ]

    def forward(self, rows: Tensor, mask: Tensor) -> Tensor:
        """`rows` has one for each place in `mask`, and then some to spare."""
        thirds = self.linears["attend"](rows)[: mask.numel()].view(*mask.shape, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        query, key, value = thirds.to(torch.float32, memory_format=torch.contiguous_format)
        scores = (query @ key.mT).mul_((WIDTH / HEADS) ** -0.5).add_(~mask[:, None, None, :] * -1e4)
        attended = _in_rows((scores.softmax(-1) @ value).transpose(1, 2))
        rows = self._norm(0, rows + _thinned(self.linears["mix"](attended)))
        return self._norm(1, rows + _thinned(self.linears["narrow"](functional.gelu(self.linears["widen"](rows)))))

    def _norm(self, which: int, rows: Tensor) -> Tensor:
        weight, bias = self.norms[which]
        return functional.layer_norm(rows, (WIDTH,), weight, bias, EPSILON)


def _thinned(rows: Tensor) -> Tensor:
    """Dropout, with one mask for every 64 rows, since random numbers are slow to draw."""
    mask = functional.dropout(torch.ones(64, WIDTH, dtype=PRECISION), DROPOUT)
    return (rows.view(-1, *mask.shape) * mask).view(rows.shape)


def _in_rows(states: Tensor) -> Tensor:
    """PyTorch compiles its arithmetic for each new shape, so the number of rows is rounded up."""
    rows = states.to(PRECISION, memory_format=torch.contiguous_format).reshape(-1, WIDTH)
    return functional.pad(rows, (0, 0, 0, -len(rows) % 64))


def _through(layers: nn.Module, states: Tensor, mask: Tensor) -> Tensor:
    rows = _in_rows(states)
    for layer in layers.children():
        rows = layer(rows, mask)
    return rows[: mask.numel()].view(states.shape).float()


class Description(NamedTuple):
    """Logits, with a row for each trigger."""

    status: Tensor
    code: Tensor
    flags: Tensor
    tags: Tensor
    """For each piece and role: outside, first or later word."""
    kinds: Tensor
    gist: Tensor
    """A unit vector, near those of other mentions of the same happening."""


class Network(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], codes: list[str], kinds: list[str], kept: list[Array]) -> None:
        super().__init__()
        self.base, self.codes, self.kinds = base, codes, kinds
        self.layers = nn.ModuleList(Layer(base, number, units) for number, units in enumerate(kept))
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
        self.gist = nn.Linear(2 * WIDTH, gists.WIDTH)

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
        states = _through(self.layers[:FINDING_LAYERS], states, pieces > 0)
        return states, self.finder(states)[..., 0]

    def describe(self, states: Tensor, mask: Tensor, triggers: Tensor) -> Description:
        distances = (torch.arange(states.shape[1]) - triggers[:, None]).clamp(-REACH, REACH) + REACH
        states = _through(self.layers[FINDING_LAYERS:], states + functional.embedding(distances, self.distances), mask)
        act = states[torch.arange(len(triggers)), triggers]
        tags = self.tags(functional.relu(self.word(states) + self.act(act)[:, None]))
        code = self.code(act) + self.root(act)[:, self.roots]
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        gist = functional.normalize(self.gist(torch.cat([act, mean], 1)))
        tags = tags.unflatten(-1, (-1, 3))
        return Description(self.status(act), code, self.flags(act), tags, self.kind(states), gist)
