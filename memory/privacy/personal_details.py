"""The details that point to one person: their names, addresses, streets and the numbers of their records."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

import phonenumbers

from memory.conversations.events import Author
from memory.conversations.tables import ConversationRow, MessageRow
from memory.db.tables import Owned
from memory.db.transaction import Transaction
from memory.facts.policy import FieldType, Policy
from memory.facts.tables import FactRow
from memory.identity.tables import AddressRow, CustomerRow
from memory.kit.words import content_words
from memory.privacy.cascade import Cascade
from memory.privacy.quoted_copies import REMOVED
from memory.privacy.written_forms import CAPITALISED, bare_name_forms, name_forms, reference_forms, street_forms
from memory.records.records import Record
from memory.records.tables import RecordRow

DetailKind = Literal["email", "phone", "street", "name", "reference"]

_INTRODUCED = re.compile(
    rf"\b(?:(?:my name(?: is|['’]s)|me llamo|mi nombre es) ([^\W\d_]+(?: {CAPITALISED}){{0,2}})"
    rf"|(?:i am|i['’]m|soy) ({CAPITALISED}(?: {CAPITALISED}){{1,2}}|{CAPITALISED}(?=,)))",
    re.I,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_STREET = re.compile(
    r"\b\d{1,5}[a-z]?,? (?:[^\W\d_]{2,} ){1,3}?(?:street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|terrace|crescent"
    r"|(?-i:Drive|Way|Court|Close|Place|Square|Gardens|Circle|Parkway|Highway|Dr|Ct|Cl|Pl|Sq|Gdns|Cir|Pkwy|Hwy|Av|Terr?"
    r"|Cres))\b"
    r"|\b(?:calle|avenida|avda\.?|paseo|plaza|carrera|camino) (?:[^\W\d_]+ ){1,4}?(?:n[º°o]\.? ?|#)?\d{1,5}\b",
    re.I,
)
_MENTION = re.compile(
    r"\b(?:called|calling|rang|ringing|dial+ed|tried|e?mailed|wrote|written|went to|your|llam(?:é|ado)|escrib[íi]"
    r"|escrito|vuestr[oa]|su)\b(?:(?!\b(?:me|my|mi)\b)[^.!?]){0,30}$",
    re.I,
)
# A saved case writes its checks as regular expressions, so a backslash may stand before any mark.
_GAP = r"[\s\\().-]{0,4}"
_RECORD_NAME = r"(?:(?:order|pedido|invoice|factura|booking|number|número|no\.?) #?|#)"


@dataclass(frozen=True)
class Detail:
    kind: DetailKind
    value: str
    """A phone number is its digits without the country's code."""
    since: datetime | None = None
    """When the company learnt it. None for what is theirs for certain, whenever it was written down."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """What points to this person even among everybody's words: a first name does so only as a form of address."""
        match self.kind:
            case "phone":
                whole = rf"(?:\+?\d{{1,3}}{_GAP})??\(?0?{_GAP.join(self.value)}"
            case "email":
                whole = r"\\?".join(map(re.escape, self.value))
            case "reference" if self.value.isdecimal() and len(self.value) < 6:
                whole = _RECORD_NAME + self.value
            case "reference":
                whole = reference_forms(self.value)
            case "name":
                whole = name_forms(self.value)
            case _:
                whole = street_forms(self.value)
        return re.compile(rf"(?<![\w.+-])(?:{whole})(?!\w)", re.I)

    @cached_property
    def loose_pattern(self) -> re.Pattern[str]:
        """What points to this person in a text that is known to be about them."""
        if self.kind not in ("name", "reference"):
            return self.pattern
        bare = bare_name_forms(self.value) if self.kind == "name" else [re.escape(self.value)]
        return re.compile("|".join([self.pattern.pattern, *(rf"(?<!\w){form}(?!\w)" for form in bare)]), re.I)


def cut(text: str, details: Iterable[Detail]) -> str:
    for detail in sorted(details, key=lambda detail: -len(detail.value)):
        text = detail.loose_pattern.sub(REMOVED, text)
    return text


