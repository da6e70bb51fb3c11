"""Plays one real turn in a scratch company, and says what became of the language model's answers."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from app.dialogue.llm.client import Failure, LanguageModel
from app.dialogue.llm.providers import LanguageModels
from app.evaluation.cases import Cast, Conversation, HelpArticle, Person, Turn
from app.evaluation.sandbox import Sandbox
from app.settings import Settings
from app.wiring import Models
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.config.llm_connections import Connection

Verdict = Literal["used", "unused", "failed"]

QUESTION = "How long do I have to return a kettle?"
ARTICLE = "You can return any item within 30 days of delivery. Returns are free."
_CAST = Cast(
    customers={"ana": Person(name="Ana Costa", email="ana@example.com")},
    articles=[HelpArticle(title="Returns", text=ARTICLE)],
)

_NAMES_ON_THE_PAGE = {
    "url": "the address",
    "model": "the model's name",
    "key": "the key",
    "timeout": "the seconds for an answer",
    "effort": "the reasoning effort",
    "budget": "the daily budget",
}
_NAMES_IN_SETTINGS = {
    "url": "TELLONCE_LLM_URL",
    "model": "TELLONCE_LLM_MODEL",
    "key": "TELLONCE_LLM_API_KEY",
    "timeout": "TELLONCE_LLM_TIMEOUT",
    "effort": "TELLONCE_LLM_REASONING_EFFORT",
    "budget": "TELLONCE_LLM_DAILY_TOKENS",
}
_REMEDIES = {
    "a refused key": "Check {key}.",
    "HTTP 403": "Check that {key} may use this model.",
    "HTTP 404": "Check {model}, and that {url} is the base of the API, which often ends in /v1.",
    "an untrusted certificate": "Give the server a certificate from an authority that this machine trusts.",
    "an address on an internal network": "",
    Outcome.RATE_LIMITED: "The account is out of quota, or over its rate.",
    Outcome.TIMEOUT: "Raise {timeout}, lower {effort}, or choose a faster model.",
    Outcome.CUT_OFF: "Lower {effort}, or choose another model.",
    Outcome.BAD_OUTPUT: "Check that {url} leads to a chat-completions API, and choose a model that writes JSON.",
    Outcome.DECLINED: "Check {model}, and the filters of the provider's account.",
    Outcome.FAILED: "Check {url}, and that its server runs.",
}


@dataclass(frozen=True)
class ModelCheck:
    verdict: Verdict
    text: str
    remedy: str
    reply: str
    calls: list[Call]
    warnings: list[str]
    provider_said: str
    question: str = QUESTION


async def check_model(
    connection: Connection, settings: Settings, models: Models, llms: LanguageModels | None = None
) -> ModelCheck:
    """`llms` lends a tenant's model. Without it, the one in the settings is played."""
    used: list[LanguageModel] = []
    with (
        TemporaryDirectory(prefix="tellonce-") as folder,
        closing(Sandbox(_CAST, Path(folder), settings, models, llms=llms)) as sandbox,
    ):
        sandbox.application.llms.watch = used.append
        simulator = await sandbox.begin(Conversation(customer="ana"))
        await simulator.take(Turn(say=QUESTION))
        visit, reply = simulator.visit(), simulator.messages[-1].text
        with sandbox.application.store.reading() as memory:
            noted = memory.llm_calls.calls([event.id for event in memory.log.events(visit)])
    calls = sorted((call for some in noted.values() for call in some), key=lambda call: call.purpose != Purpose.READING)
    failure = next((model.failure for model in used if model.failure), None)
    verdict, text, remedy = _judged(connection.settings.model, calls, failure)
    names = _NAMES_ON_THE_PAGE if connection.is_own else _NAMES_IN_SETTINGS
    warnings = [*(used[0].adjustments if used else ()), *([] if failure else _doubts(connection, calls, settings))]
    return ModelCheck(verdict, text, remedy.format(**names), reply, calls, warnings, failure.said if failure else "")


def _judged(model: str, calls: list[Call], failure: Failure | None) -> tuple[Verdict, str, str]:
    outcomes = {call.outcome for call in calls}
    if failure:
        return "failed", f"{model} failed: {failure.cause}.", _REMEDIES.get(failure.cause, _REMEDIES[failure.outcome])
    if Outcome.OVER_BUDGET in outcomes:
        return "failed", f"{model} was not asked: today's tokens are used up.", "Raise {budget}, or wait for 00:00 UTC."
    if not calls:
        return "failed", f"{model} was not asked.", "See the server's log."
    answered = f"{model} answered in {sum(call.milliseconds for call in calls) / 1000:.1f} s"
    if Outcome.USED in outcomes:
        return "used", f"{answered}, and its answer was used.", ""
    why = "it did not pass the checks" if Outcome.REFUSED in outcomes else "it added nothing"
    return "unused", f"{answered}, but its answer was not used: {why}.", "Choose a more capable model."


def _doubts(connection: Connection, calls: list[Call], settings: Settings) -> list[str]:
    found, seconds = [], connection.settings.seconds_on_a_call
    if any(call.outcome is Outcome.USED for call in calls):
        refused = dict.fromkeys(call.purpose for call in calls if call.outcome is Outcome.REFUSED)
        found += [f"Its {purpose} did not pass the checks, and was left out." for purpose in refused]
    if settings.voice and any(call.milliseconds > 1000 * seconds for call in calls):
        found.append(f"An answer took more than the {seconds:.3g} s that it has on a phone call.")
    if any(call.input_tokens is None and call.outcome is not Outcome.OVER_BUDGET for call in calls):
        found.append("It reports no tokens, so its use is estimated from the length of the text.")
    return found
