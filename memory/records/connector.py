"""A company's own system of record, reached over HTTP with signed requests."""

import base64
import json
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError
from standardwebhooks import Webhook

from memory.config.agents import Connector
from memory.db.secret import Secret
from memory.identity.addresses import Address
from memory.kit.http import InternalAddress, read_within
from memory.kit.ids import TenantId, new_id
from memory.kit.words import printable_line, shortened
from memory.records.records import Card, Instruction, Outcome, Record, RecordsDown

Answer = TypeVar("Answer", bound=BaseModel)

MAX_ANSWER_BYTES = 2_000_000


class _Record(Record):
    model_config = ConfigDict(extra="ignore")


class _Records(BaseModel):
    records: list[_Record] = Field(max_length=1000)


class _Customers(BaseModel):
    customers: list[Card] = Field(max_length=20)


class _Outcome(BaseModel):
    status: Literal["done", "refused", "unknown"]
    message: str | None = None

    @property
    def outcome(self) -> Outcome | None:
        message = shortened(printable_line(self.message or ""))
        return None if self.status == "unknown" else Outcome(self.status == "done", message or None)


class _Anything(BaseModel):
    pass


def signing_secret(secret: Secret, tenant: TenantId) -> str:
    """In the form that Standard Webhooks libraries take."""
    return "whsec_" + base64.b64encode(bytes.fromhex(secret.sign("connector", tenant))).decode()


@dataclass(frozen=True)
class Connection:
    client: httpx.Client
    connector: Connector
    secret: str
    now: datetime

    def records(self, customer: str) -> list[Record]:
        return [*self._call("records.list", _Records, customer=customer).records]

    def look_up(self, address: Address) -> list[Card]:
        return self._call("customers.find", _Customers, **{address.kind: address.value}).customers

    def carry_out(self, customer: str, wanted: Instruction) -> Outcome:
        if wanted.plan.part and not self.connector.items:
            # The file has changed since the read-back, and such a connector would act on the whole order.
            return Outcome(done=False)
        more: dict[str, JsonValue] = {"details": dict(wanted.arguments)} if wanted.arguments else {}
        if wanted.plan.part:
            more["items"] = [line.model_dump(mode="json") for line in wanted.plan.part]
        answer = self._call(
            "action.do",
            _Outcome,
            customer=customer,
            key=wanted.key,
            action=wanted.operation,
            record=wanted.record,
            date=wanted.date.isoformat() if wanted.date else None,
            text=wanted.text or None,
            **more,
        )
        if answer.outcome is None:
            raise RecordsDown("The system of record has not finished the action yet.")
        return answer.outcome

    def outcome(self, key: str) -> Outcome | None:
        return self._call("action.status", _Outcome, key=key).outcome

    def write_note(self, customer: str, key: str, text: str) -> None:
        self._call("note.add", _Anything, customer=customer, key=key, text=text)

    def _call(self, kind: str, answer: type[Answer], **data: JsonValue) -> Answer:
        body = json.dumps({"type": kind, "timestamp": self.now.isoformat(), "data": data})
        seconds = self.connector.timeout_seconds
        deadline = time.monotonic() + seconds
        try:
            with self.client.stream(
                "POST", str(self.connector.url), content=body, headers=self._headers(body), timeout=seconds
            ) as response:
                if not response.is_success:
                    raise RecordsDown(f"The connector answered {kind} with status {response.status_code}.")
                if (content := read_within(response, MAX_ANSWER_BYTES, deadline)) is None:
                    raise RecordsDown(f"The connector's answer to {kind} was too large or too slow.")
            return answer.model_validate_json(content or b"{}")
        except InternalAddress as error:
            raise RecordsDown(str(error)) from None
        except httpx.HTTPError as error:
            raise RecordsDown(f"The connector did not answer {kind}: {type(error).__name__}.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the body"
            raise RecordsDown(f"The connector's answer to {kind} is faulty at {place}: {fault['msg']}.") from None

    def _headers(self, body: str) -> dict[str, str]:
        request = new_id("req")
        return {
            "content-type": "application/json",
            "webhook-id": request,
            "webhook-timestamp": str(int(self.now.timestamp())),
            "webhook-signature": Webhook(self.secret).sign(request, self.now, body),
        }
