"""A call to the model that a member of staff waits for: limited, counted, and explained when it fails."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel

from app.dialogue.llm.client import Prompt
from app.dialogue.llm.providers import LanguageModels
from handover.store import Store
from memory.audit.llm_calls import Outcome
from memory.db.rate_limits import Rate
from memory.identity.scopes import StaffScope
from memory.kit.errors import Refused, TooMany

Form = TypeVar("Form", bound=BaseModel)

CALLS_OF_ONE_PERSON = "40/minute"
UNUSABLE = "The language model's answer could not be used. Try again."
_DOWN = "The language model is not answering. Try again in a few minutes."
_CAUSES = {
    Outcome.BAD_OUTPUT: UNUSABLE,
    Outcome.CUT_OFF: "The language model's answer was too long, and was cut off.",
    Outcome.DECLINED: "The language model's provider would not answer this.",
    Outcome.OVER_BUDGET: "The language model has used up today's budget. It is back at 00:00 UTC.",
    Outcome.TIMEOUT: "The language model took too long. Try again in a moment.",
    Outcome.RATE_LIMITED: "The language model's provider is limiting requests. Try again in a few minutes.",
}


class StaffCalls:
    def __init__(self, store: Store, models: LanguageModels) -> None:
        self._store = store
        self._models = models
        self._rate = Rate(store.limits, "model-for-staff", CALLS_OF_ONE_PERSON)

    async def is_offered(self, by: StaffScope) -> bool:
        return await self._models.of(by) is not None

    async def ask(
        self, by: StaffScope, subject: str, prompt: Prompt, form: type[Form], is_sound: Callable[[Form], bool]
    ) -> Form:
        """An answer that is not sound is returned too, and counted as refused."""
        if (model := await self._models.of(by)) is None:
            raise Refused("No language model is set up.")
        # Staff and customers draw on one budget.
        if seconds := await self._rate.wait(by.staff):
            raise TooMany(f"You have asked the language model a lot. Try again in {seconds} seconds.")
        answer, call = await model.ask(prompt, form)
        if answer is not None:
            sound = await self._store.in_thread(lambda: is_sound(answer))
            call = replace(call, outcome=Outcome.USED if sound else Outcome.REFUSED)
        await self._store.write(lambda memory: memory.llm_calls.note(by, subject, [call]))
        if answer is None:
            raise Refused(_CAUSES.get(call.outcome, _DOWN))
        return answer
