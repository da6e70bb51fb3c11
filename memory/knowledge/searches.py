"""The searches of one turn. They hold a customer's words, so they must go with the turn."""

from memory.knowledge.ranking import Each, Found, Judge, ranked
from memory.knowledge.retrieval import ArticleIndex, Query
from memory.recall.embedding import Embedder

MOST_JUDGED = 20
"""The judge is most of a search's cost. A message of dozens of questions has the rest ranked without it."""


class Searches:
    """What was found while the message was read is not sought again under the write lock, unless an article changed."""

    def __init__(self, each: Each = map) -> None:
        self._each = each
        self._found: dict[tuple[ArticleIndex, Query, Judge | None], list[Found]] = {}
        self._judged = 0

    def find(self, index: ArticleIndex, query: Query, judge: Judge | None, embedder: Embedder) -> list[Found]:
        if (key := (index, query, judge)) not in self._found:
            self._judged += judge is not None
            within_budget = judge if self._judged <= MOST_JUDGED else None
            self._found[key] = ranked(index.candidates(query, embedder), query, within_budget, self._each)
        return self._found[key]
