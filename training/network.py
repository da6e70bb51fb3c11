"""The reader's network: a DeBERTa-v3 encoder under heads that tag tokens and compare two texts.

It is written out here because the library's encoder projects all 512 relative positions at every step, which on texts
this short costs more than the texts themselves, and because the word embeddings must stay outside the exported graph.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEADS, LAYERS = 384, 6, 12
REACH = 128
"""Up to this distance DeBERTa gives each relative position an embedding of its own."""
_SCALE = (3 * WIDTH // HEADS) ** -0.5
_DROPOUT = 0.1
_BASE_NAMES = {
    "attention.self.query_proj": "query",
    "attention.self.key_proj": "key",
    "attention.self.value_proj": "value",
    "attention.output.dense": "mix",
    "attention.output.LayerNorm": "mixed_norm",
    "intermediate.dense": "widen",
    "output.dense": "narrow",
    "output.LayerNorm": "norm",
}

Projected = tuple[Tensor, Tensor]
"""The relative positions as queries and as keys, by head, with a column for each position."""
Distances = tuple[Tensor, Tensor]
"""The relative position of each pair of tokens, and its transpose."""


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mixed_norm, self.norm = nn.LayerNorm(WIDTH, 1e-7), nn.LayerNorm(WIDTH, 1e-7)

    def project(self, positions: Tensor) -> Projected:
        return _by_head(self.query(positions)).transpose(2, 3), _by_head(self.key(positions)).transpose(2, 3)

    def forward(self, states: Tensor, positions: Projected, distances: Distances, padding: Tensor | None) -> Tensor:
        query, key, value = (_by_head(project(states)) for project in (self.query, self.key, self.value))
        to_position = (query @ positions[1]).gather(3, distances[0])
        from_position = (key @ positions[0]).gather(3, distances[1]).transpose(2, 3)
        scores = (query @ key.transpose(2, 3) + to_position + from_position) * _SCALE
        if padding is not None:
            scores = scores + padding
        attended = (scores.softmax(-1).to(value.dtype) @ value).transpose(1, 2).reshape(states.shape[0], -1, WIDTH)
        states = self.mixed_norm(states + functional.dropout(self.mix(attended), _DROPOUT, self.training))
        widened = functional.gelu(self.widen(states))
        out: Tensor = self.norm(states + functional.dropout(self.narrow(widened), _DROPOUT, self.training))
        return out


class Network(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.embedded_norm = nn.LayerNorm(WIDTH, 1e-7)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, outputs)
        self.positions: Tensor
        self.register_buffer("positions", torch.zeros(1, 2 * REACH - 1, WIDTH))
        self.projected: list[Projected] = []
        """Each layer's projections of the positions, once training is over."""

    def start_from(self, base: Mapping[str, Tensor]) -> None:
        own = {f"embedded_norm.{part}": base[f"deberta.embeddings.LayerNorm.{part}"] for part in ("weight", "bias")}
        for number in range(LAYERS):
            for theirs, ours in _BASE_NAMES.items():
                for part in ("weight", "bias"):
                    own[f"layers.{number}.{ours}.{part}"] = base[f"deberta.encoder.layer.{number}.{theirs}.{part}"]
        norm = (base[f"deberta.encoder.LayerNorm.{part}"] for part in ("weight", "bias"))
        positions = functional.layer_norm(base["deberta.encoder.rel_embeddings.weight"], [WIDTH], *norm, 1e-7)
        middle = len(positions) // 2
        own["positions"] = positions[None, middle - REACH + 1 : middle + REACH]
        self.load_state_dict(own, strict=False)

    def forward(self, embedded: Tensor, mask: Tensor | None = None) -> Tensor:
        """Return every head's logits for every token."""
        length = embedded.shape[1]
        places = torch.arange(length)
        distance = (places[:, None] - places[None, :] + length - 1).expand(embedded.shape[0], HEADS, -1, -1)
        distances = (distance, distance.transpose(2, 3))
        near = slice(REACH - length, REACH + length - 1)
        padding = None if mask is None else (mask[:, None, None, :] - 1) * 1e4
        states = functional.dropout(self.embedded_norm(embedded), _DROPOUT, self.training)
        for number, layer in enumerate(self.layers):
            assert isinstance(layer, Layer)
            if self.projected:
                positions = (self.projected[number][0][..., near], self.projected[number][1][..., near])
            else:
                positions = layer.project(self.positions[:, near])
            states = layer(states, positions, distances, padding)
        logits: Tensor = self.head(states)
        return logits


def _by_head(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)
