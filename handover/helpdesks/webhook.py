"""Any other system, through Standard Webhooks in both directions."""

import hmac
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue, StringConstraints
from standardwebhooks import Webhook as Signer

from handover.helpdesks.http_client import HttpClient
from handover.helpdesks.port import Case, Ending, Failure, Incoming, Reply, Ticket, Update
from handover.helpdesks.settings import Webhook
from memory.kit.errors import Refused
from memory.kit.ids import new_id

GONE = 410


class _Data(BaseModel):
    handover: Annotated[str, StringConstraints(pattern=r"^\w{1,100}$")]
    text: str = Field(default="", max_length=20_000)
    author: str = Field(default="", max_length=200)
    private: bool = False


class _Event(BaseModel):
    type: Literal["reply.created", "handover.resolved", "handover.returned"]
    data: _Data


class WebhookClient:
    """A try that is repeated has the same `webhook-id`, by which the receiver knows it."""

    def __init__(self, requests: HttpClient, endpoint: Webhook, secret: str) -> None:
        self._requests = requests
        self._url = str(endpoint.url)
        self._signer = Signer(secret)

    async def check(self) -> str:
        await self._send(new_id("png"), "ping", {})
        return "It accepted a signed ping."

    async def open(self, case: Case, *, again: bool) -> Incoming:
        await self._send(case.handover, "handover.opened", case.model_dump(mode="json"))
        return Incoming(Ticket(case.handover, case.handover))

    async def update(self, ticket: Ticket, update: Update, *, again: bool) -> Incoming:
        parts = {"message": update.said, "brief": update.brief}
        data = {name: part.model_dump(mode="json") for name, part in parts.items() if part}
        await self._send(update.id, update.change, {"handover": ticket.handover, **data})
        return Incoming(ticket)

    async def news(self, ticket: Ticket) -> Incoming:
        return Incoming(ticket)

    async def _send(self, key: str, kind: str, data: Mapping[str, JsonValue]) -> None:
        now = self._requests.now
        body = json.dumps({"type": kind, "timestamp": now.isoformat(), "data": data})
        headers = {
            "content-type": "application/json",
            "webhook-id": key,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(key, now, body),
        }
        try:
            await self._requests.send("POST", self._url, content=body, headers=headers)
        except Failure as failure:
            # The standard has every other status tried again, since a deployment can give any of them for a while.
            failure.lasting = failure.lasting and failure.status in (None, GONE)
            raise


def signed_at(secret: str, headers: Mapping[str, str], body: bytes) -> datetime | None:
    """Return when the sender signed this request, or None if it did not."""
    if not (key := headers.get("webhook-id")):
        return None
    at = datetime.fromtimestamp(int(headers.get("webhook-timestamp", "")), UTC)
    expected = Signer(secret).sign(key, at, body).encode()
    given = headers.get("webhook-signature", "").split()
    return at if any(hmac.compare_digest(expected, one.encode()) for one in given) else None


def news_in(headers: Mapping[str, str], body: bytes) -> Incoming:
    event = _Event.model_validate_json(body)
    data, endings = event.data, {"handover.resolved": Ending.RESOLVED, "handover.returned": Ending.RETURNED}
    if event.type == "reply.created" and not data.text.strip():
        raise Refused("data.text: a reply needs words.")
    replies = [] if data.private else [Reply(headers["webhook-id"], data.author, data.text)]
    return Incoming(Ticket(data.handover, data.handover), replies, endings.get(event.type))
