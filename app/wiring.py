"""Builds every object once, and hands each what it needs."""

import asyncio
import os
import secrets
from dataclasses import dataclass, field
from functools import cached_property, partial

from threadpoolctl import threadpool_limits

from app.assistant import Assistant
from app.bridges.helpdesks import HelpdeskBridge
from app.bridges.mail.wiring import MailChannel, build_mail_channel
from app.bridges.outreach import promises_in
from app.dialogue.engine import Engine
from app.dialogue.flows.incidents import is_explained_by
from app.dialogue.llm.assist import LlmAssist
from app.dialogue.llm.comparison import ReadingComparison
from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.providers import LanguageModels
from app.dialogue.llm.sentence_checks import SentenceChecks
from app.dialogue.llm.summaries import Summariser
from app.dialogue.llm.writer import Writer
from app.dialogue.replies.languages import Languages
from app.dialogue.resolution.matching import Matcher
from app.dialogue.turn import DialogueServices
from app.dialogue.understanding.encoder import Encoder
from app.dialogue.understanding.trained import TrainedReader
from app.metrics import Metrics
from app.notifications.codes import CodeSender
from app.notifications.notifier import Notifier
from app.notifications.senders import ConfiguredSender, MessageSender
from app.server.backlog import Backlog
from app.settings import Settings
from app.worker.actions import ActionExecutor
from app.worker.closing import ConversationCloser
from app.worker.erasure import ErasureJobs
from app.worker.worker import Worker
from handover.brief.service import Briefs
from handover.desk.service import Desk
from handover.helpdesks.sync import HelpdeskSync
from handover.queue.models import DISPATCH_TOPIC
from handover.routing.dispatch import Dispatcher
from handover.store import Store
from memory.db.engine import Database, sqlite_url
from memory.db.secret import Secret
from memory.identity.addresses import AddressKind
from memory.kit.clock import Clock, SystemClock
from memory.kit.errors import Refused
from memory.kit.http import Outbound
from memory.privacy.journal import JOURNAL_FILE, Journal
from memory.privacy.self_service import SelfService
from memory.privacy.setup_copies import check_older_answers
from memory.recall.embedding import Embedder
from memory.records.records import SystemOfRecord
from memory.records.systems import Systems
from memory.records.toolbox import Toolbox, Tools

SECRET_FILE = "secret.key"
MIN_SECRET_CHARS = 32


@dataclass(frozen=True)
class Models:
    embedder: Embedder
    encoder: Encoder
    reader: TrainedReader

    @cached_property
    def comparison(self) -> ReadingComparison:
        return ReadingComparison(self.reader)

    @cached_property
    def entailment(self) -> Entailment:
        return Entailment(self.encoder.files)


