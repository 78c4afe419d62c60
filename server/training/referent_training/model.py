"""The reader: a BERT encoder with pointer heads, whose lower layers see one chunk of the window at a time."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple, cast

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from .paths import replacing
from .targets import KINDS, REACH, ROLES, USES
from .tokens import PAD, POSITIONS, START

NEVER = -1e4
"""The logit of a link that is ruled out."""
LINK_WIDTH, EDGE_WIDTH = 192, 16
DISTANCE_SCALE = 5
"""Lets the few weights for distance move faster than the rest."""
HEADS = {
    "query": LINK_WIDTH,
    "key": LINK_WIDTH,
    "prior": 1,
    "before": REACH,
    "after": REACH,
    "role": len(ROLES),
    "kind": len(KINDS),
    "use": len(USES),
    "before_query": EDGE_WIDTH,
    "before_key": EDGE_WIDTH,
    "after_query": EDGE_WIDTH,
    "after_key": EDGE_WIDTH,
}
"""The parts of the last layer's output, and their widths."""


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int
    layers: int
    heads: int
    local_layers: int = 0
    """How many of the layers see a chunk alone."""


class Reading(NamedTuple):
    """Logits for each token. Column 0 of `link` is the start token, and stands for no antecedent in the window."""

    link: Tensor
    before: Tensor
    after: Tensor
    role: Tensor
    kind: Tensor
    use: Tensor
    hidden: Tensor


class Layer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width), nn.LayerNorm(width)
        self.drop = nn.Dropout(0)

    def forward(self, states: Tensor, visible: Tensor) -> Tensor:
        query, key, value = self.qkv(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value, visible[:, None])
        states = self.norm1(states + self.drop(self.out(mixed.transpose(1, 2).flatten(2))))
        return cast(Tensor, self.norm2(states + self.drop(self.down(functional.gelu(self.up(states))))))


class Reader(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.words, self.places = nn.Embedding(shape.vocabulary, shape.width), nn.Embedding(POSITIONS, shape.width)
        self.norm = nn.LayerNorm(shape.width)
        layers = [Layer(shape.width, shape.heads) for _ in range(shape.layers)]
        self.layers = nn.ModuleList(layers)
        self.local, self.wide = layers[: shape.local_layers], layers[shape.local_layers :]
        # What a place adds to a state that leaves the local layers: a token trades its chunk's for its window's.
        self.imprints = nn.Parameter(torch.zeros(POSITIONS, shape.width))
        self.mix, self.head = nn.Linear(shape.width, 768), nn.Linear(768, sum(HEADS.values()))
        self.distance = nn.Parameter(torch.zeros(32))

    def forward(self, ids: Tensor, chunks: Tensor) -> Reading:
        """Reads padded windows that open with the start token. With no local layers, the chunks play no part."""
        is_real = (ids != PAD)[:, None, :]
        if self.shape.local_layers:
            states, places = self.encode(ids, chunks)
            states = states + self.imprints[: ids.shape[1]] - functional.embedding(places, self.imprints)
        else:
            states = self.norm(self.words(ids) + self.places.weight[: ids.shape[1]])
        for layer in self.wide:
            states = layer(states, is_real)
        outputs = self.head(functional.gelu(self.mix(states))).float().split(list(HEADS.values()), -1)
        with torch.autocast(ids.device.type, enabled=False):
            return self._point(dict(zip(HEADS, outputs, strict=True)), is_real, states)

    def encode(self, ids: Tensor, chunks: Tensor) -> tuple[Tensor, Tensor]:
        """The states after the local layers, as if each chunk stood alone behind a start token, and their places."""
        length = ids.shape[1]
        is_earlier = torch.ones(length, length, dtype=torch.bool, device=ids.device).tril(-1)
        places = ((chunks[:, :, None] == chunks[:, None, :]) & is_earlier).sum(-1) + (chunks > 0)
        # Attention knows no order, so the start tokens of the later chunks can stand at the end.
        later = torch.arange(1, int(chunks.max()) + 1, device=ids.device).expand(len(ids), -1)
        ids, chunks = torch.cat([ids, torch.full_like(later, START)], 1), torch.cat([chunks, later], 1)
        visible = (chunks[:, :, None] == chunks[:, None, :]) & (ids != PAD)[:, None, :]
        states = self.norm(self.words(ids) + self.places(torch.cat([places, torch.zeros_like(later)], 1)))
        for layer in self.local:
            states = layer(states, visible)
        return states[:, :length], places

    def link_bias(self, length: int) -> Tensor:
        """What the distance between two tokens adds to the logit of their link."""
        buckets = distance_buckets(length, self.distance.device)
        is_itself = torch.eye(length, device=buckets.device)
        return DISTANCE_SCALE * functional.embedding(buckets, self.distance[:, None])[..., 0] + NEVER * is_itself

    def _point(self, heads: dict[str, Tensor], is_real: Tensor, hidden: Tensor) -> Reading:
        link = heads["query"] @ heads["key"].mT / LINK_WIDTH**0.5 + heads["prior"].mT + self.link_bias(hidden.shape[1])
        last = is_real.sum(-1, keepdim=True) - 1
        before, after = (
            (heads[f"{side}_query"] @ heads[f"{side}_key"].mT).gather(-1, tokens.minimum(last)) + heads[side]
            for side, tokens in edges(hidden.shape[1], hidden.device).items()
        )
        link = link.masked_fill(~is_real, NEVER)
        return Reading(link, before, after, heads["role"], heads["kind"], heads["use"], hidden)


def distance_buckets(length: int, device: torch.device) -> Tensor:
    """For each link, its direction and its length on a logarithmic scale. Links to nothing have their own bucket."""
    at = torch.arange(length, device=device)
    gap = at[:, None] - at
    buckets = (gap.abs().clamp(min=1).log2() * 1.6).long() + 16 * (gap < 0)
    buckets[:, 0] = 15
    return buckets


def edges(length: int, device: torch.device) -> dict[str, Tensor]:
    """For each token, the tokens at which its mention could start and end."""
    at, steps = torch.arange(length, device=device)[:, None], torch.arange(REACH, device=device)
    return {"before": (at - steps).clamp(min=0), "after": (at + steps).clamp(max=length - 1)}


def save(weights: dict[str, Tensor], shape: Shape, path: Path) -> None:
    with replacing(path) as draft:
        stored = {name: value.detach().cpu().contiguous() for name, value in weights.items()}
        save_file(stored, draft, {"shape": json.dumps(asdict(shape))})


def shape_of(path: Path) -> Shape:
    with safe_open(path, "pt") as file:
        return Shape(**json.loads(file.metadata()["shape"]))


def load(path: Path, local_layers: int | None = None) -> Reader:
    """Heads that the file lacks, as a pretrained encoder does, start fresh."""
    shape = shape_of(path)
    reader = Reader(shape if local_layers is None else replace(shape, local_layers=local_layers))
    reader.load_state_dict(load_file(path), strict=False)
    return reader.eval()
