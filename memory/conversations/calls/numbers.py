"""Which tenant and agent answer each number, where calls go when they cannot, and the off switch."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

import phonenumbers
from sqlmodel import col

from memory.config.agents import DEFAULT_AGENT
from memory.conversations.calls.tables import PhoneLineRow, PhoneNumberRow
from memory.identity.addresses import Address, parse_address
from memory.identity.scopes import AnyScope, Operator, StaffScope, TenantScope
from memory.kit.errors import Conflict, NotFound, Refused, TooMany
from memory.kit.ids import new_id

if TYPE_CHECKING:
    from memory.store import Memory

MAX_NUMBERS = 200
_COSTLY = (phonenumbers.PhoneNumberType.PREMIUM_RATE, phonenumbers.PhoneNumberType.SHARED_COST)


@dataclass(frozen=True)
class Number:
    number: str
    agent: str
    fallback: str | None
    """Takes the place of the line's fallback for calls to this number."""


@dataclass(frozen=True)
class PhoneLine:
    on: bool = True
    fallback: str | None = None
    switched_by: str = ""
    switched_at: datetime | None = None


class Numbers:
    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self._tx = memory.tx

    def all(self, by: AnyScope) -> list[Number]:
        ours = PhoneNumberRow.tenant_id == by.tenant
        return [_number(row) for row in self._tx.rows(PhoneNumberRow, ours, order=col(PhoneNumberRow.number))]

    def find(self, by: AnyScope, number: str) -> Number | None:
        row = self._row(number)
        return _number(row) if row and row.tenant == by.tenant else None

    def tenant_of(self, number: str) -> TenantScope:
        if (row := self._row(number)) is None:
            raise NotFound("No tenant has the number that was called. Add it with `tellonce phone add`.")
        return self._memory.tenants.with_id(row.tenant)

    def put(self, by: Operator, number: str, agent: str = DEFAULT_AGENT, fallback: str | None = None) -> Number:
        self._tx.lock("phone numbers")
        number = self._parse(by, number)
        if agent not in (agents := self._memory.agents.current(by).agents):
            raise NotFound(f'There is no agent "{agent}". Choose among: {", ".join(agents)}.')
        fallback = self._fallback(by, fallback)
        taken = self._tx.count(PhoneNumberRow, PhoneNumberRow.fallback == number)
        if number == fallback or taken or self._tx.count(PhoneLineRow, PhoneLineRow.fallback == number):
            raise Conflict(f"{number} is a fallback number, so calls to it would go round in a circle.")
        row = self._row(number)
        if row and row.tenant != by.tenant:
            raise Conflict(f"{number} belongs to another tenant.")
        if row is None:
            # All tenants' numbers are on one account, so whoever could name a number could take another's calls.
            if isinstance(by, StaffScope) and len(self._memory.tenants.all()) > 1:
                slug = self._memory.tenants.describe(by).slug
                raise Refused(
                    "This server has several companies, so its operator assigns the numbers. "
                    f"Ask them to run: tellonce phone add {number} --tenant {slug}"
                )
            if len(self.all(by)) >= MAX_NUMBERS:
                raise TooMany(f"A tenant can have {MAX_NUMBERS} numbers at most.")
            row = self._tx.add(PhoneNumberRow(id=new_id("num"), tenant_id=by.tenant, number=number, agent=agent))
        row.agent, row.fallback = agent, fallback
        return _number(row)

    def remove(self, by: Operator, number: str) -> None:
        number = self._parse(by, number)
        ours = (col(PhoneNumberRow.tenant_id) == by.tenant, col(PhoneNumberRow.number) == number)
        if not self._tx.delete(PhoneNumberRow, *ours):
            raise NotFound(f"{number} is not one of this company's numbers.")

    def line(self, by: AnyScope) -> PhoneLine:
        row = self._tx.of_tenant(by, PhoneLineRow, by.tenant)
        return PhoneLine(row.on, row.fallback, row.switched_by, row.switched_at) if row else PhoneLine()

    def fallback_for(self, by: AnyScope, called: str | None) -> str | None:
        number = self.find(by, called) if called else None
        return (number.fallback if number else None) or self.line(by).fallback

    def set_fallback(self, by: Operator, number: str | None) -> None:
        self._line_row(by).fallback = self._fallback(by, number)

    def switch(self, by: Operator, *, on: bool, author: str) -> None:
        """New calls follow at once, in every process. Those under way go on."""
        row = self._line_row(by)
        row.on, row.switched_by, row.switched_at = on, author, self._tx.now

    def _line_row(self, by: Operator) -> PhoneLineRow:
        self._tx.lock("phone numbers")
        row = self._tx.of_tenant(by, PhoneLineRow, by.tenant)
        return row or self._tx.add(PhoneLineRow(id=by.tenant, tenant_id=by.tenant))

    def _row(self, number: str) -> PhoneNumberRow | None:
        return self._tx.first(PhoneNumberRow, PhoneNumberRow.number == number) if number.isprintable() else None

    def _fallback(self, by: Operator, given: str | None) -> str | None:
        if not given or not given.strip():
            return None
        if self._row(number := self._parse(by, given)):
            raise Conflict(f"The assistant answers {number}, so it cannot be a fallback. Give one that people answer.")
        return number

    def _parse(self, by: Operator, given: str) -> str:
        if "@" in given:
            raise Refused(f'"{given}" is not a phone number.')
        return parse_address(given, self._memory.tenants.describe(by).region).value


def callable_number(given: str, region: str) -> Address | None:
    """Return the number if a rep may be asked to call it. A keypad has no plus sign for a country code."""
    for text in (given, f"+{given}"):
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(text, region)
            if phonenumbers.is_valid_number(number) and phonenumbers.number_type(number) not in _COSTLY:
                return Address(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164))
    return None


def _number(row: PhoneNumberRow) -> Number:
    return Number(row.number, row.agent, row.fallback)
