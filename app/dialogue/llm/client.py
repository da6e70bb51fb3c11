"""One call to the model: within its time, in its form, and not at all while the endpoint is failing."""

import asyncio
import json
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Protocol, TypeVar

import structlog
from pydantic import BaseModel, JsonValue

from app.dialogue.llm.circuit_breaker import CircuitBreaker
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.config.llm_spending import Tokens
from memory.kit.clock import Clock

log = structlog.get_logger()
Form = TypeVar("Form", bound=BaseModel)

MAX_CALLS_AT_ONCE = 64
BAD_OUTPUTS_BEFORE_A_REST = 3
_CHARS_A_TOKEN = 4
_MOST_IN_A_GRAMMAR = 1000
"""A grammar spells a length out, and a server refuses one that is too large."""


@dataclass(frozen=True)
class Prompt:
    purpose: Purpose
    instructions: str
    """Holds the project's and the operator's words only."""
    data: str
    """A JSON object, whose keys label what customers and articles said."""
    schema: Mapping[str, JsonValue]
    """The same for every request of its purpose, since hosted providers cache it as the start of the prompt."""
    narrow: Mapping[str, JsonValue] | None = None
    """Allows only what fits this request. It is for servers that turn a schema into a grammar, and keep none."""


@dataclass
class Completion:
    """Filled as the answer arrives, so that what a call has cost is known even when it fails."""

    text: str = ""
    tokens: Tokens | None = None
    """None when the endpoint did not say."""
    grown: asyncio.Event = field(default_factory=asyncio.Event)
    is_in_use: bool = False
    """Its start has been taken, so it cannot begin again."""
    is_given_up: bool = False
    limit: asyncio.Timeout | None = None
    """That of the call, while it is under way."""

    def add(self, text: str) -> None:
        self.text += text
        self.grown.set()

    def give_up(self) -> None:
        """Nobody waits for the rest."""
        self.is_given_up = True
        if self.limit and not self.limit.expired():
            self.limit.reschedule(0)


class Failure(Exception):
    def __init__(self, outcome: Outcome, cause: str, retry_after: timedelta | None = None, *, said: str = "") -> None:
        """`cause` is logged, so it never quotes the endpoint. `said` does, and so may quote the customer."""
        super().__init__(cause)
        self.outcome = outcome
        self.cause = cause
        self.retry_after = retry_after
        self.said = said


class Endpoint(Protocol):
    model: str

    @property
    def adjustments(self) -> list[str]:
        """What it does otherwise than it was set up to, since the server refused that."""

    async def complete(self, prompt: Prompt, into: Completion) -> None:
        """Raise Failure for all that goes wrong."""


@dataclass(frozen=True)
class Timeouts:
    each: float
    """Seconds for one whole answer."""
    in_all: float = math.inf
    on_a_call: bool = False


class Provider:
    """An endpoint, and what this process knows of its health."""

    def __init__(self, endpoint: Endpoint, clock: Clock) -> None:
        self.endpoint = endpoint
        self._breaker = CircuitBreaker(clock)
        # A model that is too slow for callers still serves chats.
        self._breaker_on_calls = CircuitBreaker(clock)
        self._under_way = 0
        self._answers = 0
        self._bad_outputs = 0

    def takes(self, timeouts: Timeouts) -> bool:
        return self._under_way < MAX_CALLS_AT_ONCE and all(rest.allows_a_call for rest in self._rests(timeouts))

    async def ask(self, prompt: Prompt, form: type[Form], into: Completion, timeouts: Timeouts, left: float) -> Form:
        probed, answers = [rest for rest in self._rests(timeouts) if rest.is_on], self._answers
        self._under_way += 1
        for rest in probed:
            rest.is_probed = True
        try:
            await self._complete(prompt, into, min(timeouts.each, left))
            answer = _parsed(into.text, form)
        except Failure as failure:
            if failure.outcome in (Outcome.DECLINED, Outcome.LATE):
                self._is_back(probed)
            elif failure.outcome is not Outcome.TIMEOUT:
                self._back_off(failure, probed)
            # It is no outage if the turn had little time left, or if others were answered meanwhile.
            elif left >= timeouts.each and answers == self._answers:
                rest = self._rests(timeouts)[-1]
                rest.begin(after_a_probe=rest in probed)
            raise
        finally:
            self._under_way -= 1
            for rest in probed:
                rest.is_probed = False
        self._answers, self._bad_outputs = self._answers + 1, 0
        self._is_back(probed)
        return answer

    async def _complete(self, prompt: Prompt, into: Completion, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds) as into.limit:
                await self.endpoint.complete(prompt, into)
        except TimeoutError as error:
            if into.is_given_up:
                raise Failure(Outcome.LATE, "the caller has spoken or gone") from error
            raise Failure(Outcome.TIMEOUT, f"no whole answer within {seconds:.3g} s") from error
        finally:
            into.limit = None

    def _rests(self, timeouts: Timeouts) -> list[CircuitBreaker]:
        return [self._breaker, self._breaker_on_calls] if timeouts.on_a_call else [self._breaker]

    def _is_back(self, probed: list[CircuitBreaker]) -> None:
        """A call that began before a rest did says nothing of whether the endpoint is back."""
        for rest in probed:
            rest.end()

    def _back_off(self, failure: Failure, probed: list[CircuitBreaker]) -> None:
        if failure.outcome in (Outcome.BAD_OUTPUT, Outcome.CUT_OFF):
            self._bad_outputs += 1
            if self._bad_outputs < BAD_OUTPUTS_BEFORE_A_REST and self._breaker not in probed:
                return
        self._breaker.begin(after_a_probe=self._breaker in probed, at_least=failure.retry_after)


