"""Calls a tool of an MCP server over streamable HTTP, in a session of its own."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from http import HTTPStatus
from typing import cast

import httpx
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.types import INVALID_PARAMS, METHOD_NOT_FOUND, CallToolResult, RequestParamsMeta, TextContent

from memory.kit.http import Outbound
from memory.records.calls import Answer, Call, NotSent
from memory.records.connector import MAX_ANSWER_BYTES
from memory.records.http_calls import TURNED_AWAY
from memory.records.records import RecordsDown

KEY_IN_META = "tellonce/idempotencyKey"
_CLOSING_SECONDS = 0.5
_NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout)


def send(outbound: Outbound, call: Call) -> Answer:
    return asyncio.run(_send(_Guard(outbound, call), call))


async def _send(guard: "_Guard", call: Call) -> Answer:
    answer, cause, seconds = None, "", call.tool.timeout_seconds
    headers = call.headers | {"Accept-Encoding": "identity"}
    try:
        async with (
            asyncio.timeout(seconds),
            httpx2.AsyncClient(transport=guard, headers=headers, timeout=seconds) as http,
            Client(
                streamable_http_client(str(call.url), http_client=http, max_sse_event_size=MAX_ANSWER_BYTES),
                validate_tool_results=False,
                cache=None,
            ) as client,
        ):
            answer = await _ask(client, call)
    # The SDK's failures share no base class, and their messages may quote the request.
    except Exception as error:
        cause = _kind_of(error)
    # A failure to close the session takes nothing from an answer that has come.
    if answer := answer or guard.refusal:
        return answer
    failure = RecordsDown if guard.may_have_arrived else NotSent
    raise failure(guard.fault or f"{call.name} did not answer: {cause}.")


async def _ask(client: Client, call: Call) -> Answer:
    meta = cast(RequestParamsMeta, {KEY_IN_META: call.key}) if call.key else None
    try:
        result = await client.call_tool(call.tool.tool or call.name, call.arguments, meta=meta)
    except MCPError as error:
        if error.code not in (INVALID_PARAMS, METHOD_NOT_FOUND):
            raise
        return Answer(None, f"The server has no tool like {call.name} with these arguments.")
    return Answer(call.parsed(_text_of(result)), f"{call.name} answered with an error." if result.is_error else None)


def _text_of(result: CallToolResult) -> str:
    if result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(block.text for block in result.content if isinstance(block, TextContent))


def _kind_of(error: BaseException) -> str:
    return _kind_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else type(error).__name__


class _Guard(httpx2.AsyncHTTPTransport):
    """Holds the SDK to the limits of any other request, and sees whether the call itself has left."""

    def __init__(self, outbound: Outbound, call: Call) -> None:
        super().__init__(verify=outbound.tls)
        self._outbound = outbound
        self._call = call
        self._bytes = 0
        self.may_have_arrived = False
        self.refusal: Answer | None = None
        self.fault: str | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        is_the_call = request.method == "POST" and json.loads(await request.aread()).get("method") == "tools/call"
        had_arrived = self.may_have_arrived
        if request.method == "DELETE":
            request.extensions = {**request.extensions, "timeout": httpx2.Timeout(_CLOSING_SECONDS).as_dict()}
        addresses = await self._addresses(request)
        self.may_have_arrived |= is_the_call
        try:
            response = await self._pinned(request, addresses)
        except _NEVER_LEFT:
            if is_the_call:
                self.may_have_arrived = had_arrived
            raise
        status = response.status_code
        said = f"{self._call.name} answered with status {status}."
        if status in TURNED_AWAY:
            self.fault = said
        # The session's other requests run beside the call, and their failure says nothing of it.
        if status in TURNED_AWAY and is_the_call:
            self.may_have_arrived = had_arrived
        if status == HTTPStatus.FORBIDDEN and is_the_call and not had_arrived:
            self.refusal = Answer(None, said)
        # The SDK would follow a redirect, and a compressed answer could be of any size.
        if response.is_redirect or response.headers.get("content-encoding", "identity") != "identity":
            await response.aclose()
            raise self._failure(said if response.is_redirect else f"{self._call.name} compressed its answer unasked.")
        response.stream = _Counted(cast(httpx2.AsyncByteStream, response.stream), self)
        return response

    def count(self, chunk: bytes) -> None:
        self._bytes += len(chunk)
        if self._bytes > MAX_ANSWER_BYTES:
            raise self._failure(f"The answer of {self._call.name} was too large.")

    async def _addresses(self, request: httpx2.Request) -> list[str]:
        try:
            return await asyncio.to_thread(self._outbound.addresses, request.url.raw_host.decode())
        except httpx.ConnectError as error:
            raise self._failure(str(error)) from None

    async def _pinned(self, request: httpx2.Request, addresses: list[str]) -> httpx2.Response:
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        *earlier, last = (
            httpx2.Request(
                request.method,
                request.url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions=extensions,
            )
            for address in addresses
        )
        for pinned in earlier:
            with suppress(httpx2.ConnectError):
                return await super().handle_async_request(pinned)
        return await super().handle_async_request(last)

    def _failure(self, cause: str) -> httpx2.TransportError:
        self.fault = cause
        return httpx2.TransportError(cause)


class _Counted(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, guard: _Guard) -> None:
        self._stream = stream
        self._guard = guard

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._guard.count(chunk)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
