"""A chat-completions endpoint, through the openai package."""

import asyncio
import logging
import re
from dataclasses import dataclass, replace

import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletionChunk

from app.dialogue.llm.client import Completion, Failure, Prompt
from app.dialogue.llm.parameters import SIMPLER, Format, Parameters, response_format
from memory.audit.llm_calls import Outcome, Purpose
from memory.config.llm_connections import Connection
from memory.config.llm_spending import Tokens
from memory.kit.backoff import retry_after
from memory.kit.clock import Clock
from memory.kit.http import InternalAddress, Outbound
from memory.kit.words import shortened

_MOST_CHARS_A_TOKEN = 8
_MOST_TOKENS = 10_000_000
_MOST_CHARS_SAID = 300
_WITH_GRAMMARS = ("llamacpp", "library")
"""Who owns their models, according to llama.cpp's server and to Ollama."""
_MOST_LISTINGS = 5
_SHARE_TO_LIST = 0.1
"""Of the time for an answer."""
_BAD_REQUEST = (400, 413, 422)
_FILTERED = re.compile(r"content[_ ](filter|policy|management)|invalid_prompt|ResponsibleAI|moderation|flagged", re.I)
_TOO_LONG = re.compile(r"context[_ ](length|size|window)|prompt is too long", re.I)
_OF_THE_FORMAT = re.compile(r"response_format|schema|json_object|grammar", re.I)
_OF_THE_KEY = re.compile(r"API[_ ]key", re.I)


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The package's own would add what OPENAI_* variables hold, which is meant for another endpoint.
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "tellonce"}


@dataclass
class _Ending:
    """What a stream has told, apart from its text."""

    reason: str | None = None
    refused: bool = False
    thought: bool = False
    tokens: Tokens | None = None


class OpenAIEndpoint:
    def __init__(self, connection: Connection, outbound: Outbound, clock: Clock) -> None:
        # OPENAI_LOG=debug would write customers' words to the log.
        logging.getLogger("openai").setLevel(logging.WARNING)
        settings, self._key = connection.settings, connection.key
        self.model = settings.model
        self._clock = clock
        self._effort = settings.reasoning_effort
        self._parameters = Parameters(self._effort, reasons=self._effort is not None)
        self._formats: dict[Purpose, Format] = {}
        self._has_grammars: bool | None = None
        self._times_to_ask, self._seconds_to_list = _MOST_LISTINGS, _SHARE_TO_LIST * settings.timeout
        # Whoever runs the installation may name any network. A tenant's admin may not.
        # The package takes a client of httpx too, though its types name only httpx2.
        client = outbound.async_client if connection.is_own else openai.DefaultAsyncHttpxClient
        self._client = _Client(
            base_url=settings.base,
            api_key=self._key or "unused",
            max_retries=0,
            timeout=None,
            # A redirect would carry a customer's words to an address that the operator never named.
            http_client=client(follow_redirects=False),  # type: ignore[arg-type]
        )

    @property
    def adjustments(self) -> list[str]:
        found, effort = [], self._parameters.effort
        if effort != self._effort:
            found.append(f'It refuses the reasoning effort "{self._effort}", so {effort or "no effort"} is asked for.')
        if any(form in ("json_object", "text") for form in self._formats.values()):
            found.append("It refuses a JSON schema, so more of its answers may come in the wrong form.")
        return found

    async def complete(self, prompt: Prompt, into: Completion) -> None:
        parameters, proven = self._parameters, self._formats.get(prompt.purpose)
        form = proven or "json_schema"
        if form == "json_schema" and prompt.narrow and await self._takes_grammars():
            form = "narrow_schema"
        while True:
            try:
                ending = await self._stream(prompt, parameters, form, into)
            except openai.APIStatusError as error:
                complaint = _complaint(error) if error.status_code in _BAD_REQUEST else ""
                if not complaint or _FILTERED.search(complaint) or _OF_THE_KEY.search(complaint):
                    raise self._failure(error) from error
                if simpler := parameters.after(complaint, prompt):
                    parameters = simpler
                elif form in SIMPLER and _may_be_the_format(complaint, is_proven=proven is not None):
                    form = SIMPLER[form]
                else:
                    raise self._failure(error) from error
                continue
            except openai.OpenAIError as error:
                raise self._failure(error) from error
            except (ValueError, TypeError, AttributeError, RecursionError) as error:
                # The package does not validate a chunk, so one of the wrong shape fails where it is read.
                raise Failure(Outcome.BAD_OUTPUT, "not a stream of completion chunks") from error
            # Some models reason unasked, and show it only by running out of room.
            must_grow = ending.reason == "length" and ending.thought and not (parameters.reasons or into.is_in_use)
            # Kept only now, or a refusal with another cause would cost structured output for good.
            self._parameters = parameters = replace(parameters, reasons=parameters.reasons or ending.thought)
            self._formats.setdefault(prompt.purpose, "json_schema" if form == "narrow_schema" else form)
            if not must_grow:
                return _check(ending)

    async def _takes_grammars(self) -> bool:
        """A server that is down or busy is asked again with the next call."""
        if self._has_grammars is None and self._times_to_ask > 0:
            try:
                async with asyncio.timeout(self._seconds_to_list):
                    listed = await self._client.models.list(extra_headers=self._headers)
                self._has_grammars = any(one.owned_by in _WITH_GRAMMARS for one in listed.data)
            except (TimeoutError, openai.InternalServerError):
                self._times_to_ask -= 1
            except openai.APIConnectionError:
                pass
            except (openai.OpenAIError, ValueError, TypeError, AttributeError, RecursionError):
                self._has_grammars = False
        return bool(self._has_grammars)

    @property
    def _headers(self) -> dict[str, str | openai.Omit]:
        return {"Authorization": f"Bearer {self._key}" if self._key else openai.omit}

    async def _stream(self, prompt: Prompt, parameters: Parameters, form: Format, into: Completion) -> _Ending:
        stream = await self._client.chat.completions.create(
            model=self.model,
            # The fixed part comes first, so that a provider can cache it.
            messages=[{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.data}],
            stream=True,
            extra_headers=self._headers,
            **parameters.of(prompt),
            **response_format(form, prompt),
        )
        into.text, earlier, ending = "", into.tokens or Tokens(), _Ending()
        async with stream:
            async for chunk in stream:
                into.add(_read(chunk, ending))
                if ending.tokens:
                    into.tokens = earlier + ending.tokens
                if len(into.text) > _MOST_CHARS_A_TOKEN * parameters.limit(prompt):
                    raise Failure(Outcome.BAD_OUTPUT, "an answer without end")
        ending.thought |= into.text.lstrip().startswith("<think>") or (ending.reason == "length" and not into.text)
        return ending

    def _failure(self, error: Exception) -> Failure:
        if isinstance(internal := error.__cause__ or error, InternalAddress):
            return Failure(Outcome.FAILED, "an address on an internal network", said=str(internal))
        if isinstance(error, openai.APIConnectionError) or not isinstance(error, openai.APIError):
            untrusted = "CERTIFICATE" in str(error.__cause__)
            return Failure(Outcome.FAILED, "an untrusted certificate" if untrusted else "no connection")
        status = error.status_code if isinstance(error, openai.APIStatusError) else None
        complaint, said = _complaint(error), self._said(error)
        # Google answers a wrong key with 400. What is said of a key may quote a part of it.
        if status == 401 or (status in _BAD_REQUEST and _OF_THE_KEY.search(complaint)):
            return Failure(Outcome.FAILED, "a refused key")
        if status in (*_BAD_REQUEST, 403, None) and _FILTERED.search(complaint):
            return Failure(Outcome.DECLINED, "the provider's content filter", said=said)
        if status in (*_BAD_REQUEST, None) and _TOO_LONG.search(complaint):
            return Failure(Outcome.DECLINED, "more text than the model's context holds", said=said)
        if not isinstance(error, openai.APIStatusError):
            return Failure(Outcome.FAILED, "an error in the middle of the answer", said=said)
        if status in _BAD_REQUEST:
            return Failure(Outcome.DECLINED, f"HTTP {status}", said=said)
        wait = retry_after(error.response.headers.get("retry-after", ""), self._clock.now())
        return Failure(Outcome.RATE_LIMITED if status == 429 else Outcome.FAILED, f"HTTP {status}", wait, said=said)

    def _said(self, error: openai.APIError) -> str:
        """Only an API's own message, never the page of some other server."""
        message = error.body.get("message") if isinstance(error.body, dict) else None
        if not isinstance(message, str):
            return ""
        message = message.replace(self._key, "…") if self._key else message
        return shortened(" ".join(message.split()), _MOST_CHARS_SAID)