class LanguageModel:
    """A tenant's model for one turn, or for one other piece of work."""

    def __init__(
        self, provider: Provider, timeouts: Timeouts, count: Callable[[Tokens], Awaitable[None]], *, over_budget: bool
    ) -> None:
        self._provider = provider
        self._timeouts = timeouts
        self._count = count
        self._over_budget = over_budget
        self._left = timeouts.in_all
        self.failure: Failure | None = None

    @property
    def adjustments(self) -> list[str]:
        return self._provider.endpoint.adjustments

    async def ask(self, prompt: Prompt, form: type[Form], into: Completion | None = None) -> tuple[Form | None, Call]:
        """The call of a sound answer is UNUSED until its caller finds otherwise."""
        model, began, left = self._provider.endpoint.model, time.monotonic(), self._left
        if self._over_budget:
            return None, Call(model, prompt.purpose, Outcome.OVER_BUDGET)
        if left <= 0 or not self._provider.takes(self._timeouts):
            return None, Call(model, prompt.purpose, Outcome.SKIPPED)
        answer, completion, outcome = None, into or Completion(), Outcome.UNUSED
        try:
            answer = await self._provider.ask(prompt, form, completion, self._timeouts, left)
        except Failure as failure:
            self.failure, outcome = failure, failure.outcome
            if outcome is not Outcome.LATE:
                log.warning("model_call_failed", purpose=prompt.purpose, outcome=outcome, cause=failure.cause)
        took, tokens = time.monotonic() - began, completion.tokens
        self._left = min(self._left, left - took)
        # The turn's other calls would show the provider the same message again.
        if outcome is Outcome.DECLINED and self._timeouts.in_all < math.inf:
            self._left = 0
        await self._count(tokens or _estimated(prompt, completion, outcome))
        read, written, cached = (tokens.input, tokens.output, tokens.cached) if tokens else (None, None, None)
        return answer, Call(model, prompt.purpose, outcome, read, written, round(1000 * took), cached)


def as_data(**labelled: JsonValue) -> str:
    return json.dumps({label: value for label, value in labelled.items() if value}, ensure_ascii=False)


def object_of(**properties: JsonValue) -> dict[str, JsonValue]:
    """Return a JSON schema in the strict form that endpoints ask for."""
    return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}


def list_of(item: JsonValue, most: int) -> dict[str, JsonValue]:
    return {"type": "array", "items": item, "maxItems": most}


def text_of(most: int) -> dict[str, JsonValue]:
    return {"type": "string", "maxLength": most} if most <= _MOST_IN_A_GRAMMAR else {"type": "string"}


def one_of(texts: Iterable[str]) -> dict[str, JsonValue]:
    return {"type": "string", "enum": [*dict.fromkeys(texts)]}


def _parsed(text: str, form: type[Form]) -> Form:
    """Without structured output, models think aloud first, or put their JSON in a code fence."""
    text = text.rpartition("</think>")[2]
    try:
        return form.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValueError as error:
        raise Failure(Outcome.BAD_OUTPUT, "not the JSON that was asked for") from error


def _estimated(prompt: Prompt, completion: Completion, outcome: Outcome) -> Tokens:
    """A provider bills an answer that was given up, and some report no tokens at all."""
    if not completion.text and outcome in (Outcome.FAILED, Outcome.RATE_LIMITED, Outcome.DECLINED):
        return Tokens()
    return Tokens(len(prompt.instructions + prompt.data) // _CHARS_A_TOKEN, len(completion.text) // _CHARS_A_TOKEN)
