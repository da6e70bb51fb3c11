"""The procedure reader's runs in one turn. They hold a customer's words, so they must go with the turn.

Which slots are sought is known only as a procedure is followed, under the write lock. So a turn that needs more than a
few searches there goes on as if they had found nothing, is rolled back, and is taken again once they have been made.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from app.dialogue.understanding.procedure_reader import NOT_FOUND, Finding

Result = TypeVar("Result")

MOST_SEARCHES = 60
"""What they have not found is asked for."""
MOST_UNDER_THE_LOCK = 3
"""Taking a turn again costs about as much as these."""


class SearchesNeeded(Exception):
    """Rolls a turn back."""


class TurnSearches:
    def __init__(self, search: Callable[[str, str], Finding]) -> None:
        self._search = search
        self._found: dict[tuple[str, str], Finding] = {}
        self._deferred: dict[tuple[str, str], None] = {}
        self._limit = MOST_SEARCHES

    def __call__(self, text: str, sought: str) -> Finding:
        if (key := (text, sought)) not in self._found:
            if len(self._found) < self._limit:
                self._found[key] = self._search(text, sought)
            elif len(self._found) + len(self._deferred) < MOST_SEARCHES:
                self._deferred[key] = None
        return self._found.get(key, NOT_FOUND)

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """Raise SearchesNeeded if any was put off, in place of whatever else came of going on without it."""
        self._limit = min(len(self._found) + MOST_UNDER_THE_LOCK, MOST_SEARCHES)
        try:
            yield
        finally:
            self._limit = MOST_SEARCHES
            if self._deferred:
                raise SearchesNeeded

    def until_none_is_deferred(self, attempt: Callable[[], Result]) -> Result:
        """`attempt` has a transaction of its own. Each round makes a search, so MOST_SEARCHES bounds the rounds."""
        while True:
            try:
                return attempt()
            except SearchesNeeded:
                deferred, self._deferred = self._deferred, {}
                self._found |= {key: self._search(*key) for key in deferred}
