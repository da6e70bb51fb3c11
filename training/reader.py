"""Fine-tunes the reader on the examples."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils import parametrize

from app.dialogue.understanding.inputs import BASE_MODEL, WORD_EMBEDDINGS, Head, Inputs
from app.dialogue.understanding.tokeniser import Tokeniser
from memory.kit.model_files import ModelFiles
from memory.recall.embedding import Embedder
from training import examples
from training.augmentation import Augmenter
from training.descent import Descent, batches, logits_of
from training.network import WIDTH, Network
from training.samples import AnswerPairs, Pair, Tagged, step_pairs, step_pairs_in, tagged

RATE, FROZEN_LAYERS = 2.8e-4, 2
SHARE_OF_STEP_PAIRS, SHARE_OF_ANSWER_PAIRS = 0.45, 0.55
"""Of these, each epoch shows only a sample: they are quicker to learn than the labels, and longer."""

Sample = Tagged | Pair


class _Shared(torch.nn.Module):
    """Adds to each label's weights those of its act and of its qualifier, so that a rare label learns from its kin."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        kin: list[list[str]] = [[] for _ in range(Head.LABELS)] + [label.split(".") for label in labels]
        names = sorted({name for own in kin for name in own})
        self.kinship = torch.tensor([[float(name in own) for name in names] for own in kin])
        self.weights = torch.nn.Parameter(torch.zeros(len(names), WIDTH))

    def forward(self, own: Tensor) -> Tensor:
        return own + self.kinship @ self.weights


