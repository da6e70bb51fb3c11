"""Calls declared tools for a customer, and says what their answers mean."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Protocol

import httpx
from pydantic import JsonValue

from memory.kit.http import Outbound
from memory.kit.words import printable_line, shortened
from memory.records import http_calls
from memory.records.calls import Answer, Call, ToolSecrets, Unsendable, call_of, picked
from memory.records.records import Instruction, Outcome, RecordsDown
from memory.records.tools import Tool


class Tools(Protocol):
    """`tenant` is the company's short name, and `customer` their id in its systems."""

    def read(self, tenant: str, name: str, tool: Tool, customer: str, arguments: Mapping[str, JsonValue]) -> Answer:
        """Return what was picked from the answer."""

    def write(self, tenant: str, tool: Tool, customer: str, wanted: Instruction) -> Outcome:
        """Raise NotSent if it certainly had no effect, and RecordsDown if that is not known."""


class Toolbox:
    def __init__(self, outbound: Outbound, secrets: ToolSecrets) -> None:
        self._outbound = outbound
        self._secrets = secrets

    def read(self, tenant: str, name: str, tool: Tool, customer: str, arguments: Mapping[str, JsonValue]) -> Answer:
        secret = self._secrets.for_tool(tenant, name, tool)
        answer = self._send(call_of(name, tool, customer, arguments, secret=secret))
        # At an address that names nothing in particular, a 404 means that the address is wrong.
        if answer.is_not_found and tool.placeholders:
            return Answer(None, is_not_found=True)
        if answer.refusal:
            raise RecordsDown(answer.refusal)
        return Answer(picked(name, tool.pick, answer.body))

    def write(self, tenant: str, tool: Tool, customer: str, wanted: Instruction) -> Outcome:
        name = wanted.operation
        secret = self._secrets.for_tool(tenant, name, tool)
        try:
            answer = self._send(call_of(name, tool, customer, wanted.arguments or {}, key=wanted.key, secret=secret))
        except Unsendable:
            return Outcome(done=False)
        message = None
        if answer.refusal and tool.refusal:
            with suppress(RecordsDown):
                message = picked(name, tool.refusal, answer.body)
        told = shortened(printable_line(message)) if isinstance(message, str) else ""
        return Outcome(done=not answer.refusal, detail=told or None)

    def _send(self, call: Call) -> Answer:
        if call.tool.mcp:
            # The SDK takes a second to load, which only those who use it should wait for.
            from memory.records import mcp_calls

            return mcp_calls.send(self._outbound, call)
        if call.key is None:
            return http_calls.send(self._client, call)
        # A kept connection may have been closed at the other end, which would leave a write's outcome unknown.
        with self._outbound.client() as client:
            return http_calls.send(client, call)

    @cached_property
    def _client(self) -> httpx.Client:
        return self._outbound.client()
