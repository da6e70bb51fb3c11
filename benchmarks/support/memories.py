"""Tellonce's store and its peer, mem0, set up alike for the recall benchmarks."""

import json
import os
import secrets
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from app.settings import Settings
from handover.store import Memory, Store
from memory.conversations.events import Channel
from memory.db.engine import Database, sqlite_url
from memory.db.secret import Secret
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.visits import Proof, Visit
from memory.kit.clock import Clock
from memory.privacy.journal import JOURNAL_FILE, Journal
from memory.recall.embedding import Embedder


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def default_embedder() -> Embedder:
    return Embedder(Settings().model_files)


@contextmanager
def store_in(folder: Path, clock: Clock, embedder: Embedder) -> Iterator[Store]:
    folder.mkdir(exist_ok=True)
    database = Database(sqlite_url(folder))
    database.migrate()
    journal = Journal(folder / JOURNAL_FILE)
    with closing(Store(database, clock, Secret(secrets.token_hex(32).encode()), embedder, journal)) as store:
        yield store


def verified_visit(memory: Memory, tenant: TenantScope, customer: CustomerScope) -> Visit:
    visit = memory.visits.start(tenant, Channel.CHAT, policy_version=0)
    return memory.visits.join(memory.visits.verify(visit, customer, Proof.VOUCHED))


def embed_everything(store: Store) -> None:
    while store.embed_waiting():
        pass


class Mem0:
    """mem0 on embedded Qdrant, with no language model and with our embedder.

    With `hybrid` its keyword and entity scoring are on, which is its best ranking. Without, it is at its quickest.
    """

    def __init__(self, folder: Path, embedder: Embedder, *, hybrid: bool) -> None:
        # mem0 reads both when it is imported.
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder))
        import mem0
        from mem0.utils import spacy_models
        from mem0.vector_stores.qdrant import Qdrant

        # mem0 has no setting for these. It uses spaCy and fastembed if they load, and goes on in silence if not.
        self._with_entities = hybrid and find_spec("en_core_web_sm") is not None
        spacy_models._load_failed_full = spacy_models._load_failed_lemma = not self._with_entities
        if hybrid and not self._with_entities:
            print("mem0's entity scoring is off. For it, run: python -m spacy download en_core_web_sm", file=sys.stderr)
        keywords = _keyword_encoder(folder) if hybrid else None
        Qdrant._get_bm25_encoder = lambda _: keywords
        self._embedder, self._hybrid = embedder, hybrid
        self.scored_by: Counter[str] = Counter()
        """In how many searches each part of its score counted for a result."""
        # It builds these two clients whether or not it needs them. Neither is called.
        unused = {"provider": "openai", "config": {"api_key": "unused"}}
        qdrant = {"path": str(folder / "qdrant"), "embedding_model_dims": embedder.width}
        self._memory = mem0.Memory.from_config(
            {
                "llm": unused,
                "embedder": unused,
                "vector_store": {"provider": "qdrant", "config": qdrant},
                "history_db_path": str(folder / "history.db"),
            }
        )
        self._memory.embedding_model = self

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return [*self._embedder.embed(text).tolist()]

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]

    def add(self, user: str, text: str, source: str = "") -> None:
        [added] = self._memory.add(text, user_id=user, metadata={"source": source}, infer=False)["results"]
        if self._with_entities:
            # Of itself, `add` links entities only to what a language model has extracted.
            self._memory._link_entities_for_memory(added["id"], text, {"user_id": user})

    def search(self, user: str, query: str) -> list[str]:
        """Return the sources of its ten best memories."""
        found = self._memory.search(query, filters={"user_id": user}, top_k=10, explain=self._hybrid)["results"]
        self.scored_by.update({part for one in found for part, score in one.get("score_details", {}).items() if score})
        return [item["metadata"]["source"] for item in found]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()


def _keyword_encoder(folder: Path) -> object:
    """The one that mem0 would load. All that it downloads is a list of stop words, for which spaCy's stands in."""
    from fastembed import SparseTextEmbedding
    from spacy.lang.en.stop_words import STOP_WORDS

    return SparseTextEmbedding("Qdrant/bm25", str(folder), specific_model_path=str(folder), stopwords=STOP_WORDS)
