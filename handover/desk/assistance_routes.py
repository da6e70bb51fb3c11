"""A language model's help in one conversation. These routes only read: whatever goes to the customer, the rep sends."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends

from handover.desk.assistance import DESK_LANGUAGE, Assistance, SuggestedReply, Translation
from handover.desk.llm_context import knowledge_for, material_of, said_in
from handover.desk.service import Desk
from handover.staff_sessions import Sessions
from handover.store import Memory
from memory.facts.language_names import language_code
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, Refused
from memory.kit.ids import ConversationId, new_id

MESSAGES_AT_ONCE = 10
DRIFTED = "Translated back, it may not say the same as your words. Compare the two."

Numbers = Annotated[list[int], Body(embed=True, min_length=1, max_length=MESSAGES_AT_ONCE)]


@dataclass(frozen=True)
class Offer:
    offered: bool
    language: str = DESK_LANGUAGE


@dataclass(frozen=True)
class TranslatedDraft:
    text: str
    back: str | None
    """The translation in the company's language again, by a call that has not seen the draft."""
    warnings: list[str]


def add_to(api: APIRouter, desk: Desk, sessions: Sessions, assistance: Assistance) -> None:
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    @asynccontextmanager
    async def unless_erased(rep: StaffScope, conversation: ConversationId) -> AsyncIterator[Visit]:
        """An answer may hold words that were erased, or that the scope lost, while it was being made."""

        def standing(memory: Memory, visit: Visit) -> tuple[Visit, int]:
            return visit, memory.llm_calls.erasures(visit.scope)

        await desk.open(rep, conversation)
        visit, erasures = await desk.read(rep, conversation, standing)
        yield visit
        now, erasures_now = await desk.read(rep, conversation, standing)
        if (now.scope, erasures_now) != (visit.scope, erasures):
            raise Conflict("What is known changed while the model was writing, so its answer was dropped. Try again.")

    @api.get("/assistance")
    async def offer(rep: Rep) -> Offer:
        return Offer(True, await assistance.language(rep)) if await assistance.is_offered(rep) else Offer(False)

    @api.post("/conversations/{conversation}/suggestion")
    async def suggest(rep: Rep, conversation: ConversationId) -> SuggestedReply:
        async with unless_erased(rep, conversation) as visit:
            await desk.read(rep, conversation, lambda memory, _: memory.queue.require_held(rep, visit))
            brief = await desk.brief(rep, conversation)
            material = await desk.read(rep, conversation, lambda memory, _: material_of(memory, visit, brief))
            return await assistance.suggest(
                rep, visit, material, lambda words: desk.store.read(lambda m: knowledge_for(m, visit, [words]))
            )

    @api.post("/conversations/{conversation}/translations")
    async def translate_messages(rep: Rep, conversation: ConversationId, seqs: Numbers) -> dict[int, Translation]:
        """A message that has no words, or is out of the scope's reach, is left out."""
        async with unless_erased(rep, conversation) as visit:
            texts = {
                event.seq: text for event, text in await desk.read(rep, conversation, said_in) if event.seq in seqs
            }
            translations = await assistance.translate(rep, visit, [*texts.values()], await assistance.language(rep))
            return dict(zip(texts, translations, strict=True))

    @api.post("/conversations/{conversation}/translated-draft")
    async def translate_draft(
        rep: Rep, conversation: ConversationId, text: Annotated[str, Body()], into: Annotated[str, Body(max_length=60)]
    ) -> TranslatedDraft:
        def screen(memory: Memory, visit: Visit) -> tuple[str, str]:
            memory.queue.require_held(rep, visit)
            written, redacted, _ = memory.log.preview_rep(visit, text, new_id("key")) or ("", "", "")
            return written, redacted

        async with unless_erased(rep, conversation) as visit:
            written, redacted = await desk.read(rep, conversation, screen)
            if (language := language_code(into)) is None:
                raise Refused("Name a language, such as French or fr.")
            (there,) = await assistance.translate(rep, visit, [redacted], language)
            removal = ["A secret was taken out of your words before they were translated."] * (redacted != written)
            try:
                back = (await assistance.translate(rep, visit, [there.text], await assistance.language(rep)))[0].text
            except Refused:
                back = None
            drift = [DRIFTED] if back and not await assistance.says_the_same(redacted, back) else []
            return TranslatedDraft(there.text, back, [*removal, *there.warnings, *drift])
