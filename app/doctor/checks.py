"""The database, the models and the services that the settings name."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing

from app.bridges.mail.wiring import imap_of
from app.doctor.address import check_address
from app.doctor.findings import Finding, Verdict
from app.doctor.language_model import Own, check_language_models, read_own_models
from app.doctor.phone import Lines, check_lines, check_twilio, read_lines
from app.notifications.senders import smtp_of
from app.settings import Settings
from app.wiring import open_store
from memory.db.engine import SQLITE_FILE, Database, sqlite_url
from memory.kit.errors import Refused
from memory.recall.embedding import Embedder


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """No message is sent and no call is placed."""
    yield (database := await asyncio.to_thread(_database, settings))
    lines: list[Lines] = []
    own_models: list[Own] = []
    try:
        embedder = await asyncio.to_thread(Embedder, settings.model_files, settings.embedding_model)
        yield Finding(Verdict.OK, "Embeddings", f"{settings.embedding_model} loads.")
    except Refused as error:
        yield Finding(Verdict.FAULT, "Embeddings", str(error))
    else:
        if database.verdict is Verdict.OK:
            with closing(open_store(settings, embedder)) as store:
                lines, own_models = await store.read(read_lines), await store.read(read_own_models)
            if not lines:
                yield Finding(Verdict.FAULT, "Tenants", "There is none.", "Run `tellonce init`.")
    async for finding in check_address(settings, lines[0].slug if lines else "main"):
        yield finding
    for finding in [*await asyncio.to_thread(check_twilio, settings, lines), *check_lines(settings, lines)]:
        yield finding
    for check in (_smtp, _imap):
        yield await check(settings)
    async for finding in check_language_models(settings, own_models):
        yield finding
    yield await _speech(settings)


def _database(settings: Settings) -> Finding:
    url = settings.database_url.get_secret_value() if settings.database_url else sqlite_url(settings.data_dir)
    try:
        with closing(Database(url)) as database:
            database.migrate()
    except Refused as error:
        remedy = "Check TELLONCE_DATABASE_URL, and that the server runs." if settings.database_url else ""
        return Finding(Verdict.FAULT, "Database", " ".join(str(error).split()), remedy)
    if not database.is_sqlite and (old := settings.data_dir / SQLITE_FILE).exists():
        text = f"{old} is left from before the move to PostgreSQL, and still holds customers who were erased since."
        return Finding(Verdict.FAULT, "Database", text, "Delete it, or move it there with `tellonce migrate-data`.")
    return Finding(Verdict.OK, "Database", f"{'SQLite' if database.is_sqlite else 'PostgreSQL'} is up to date.")


async def _smtp(settings: Settings) -> Finding:
    if (smtp := smtp_of(settings)) is None:
        if settings.twilio_number and settings.twilio_account_sid:
            return Finding(Verdict.OFF, "SMTP", "Not set up. Codes go by text message only.")
        remedy = "Set TELLONCE_SMTP_HOST and TELLONCE_SMTP_FROM, or a Twilio account and TELLONCE_TWILIO_NUMBER."
        return Finding(Verdict.WARNING, "SMTP", "Not set up, and no one-time code can be sent.", remedy)
    if not settings.smtp_from:
        return Finding(Verdict.FAULT, "SMTP", "Mail has no sender.", "Set TELLONCE_SMTP_FROM.")
    return await _tried("SMTP", smtp.check)


async def _imap(settings: Settings) -> Finding:
    if (imap := imap_of(settings)) is None:
        return Finding(Verdict.OFF, "IMAP", "Not set up. Customers' mail is not read.")
    return await _tried("IMAP", lambda: asyncio.to_thread(imap.check))


async def _speech(s: Settings) -> Finding:
    if not s.voice:
        return Finding(Verdict.OFF, "Speech", "TELLONCE_VOICE is false, so this server takes no calls.")
    from channels.voice import load_speech
    from channels.voice.speech.check import check_speech

    async def check() -> str:
        speech = await asyncio.to_thread(
            load_speech, s.model_files, s.recognition_model, s.speech_voice, s.speech_providers
        )
        return await check_speech(speech)

    return await _tried("Speech", check)


async def _tried(subject: str, check: Callable[[], Awaitable[str]]) -> Finding:
    try:
        return Finding(Verdict.OK, subject, await check())
    except Refused as error:
        return Finding(Verdict.FAULT, subject, str(error))
