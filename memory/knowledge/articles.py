"""Help articles, kept by source."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import func
from sqlalchemy.orm import defer
from sqlmodel import col, select

from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, Operator
from memory.kit.errors import NotFound
from memory.kit.ids import new_id
from memory.knowledge.drafts import DEFAULT_SOURCE, Draft, Indexed, checked_source, indexed, method_of
from memory.knowledge.index_cache import IndexCache, begin_change
from memory.knowledge.markdown import take_apart
from memory.knowledge.names import names_in
from memory.knowledge.quoting import Quotation, quotation
from memory.knowledge.ranking import Found, Judge
from memory.knowledge.retrieval import ArticleIndex, Entry, Query
from memory.knowledge.searches import Searches
from memory.knowledge.tables import ArticleRow
from memory.recall.embedding import Embedder

LIKELY, CLOSE = 0.5, 0.35
"""Among few articles one is always likely, so without a judge its words must also be close."""
GUIDE = "guide:"
"""Begins the id of a guide, which is searched among the articles and stored with the agents."""
_KIND = "articles"


@dataclass(frozen=True)
class Article:
    id: str
    title: str
    text: str
    passages: tuple[str, ...]
    steps: tuple[str, ...]
    url: str | None
    retired: bool
    """Gone from its source. It answers nothing, and a rep can still read what was once quoted."""


@dataclass(frozen=True)
class Answer:
    article: Article
    quotation: Quotation
    score: float
    """The probability that this article is the one that answers."""
    closeness: float

    @property
    def passage(self) -> str | None:
        """The sentences that answer, or None when it is the article's steps that do."""
        return None if self.quotation.is_the_steps else self.quotation.text


@dataclass(frozen=True)
class Source:
    name: str
    articles: int
    changed_at: datetime


@dataclass(frozen=True)
class Changes:
    """The titles of the articles."""

    added: list[str]
    updated: list[str]
    unchanged: list[str]
    retired: list[str]


