"""Answers that the company has approved for certain questions. They come before its articles."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, Operator
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import new_id
from memory.knowledge.drafts import DEFAULT_SOURCE, checked_source, printable
from memory.knowledge.examples import ExampleIndex, Examples, same_wording
from memory.knowledge.index_cache import IndexCache, begin_change
from memory.knowledge.tables import TaughtRow
from memory.recall.embedding import Embedder, Vectors
from memory.redaction.redact import redact

THRESHOLD = 0.46
MAX_ANSWER_CHARS = 1000
MAX_QUESTION_CHARS = 1000
MAX_AUTHOR_CHARS = 100
MAX_QUESTIONS = 20_000
"""Of all the answers of a source."""
_KIND = "taught"


@dataclass(frozen=True)
class TaughtAnswerDraft:
    questions: tuple[str, ...]
    answer: str

    @classmethod
    def of(cls, questions: Sequence[str], answer: str) -> "TaughtAnswerDraft":
        # An example is often a customer's message, pasted in.
        questions = [redact(" ".join(printable(q[: MAX_QUESTION_CHARS + 1]).split())).text for q in questions]
        if not questions or not all(same_wording(q) and len(q) <= MAX_QUESTION_CHARS for q in questions):
            raise Refused(
                f"An answer needs example questions, each with words and up to {MAX_QUESTION_CHARS:,} characters."
            )
        if not 0 < len(answer := printable(answer).strip()) <= MAX_ANSWER_CHARS:
            raise Refused(
                f"An answer must be 1 to {MAX_ANSWER_CHARS:,} characters long. Import a longer one as knowledge."
            )
        return cls(tuple(questions), answer)


@dataclass(frozen=True)
class Taught:
    id: str
    source: str
    questions: tuple[str, ...]
    answer: str
    authors: tuple[str, ...]
    at: datetime
    withdrawn_by: str | None
    withdrawn_at: datetime | None


def beginning(answer: str) -> str:
    """How the change log names an answer. An erasure finds it there by these very words."""
    return f'"{answer[:80]}"'


@dataclass(frozen=True)
class Match:
    taught: Taught
    score: float
    closeness: float


class TaughtAnswers:
    def __init__(self, tx: Transaction, embedder: Embedder, indexes: IndexCache) -> None:
        self._tx = tx
        self._embedder = embedder
        self._indexes = indexes

    def teach(
        self,
        by: Operator,
        answer_drafts: Sequence[TaughtAnswerDraft],
        *,
        author: str,
        source: str = DEFAULT_SOURCE,
        ready: Mapping[str, Vectors] | None = None,
    ) -> list[Taught]:
        """An answer that is known gains the questions. A question that had another answer now has this one.

        `ready` holds questions that were embedded beforehand, so that other writers need not wait for that.
        """
        author = _checked_author(author)
        begin_change(self._tx, by.tenant, _KIND)
        rows = {row.answer: row for row in self._live(by, [checked_source(source)])}
        asked = {same_wording(q): (q, row.answer) for row in rows.values() for q in row.questions.splitlines()}
        asked |= {
            same_wording(q): (q, answer_draft.answer) for answer_draft in answer_drafts for q in answer_draft.questions
        }
        if len(asked) > MAX_QUESTIONS:
            raise Refused(f"A source holds up to {MAX_QUESTIONS:,} example questions. Withdraw some answers first.")
        known = dict(ready or {})
        for current in rows.values():
            if current.model == self._embedder.model:
                questions = current.questions.splitlines()
                known |= zip(
                    questions, np.frombuffer(current.vectors, np.float32).reshape(len(questions), -1), strict=True
                )
        taught = dict.fromkeys(answer_draft.answer for answer_draft in answer_drafts)
        questions_of: dict[str, list[str]] = {answer: [] for answer in [*rows, *taught]}
        for question, answer in asked.values():
            questions_of[answer].append(question)
        for answer, questions in questions_of.items():
            row = rows.get(answer)
            if row and not questions:
                row.withdrawn_by, row.withdrawn_at = author, self._tx.now
            elif questions and (row is None or row.questions != "\n".join(questions)):
                row = row or TaughtRow(
                    id=new_id("ans"), tenant_id=by.tenant, source=source, answer=answer, at=self._tx.now
                )
                row.questions = "\n".join(questions)
                if answer in taught:
                    row.authors, row.at = "\n".join(dict.fromkeys([*row.authors.splitlines(), author])), self._tx.now
                self._embed(row, known)
                rows[answer] = self._tx.add(row)
        return [_taught(rows[answer]) for answer in taught if questions_of[answer]]

    def withdraw(self, by: Operator, answer: str, *, author: str) -> Taught:
        begin_change(self._tx, by.tenant, _KIND)
        if not answer.isprintable() or (row := self._tx.of_tenant(by, TaughtRow, answer)) is None:
            raise NotFound("No taught answer has that id. `tellonce answers list` shows them.")
        if row.withdrawn_at is None:
            row.withdrawn_by, row.withdrawn_at = _checked_author(author), self._tx.now
        return _taught(row)

    def all(self, by: Operator) -> list[Taught]:
        """Withdrawn ones too, since past replies name them as their source."""
        order = (col(TaughtRow.at), col(TaughtRow.id))
        return [_taught(row) for row in self._tx.rows(TaughtRow, TaughtRow.tenant_id == by.tenant, order=order)]

    def get(self, scope: AnyScope, answer: str) -> Taught | None:
        row = self._tx.of_tenant(scope, TaughtRow, answer)
        return _taught(row) if row else None

    def match(self, scope: AnyScope, text: str, sources: Collection[str] | None) -> Match | None:
        index = self._indexes.current(self._tx, scope, _KIND, sources, lambda: self._index(scope, sources))
        best = index.best(text, self._embedder.embed(text)) if index and same_wording(text) else None
        taught = self.get(scope, best.id) if best and best.score >= THRESHOLD else None
        return Match(taught, best.score, best.closeness) if best and taught and not taught.withdrawn_at else None

    def embed_anew(self) -> None:
        """Catch up with a change of the embedding model."""
        stale = (TaughtRow.model != self._embedder.model, col(TaughtRow.withdrawn_at).is_(None))
        for row in self._tx.rows(TaughtRow, *stale, order=col(TaughtRow.tenant_id)):
            begin_change(self._tx, row.tenant, _KIND)
            self._embed(row, {})

    def _index(self, scope: AnyScope, sources: Collection[str] | None) -> ExampleIndex | None:
        rows = [row for row in self._live(scope, sources) if row.model == self._embedder.model]
        return (
            ExampleIndex([Examples(row.id, row.questions.splitlines(), row.vectors) for row in rows]) if rows else None
        )

    def _live(self, scope: AnyScope, sources: Collection[str] | None) -> Sequence[TaughtRow]:
        return self._tx.rows(
            TaughtRow,
            TaughtRow.tenant_id == scope.tenant,
            col(TaughtRow.withdrawn_at).is_(None),
            sources is None or col(TaughtRow.source).in_(sources),
            order=(col(TaughtRow.at), col(TaughtRow.answer)),
        )

    def _embed(self, row: TaughtRow, known: Mapping[str, Vectors]) -> None:
        vectors = (known[q] if q in known else self._embedder.embed(q) for q in row.questions.splitlines())
        row.model, row.vectors = self._embedder.model, b"".join(vector.tobytes() for vector in vectors)


def _checked_author(author: str) -> str:
    if not 0 < len(author := " ".join(printable(author).split())) <= MAX_AUTHOR_CHARS:
        raise Refused(f"The author's name must be 1 to {MAX_AUTHOR_CHARS} characters long.")
    return author


def _taught(row: TaughtRow) -> Taught:
    questions, authors = tuple(row.questions.splitlines()), tuple(row.authors.splitlines())
    return Taught(row.id, row.source, questions, row.answer, authors, row.at, row.withdrawn_by, row.withdrawn_at)