def _complaint(error: openai.APIError) -> str:
    """Servers put the cause in a code, a parameter's name or a message, and nest these as they like."""
    return f"{error.message} {error.body}"


def _may_be_the_format(complaint: str, *, is_proven: bool) -> bool:
    """Some servers refuse a format without naming it."""
    return bool(_OF_THE_FORMAT.search(complaint)) or not (is_proven or _TOO_LONG.search(complaint))


def _check(ending: _Ending) -> None:
    if ending.refused:
        raise Failure(Outcome.DECLINED, "the model's refusal")
    if ending.reason == "content_filter":
        raise Failure(Outcome.DECLINED, "the provider's content filter")
    if ending.reason == "length":
        raise Failure(Outcome.CUT_OFF, "an answer that ran out of tokens")


def _read(chunk: ChatCompletionChunk, ending: _Ending) -> str:
    """Return the chunk's text."""
    if chunk.usage:
        ending.tokens = _tokens(chunk.usage) or ending.tokens
        ending.thought |= bool(getattr(chunk.usage.completion_tokens_details, "reasoning_tokens", 0))
    if not chunk.choices:
        return ""
    ending.reason = chunk.choices[0].finish_reason or ending.reason
    if not (delta := chunk.choices[0].delta):
        return ""
    ending.refused |= bool(delta.refusal)
    ending.thought |= any(getattr(delta, name, None) for name in ("reasoning", "reasoning_content"))
    return delta.content or ""


def _tokens(usage: CompletionUsage) -> Tokens | None:
    read, written, total = map(_count, (usage.prompt_tokens, usage.completion_tokens, usage.total_tokens))
    if read is None or written is None:
        return None
    cached = _count(getattr(usage.prompt_tokens_details, "cached_tokens", 0)) or 0
    # Some servers count hidden tokens in the total alone.
    return Tokens(read, max(written, (total or 0) - read), min(cached, read))


def _count(given: object) -> int | None:
    return given if type(given) is int and 0 <= given <= _MOST_TOKENS else None
