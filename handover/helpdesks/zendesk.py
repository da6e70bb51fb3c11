"""Zendesk Support, with OAuth client credentials. All that is sent is a private comment, so it notifies no customer."""

import base64
import hashlib
import hmac
from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from handover.helpdesks import notes
from handover.helpdesks.http_client import Answer, HttpClient
from handover.helpdesks.port import Case, Ending, Failure, Incoming, Reply, Ticket, Update
from handover.helpdesks.settings import Zendesk

TAG = "tellonce"
TOKEN_SECONDS = 3600


class _Token(BaseModel):
    access_token: str


class _User(BaseModel):
    id: int | None
    name: str
    role: str
    alias: str | None = None


class _OneUser(BaseModel):
    user: _User


class _Ticket(BaseModel):
    id: int
    status: str


class _OneTicket(BaseModel):
    ticket: _Ticket


class _Tickets(BaseModel):
    tickets: list[_Ticket]


class _File(BaseModel):
    content_url: str


class _Comment(BaseModel):
    id: int
    body: str
    public: bool
    author_id: int
    attachments: list[_File] = []


class _Paging(BaseModel):
    has_more: bool = False
    after_cursor: str | None = None


class _Comments(BaseModel):
    comments: list[_Comment]
    users: list[_User] = []
    meta: _Paging = _Paging()


class _Event(BaseModel):
    ticket_id: int