class Articles:
    def __init__(self, tx: Transaction, embedder: Embedder, indexes: IndexCache) -> None:
        self._tx = tx
        self._embedder = embedder
        self._indexes = indexes

    def put(self, by: Operator, title: str, text: str, source: str = DEFAULT_SOURCE) -> Article:
        """Add an article, or replace the text of the one with this title."""
        draft = Draft.of(title, text)
        begin_change(self._tx, by.tenant, _KIND)
        here = (ArticleRow.tenant_id == by.tenant, ArticleRow.source == checked_source(source))
        row = self._tx.first(ArticleRow, *here, ArticleRow.title == draft.title)
        return _article(self._write(by, source, row, draft, None))

    def unindexed(self, by: Operator, source: str, drafts: Sequence[Draft]) -> list[Draft]:
        """Return the drafts that `replace` would have to index, so that this can be done before it takes the lock."""
        pairs, _ = _paired(drafts, self._rows(by, source))
        return [draft for draft, row in pairs if not self._is_indexed(row, draft)]

    def changes(self, by: Operator, source: str, drafts: Sequence[Draft]) -> Changes:
        """Return what `replace` would do."""
        return _changes(*_paired(drafts, self._rows(by, source)))

    def place_of(self, by: Operator, source: str) -> str | None:
        """Return the path or address from which the source was last imported, if that is known."""
        return next((row.place for row in self._rows(by, source) if row.place and not row.retired_at), None)

    def replace(
        self,
        by: Operator,
        source: str,
        drafts: Sequence[Draft],
        ready: Mapping[Draft, Indexed],
        place: str | None = None,
    ) -> Changes:
        """Make these the source's articles. One that was there before keeps its id, which issues point to."""
        begin_change(self._tx, by.tenant, _KIND)
        pairs, gone = _paired(drafts, self._rows(by, source))
        changes = _changes(pairs, gone)
        for draft, row in pairs:
            written = self._write(by, source, row, draft, ready.get(draft))
            written.place = place or written.place
        for row in gone:
            row.retired_at, row.method, row.terms, row.vectors = self._tx.now, "", "", b""
        return changes

    def remove(self, by: Operator, source: str) -> int:
        if not (retired := self.replace(by, source, [], {}).retired):
            raise NotFound(f'No source "{source}" has articles. `tellonce knowledge list` shows those that do.')
        return len(retired)

    def sources(self, by: Operator) -> list[Source]:
        counted = select(ArticleRow.source, func.count(), func.max(ArticleRow.at))
        live = counted.where(ArticleRow.tenant_id == by.tenant, col(ArticleRow.retired_at).is_(None))
        return [Source(*row) for row in sorted(self._tx.session.exec(live.group_by(ArticleRow.source)).all())]

    def openings(self, scope: AnyScope, most: int, chars: int) -> Sequence[str]:
        """Return the start of some articles, the same ones each time."""
        live = (ArticleRow.tenant_id == scope.tenant, col(ArticleRow.retired_at).is_(None))
        starts = select(func.substr(ArticleRow.text, 1, chars)).where(*live).order_by(col(ArticleRow.id))
        return self._tx.session.exec(starts.limit(most)).all()

    def get(self, scope: AnyScope, article: str | None, sources: Collection[str] | None = None) -> Article | None:
        if not article:
            return None
        read: dict[str, tuple[str, Article]] = self._indexes.current(self._tx, scope, _KIND, None, dict, "by id")
        if article not in read and (row := self._tx.of_tenant(scope, ArticleRow, article)):
            read[article] = (row.source, _article(row))
        source, found = read.get(article, ("", None))
        return found if sources is None or source in sources else None

    def scoped_articles(
        self,
        scope: AnyScope,
        sources: Collection[str] | None,
        guides: tuple[Article, ...] = (),
        searches: Searches | None = None,
    ) -> "ScopedArticles":
        return ScopedArticles(self, scope, sources, guides, searches)

    def names(self, scope: AnyScope, sources: Collection[str] | None) -> tuple[str, ...]:
        texts = select(ArticleRow.text).where(
            ArticleRow.tenant_id == scope.tenant,
            col(ArticleRow.retired_at).is_(None),
            sources is None or col(ArticleRow.source).in_(sources),
        )
        in_order = texts.order_by(col(ArticleRow.title))
        return self._indexes.current(
            self._tx, scope, _KIND, sources, lambda: names_in(self._tx.session.exec(in_order)), "names"
        )

    def embed_anew(self) -> None:
        """Catch up with a change of the embedding model."""
        stale = (ArticleRow.method != method_of(self._embedder), col(ArticleRow.retired_at).is_(None))
        for row in self._tx.rows(ArticleRow, *stale, order=col(ArticleRow.tenant_id)):
            begin_change(self._tx, row.tenant, _KIND)
            _keep(row, indexed(self._embedder, row.title, row.text))

    def search(self, scope: AnyScope, text: str, sources: Collection[str] | None) -> Answer | None:
        """Return the best answer to a question or a problem that stands by itself, or None when none is likely."""
        found = (one for kind in (False, True) for one in self.find(scope, Query(text, kind), sources)[:1])
        likely = (answer for answer in found if answer.score >= LIKELY and answer.closeness >= CLOSE)
        return max(likely, key=lambda one: one.score, default=None)

    def find(
        self,
        scope: AnyScope,
        query: Query,
        sources: Collection[str] | None,
        judge: Judge | None = None,
        guides: tuple[Article, ...] = (),
        searches: Searches | None = None,
    ) -> list[Answer]:
        """Return what each of the nearest articles would answer, the likeliest first."""
        key = ("answers", scope.tenant, query, None if sources is None else frozenset(sources), judge, guides)
        return self._tx.once(key, lambda: self._find(scope, query, sources, judge, guides, searches or Searches()))

    def _find(
        self,
        scope: AnyScope,
        query: Query,
        sources: Collection[str] | None,
        judge: Judge | None,
        guides: tuple[Article, ...],
        searches: Searches,
    ) -> list[Answer]:
        index = self._indexes.current(
            self._tx, scope, _KIND, sources, lambda: self._index(scope, sources, guides), guides
        )
        by_id = {guide.id: guide for guide in guides}
        return [
            Answer(article, _quotation(article, found, query), found.chance, found.closeness)
            for found in searches.find(index, query, judge, self._embedder)
            if (article := by_id.get(found.entry.id) or self.get(scope, found.entry.id))
            and article.text == found.entry.text
        ]

    def _index(self, scope: AnyScope, sources: Collection[str] | None, guides: Sequence[Article]) -> ArticleIndex:
        usable = select(ArticleRow).where(
            ArticleRow.tenant_id == scope.tenant,
            ArticleRow.method == method_of(self._embedder),
            sources is None or col(ArticleRow.source).in_(sources),
        )
        width = self._embedder.width
        rows = self._tx.session.exec(usable.order_by(col(ArticleRow.title), col(ArticleRow.at).desc()))
        entries = [Entry(row.id, row.title, row.text, row.terms, row.vectors) for row in rows]
        for guide in guides:
            ready = indexed(self._embedder, guide.title, guide.text)
            entries.append(Entry(guide.id, guide.title, guide.text, ready.terms, ready.vectors))
        return ArticleIndex(entries, width)

    def _rows(self, by: Operator, source: str) -> Sequence[ArticleRow]:
        here = select(ArticleRow).where(ArticleRow.tenant_id == by.tenant, ArticleRow.source == checked_source(source))
        return self._tx.session.exec(here.options(defer(ArticleRow.vectors))).all()  # type: ignore[arg-type]

    def _is_indexed(self, row: ArticleRow | None, draft: Draft) -> bool:
        wanted = (draft.title, draft.text, method_of(self._embedder))
        return row is not None and (row.title, row.text, row.method) == wanted

    def _write(
        self, by: Operator, source: str, row: ArticleRow | None, draft: Draft, ready: Indexed | None
    ) -> ArticleRow:
        fresh = self._is_indexed(row, draft)
        row = row or ArticleRow(id=new_id("art"), tenant_id=by.tenant, source=source, at=self._tx.now)
        row.origin, row.url, row.retired_at = draft.origin, draft.url, None
        if not fresh:
            row.title, row.text, row.at = draft.title, draft.text, self._tx.now
            _keep(row, ready or indexed(self._embedder, draft.title, draft.text))
        return self._tx.add(row)