@dataclass(frozen=True)
class Application:
    settings: Settings
    store: Store
    records: SystemOfRecord
    assistant: Assistant
    desk: Desk
    self_service: SelfService
    worker: Worker
    models: Models
    sender: MessageSender
    metrics: Metrics
    helpdesk_sync: HelpdeskSync
    helpdesk_bridge: HelpdeskBridge
    llms: LanguageModels
    mail: MailChannel | None = None
    draining: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when the process has been told to stop. It then takes no new call, and serves chats until it exits."""


def load_models(settings: Settings) -> Models:
    # Conversations run side by side, and the spare threads of a small matrix product only spin.
    threadpool_limits(1, user_api="blas")
    embedder = Embedder(settings.model_files, settings.embedding_model)
    encoder = Encoder(settings.model_files)
    return Models(embedder, encoder, TrainedReader(encoder, embedder, settings.model_files))


def open_database(settings: Settings) -> Database:
    url = settings.database_url
    return Database(url.get_secret_value() if url else sqlite_url(settings.data_dir))


def open_store(settings: Settings, embedder: Embedder | None = None, clock: Clock | None = None) -> Store:
    """Open the data folder and the database, bringing its tables up to date."""
    embedder = embedder or Embedder(settings.model_files, settings.embedding_model)
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = _secret(settings)
    except OSError as error:
        raise Refused(f"Cannot use the data folder {settings.data_dir}: {error.strerror}.") from error
    database = open_database(settings)
    database.migrate()
    journal, outbound = Journal(settings.data_dir / JOURNAL_FILE), Outbound(settings.allowed_networks)
    return Store(database, clock or SystemClock(), secret, embedder, journal, outbound)


def build(
    settings: Settings,
    *,
    models: Models | None = None,
    clock: Clock | None = None,
    sender: MessageSender | None = None,
    records: SystemOfRecord | None = None,
    tools: Tools | None = None,
    llms: LanguageModels | None = None,
    recall: bool = True,
) -> Application:
    models = models or load_models(settings)
    store = open_store(settings, models.embedder, clock)
    with store.writing() as memory:
        memory.articles.embed_anew()
        check_older_answers(memory)
        memory.opt_outs.key_older_digests()
        memory.taught.embed_anew()
        memory.index.forget_other_models(models.embedder.model)
    records = records or Systems(store, tools or Toolbox(store.outbound, settings.secrets_of_tools))
    sender, languages = sender or ConfiguredSender(settings), Languages()
    kinds: tuple[AddressKind, ...] = ("email", "phone")
    routes = [kind for kind in kinds if sender.reaches(kind)]
    services = DialogueServices(
        models.reader, Matcher(models.embedder, models.encoder), languages, routes, takes_calls=settings.voice
    )
    llms = llms or LanguageModels(store, settings.language_model)
    llm_assist = LlmAssist(store, records, llms, models.comparison)
    checks = SentenceChecks(models.entailment)
    if llms.installed:
        models.entailment.load()
    writer = Writer(store, services, llms, checks, models.encoder.inputs.is_common)
    summariser = Summariser(store, models.reader, llms, checks)
    metrics = Metrics()
    engine = Engine(store, services, records, metrics, llm_assist, writer)
    assistant = Assistant(store, engine, Backlog(settings.max_waiting_turns), recall=recall)
    desk = Desk(
        store,
        records,
        assistant.wake,
        partial(is_explained_by, services.matcher),
        partial(promises_in, services.reader),
    )
    mail = build_mail_channel(settings, store, services, records, assistant.wake, assistant.backlog)
    notifier = Notifier(store, engine, sender, mail.dispatch if mail else None)
    handlers = [
        *CodeSender(store, sender, records, languages).handlers(),
        *ConversationCloser(store, assistant, records, summariser).handlers(),
        *ActionExecutor(store, records, languages).handlers(),
        *ErasureJobs(store).handlers(),
        *summariser.handlers(),
        *notifier.handlers(),
    ]
    worker = Worker(store, assistant, handlers)
    worker.schedule(3, Dispatcher(store).sweep, on=DISPATCH_TOPIC)
    helpdesk_bridge = HelpdeskBridge(store, services, assistant)
    helpdesk_sync = HelpdeskSync(store, Briefs(store, records), helpdesk_bridge)
    # Rounds overlap, so that one slow helpdesk holds up no other.
    worker.schedule(1, helpdesk_sync.sweep, at_once=4)
    if mail:
        worker.schedule(settings.imap_poll_seconds, mail.intake.collect)
        worker.schedule(1, mail.dispatch.send_due)
    return Application(
        settings,
        store,
        records,
        assistant,
        desk,
        SelfService(store),
        worker,
        models,
        sender,
        metrics,
        helpdesk_sync,
        helpdesk_bridge,
        llms,
        mail,
    )


def _secret(settings: Settings) -> Secret:
    path = settings.data_dir / SECRET_FILE
    if not settings.secret and not path.exists():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(secrets.token_urlsafe(48))
    text = settings.secret.get_secret_value() if settings.secret else path.read_text(encoding="ascii").strip()
    if min(map(len, text.splitlines()), default=0) < MIN_SECRET_CHARS:
        raise Refused(f"The secret, in TELLONCE_SECRET or {path}, must have at least {MIN_SECRET_CHARS} characters.")
    return Secret(text.encode())
