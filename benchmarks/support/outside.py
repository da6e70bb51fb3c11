"""A company's system of record, its helpdesk and a language model, for the faults benchmark."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import httpx
from fastapi import FastAPI, HTTPException, Request
from standardwebhooks import Webhook

from benchmarks.support.crowd import TENANT

HELPDESK = "hook"


class Outside:
    def __init__(self) -> None:
        self.refunds: Counter[str] = Counter()
        """By order. This system does whatever it is sent, so a repeated request is a repeated refund."""
        self.helpdesk_dead = False
        self.model_hangs = False
        self.secret = ""
        self.ports: list[int] = []
        self._keys: set[str] = set()
        self._tickets: asyncio.Queue[str] = asyncio.Queue()
        self.app = FastAPI()
        self.app.post("/connector")(self._connector)
        self.app.post("/helpdesk")(self._helpdesk)
        self.app.post("/model/chat/completions")(self._model)

    async def resolve_tickets(self) -> None:
        async with httpx.AsyncClient() as client:
            while ticket := await self._tickets.get():
                body = json.dumps({"type": "handover.resolved", "data": {"handover": ticket, "text": "It's sorted."}})
                if self.helpdesk_dead or not await self._post(client, f"resolve-{ticket}", body):
                    self._tickets.put_nowait(ticket)
                    await asyncio.sleep(0.5)

    async def _post(self, client: httpx.AsyncClient, event: str, body: str) -> bool:
        now = datetime.now(UTC)
        signed = {"webhook-id": event, "webhook-timestamp": str(int(now.timestamp()))}
        signed["webhook-signature"] = Webhook(self.secret).sign(event, now, body)
        url = f"http://127.0.0.1:{random.choice(self.ports)}/helpdesks/{TENANT}/{HELPDESK}"
        with suppress(httpx.HTTPError):
            return not (await client.post(url, content=body, headers=signed)).is_server_error
        return False

    async def _connector(self, request: Request) -> object:
        asked = await request.json()
        match asked["type"], asked["data"]:
            case "records.list", {"customer": customer}:
                order = {"kind": "order", "id": f"{customer}-17", "status": "delivered", "item": "sensor", "total": 20}
                return {"records": [order]}
            case "action.do", {"key": key, "record": order}:
                self.refunds[order] += 1
                self._keys.add(key)
                # Slow, so that processes are killed between the deed and the news of it.
                await asyncio.sleep(1.5)
                return {"status": "done"}
            case "action.status", {"key": key}:
                return {"status": "done" if key in self._keys else "unknown"}
        return {"customers": []}

    async def _helpdesk(self, request: Request) -> None:
        if self.helpdesk_dead:
            raise HTTPException(503)
        if (event := await request.json())["type"] == "handover.opened":
            self._tickets.put_nowait(event["data"]["handover"])

    async def _model(self) -> None:
        await asyncio.sleep(5 if self.model_hangs else 0)
        raise HTTPException(500)
