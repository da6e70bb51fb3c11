"""Calls a tool that is an HTTP request."""

import time
from contextlib import suppress
from http import HTTPStatus

import httpx

from memory.kit.http import InternalAddress, read_within
from memory.records.calls import Answer, Call, NotSent, Unsendable, as_text
from memory.records.connector import MAX_ANSWER_BYTES
from memory.records.records import RecordsDown

TURNED_AWAY = (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_EARLY, HTTPStatus.TOO_MANY_REQUESTS)
"""These say nothing of the request itself, and that it was not acted on."""
NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


def send(client: httpx.Client, call: Call) -> Answer:
    deadline = time.monotonic() + call.tool.timeout_seconds
    try:
        response = client.send(_request(call), stream=True)
        try:
            return _answer(call, response, deadline)
        finally:
            response.close()
    except InternalAddress as error:
        raise NotSent(str(error)) from None
    except NEVER_LEFT as error:
        raise NotSent(f"{call.name} could not be reached: {type(error).__name__}.") from None
    except httpx.HTTPError as error:
        raise RecordsDown(f"{call.name} did not answer: {type(error).__name__}.") from None


def _request(call: Call) -> httpx.Request:
    """Not built by the client, which would add the cookies of other customers' calls."""
    method, url = call.tool.method, call.url
    headers = httpx.Headers({"Accept": "application/json", "User-Agent": "Tellonce"})
    headers.update(call.headers | ({"Idempotency-Key": call.key} if call.key else {}))
    timeout = {"timeout": httpx.Timeout(call.tool.timeout_seconds).as_dict()}
    if method not in ("get", "delete"):
        return httpx.Request(method.upper(), url, headers=headers, json=call.arguments, extensions=timeout)
    given = {name: value if isinstance(value, list) else [value] for name, value in call.arguments.items()}
    query = {name: [as_text(one) for one in values if one is not None] for name, values in given.items()}
    try:
        url = url.copy_merge_params(query) if query else url
    except httpx.InvalidURL:
        raise Unsendable(f"The address of {call.name} would be too long.") from None
    return httpx.Request(method.upper(), url, headers=headers, extensions=timeout)


def _answer(call: Call, response: httpx.Response, deadline: float) -> Answer:
    status = response.status_code
    said = f"{call.name} answered with status {status}."
    if status in TURNED_AWAY:
        raise NotSent(said)
    if response.is_success:
        # The status alone says that a write was done.
        return Answer(None if call.key else call.parsed(_text(call, response, deadline)))
    if not response.is_client_error or status == HTTPStatus.REQUEST_TIMEOUT:
        raise RecordsDown(said)
    text = ""
    with suppress(RecordsDown, httpx.HTTPError):
        text = _text(call, response, deadline)
    return Answer(call.parsed(text), said, is_not_found=status == HTTPStatus.NOT_FOUND)


def _text(call: Call, response: httpx.Response, deadline: float) -> str:
    if (content := read_within(response, MAX_ANSWER_BYTES, deadline)) is None:
        raise RecordsDown(f"The answer of {call.name} was too large or too slow.")
    return content.decode("utf-8-sig", "replace")