class ZendeskClient:
    def __init__(self, requests: HttpClient, endpoint: Zendesk, secret: str, tokens: MutableMapping[str, str]) -> None:
        """`tokens` keeps access tokens between uses. One that has expired is replaced when it is refused."""
        self._requests = requests
        self._endpoint = endpoint
        self._secret = secret
        self._tokens = tokens
        self._holder = hashlib.sha256(f"{endpoint.base} {endpoint.client_id} {secret}".encode()).hexdigest()

    async def check(self) -> str:
        user = (await self._call(_OneUser, "GET", "users/me.json")).user
        if user.role == "end-user":
            raise Failure("The OAuth client belongs to nobody who may work on tickets.")
        return f"Connected as {user.name}."

    async def open(self, case: Case, *, again: bool) -> Incoming:
        (first, brief), *transcript = notes.opening(case)
        # An idempotency key lasts two hours, and an outage may last longer.
        asked = {"external_id": case.handover}
        found = (await self._call(_Tickets, "GET", "tickets.json", params=asked)).tickets if again else []
        if not found:
            new = {
                "subject": notes.inert(case.subject)[:150],
                "comment": _comment(first, brief),
                **await self._requester(case),
                "external_id": case.handover,
                "priority": "urgent" if case.urgent else "normal",
                "tags": [TAG],
                **({"group_id": self._endpoint.group_id} if self._endpoint.group_id else {}),
            }
            # The same key with another body is refused, and the brief may have changed since the last try.
            key = {"Idempotency-Key": hashlib.sha256(repr(new).encode()).hexdigest()}
            found = [(await self._call(_OneTicket, "POST", "tickets.json", key, json={"ticket": new})).ticket]
        ticket = Ticket(case.handover, str(found[0].id))
        for part, text in transcript:
            await self._add(ticket, part, text, again=again)
        return Incoming(ticket)

    async def update(self, ticket: Ticket, update: Update, *, again: bool) -> Incoming:
        # A private comment alone would leave a pending ticket out of its agent's sight.
        attention = {"status": "open"} if update.said and update.said.author == "customer" else {}
        await self._add(ticket, update.id, notes.note(update), again=again, **attention)
        return Incoming(ticket)

    async def news(self, ticket: Ticket) -> Incoming:
        # The status is read first, so that the reply which came with a resolution is not missed.
        status = (await self._call(_OneTicket, "GET", f"tickets/{ticket.reference}.json")).ticket.status
        all_there = await self._comments(ticket)
        agents = {user.id: user.alias or user.name for user in all_there.users if user.role != "end-user"}
        new = [comment for comment in all_there.comments if comment.id > int(ticket.cursor or 0)]
        replies = [
            Reply(str(one.id), agents[one.author_id], "\n".join([one.body, *(f.content_url for f in one.attachments)]))
            for one in new
            if one.public and one.author_id in agents
        ]
        cursor = str(max(comment.id for comment in new)) if new else ticket.cursor
        return Incoming(
            replace(ticket, cursor=cursor), replies, Ending.RESOLVED if status in ("solved", "closed") else None
        )

    async def _requester(self, case: Case) -> dict[str, object]:
        """A ticket can bring a new requester along only by their mail address. Anybody else is made a user first."""
        person = case.brief.customer
        if person and person.email:
            return {"requester": {"name": person.name or person.email, "email": person.email}}
        name = (person.name or "Customer") if person else notes.VISITOR
        user = {"name": name, "external_id": f"{TAG}-{person.id if person else case.conversation}"}
        try:
            made = await self._call(_OneUser, "POST", "users/create_or_update.json", json={"user": user})
        except Failure as failure:
            # The client's owner may not manage users. They are then the requester, and the brief says who it is.
            if failure.status != 403:
                raise
            return {}
        return {"requester_id": made.user.id}

    async def _add(self, ticket: Ticket, key: str, text: str, *, again: bool, **changes: str) -> None:
        if not again or not any(
            comment.body.rstrip().endswith(key) for comment in (await self._comments(ticket)).comments
        ):
            changed = {"ticket": {"comment": _comment(key, text), **changes}}
            await self._call(_OneTicket, "PUT", f"tickets/{ticket.reference}.json", json=changed)

    async def _comments(self, ticket: Ticket) -> _Comments:
        found, asked = _Comments(comments=[]), {"include": "users", "page[size]": "100"}
        while True:
            page = await self._call(_Comments, "GET", f"tickets/{ticket.reference}/comments.json", params=asked)
            found.comments += page.comments
            found.users += page.users
            if not (page.meta.has_more and page.meta.after_cursor):
                return found
            asked["page[after]"] = page.meta.after_cursor

    async def _call(
        self, answer: type[Answer], method: str, path: str, headers: Mapping[str, str] | None = None, **request: Any
    ) -> Answer:
        kept = self._tokens.get(self._holder)
        signed = {"Authorization": f"Bearer {kept or await self._sign_in()}", **(headers or {})}
        try:
            url = f"{self._endpoint.base}/api/v2/{path}"
            return await self._requests.read(answer, method, url, headers=signed, **request)
        except Failure as failure:
            if failure.status == 401:
                self._tokens.pop(self._holder, None)
            if failure.status != 401 or not kept:
                raise
        return await self._call(answer, method, path, headers, **request)

    async def _sign_in(self) -> str:
        grant = {
            "grant_type": "client_credentials",
            "client_id": self._endpoint.client_id,
            "client_secret": self._secret,
            "scope": "read write",
            "expires_in": TOKEN_SECONDS,
        }
        token = await self._requests.read(_Token, "POST", f"{self._endpoint.base}/oauth/tokens", json=grant)
        self._tokens[self._holder] = token.access_token
        return token.access_token


def _comment(key: str, text: str) -> dict[str, object]:
    return {"body": f"{text}\n\nTellonce {key}", "public": False}


def signed_at(secret: str, headers: Mapping[str, str], body: bytes) -> datetime | None:
    """Return when Zendesk signed this request, or None if it did not."""
    at = headers.get("x-zendesk-webhook-signature-timestamp", "")
    expected = base64.b64encode(hmac.digest(secret.encode(), at.encode() + body, "sha256"))
    signed = hmac.compare_digest(expected, headers.get("x-zendesk-webhook-signature", "").encode())
    return datetime.fromisoformat(at) if signed else None


def reference_in(body: bytes) -> str:
    return str(_Event.model_validate_json(body).ticket_id)
