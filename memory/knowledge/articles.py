"""Help articles, and finding the one that answers."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from sqlmodel import col, select

from memory.db.transaction import Transaction
from memory.errors import Refused
from memory.identity.scopes import AnyScope, Operator
from memory.ids import new_id
from memory.knowledge.markdown import take_apart
from memory.knowledge.tables import ArticleRow, PassageRow
from memory.recall.embedding import Embedder
from memory.words import identifiers, stems

MAX_TITLE_CHARS = 300
MAX_TEXT_CHARS = 100_000
DEFAULT_SOURCE = "main"
THRESHOLD = 0.5
SHORTLIST = 5


@dataclass(frozen=True)
class Article:
    id: str
    title: str
    text: str
    passages: tuple[str, ...]
    steps: tuple[str, ...]
    lead_in: str | None


@dataclass(frozen=True)
class Answer:
    article: Article
    passage: str | None
    """The paragraph that answers best, or None when it is the steps that do."""
    score: float


class Articles:
    def __init__(self, tx: Transaction, embedder: Embedder) -> None:
        self._tx = tx
        self._embedder = embedder

    def put(self, by: Operator, title: str, text: str, source: str = DEFAULT_SOURCE) -> Article:
        """Add an article, or replace the text of the one with this title."""
        title = " ".join(title.split())
        parts = take_apart(text[:MAX_TEXT_CHARS])
        if not 0 < len(title) <= MAX_TITLE_CHARS or len(text) > MAX_TEXT_CHARS or not (parts.passages or parts.steps):
            raise Refused(
                f'The article "{title[:60]}" needs a title of up to {MAX_TITLE_CHARS} characters '
                f"and a text of up to {MAX_TEXT_CHARS:,}."
            )
        row = self._tx.first(
            ArticleRow, ArticleRow.tenant_id == by.tenant, ArticleRow.source == source, ArticleRow.title == title
        )
        row = row or ArticleRow(
            id=new_id("art"), tenant_id=by.tenant, source=source, title=title, text=text, at=self._tx.now
        )
        row.text, row.at = text, self._tx.now
        self._embed(self._tx.add(row))
        return _article(row)

    def shelf(self, scope: AnyScope, sources: Collection[str] | None) -> "Shelf":
        return Shelf(self, scope, sources)

    def get(self, scope: AnyScope, article: str | None, sources: Collection[str] | None = None) -> Article | None:
        row = self._tx.of_tenant(scope, ArticleRow, article) if article else None
        return _article(row) if row and (sources is None or row.source in sources) else None

    def embed_anew(self) -> None:
        """Catch up with a change of the embedding model."""
        for article in {row.article_id for row in self._tx.rows(PassageRow, PassageRow.model != self._embedder.model)}:
            self._embed(self._tx.session.get_one(ArticleRow, article))

    def search(self, scope: AnyScope, query: str, sources: Collection[str] | None) -> Answer | None:
        """Return the best answer, or None when no article is near enough to be one."""
        usable = (PassageRow.tenant_id == scope.tenant, PassageRow.model == self._embedder.model)
        allowed = select(ArticleRow.id).where(
            ArticleRow.tenant_id == scope.tenant, col(ArticleRow.source).in_(sources or ())
        )
        rows = self._tx.rows(
            PassageRow,
            *usable,
            sources is None or col(PassageRow.article_id).in_(allowed),
            order=col(PassageRow.position),
        )
        if not rows or not stems(query):
            return None
        cosines = np.stack([np.frombuffer(row.vector, np.float32) for row in rows]) @ self._embedder.embed(query)
        passages: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for row, cosine in zip(rows, cosines, strict=True):
            passages[row.article_id].append((row.text, float(cosine)))
        nearest = sorted(passages, key=lambda article: -max(cosine for _, cosine in passages[article]))[:SHORTLIST]
        found = self._tx.rows(ArticleRow, col(ArticleRow.id).in_(nearest))
        best = max((_judge(_article(row), passages[row.id], query) for row in found), key=lambda answer: answer.score)
        return best if best.score >= THRESHOLD else None

    def _embed(self, row: ArticleRow) -> None:
        parts = take_apart(row.text)
        self._tx.delete(PassageRow, col(PassageRow.article_id) == row.id)
        # The title alone comes first, as a passage with no text.
        for position, text in enumerate(["", *parts.passages, *([" ".join(parts.steps)] if parts.steps else [])]):
            self._tx.add(
                PassageRow(
                    id=new_id("psg"),
                    tenant_id=row.tenant_id,
                    article_id=row.id,
                    position=position,
                    text=text,
                    model=self._embedder.model,
                    vector=self._embedder.embed(f"{row.title}. {text}" if text else row.title).tobytes(),
                )
            )


@dataclass(frozen=True)
class Shelf:
    """The articles that one agent may use."""

    articles: Articles
    scope: AnyScope
    sources: Collection[str] | None
    """None means all of the tenant's."""

    def get(self, article: str | None) -> Article | None:
        return self.articles.get(self.scope, article, self.sources)

    def search(self, query: str) -> Answer | None:
        return self.articles.search(self.scope, query, self.sources)


def _judge(article: Article, passages: list[tuple[str, float]], query: str) -> Answer:
    asked, title = stems(query), stems(article.title)

    def share(text: str) -> float:
        return len(asked & (title | stems(text))) / len(asked)

    score = max(cosine + 0.15 * share(text) for text, cosine in passages)
    score += 0.2 * len(asked & title) / max(1, len(title))
    # Embeddings put "error E24" beside "error E15", and they are different faults.
    if (codes := identifiers(query)) and (named := identifiers(article.title)):
        score += 0.2 if codes & named else 0 if codes & identifiers(article.text) else -0.35
    text, _ = max(passages[1:], key=lambda passage: passage[1] + 0.3 * share(passage[0]))
    return Answer(article, text if text in article.passages else None, score)


def _article(row: ArticleRow) -> Article:
    parts = take_apart(row.text)
    return Article(row.id, row.title, row.text, parts.passages, parts.steps, parts.lead_in)
