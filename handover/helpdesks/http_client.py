"""HTTP towards a helpdesk, with every way of failing put into words."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from handover.helpdesks.port import Failure
from memory.kit.backoff import retry_after
from memory.kit.http import InternalAddress

Answer = TypeVar("Answer", bound=BaseModel)

MAX_ANSWER_BYTES = 10_000_000
_CAUSES = {
    401: "The credentials were refused",
    403: "The credentials do not allow this",
    404: "Nothing was found at that address",
    410: "The endpoint says that it is gone",
    429: "Its rate limit was reached",
}


@dataclass(frozen=True)
class HttpClient:
    client: httpx.AsyncClient
    now: datetime

    async def read(self, answer: type[Answer], method: str, url: str, **request: Any) -> Answer:
        try:
            return answer.model_validate_json(await self.send(method, url, **request))
        except ValidationError:
            raise Failure("Its answer was not what its API describes. Check the address.") from None

    async def send(self, method: str, url: str, **request: Any) -> bytes:
        content = bytearray()
        try:
            async with self.client.stream(method, url, **request) as response:
                if not response.is_success:
                    raise refusal(response, self.now)
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_ANSWER_BYTES:
                        raise Failure("Its answer was too large.")
        except httpx.HTTPError as error:
            raise unreachable(error) from None
        return bytes(content)


def refusal(response: httpx.Response, now: datetime) -> Failure:
    status = response.status_code
    passing = status >= 500 or status in (408, 409, 425, 429)
    cause = _CAUSES.get(status, "It is not working" if passing else "It refused the request")
    wait = retry_after(response.headers.get("retry-after", ""), now)
    return Failure(f"{cause} (status {status}).", lasting=not passing, status=status, retry_after=wait)


def unreachable(error: httpx.HTTPError) -> Failure:
    if isinstance(error, InternalAddress):
        return Failure(str(error), lasting=True)
    return Failure(
        "It did not answer in time." if isinstance(error, httpx.TimeoutException) else "It cannot be reached."
    )
