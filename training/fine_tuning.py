"""Teaches the shipped reader some new examples, and keeps the rest of what it does as it is.

The new examples are learnt from their labels. A sample of the others is replayed, and on those the network is held to
the shipped one's outputs (distillation), because the thresholds and tests downstream rest on its probabilities.
Its doubtful readings move first, and it is sure of what it was trained on, so unfamiliar texts are replayed too.
"""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from app.dialogue.understanding.encoder import WEIGHTS
from app.dialogue.understanding.inputs import Head
from memory.kit.model_files import ModelFiles
from training import examples
from training.augmentation import Augmenter
from training.descent import Descent, batches, logits_of
from training.export import restore
from training.reader import Sample, Trainer, of_messages
from training.samples import Tagged, tagged

EPOCHS, RATE, FROZEN_LAYERS = 4, 8e-5, 4
SHARE_REPLAYED, UNFAMILIAR_IN_AN_EPOCH = 0.1, 3000
_WEIGHT_OF_PAIRS = 0.2
_TEMPERATURE = 2
"""Above 1, the unlikely labels are held in place too."""


@dataclass(frozen=True)
class _Shown:
    sample: Sample
    is_new: bool

    @property
    def ids(self) -> list[int]:
        return self.sample.ids


class FineTuner(Trainer):
    def __init__(self, files: ModelFiles, new: Sequence[Path]) -> None:
        super().__init__(files)
        names = {path.stem for path in new}
        if unknown := names - {one.file for one in self._messages}:
            raise ValueError(f"training/examples/messages has no examples in a file named {min(unknown)}.txt.")
        self._new = [one for one in self._messages if one.file in names]
        self._messages = [one for one in self._messages if one.file not in names]
        self._requests = [one for company in examples.companies() for one in company.messages]
        restore(self.network, self.labels, WEIGHTS)
        self._shipped = copy.deepcopy(self.network).eval().requires_grad_(False)

    def train(self, epochs: int, rate: float = RATE) -> Iterator[str]:
        yield f"Before: {self._progress()}"
        augmenter = Augmenter(self._messages, self._dice)
        rounds = [batches(self._mixed(augmenter), self._dice) for _ in range(epochs)]
        descent = Descent(self.network, rate, FROZEN_LAYERS, steps=sum(map(len, rounds)))
        for epoch, own in enumerate(rounds, 1):
            yield from descent.go_through(own, self._mixed_loss)
            yield f"Epoch {epoch}: {self._progress()}"

    def calibrate(self) -> None:
        """The shipped reader is calibrated, and distillation has kept it so."""

    def _mixed(self, augmenter: Augmenter) -> list[_Shown]:
        new = (tagged(self._inputs, augmenter.varied(one), self.labels) for one in self._new)
        old = [one for one in self._epoch(augmenter) if self._dice.random() < SHARE_REPLAYED]
        for source in (self._messages, self._requests):
            drawn = self._dice.sample(source, UNFAMILIAR_IN_AN_EPOCH // 2)
            old += [tagged(self._inputs, augmenter.unfamiliar(one), self.labels) for one in drawn]
        return [*(_Shown(one, is_new=True) for one in new), *(_Shown(one, is_new=False) for one in old)]

    def _mixed_loss(self, batch: Sequence[_Shown]) -> Tensor:
        # Dropout would make the network differ from the shipped one where it has nothing to learn.
        logits = logits_of(self.network.eval(), self._embeddings, batch)
        is_new = torch.tensor([one.is_new for one in batch])
        loss = self._errors(logits[is_new], [one.sample for one in batch if one.is_new])
        if old := [one.sample for one in batch if not one.is_new]:
            loss = loss + _drift(logits[~is_new], logits_of(self._shipped, self._embeddings, old), old)
        return loss / len(batch)


def _drift(logits: Tensor, shipped: Tensor, batch: Sequence[Sample]) -> Tensor:
    pairs = [row for row, one in enumerate(batch) if not isinstance(one, Tagged)]
    heads = [int(one.head) for one in batch if not isinstance(one, Tagged)]
    of_pairs = functional.mse_loss(logits[pairs, 0, heads], shipped[pairs, 0, heads], reduction="sum")
    now, before = of_messages(logits, batch), of_messages(shipped, batch)
    each = functional.binary_cross_entropy_with_logits(
        now[:, Head.STARTS_PART], before[:, Head.STARTS_PART].sigmoid(), reduction="none"
    )
    for columns in (slice(Head.OUTSIDE_SPAN, Head.LABELS), slice(Head.LABELS, None)):
        wanted = (before[:, columns] / _TEMPERATURE).softmax(-1)
        each = each + _TEMPERATURE**2 * functional.cross_entropy(
            now[:, columns] / _TEMPERATURE, wanted, reduction="none"
        )
    weights = torch.tensor([weight for one in batch if isinstance(one, Tagged) for weight in one.weights])
    return _WEIGHT_OF_PAIRS * of_pairs + (each * weights).sum()
