"""How staff find a customer: by words of a name, an address, a number or an id."""

import re
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, and_, false, or_
from sqlmodel import col, select

from memory.identity.addresses import parse_address
from memory.identity.customers import Customer
from memory.identity.scopes import Operator
from memory.identity.tables import AddressRow, CustomerRow
from memory.kit.errors import Refused
from memory.kit.ids import CustomerId
from memory.records.tables import RecordRow
from memory.store import Memory

MAX_QUERY_CHARS = 200
MAX_WORDS = 8


def words_of(query: str) -> list[str]:
    words = query.split()
    if len(query) > MAX_QUERY_CHARS or not "".join(words).isprintable():
        raise Refused(f"A search can have at most {MAX_QUERY_CHARS} printable characters.")
    return words[:MAX_WORDS]


def containing(query: str, *columns: Any) -> ColumnElement[bool]:
    """Every word of the query stands in one of the columns, in capitals or not."""

    def has(word: str) -> ColumnElement[bool]:
        # SQLite folds the case of ASCII letters only.
        forms = {word} if word.isascii() else {word, word.lower(), word.capitalize(), word.upper()}
        return or_(*(col(column).icontains(form, autoescape=True) for column in columns for form in forms))

    return and_(*map(has, words)) if (words := words_of(query)) else false()


def find_customers(memory: Memory, by: Operator, query: str, limit: int = 20) -> list[Customer]:
    """Return those whose name, id, account, address or record matches, by name. Merged records count as one."""
    if not words_of(query):
        return []
    query = query.strip()
    address = containing(query, AddressRow.value)
    if re.fullmatch(r"[\d\s()+.-]+", query) and len(digits := re.sub(r"\D", "", query)) >= 4:
        address = col(AddressRow.value).contains(digits)
        with suppress(Refused):
            address |= col(AddressRow.value) == parse_address(query, memory.tenants.describe(by).region).value
    reached = select(AddressRow.customer_id).where(AddressRow.tenant_id == by.tenant, address)
    holding = select(RecordRow.customer_id).where(
        RecordRow.tenant_id == by.tenant, col(RecordRow.reference).in_({query, query.upper()})
    )
    matches = or_(
        containing(query, CustomerRow.name, CustomerRow.external_id, CustomerRow.account),
        col(CustomerRow.id).in_(reached),
        col(CustomerRow.id).in_(holding),
    )
    living = (CustomerRow.tenant_id == by.tenant, col(CustomerRow.erased_at).is_(None))
    rows = memory.tx.rows(
        CustomerRow, *living, matches, order=(col(CustomerRow.name), col(CustomerRow.id)), limit=limit
    )
    scopes = {scope.linked: scope for scope in (memory.customers.scope(by, CustomerId(row.id)) for row in rows)}
    return [memory.customers.describe(scope) for scope in scopes.values()]
