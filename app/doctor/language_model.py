"""Plays one turn with the installation's language model, and one with each tenant's own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing

from app.dialogue.llm.providers import LanguageModels
from app.doctor.findings import Finding, Verdict
from app.evaluation.model_check import ModelCheck, check_model
from app.settings import Settings
from app.wiring import load_models, open_store
from handover.store import Memory
from memory.config.llm_connections import Connection
from memory.identity.scopes import TenantScope
from memory.kit.errors import Refused

SUBJECT = "Language model"
Own = tuple[str, TenantScope, Connection]
_VERDICTS = {"used": Verdict.OK, "unused": Verdict.WARNING, "failed": Verdict.FAULT}


def read_own_models(memory: Memory) -> list[Own]:
    found = ((tenant, memory.llm_connections.own(tenant)) for tenant in memory.tenants.all())
    return [(memory.tenants.describe(tenant).slug, tenant, own) for tenant, own in found if own]


async def check_language_models(settings: Settings, own: list[Own]) -> AsyncIterator[Finding]:
    if not (installed := settings.language_model) and not own:
        yield Finding(Verdict.OFF, SUBJECT, "Not set up. The assistant works without one.")
        return
    try:
        models = await asyncio.to_thread(load_models, settings)
    except Refused as error:
        yield Finding(Verdict.FAULT, SUBJECT, f"No turn can be played. {error}")
        return
    if installed:
        for finding in _findings(await check_model(installed, settings, models)):
            yield finding
    for slug, tenant, connection in own:
        with closing(open_store(settings, models.embedder)) as store:
            check = await check_model(connection, settings, models, LanguageModels(store, None, payer=tenant))
        for finding in _findings(check, f"In the console of {slug}: "):
            yield finding


def _findings(check: ModelCheck, whose: str = "") -> list[Finding]:
    said = f' "{check.provider_said}"' if check.provider_said else ""
    first = Finding(_VERDICTS[check.verdict], SUBJECT, f"{whose}{check.text}{said}", check.remedy)
    return [first, *(Finding(Verdict.WARNING, SUBJECT, f"{whose}{warning}") for warning in check.warnings)]
