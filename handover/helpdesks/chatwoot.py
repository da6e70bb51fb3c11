"""Chatwoot, through an inbox of the API kind. It has no idempotency key, so all that is sent carries our own id."""

import hmac
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, JsonValue

from handover.helpdesks import notes
from handover.helpdesks.http_client import Answer, HttpClient
from handover.helpdesks.port import Case, Ending, Failure, Incoming, Reply, Ticket, Update
from handover.helpdesks.settings import Chatwoot

Item = TypeVar("Item")

OUTGOING = 1
PAGE = 100


class _Payload(BaseModel, Generic[Item]):
    payload: Item


class _Inbox(BaseModel):
    id: int
    name: str
    channel_type: str


class _Contact(BaseModel):
    id: int
    identifier: str | None = None
    email: str | None = None


class _Created(BaseModel):
    contact: _Contact


class _Conversation(BaseModel):
    id: int
    status: str = "open"
    additional_attributes: dict[str, JsonValue] | None = None


class _Sender(BaseModel):
    name: str | None = None
    available_name: str | None = None


class _File(BaseModel):
    data_url: str | None = None


class _Message(BaseModel):
    id: int
    content: str | None = None
    message_type: int
    private: bool
    source_id: str | None = None
    content_attributes: dict[str, JsonValue] | None = None
    sender: _Sender | None = None
    attachments: list[_File] = []


class _Event(BaseModel):
    id: int | None = None
    conversation: _Conversation | None = None


class ChatwootClient:
    def __init__(self, requests: HttpClient, endpoint: Chatwoot, token: str) -> None:
        self._requests = requests
        self._endpoint = endpoint
        self._token = token

    async def check(self) -> str:
        inboxes = (await self._call(_Payload[list[_Inbox]], "GET", "inboxes")).payload
        if (inbox := next((one for one in inboxes if one.id == self._endpoint.inbox_id), None)) is None:
            raise Failure(f"The token sees no inbox {self._endpoint.inbox_id} in that account.")
        if inbox.channel_type != "Channel::Api":
            raise Failure("That inbox is not of the API kind, so it would refuse the customer's messages.")
        return f"Connected to the inbox “{inbox.name}”."

    async def open(self, case: Case, *, again: bool) -> Incoming:
        contact, conversation = await self._contact(case), None
        # A visitor may have been verified since the last try, which then used another contact.
        for holder in {contact, await self._find(case.conversation, None) or contact} if again else ():
            for one in (
                await self._call(_Payload[list[_Conversation]], "GET", f"contacts/{holder}/conversations")
            ).payload:
                conversation = (
                    one if (one.additional_attributes or {}).get("tellonce") == case.handover else conversation
                )
        if conversation is None:
            new = {"inbox_id": self._endpoint.inbox_id, "contact_id": contact, "source_id": case.handover}
            marked = {"status": "open", "additional_attributes": {"tellonce": case.handover}}
            conversation = await self._call(_Conversation, "POST", "conversations", json=new | marked)
        ticket = Ticket(case.handover, str(conversation.id))
        there = await self._messages(ticket)
        for key, text in notes.opening(case):
            if key not in {message.source_id for message in there}:
                await self._post(ticket, key, text, from_customer=False)
        # An inbox that is locked to one conversation for each contact gives an old one back, with its old replies.
        ours = [message.id for message in there if message.source_id == f"{case.handover}-0"]
        first = max(ours or [message.id for message in there], default=0)
        if conversation.status == "resolved" and not ours:
            await self._call(
                _Payload[JsonValue], "POST", f"conversations/{conversation.id}/toggle_status", json={"status": "open"}
            )
        return Incoming(replace(ticket, cursor=str(first)))

    async def update(self, ticket: Ticket, update: Update, *, again: bool) -> Incoming:
        if not again or all(one.source_id != update.id for one in await self._messages(replace(ticket, cursor=""))):
            said = update.said if update.said and update.said.author == "customer" else None
            await self._post(
                ticket, update.id, notes.words(said) if said else notes.note(update), from_customer=bool(said)
            )
        return Incoming(ticket)

    async def news(self, ticket: Ticket) -> Incoming:
        # The status is read first, so that the reply which came with a resolution is not missed.
        conversation = await self._call(_Conversation, "GET", f"conversations/{ticket.reference}")
        messages = await self._messages(ticket)
        replies = [
            Reply(
                str(message.id),
                (message.sender.available_name or message.sender.name or "") if message.sender else "",
                "\n".join(filter(None, [message.content, *(file.data_url for file in message.attachments)])),
            )
            for message in messages
            if message.message_type == OUTGOING
            and not message.private
            and not (message.content_attributes or {}).get("deleted")
        ]
        cursor = str(max(message.id for message in messages)) if messages else ticket.cursor
        return Incoming(
            replace(ticket, cursor=cursor), replies, Ending.RESOLVED if conversation.status == "resolved" else None
        )

    async def _contact(self, case: Case) -> int:
        person = case.brief.customer
        identifier, email = (person.id, person.email) if person else (case.conversation, None)
        if found := await self._find(identifier, email):
            return found
        # Chatwoot refuses a number that another contact has, and households share them. The brief holds it.
        new = {"name": person.name if person else notes.VISITOR, "identifier": identifier, "email": email}
        return (await self._call(_Payload[_Created], "POST", "contacts", json=new)).payload.contact.id

    async def _find(self, identifier: str, email: str | None) -> int | None:
        """The search matches parts of words, so what it finds is compared."""
        for wanted in filter(None, (email, identifier)):
            for page in range(1, 11):
                asked = {"q": wanted, "page": page}
                found = (await self._call(_Payload[list[_Contact]], "GET", "contacts/search", params=asked)).payload
                if same := [
                    c.id for c in found if c.identifier == identifier or (email and (c.email or "").lower() == email)
                ]:
                    return same[0]
                if not found:
                    break
        return None

    async def _messages(self, ticket: Ticket) -> list[_Message]:
        found: list[_Message] = []
        while True:
            after = {"after": max((message.id for message in found), default=ticket.cursor or 0)}
            path = f"conversations/{ticket.reference}/messages"
            page = (await self._call(_Payload[list[_Message]], "GET", path, params=after)).payload
            found += page
            if len(page) < PAGE:
                return found

    async def _post(self, ticket: Ticket, key: str, text: str, *, from_customer: bool) -> None:
        kind = {"message_type": "incoming" if from_customer else "outgoing", "private": not from_customer}
        path = f"conversations/{ticket.reference}/messages"
        await self._call(_Message, "POST", path, json={"content": text, "source_id": key, **kind})

    async def _call(self, answer: type[Answer], method: str, path: str, **request: Any) -> Answer:
        url = f"{self._endpoint.base}/api/v1/accounts/{self._endpoint.account_id}/{path}"
        # Chatwoot's manual spells it with underscores. nginx and Caddy drop such a header, and Rails reads both alike.
        return await self._requests.read(answer, method, url, headers={"api-access-token": self._token}, **request)


def signed_at(secret: str, headers: Mapping[str, str], body: bytes) -> datetime | None:
    """Return when Chatwoot signed this request, or None if it did not."""
    at = headers.get("x-chatwoot-timestamp", "")
    expected = "sha256=" + hmac.new(secret.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
    signed = hmac.compare_digest(expected.encode(), headers.get("x-chatwoot-signature", "").encode())
    return datetime.fromtimestamp(int(at), UTC) if signed else None


def reference_in(body: bytes) -> str:
    """An event about a message holds its conversation, and one about a conversation is it."""
    event = _Event.model_validate_json(body)
    return str(event.conversation.id if event.conversation else event.id)