def written_in(text: str, region: str) -> Iterator[Detail]:
    """Yield the details that can be told by their form, whoever they belong to."""
    yield from (Detail("email", found.lower()) for found in _EMAIL.findall(text))
    yield from (Detail("street", found) for found in _STREET.findall(text) if not _is_prose(found))
    yield from (Detail("name", first or second) for first, second in _INTRODUCED.findall(text))
    if sum(map(str.isdecimal, text)) >= 7:
        for found in phonenumbers.PhoneNumberMatcher(text, region, phonenumbers.Leniency.POSSIBLE):
            if len(digits := str(found.number.national_number)) >= 7:
                yield Detail("phone", digits)


def is_given(detail: Detail, message: str) -> bool:
    """Tell "call me on 202 555 0115" from "I called 202 555 0100", which is the company's number."""
    return any(not _MENTION.search(message[: found.start()][-40:]) for found in detail.pattern.finditer(message))


def address_detail(address: str) -> Detail:
    if "@" in address:
        return Detail("email", address)
    return Detail("phone", str(phonenumbers.parse(address).national_number))


def details_of(tx: Transaction, policy: Policy, region: str, owners: Collection[str]) -> list[Detail]:
    """Return all that is known of these customers and visitors, from their cards, records and own words."""
    walk = Cascade(tx)
    rows: list[Owned] = [
        *walk.among(ConversationRow, ConversationRow.owner, owners),
        *walk.among(FactRow, FactRow.owner, owners),
        *walk.among(MessageRow, MessageRow.owner, owners, MessageRow.author == Author.CUSTOMER),
    ]
    details = details_in(rows, policy, region)
    details += [address_detail(row.value) for row in walk.among(AddressRow, AddressRow.customer_id, owners)]
    began = [row.at for row in rows if isinstance(row, ConversationRow)]
    for card in walk.among(CustomerRow, CustomerRow.id, owners):
        details += [Detail("name", card.name, min([card.at, *began]))] if card.name.strip() else []
    for row in walk.among(RecordRow, RecordRow.customer_id, owners):
        record = Record.model_validate_json(row.body)
        details += [Detail("reference", one) for one in (record.id, record.tracking or "") if is_reference(one)]
        details += [detail for text in record.texts_in_fields for detail in written_in(text, region)]
        if record.ship_to:
            details += [Detail("street", street) for street in _STREET.findall(record.ship_to)]
            details += [Detail("street", record.ship_to)] if re.search(r"\d", record.ship_to) else []
    return details


def details_in(rows: Iterable[Owned], policy: Policy, region: str) -> list[Detail]:
    """Return the details that somebody gave in these conversations, messages and facts, each from its first time."""
    given: list[tuple[datetime, Detail]] = []
    for row in rows:
        if isinstance(row, ConversationRow):
            given += [(row.at, address_detail(row.claimed))] if row.claimed else []
            given += [(row.at, Detail("name", row.claimed_name))] if row.claimed_name else []
        elif isinstance(row, FactRow):
            is_name = row.field in policy.fields and policy.fields[row.field].type is FieldType.NAME
            found = [Detail("name", row.value)] if is_name else written_in(row.value, region)
            given += [(row.at, detail) for detail in found]
        elif isinstance(row, MessageRow) and row.author == Author.CUSTOMER:
            given += [(row.at, detail) for detail in written_in(row.text, region) if is_given(detail, row.text)]
    first = {detail: at for at, detail in sorted(given, key=lambda one: one[0], reverse=True) if detail.value.strip()}
    return [replace(detail, since=at) for detail, at in first.items()]


def is_reference(word: str) -> bool:
    return len(word) > 3 and any(map(str.isdecimal, word))


def _is_prose(street: str) -> bool:
    """Tell "5 miles down the road" from "5 Mill Road"."""
    return street[0].isdecimal() and len(content_words(street)) < len(street.split())
