"""The desk's `Assistance`, given by the company's language model."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from app.assist.client import StaffCalls
from app.assist.grounding import says_the_same
from app.assist.suggestions import suggest
from app.assist.translations import translate
from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.sentence_checks import is_english
from app.dialogue.text.language import TOLD_APART, detect_language
from handover.desk.assistance import DESK_LANGUAGE, Material, Search, SuggestedReply, Translation
from handover.store import Memory, Store
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit

ARTICLES_SAMPLED, CHARS_SAMPLED = 50, 600


@dataclass(frozen=True)
class ModelAtDesk:
    store: Store
    calls: StaffCalls
    entailment: Entailment

    async def is_offered(self, by: StaffScope) -> bool:
        return await self.calls.is_offered(by)

    async def language(self, by: StaffScope) -> str:
        """It is that of most of its articles."""

        def commonest(memory: Memory) -> str:
            texts = memory.articles.openings(by, ARTICLES_SAMPLED, CHARS_SAMPLED)
            found = Counter(detect_language(text, TOLD_APART) or DESK_LANGUAGE for text in texts)
            return max([DESK_LANGUAGE, *found], key=found.__getitem__)

        return await self.store.read(commonest)

    async def says_the_same(self, one: str, other: str) -> bool:
        can_judge = is_english(one) and is_english(other)
        return not can_judge or await asyncio.to_thread(says_the_same, one, other, self.entailment)

    async def suggest(self, by: StaffScope, visit: Visit, material: Material, search: Search) -> SuggestedReply:
        return await suggest(self.calls, self.entailment, by, visit, material, search)

    async def translate(self, by: StaffScope, visit: Visit, texts: Sequence[str], into: str) -> list[Translation]:
        return await translate(self.calls, by, visit, texts, into)
