"""Tellonce's store and its peer, mem0, set up alike for the recall benchmarks."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
    """mem0 as `pip install mem0ai` gives it: embedded Qdrant, here with no language model and with our embedder."""

    def __init__(self, folder: Path, embedder: Embedder) -> None:
        # mem0 reads both when it is imported.
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder))
        import mem0

        self._embedder = embedder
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

    def add(self, user: str, text: str, source: str = "") -> None:
        self._memory.add(text, user_id=user, metadata={"source": source}, infer=False)

    def search(self, user: str, query: str) -> list[str]:
        """Return the sources of its ten best memories."""
        found = self._memory.search(query, filters={"user_id": user}, top_k=10)["results"]
        return [item["metadata"]["source"] for item in found]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
