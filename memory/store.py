"""`Store` opens transactions, and `Memory` is the unit of work: every repository, bound to one of them."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date, datetime
from functools import cached_property
from typing import Generic, cast
from zoneinfo import ZoneInfo

import numpy as np
from limits.aio.storage import MemoryStorage
from typing_extensions import TypeVar

from memory.access.api_keys import ApiKeys
from memory.access.idempotency import Idempotency
from memory.access.origins import Origins
from memory.access.roster import Roster
from memory.access.second_factors import SecondFactors
from memory.audit.access_log import AccessLog
from memory.audit.change_log import ChangeLog
from memory.audit.eval_scores import Scores
from memory.audit.llm_calls import LlmCallLog
from memory.audit.reply_notes import ReplyNotes
from memory.config.agents import Agents
from memory.config.draft_files import DraftFiles
from memory.config.draft_knowledge import DraftKnowledge
from memory.config.llm_connections import Connections
from memory.config.llm_spending import Spending
from memory.config.saved_cases import SavedCases
from memory.conversations.annotations import Annotations
from memory.conversations.attachments.attachments import Attachments
from memory.conversations.calls.calls import CallStates
from memory.conversations.calls.numbers import Numbers
from memory.conversations.log import Log
from memory.conversations.mail.mail_log import MailLog
from memory.conversations.mail.pending_changes import PendingChanges
from memory.conversations.mail.texts import MailTexts
from memory.conversations.mail.threads import Threads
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
from memory.facts.review import FactReviews
from memory.facts.speech_masking import SpeechMask
from memory.identity.address_book import AddressBook
from memory.identity.addresses import Address
from memory.identity.codes import Codes
from memory.identity.customers import Customers
from memory.identity.duplicates import Duplicates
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
from memory.privacy.journal import Journal, UnwrittenJournal
from memory.privacy.purge import purge, purge_tonight
from memory.privacy.subject_requests import SubjectRequests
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


def lazy(build: Callable[["Memory"], Result]) -> cached_property[Result]:
    """Declare a repository, which is built when a transaction first uses it."""
    return cached_property(build)


class Memory:
    """The unit of work. Only `memory` and `handover` may reach past its repositories to `tx`."""

    def __init__(self, tx: Transaction, embedder: Embedder, journal: Journal, indexes: IndexCache) -> None:
        self.tx = tx
        self.journal = journal
        self._embedder = embedder
        self._indexes = indexes

    outbox = lazy(lambda m: Outbox(m.tx))
    index = lazy(lambda m: Index(m.tx, m._embedder))
    pending_changes = lazy(lambda m: PendingChanges(m.tx))
    tenants = lazy(lambda m: Tenants(m.tx))
    policies = lazy(lambda m: Policies(m.tx))
    agents = lazy(lambda m: Agents(m.tx))
    staff = lazy(lambda m: Staff(m.tx))
    roster = lazy(lambda m: Roster(m.tx, m.staff, m.journal))
    second_factors = lazy(lambda m: SecondFactors(m.tx))
    origins = lazy(lambda m: Origins(m.tx))
    change_log = lazy(lambda m: ChangeLog(m.tx))
    tombstones = lazy(lambda m: Tombstones(m.tx))
    addresses = lazy(lambda m: AddressBook(m.tx, m.tombstones, m.journal, m._address_removed))
    customers = lazy(lambda m: Customers(m.tx, m.tenants, m.addresses, m.journal))
    prefetch = lazy(lambda m: Prefetch(m.tx, m.customers, m.tombstones))
    site_tokens = lazy(lambda m: SiteTokens(m.tx, m.customers, m.addresses, m.journal))
    visits = lazy(lambda m: Visits(m.tx, m.customers, m.pending_changes.apply))
    codes = lazy(lambda m: Codes(m.tx, m.visits, m.customers, m.addresses, m.policies, m.outbox))
    facts = lazy(lambda m: Facts(m.tx, m.pending_changes, m.policies, m.index))
    speech_mask = lazy(lambda m: SpeechMask(m.policies, m.facts))
    log = lazy(lambda m: Log(m.tx, m.visits, m.codes, m.policies, m.index, m.outbox, m.speech_mask))
    proofs = lazy(lambda m: Proofs(m.tx, m.visits, m.log))
    attachments = lazy(lambda m: Attachments(m.tx, m.log))
    advice = lazy(lambda m: AdviceCounts(m.tx))
    issues = lazy(lambda m: Issues(m.tx, m.pending_changes, m.index, m.advice))
    commitments = lazy(lambda m: Commitments(m.tx, m.pending_changes, m.tenants, m.policies, m.index))
    incidents = lazy(lambda m: Incidents(m.tx, m.policies, m.facts))
    requests = lazy(lambda m: Requests(m.tx))
    summaries = lazy(lambda m: Summaries(m.tx, m.log, m.requests, m.issues, m.facts, m.commitments, m.index))
    actions = lazy(lambda m: Actions(m.tx, m.pending_changes, m.outbox))
    runs = lazy(lambda m: Runs(m.tx, m.pending_changes))
    conflicts = lazy(lambda m: Conflicts(m.tx, m.pending_changes))
    articles = lazy(lambda m: Articles(m.tx, m._embedder, m._indexes))
    taught = lazy(lambda m: TaughtAnswers(m.tx, m._embedder, m._indexes))
    draft_files = lazy(lambda m: DraftFiles(m.tx))
    draft_knowledge = lazy(lambda m: DraftKnowledge(m.tx, m._embedder, m.articles, m.taught))
    saved_cases = lazy(lambda m: SavedCases(m.tx))
    playbooks = lazy(lambda m: Playbooks(m.tx, m.policies))
    recall = lazy(lambda m: Recall(m.tx, m._embedder, m.index, m.facts, m.timezone))
    erasure = lazy(
        lambda m: Erasure(m.tx, m.journal, m.tenants, m.customers, m.visits, m.log, m.policies, m.facts, m.outbox)
    )
    tickets = lazy(lambda m: Tickets(m.tx, m.customers, m.policies, m.tombstones, m.index, m.erasure.lose_ticket))
    records = lazy(lambda m: BuiltInRecords(m.tx, m.erasure.lose_record))
    retention = lazy(lambda m: Retention(m.tx, m.policies, m.outbox))
    export = lazy(lambda m: Export(m.tx, m.visits, m.policies))
    api_keys = lazy(lambda m: ApiKeys(m.tx, m.tenants, m.journal))
    idempotency = lazy(lambda m: Idempotency(m.tx))
    llm_calls = lazy(lambda m: LlmCallLog(m.tx))
    calls = lazy(lambda m: CallStates(m.tx))
    phone_numbers = lazy(lambda m: Numbers(m))
    mail_log = lazy(lambda m: MailLog(m.tx))
    mail_texts = lazy(lambda m: MailTexts(m.tx))
    mail_threads = lazy(lambda m: Threads(m))
    duplicates = lazy(lambda m: Duplicates(m.tx))
    llm_connections = lazy(lambda m: Connections(m.tx))
    llm_spending = lazy(lambda m: Spending(m.tx))
    access_log = lazy(lambda m: AccessLog(m.tx))
    reply_notes = lazy(lambda m: ReplyNotes(m.tx))
    eval_scores = lazy(lambda m: Scores(m.tx))
    annotations = lazy(lambda m: Annotations(m.tx))
    fact_reviews = lazy(lambda m: FactReviews(m))
    subject_requests = lazy(lambda m: SubjectRequests(m))

    @property
    def now(self) -> datetime:
        return self.tx.now

    @property
    def secret(self) -> Secret:
        return self.tx.secret

    def lock(self, key: str) -> None:
        """Make other writers that lock this key wait until the commit."""
        self.tx.lock(key)

    def lock_everything(self) -> None:
        """For work on very many customers. Call it before any other lock."""
        self.tx.lock_everything()

    def notify(self, *topics: str) -> None:
        """Wake whoever watches these topics, after the commit."""
        self.tx.touched.update(topics)

    def seal_anew(self) -> None:
        """Encrypt every stored credential under the newest secret."""
        self.tx.seal_anew()

    def timezone(self, scope: Scope) -> ZoneInfo:
        """Return the customer's own time zone, or else the company's."""
        fact = self.facts.current(scope, "timezone")
        declared = fact and self.policies.current(scope).rule("timezone").type is FieldType.TIMEZONE
        return ZoneInfo(fact.value) if fact and declared else self.tenants.describe(scope).timezone

    def day(self, scope: Scope, at: datetime) -> date:
        return at.astimezone(self.timezone(scope)).date()

    def _address_removed(self, scope: CustomerScope, address: Address) -> None:
        self.proofs.end_all_by(scope, address)


Unit = TypeVar("Unit", bound=Memory, default=Memory, covariant=True)


class Store(Generic[Unit]):
    unit = cast(type[Unit], Memory)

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
    def reading(self) -> Iterator[Unit]:
        with self.database.session(writing=False) as session:
            yield self.unit(
                Transaction(self.database, session, False, self.clock.now(), self._secret),
                self.embedder,
                self.journal,
                self._indexes,
            )

    @contextmanager
    def writing(self) -> Iterator[Unit]:
        """Commit on leaving, unless by an exception. Never open a second one inside it."""
        with self.database.session(writing=True) as session:
            tx = Transaction(self.database, session, True, self.clock.now(), self._secret)
            yield (memory := self.unit(tx, self.embedder, self.journal, self._indexes))
            for step in tx.before_commit:
                step()
            self.pubsub.announce(session, tx.touched)
        self.pubsub.publish(tx.touched, memory.log.new_events())

    @contextmanager
    def dry_run(self) -> Iterator[Unit]:
        """Like `writing`, but it is rolled back, and neither the journal nor any watcher hears of it."""
        with self.database.session(writing=True) as session:
            tx = Transaction(self.database, session, True, self.clock.now(), self._secret)
            yield self.unit(tx, self.embedder, UnwrittenJournal(self.journal.path), self._indexes)
            session.rollback()

    async def read(self, work: Callable[[Unit], Result]) -> Result:
        def within() -> Result:
            with self.reading() as memory:
                return work(memory)

        return await self.in_thread(within)

    async def write(self, work: Callable[[Unit], Result]) -> Result:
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