@dataclass(frozen=True)
class ScopedArticles:
    """The articles that one agent may use."""

    articles: Articles
    scope: AnyScope
    sources: Collection[str] | None
    """None means all of the tenant's."""
    guides: tuple[Article, ...] = ()
    searches: Searches | None = None

    def get(self, article: str | None) -> Article | None:
        if article and article.startswith(GUIDE):
            return next((guide for guide in self.guides if guide.id == article), None)
        found = self.articles.get(self.scope, article, self.sources)
        return found if found and not found.retired else None

    def search(self, text: str) -> Answer | None:
        return self.articles.search(self.scope, text, self.sources)

    def find(self, query: Query, judge: Judge | None) -> list[Answer]:
        return self.articles.find(self.scope, query, self.sources, judge, self.guides, self.searches)


def _quotation(article: Article, found: Found, query: Query) -> Quotation:
    quoted = quotation(take_apart(article.text), found, query)
    is_a_guide = article.id.startswith(GUIDE)
    return replace(quoted, text=article.title, gist=article.title, is_the_steps=True) if is_a_guide else quoted


Pairs = list[tuple[Draft, ArticleRow | None]]


def _paired(drafts: Sequence[Draft], rows: Sequence[ArticleRow]) -> tuple[Pairs, list[ArticleRow]]:
    """Find each draft's earlier self, though it was edited, moved or renamed. Also return the live rows left over."""
    unique = list({(draft.title, draft.text): draft for draft in reversed(drafts)}.values())[::-1]
    drafts_in = Counter(draft.origin for draft in unique)
    rows_in = Counter(row.origin for row in rows if not row.retired_at)
    likenesses: list[Callable[[Draft | ArticleRow], object]] = [
        lambda one: (one.title, one.text),
        lambda one: (one.origin, one.title.casefold()),
        lambda one: one.title.casefold(),
        lambda one: one.text,
        lambda one: one.origin if drafts_in[one.origin] == rows_in[one.origin] == 1 else object(),
    ]
    earlier: dict[Draft, ArticleRow] = {}
    free = {row.id: row for row in sorted(rows, key=lambda row: row.retired_at is None)}
    for likeness in likenesses:
        alike = defaultdict(list)
        for row in free.values():
            alike[likeness(row)].append(row)
        for draft in unique:
            if draft not in earlier and (found := alike.get(likeness(draft))):
                earlier[draft] = free.pop(found.pop().id)
    return [(draft, earlier.get(draft)) for draft in unique], [row for row in free.values() if not row.retired_at]


def _changes(pairs: Pairs, gone: list[ArticleRow]) -> Changes:
    changes = Changes([], [], [], [row.title for row in gone])
    for draft, row in pairs:
        if row is None or row.retired_at:
            changes.added.append(draft.title)
        else:
            same = (row.title, row.text) == (draft.title, draft.text)
            (changes.unchanged if same else changes.updated).append(draft.title)
    return changes


def _keep(row: ArticleRow, index: Indexed) -> None:
    row.method, row.vectors, row.terms = index.method, index.vectors, index.terms


def _article(row: ArticleRow) -> Article:
    parts = take_apart(row.text)
    return Article(row.id, row.title, row.text, parts.passages, parts.steps, row.url, bool(row.retired_at))