class Trainer:
    def __init__(self, files: ModelFiles) -> None:
        weights, tokenizer = files.fetch(BASE_MODEL, ["model.safetensors", "tokenizer.json"])
        base = load_file(weights)
        self._embeddings = base[WORD_EMBEDDINGS]
        self._inputs = Inputs(Tokeniser(tokenizer))
        self._dice = random.Random(0)
        torch.manual_seed(0)
        messages = list(examples.messages())
        self.labels = sorted({part.label for message in messages for part in message.parts})
        acts = [label.partition(".")[0] for label in self.labels]
        self._same_act = torch.tensor([[one == other for other in acts] for one in acts])
        self._messages = [one for one in messages if not examples.is_held_out(one.text)]
        self._held_out = [tagged(self._inputs, one, self.labels) for one in messages if examples.is_held_out(one.text)]
        self._steps = [one for one in examples.articles_of_steps() if not examples.is_held_out(one[0].advice)]
        self._answers = AnswerPairs([one for one in examples.help_centres() if not one.is_held_out], Embedder(files))
        self.network = Network(Head.LABELS + len(self.labels))
        self.network.start_from(base)

    def resume(self, checkpoint: Path) -> None:
        """Go on from an earlier training, which may have known fewer labels."""
        saved = torch.load(checkpoint)
        columns = [*range(Head.LABELS), *(Head.LABELS + self.labels.index(label) for label in saved["labels"])]
        for name, values in self.network.head.state_dict().items():
            values[columns] = saved["weights"].pop(f"head.{name}")
        self.network.load_state_dict(saved["weights"], strict=False)

    def save(self, checkpoint: Path) -> None:
        torch.save({"labels": self.labels, "weights": self.network.state_dict()}, checkpoint)

    def train(self, epochs: int, rate: float = RATE) -> Iterator[str]:
        """Yield a line of progress now and then."""
        augmenter = Augmenter(self._messages, self._dice)
        rounds = [batches(self._epoch(augmenter), self._dice) for _ in range(epochs)]
        parametrize.register_parametrization(self.network.head, "weight", _Shared(self.labels))
        descent = Descent(self.network, rate, FROZEN_LAYERS, steps=sum(map(len, rounds)))
        for epoch, own in enumerate(rounds, 1):
            yield from descent.go_through(own, self._loss)
            yield f"Epoch {epoch}: {self._progress()}"
        parametrize.remove_parametrizations(self.network.head, "weight")

    def calibrate(self) -> None:
        """Scale the labels' logits so that their probabilities fit the held-out messages."""
        logits, labels, weights = self._held_out_logits()
        scale = min(
            (step / 20 for step in range(8, 25)),
            key=lambda one: float((functional.cross_entropy(logits * one, labels, reduction="none") * weights).sum()),
        )
        with torch.no_grad():
            self.network.head.weight[Head.LABELS :] *= scale
            self.network.head.bias[Head.LABELS :] *= scale

    def _progress(self) -> str:
        logits, labels, weights = self._held_out_logits()
        right = float(((logits.argmax(-1) == labels) * weights).sum() / weights.sum())
        return f"{right:.3f} of held-out words get their label"

    def _epoch(self, augmenter: Augmenter) -> list[Sample]:
        dice, inputs = self._dice, self._inputs
        steps = [*step_pairs(self._steps, dice), *step_pairs_in(self._messages)]
        return [
            *(tagged(inputs, augmenter.varied(one), self.labels) for one in self._messages),
            *(
                Pair(inputs.steps(a, b), Head.SAME_STEP, same)
                for a, b, same in steps
                if dice.random() < SHARE_OF_STEP_PAIRS
            ),
            *(pair for pair in self._answers.sample(inputs, dice) if dice.random() < SHARE_OF_ANSWER_PAIRS),
        ]

    def _loss(self, batch: Sequence[Sample]) -> Tensor:
        return self._errors(logits_of(self.network, self._embeddings, batch), batch) / len(batch)

    def _errors(self, logits: Tensor, batch: Sequence[Sample]) -> Tensor:
        loss = logits.new_zeros(())
        if pairs := [(row, one) for row, one in enumerate(batch) if isinstance(one, Pair)]:
            judged = logits[[row for row, _ in pairs], 0, [int(one.head) for _, one in pairs]]
            wanted = torch.tensor([float(one.holds) for _, one in pairs])
            loss = loss + 2 * functional.binary_cross_entropy_with_logits(judged, wanted, reduction="sum")
        if messages := [one for one in batch if isinstance(one, Tagged)]:
            tokens = of_messages(logits, batch)
            labels, spans, starts, weights = (
                torch.tensor([value for one in messages for value in getattr(one, name)])
                for name in ("labels", "spans", "starts", "weights")
            )
            chances = tokens[:, Head.LABELS :].log_softmax(-1)
            each = functional.cross_entropy(chances, labels, reduction="none", label_smoothing=0.02)
            # Labels that share an act, such as all that ask for a fact, learn from each other's examples.
            each = each - chances.masked_fill(~self._same_act[labels], -1e4).logsumexp(-1) / 2
            each = each + functional.cross_entropy(tokens[:, Head.OUTSIDE_SPAN : Head.LABELS], spans, reduction="none")
            each = each + functional.binary_cross_entropy_with_logits(
                tokens[:, Head.STARTS_PART], starts.float(), reduction="none"
            )
            loss = loss + (each * weights).sum() / 2
        return loss

    def _held_out_logits(self) -> tuple[Tensor, Tensor, Tensor]:
        self.network.eval()
        held_out = batches(self._held_out, self._dice)
        with torch.no_grad():
            logits = torch.cat([of_messages(logits_of(self.network, self._embeddings, one), one) for one in held_out])
        ordered = [one for batch in held_out for one in batch]
        labels = torch.tensor([label for one in ordered for label in one.labels])
        return logits[:, Head.LABELS :], labels, torch.tensor([weight for one in ordered for weight in one.weights])


def of_messages(logits: Tensor, batch: Sequence[Sample]) -> Tensor:
    """Return the rows of the tokens that are a message's own."""
    own = torch.zeros(logits.shape[:2], dtype=torch.bool)
    for row, sample in enumerate(batch):
        if isinstance(sample, Tagged):
            own[row, sample.first : sample.first + len(sample.labels)] = True
    return logits[own]
