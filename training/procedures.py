"""Fine-tunes the procedure reader, which finds requests, choices and values in a message."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from app.dialogue.understanding.inputs import BASE_MODEL, WORD_EMBEDDINGS, Inputs, ProcedureHead
from app.dialogue.understanding.tokeniser import Tokeniser
from memory.kit.model_files import ModelFiles
from memory.recall.embedding import Embedder
from training import examples
from training.descent import Descent, batches, logits_of
from training.network import Network
from training.procedure_samples import Search, Searches

EPOCHS, RATE, FROZEN_LAYERS = 4, 1.3e-4, 3


class ProcedureTrainer:
    def __init__(self, files: ModelFiles) -> None:
        weights, tokenizer = files.fetch(BASE_MODEL, ["model.safetensors", "tokenizer.json"])
        base = load_file(weights)
        self._embeddings = base[WORD_EMBEDDINGS]
        self._dice = random.Random(0)
        torch.manual_seed(0)
        self._searches = Searches(Inputs(Tokeniser(tokenizer)), cache(Embedder(files).embed), self._dice)
        self._companies, self._slots = list(examples.companies()), list(examples.slots())
        self.network = Network(len(ProcedureHead))
        self.network.start_from(base)

    def train(self) -> Iterator[str]:
        """Yield a line of progress now and then."""
        rounds = [batches([*self._requests(), *self._answers()], self._dice) for _ in range(EPOCHS)]
        requests, answers = [*self._requests(held_out=True)], [*self._answers(held_out=True)]
        descent = Descent(self.network, RATE, FROZEN_LAYERS, steps=sum(map(len, rounds)))
        for epoch, own in enumerate(rounds, 1):
            yield from descent.go_through(own, self._loss)
            yield f"Epoch {epoch}, held out. Requests: {self._scored(requests)}. Slots: {self._scored(answers)}."

    def _requests(self, *, held_out: bool = False) -> Iterator[Search]:
        for company in self._companies:
            if company.is_held_out == held_out:
                yield from self._searches.of_company(company)

    def _answers(self, *, held_out: bool = False) -> Iterator[Search]:
        for slot in self._slots:
            if examples.is_held_out(slot.question) == held_out:
                yield from self._searches.of_slot(slot)

    def _loss(self, batch: Sequence[Search]) -> Tensor:
        logits = logits_of(self.network, self._embeddings, batch)
        wanted, weights = torch.zeros(logits.shape[:2]), torch.zeros(logits.shape[:2])
        for row, search in enumerate(batch):
            if count := len(search.in_span):
                wanted[row, 1 : 1 + count] = torch.tensor(search.in_span).float()
                weights[row, 1 : 1 + count] = count**-0.8
        is_found = torch.tensor([float(search.is_found) for search in batch])
        loss = functional.binary_cross_entropy_with_logits(logits[:, 0, ProcedureHead.FOUND], is_found, reduction="sum")
        tagged = logits[:, :, ProcedureHead.IN_SPAN]
        loss = loss + functional.binary_cross_entropy_with_logits(tagged, wanted, weights, reduction="sum")
        return loss / len(batch)

    def _scored(self, searches: Sequence[Search]) -> str:
        self.network.eval()
        found: dict[bool, list[bool]] = {True: [], False: []}
        with torch.no_grad():
            for batch in batches(searches, self._dice):
                odds = logits_of(self.network, self._embeddings, batch)[:, 0, ProcedureHead.FOUND]
                for search, own in zip(batch, odds.tolist(), strict=True):
                    found[search.is_found].append(own > 0)
        right, wrong = (sum(own) / len(own) for own in found.values())
        return f"{right:.3f} are found, and {wrong:.3f} of those that are not there"
