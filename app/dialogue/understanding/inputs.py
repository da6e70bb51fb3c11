"""How texts are put before the encoder, and where its answers stand. Training and reading share this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from app.dialogue.understanding.tokeniser import Tokeniser

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
MAX_TOKENS = 128
MAX_PROMPT_TOKENS = 26
MAX_MESSAGE_TOKENS = MAX_TOKENS - MAX_PROMPT_TOKENS - 4
MAX_SOUGHT_TOKENS = 32
MAX_SEARCHED_TOKENS = MAX_TOKENS - MAX_SOUGHT_TOKENS - 3
PROMPT_KINDS = ("open", "told", "step", "confirm", "choose", "value", "rep")
_START, _END = 1, 2
_WORDS_OF_A_QUESTION = 16


class Head(IntEnum):
    """The columns of the encoder's output. A pair of texts is judged at its first token."""

    SAME_STEP = 0
    ANSWERS = 1
    STARTS_PART = 2
    OUTSIDE_SPAN = 3
    STARTS_SPAN = 4
    INSIDE_SPAN = 5
    LABELS = 6
    """The first of one column for each label."""


class ProcedureHead(IntEnum):
    """The columns of the procedure reader's output."""

    FOUND = 0
    """At the first token: the message holds what is sought."""
    IN_SPAN = 1
    """At each token of the message: it is among the words that do."""


@dataclass(frozen=True)
class Prompt:
    """What the assistant has just said. The kinds are described in training/examples/README.md."""

    kind: str = "open"
    text: str = ""


def request_for(wordings: Sequence[str]) -> str:
    """`wordings` are a procedure's description and examples."""
    return "; ".join(one.rstrip(".") for one in wordings)


def choice_of(question: str, choice: str) -> str:
    """The question is cut from its start, so that the choice is always read."""
    return f"choice {' '.join(question.split()[-_WORDS_OF_A_QUESTION:])} {choice}"


def value_for(question: str) -> str:
    return f"value {question}"


class Inputs:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser

    def words(self, words: Sequence[str]) -> list[list[int]]:
        """Return the tokens of each word. A link or a long reference says all that matters in its first few."""
        return [self._ids(word[:60])[:12] or [_END] for word in words]

    def is_common(self, word: str) -> bool:
        """The vocabulary holds the common words of English whole, and few of any other language."""
        return len(self._ids(word)) == 1

    def message(self, prompt: Prompt, words: Sequence[list[int]]) -> tuple[list[int], int]:
        """Return the tokens, and the place of the message's first."""
        lead = [_START, *self._ids(f"{prompt.kind} {prompt.text}")[: MAX_PROMPT_TOKENS + 1], _END]
        return [*lead, *(token for word in words for token in word), _END], len(lead)

    def steps(self, advice: str, done: str) -> list[int]:
        return [_START, *self._ids(f"same {advice}")[:40], _END, *self._ids(done)[:30], _END]

    def answer(self, earlier: str, question: str, title: str, sentence: str) -> list[int]:
        asked = [*self._ids("answer"), *self._ids(earlier)[:16], _END, *self._ids(question)[-36:]]
        return [_START, *asked, _END, *self._ids(title)[:14], *self._ids(f": {sentence}")[:52], _END]

    def search(self, words: Sequence[list[int]], sought: str) -> list[int]:
        """The message starts at the second token."""
        return [
            _START,
            *(token for word in words for token in word),
            _END,
            *self._ids(sought)[:MAX_SOUGHT_TOKENS],
            _END,
        ]

    def _ids(self, text: str) -> list[int]:
        return self._tokeniser.ids(re.sub("[\ud800-\udfff]", "", text[:1000]).replace("’", "'"))
