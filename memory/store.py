"""The door to memory: each use of it is one transaction."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

import numpy as np
from limits.aio.storage import MemoryStorage

from memory.access.api_keys import ApiKeys
from memory.access.idempotency import Idempotency
from memory.access.origins import Origins
from memory.access.roster import Roster
from memory.access.second_factors import SecondFactors
from memory.audit.change_log import ChangeLog
from memory.audit.llm_calls import LlmCallLog
from memory.config.agents import Agents
from memory.config.draft_files import DraftFiles
from memory.config.draft_knowledge import DraftKnowledge
from memory.config.saved_cases import SavedCases
from memory.conversations.attachments.attachments import Attachments
from memory.conversations.log import Log
from memory.conversations.requests import Requests
from memory.conversations.summaries import Summaries
from memory.db.engine import CONNECTIONS, Database
from memory.db.outbox import Outbox
from memory.db.pubsub import PubSub
from memory.db.rate_limits import SharedCounts
from memory.db.secret import Secret
from memory.db.transaction import Transaction
from memory.facts.facts import Facts
from memory.facts.policies import Policies
from memory.facts.policy import FieldType
from memory.facts.speech_masking import SpeechMask
from memory.identity.address_book import AddressBook
from memory.identity.addresses import Address
from memory.identity.codes import Codes
from memory.identity.customers import Customers
from memory.identity.prefetch import Prefetch
from memory.identity.proofs import Proofs
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.site_tokens import SiteTokens
from memory.identity.staff import Staff
from memory.identity.tenants import Tenants
from memory.identity.visits import Visits
from memory.issues.advice import AdviceCounts
from memory.issues.commitments import Commitments
from memory.issues.incidents import Incidents
from memory.issues.issues import Issues
from memory.issues.tickets import Tickets
from memory.kit.clock import Clock
from memory.kit.errors import Conflict
from memory.kit.http import Outbound
from memory.knowledge.articles import Articles
from memory.knowledge.index_cache import IndexCache
from memory.knowledge.playbooks import Playbooks
from memory.knowledge.taught import TaughtAnswers
from memory.privacy.erasure import Erasure
from memory.privacy.expiry import Retention
from memory.privacy.export import Export
from memory.privacy.journal import Journal
from memory.privacy.purge import purge, purge_tonight
from memory.privacy.tombstones import Tombstones
from memory.procedures.runs import Runs
from memory.recall.embedding import Embedder, Vectors
from memory.recall.index import Index
from memory.recall.search import Recall
from memory.records.actions import Actions
from memory.records.built_in import BuiltInRecords
from memory.records.conflicts import Conflicts

Result = TypeVar("Result")

_GIVES_WAY_SECONDS = 3
EMBEDDING_BATCH = 64


class Memory:
    """Every feature, bound to one transaction."""

    def __init__(self, tx: Transaction, embedder: Embedder, journal: Journal, indexes: IndexCache) -> None:
        self.tx = tx
        self.journal = journal
        self.outbox = Outbox(tx)
        self.index = Index(tx, embedder)
        self.tenants = Tenants(tx)
        self.policies = Policies(tx)
        self.agents = Agents(tx)
        self.staff = Staff(tx)
        self.roster = Roster(tx, self.staff, journal)
        self.second_factors = SecondFactors(tx)
        self.origins = Origins(tx)
        self.change_log = ChangeLog(tx)
        self.tombstones = Tombstones(tx)
        self.addresses = AddressBook(tx, self.tombstones, journal, self._address_removed)
        self.customers = Customers(tx, self.tenants, self.addresses, journal)
        self.prefetch = Prefetch(tx, self.customers, self.tombstones)
        self.site_tokens = SiteTokens(tx, self.customers, self.addresses, journal)
        self.visits = Visits(tx, self.customers)
        self.codes = Codes(tx, self.visits, self.customers, self.addresses, self.policies, self.outbox)
        self.facts = Facts(tx, self.policies, self.index)
        self.speech_mask = SpeechMask(self.policies, self.facts)
        self.log = Log(tx, self.visits, self.codes, self.policies, self.index, self.outbox, self.speech_mask)
        self.proofs = Proofs(tx, self.visits, self.log)
        self.attachments = Attachments(tx, self.log)
        self.advice = AdviceCounts(tx)
        self.issues = Issues(tx, self.index, self.advice)
        self.commitments = Commitments(tx, self.tenants, self.policies, self.index)
        self.incidents = Incidents(tx, self.policies, self.facts)
        self.requests = Requests(tx)
        self.summaries = Summaries(tx, self.log, self.requests, self.issues, self.facts, self.commitments, self.index)
        self.actions = Actions(tx, self.outbox)
        self.runs = Runs(tx)
        self.conflicts = Conflicts(tx)
        self.articles = Articles(tx, embedder, indexes)
        self.taught = TaughtAnswers(tx, embedder, indexes)
        self.draft_files = DraftFiles(tx)
        self.draft_knowledge = DraftKnowledge(tx, embedder, self.articles, self.taught)
        self.saved_cases = SavedCases(tx)
        self.playbooks = Playbooks(tx, self.policies)
        self.recall = Recall(tx, embedder, self.index, self.facts, self.timezone)
        self.erasure = Erasure(
            tx,
            journal,
            self.tenants,
            self.customers,
            self.visits,
            self.log,
            self.policies,
            self.facts,
            self.outbox,
        )
        self.tickets = Tickets(tx, self.customers, self.policies, self.tombstones, self.index, self.erasure.lose_ticket)
        self.records = BuiltInRecords(tx, self.erasure.lose_record)
        self.retention = Retention(tx, self.policies, self.outbox)
        self.export = Export(tx, self.visits, self.policies)
        self.api_keys = ApiKeys(tx, self.tenants, journal)
        self.idempotency = Idempotency(tx)
        self.llm_calls = LlmCallLog(tx)

    @property
    def now(self) -> datetime:
        return self.tx.now

    def timezone(self, scope: Scope) -> ZoneInfo:
        """Return the customer's own time zone, or else the company's."""
        fact = self.facts.current(scope, "timezone")
        declared = fact and self.policies.current(scope).rule("timezone").type is FieldType.TIMEZONE
        return ZoneInfo(fact.value) if fact and declared else self.tenants.describe(scope).timezone

    def day(self, scope: Scope, at: datetime) -> date:
        return at.astimezone(self.timezone(scope)).date()

    def _address_removed(self, scope: CustomerScope, address: Address) -> None:
        self.proofs.end_all_by(scope, address)


class Store:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        secret: Secret,
        embedder: Embedder,
        journal: Journal,
        outbound: Outbound | None = None,
    ) -> None:
        self.outbound = outbound or Outbound()
        self.limits = MemoryStorage() if database.is_sqlite else SharedCounts(database, secret, self.in_thread)
        self.database = database
        self.clock = clock
        self.embedder = embedder
        self.journal = journal
        self.pubsub = PubSub(database)
        self._secret = secret
        self._indexes = IndexCache()
        self._threads = ThreadPoolExecutor(CONNECTIONS, thread_name_prefix="store")
        self._under_way = 0

    @contextmanager
    def reading(self) -> Iterator[Memory]:
        with self.database.session(writing=False) as session:
            yield Memory(
                Transaction(self.database, session, False, self.clock.now(), self._secret),
                self.embedder,
                self.journal,
                self._indexes,
            )

    @contextmanager
    def writing(self) -> Iterator[Memory]:
        """Commit on leaving, unless by an exception. Never open a second one inside it."""
        with self.database.session(writing=True) as session:
            tx = Transaction(self.database, session, True, self.clock.now(), self._secret)
            yield (memory := Memory(tx, self.embedder, self.journal, self._indexes))
            for step in tx.before_commit:
                step()
            self.pubsub.announce(session, tx.touched)
        self.pubsub.publish(tx.touched, memory.log.new_events())

    async def read(self, work: Callable[[Memory], Result]) -> Result:
        def within() -> Result:
            with self.reading() as memory:
                return work(memory)

        return await self.in_thread(within)

    async def write(self, work: Callable[[Memory], Result]) -> Result:
        def within() -> Result:
            with self.writing() as memory:
                return work(memory)

        return await self.in_thread(within)

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        self._under_way += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._under_way -= 1

    def embed_waiting(self) -> int:
        """Embed a batch of what was written since, outside any transaction, and return its size."""
        with self.database.advisory_lock("embedding") as alone:
            with self.reading() as memory:
                entries = memory.index.unembedded(EMBEDDING_BATCH) if alone else []
            if entries:
                vectors = self._embed_in_lulls([entry.text for entry in entries])
                with self.writing() as memory:
                    memory.index.set_vectors(entries, vectors, self.embedder.model)
        return len(entries)

    def _embed_in_lulls(self, texts: list[str]) -> Vectors:
        """Nobody waits for these, so they give way to turns, for a while."""
        vectors, patient_until = {}, time.monotonic() + _GIVES_WAY_SECONDS
        # An import gives thousands of customers the same language or plan.
        for text in dict.fromkeys(texts):
            while self._under_way > 1 and time.monotonic() < patient_until:
                time.sleep(0.01)
            vectors[text] = self.embedder.embed(text)
        return np.stack([vectors[text] for text in texts])

    def purge(self, *, thorough: bool = False) -> None:
        """Clear deleted text out of the database's files, and complete the receipts that waited for that."""
        with self.reading() as memory:
            waiting = memory.erasure.unfinished()
        done = purge(self.database, receipts_wait=bool(waiting), thorough=thorough)
        with self.writing() as memory:
            if done:
                memory.erasure.finish(waiting)
            else:
                purge_tonight(memory.tx, memory.tenants, memory.outbox)

    def purge_if_quick(self) -> None:
        """Purge now on SQLite, so that a receipt is complete when it is handed over. The queued job is the backstop."""
        if self.database.is_sqlite:
            with suppress(Conflict):
                self.purge()

    def close(self) -> None:
        self._threads.shutdown()
        self.database.close()
