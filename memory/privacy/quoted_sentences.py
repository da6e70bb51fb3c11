"""Finds a person's own sentences in a text that staff wrote, however it is wrapped or punctuated."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import cached_property

from sqlmodel import col, select

from memory.conversations.events import Author
from memory.conversations.tables import MessageRow
from memory.db.transaction import Transaction
from memory.identity.scopes import TenantScope
from memory.kit.words import content_words

SHORTEST_SENTENCE = 5
RUN = 8
"""So many words in a row count, even if the rest of their sentence was left out."""
_FEWEST_CONTENT_WORDS = 3
# Chinese, Japanese and Thai are written without spaces, so there each character counts as a word.
_UNSPACED = r"\u0e00-\u0eff\u2e80-\u9fff"
_WORD = re.compile(rf"(?=\w)[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_CLIPPED = frozenset({"s", "t", "m", "d", "ll", "re", "ve", "don", "doesn", "didn", "isn", "won"})
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[\n。！？]")

_Run = tuple[str, ...]


class QuotedSentences:
    def __init__(
        self, tx: Transaction, tenant: TenantScope, owners: Collection[str], messages: Iterable[MessageRow]
    ) -> None:
        """`messages` are those that are being erased, of these owners."""
        self._tx, self._tenant, self._owners = tx, tenant, set(owners)
        self._said = [(row.at, row.text) for row in messages if row.author == Author.CUSTOMER]

    def found_in(self, text: str, written_at: datetime) -> bool:
        """What they said only afterwards, or what somebody else has said too, was not taken from them."""
        words = _words(text)
        runs = {run for length in range(SHORTEST_SENTENCE, RUN + 1) for run in _runs(words, length)}
        theirs = (run for run in runs & self._first_said.keys() if self._first_said[run] <= written_at)
        return any(not self._said_by_others(run) for run in theirs)

    def asked_any(self, questions: Iterable[str], written_at: datetime) -> bool:
        """Tell whether they had asked one of the questions by the time that its answer was written."""
        return any(self._first_asked[one] <= written_at for one in map(wording, questions) if one in self._first_asked)

    @cached_property
    def _first_asked(self) -> dict[str, datetime]:
        return {one: at for at, text in sorted(self._said, reverse=True) for one in wordings_in(text)}

    @cached_property
    def _first_said(self) -> dict[_Run, datetime]:
        return {run: at for at, text in sorted(self._said, reverse=True) for run in _telling_runs(text)}

    def _said_by_others(self, run: _Run) -> bool:
        alike = select(MessageRow.owner, MessageRow.text).where(
            MessageRow.tenant_id == self._tenant.tenant,
            MessageRow.author == Author.CUSTOMER,
            col(MessageRow.text).ilike(like_pattern(run)),
        )
        found = self._tx.session.exec(alike)
        return any(owner not in self._owners and run in _runs(_words(text), len(run)) for owner, text in found)


def wording(question: str) -> str:
    return " ".join(_words(question))


def wordings_in(message: str) -> set[str]:
    """Return what a message may be said to ask: all of it, each sentence, and what follows an opening like "Hi,"."""
    sentences = (message, *_SENTENCE_END.split(message))
    return {wording(part) for sentence in sentences for part in (sentence, sentence.partition(",")[2])} - {""}


def like_pattern(words: Iterable[str]) -> str:
    """Return a pattern for `ilike` that any text with these words matches. SQLite folds the case of ASCII only."""
    return "%".join(["", *(re.sub("[^a-z0-9]", "%", word.lower()) for word in words), ""])


def _telling_runs(message: str) -> Iterator[_Run]:
    for sentence in (message, *_SENTENCE_END.split(message)):
        if len(words := _words(sentence)) >= SHORTEST_SENTENCE:
            for run in _runs(words, min(len(words), RUN)):
                if len(content_words(" ".join(word for word in run if word not in _CLIPPED))) >= _FEWEST_CONTENT_WORDS:
                    yield run


def _words(text: str) -> _Run:
    return tuple(_WORD.findall(text.lower()))


def _runs(words: _Run, length: int) -> Iterator[_Run]:
    return (words[start : start + length] for start in range(len(words) - length + 1))
