"""Whose row it is. Only an equal id or an equal address says so; a name or a likeness never does.

A helpdesk's own number for a person is the last resort, because a short one can match another id by chance.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, repeat

import phonenumbers
from babel import Locale

from app.importing.columns import PLACEHOLDERS, Columns, Values, bare
from app.importing.entries import Cell, Entry
from app.importing.labels import is_not_theirs
from app.importing.report import LeftOut, quoted
from app.importing.salesforce import both_forms
from app.importing.values import is_false, is_true, one_line, reference, refusal
from handover.store import Memory
from memory.identity.addresses import Address, parse_address
from memory.identity.customers import Customer, Origin
from memory.identity.scopes import CustomerScope, TenantScope
from memory.kit.errors import NotFound, Refused
from memory.privacy.tombstones import TombstoneKind

MAX_ADDRESSES = 20
ERASED = "the customer was erased"
MOVED = "It was another customer's, and was taken from them."

_MAIL = re.compile(r"<([^<>]*@[^<>]*)>|(?:mailto:)?([^\s,;|<>()\"]*@[^\s,;|<>()\"]*)", re.IGNORECASE)
_BETWEEN_NUMBERS = re.compile(r":::|;(?!ext)|[\n|]|, |,(?=\+)| / (?=[+(]|(?:\D*\d){9})| or ")
# Too long to be equal by chance: Salesforce's, Intercom's, a UUID, or Zendesk's long numbers.
_UNIQUE_ID = re.compile(r"(?=.*\d)[\w-]{15,}|\d{11,}")
_NUMBER_LABEL = re.compile(r"\([^\W\d_ ]+\)")


class Addresses:
    """Reads the mail addresses and phone numbers of a row."""

    def __init__(self, region: str) -> None:
        self._region = region.upper()
        if self._region not in phonenumbers.SUPPORTED_REGIONS:
            raise Refused(f"--region {quoted(region)} is not a two-letter country code such as US or GB.")
        names = Locale("en").territories
        self._countries = {bare(name): code for code in phonenumbers.SUPPORTED_REGIONS for name in (code, names[code])}
        self._countries |= {"usa": "US", "unitedstatesofamerica": "US", "uk": "GB"}

    def emails(self, values: Values) -> list[Address]:
        found = []
        for cell in values.all("email"):
            text = one_line(cell.text)
            mails = [match[1] or match[2] for match in _MAIL.finditer(text)] if len(text) < 2000 else []
            # "ana costa@example.com" must not become somebody else's costa@example.com.
            rest = _MAIL.sub("", re.sub(r"[^<>;]*(?=<)|\([^@()]*\)", "", text)) if mails else text
            if not mails or re.search(r"\w", rest):
                raise refusal(cell, "is not a mail address. Correct it, or empty the cell.")
            for mail in mails:
                try:
                    found.append(parse_address(mail, self._region))
                except Refused as error:
                    raise refusal(cell, "is not a mail address. Correct it, or empty the cell.") from error
        return _few(found)

    def phones(self, values: Values) -> list[Address]:
        country = next((self._countries.get(bare(cell.text)) for cell in values.all("country")), None)
        texts = ((cell, text) for cell in values.all("phone") for text in _BETWEEN_NUMBERS.split(cell.text))
        numbers = [Cell(cell.column, text.strip()) for cell, text in texts if text.strip() and not is_not_theirs(text)]
        return _few([self._phone(cell, country or self._region) for cell in numbers])

    def _phone(self, cell: Cell, region: str) -> Address:
        text = _NUMBER_LABEL.sub("", reference(cell))
        # The library would dial the letters of "ask reception" as keypad digits.
        if "@" in text or len(re.findall(r"\d", text)) < 4 or re.search(r"\d.*[^\W\d_]{4}", text):
            raise refusal(cell, "is not a phone number. Correct it, or empty the cell.")
        try:
            return parse_address(re.sub(r"^00(?=[ 1-9])", "+", text) if region in ("US", "CA") else text, region)
        except Refused as error:
            if "+" in text:
                raise refusal(cell, "is no number of that country. Correct it, or empty the cell.") from error
            cause = f"is not a phone number in {region}. Write it with + and its country code, or pass --region."
            raise refusal(cell, cause) from error


def with_own_addresses(entry: Entry) -> Entry:
    """Address books say in a column of its own what each number is, as "Phone 1 - Label" beside "Phone 1 - Value"."""
    labels = {
        (bare(cell.column).removesuffix("label").removesuffix("type"), cell.part): cell.text.split(":::")
        for cell in entry.cells
        if is_not_theirs(cell.text) and bare(cell.column).endswith(("label", "type"))
    }

    def kept(cell: Cell) -> Cell:
        if not (named := labels.get((re.sub("(value|number)$", "", bare(cell.column)), cell.part))):
            return cell
        numbers = zip(cell.text.split(":::"), chain(named, repeat(named[-1])), strict=False)
        return replace(cell, text=":::".join(number for number, label in numbers if not is_not_theirs(label)))

    return replace(entry, cells=tuple(map(kept, entry.cells))) if labels else entry


def leave_out_if_deleted(values: Values) -> None:
    status = values.all("status")
    if (
        is_true(values.one("is_deleted"))
        or is_false(values.one("not_deleted"))
        or (status and status[0].text == "deleted")
    ):
        raise LeftOut("the export marks the row as deleted")


def _few(addresses: list[Address]) -> list[Address]:
    if len(set(addresses)) > MAX_ADDRESSES:
        raise Refused(f"It has more than {MAX_ADDRESSES} mail addresses or numbers. Keep those in use.")
    return list(dict.fromkeys(addresses))


def holders(memory: Memory, tenant: TenantScope, addresses: list[Address]) -> list[tuple[CustomerScope, Customer]]:
    """Return each person who has one of the addresses. Whoever signs up on a site may type anybody's."""
    found: dict[tuple[str, ...], tuple[CustomerScope, Customer]] = {}
    for address in addresses:
        for scope in memory.customers.with_address(tenant, address):
            card = memory.customers.describe(scope)
            on_file = [known for known in card.addresses if known.address == address]
            if card.origin is Origin.COMPANY or any(a.origin is not Origin.SITE_TOKEN or a.proved_at for a in on_file):
                found.setdefault(scope.linked, (scope, card))
    return list(found.values())


def known_as(memory: Memory, tenant: TenantScope, external_id: str) -> CustomerScope | None:
    try:
        return memory.customers.known_as(tenant, external_id)
    except NotFound:
        if memory.customers.was_erased(tenant, external_id):
            raise LeftOut(ERASED) from None
        return None


def leave_out_if_erased(
    memory: Memory,
    tenant: TenantScope,
    addresses: Sequence[Address],
    mark: TombstoneKind = TombstoneKind.ERASED_ADDRESS,
) -> None:
    if any(memory.tombstones.since(tenant, mark, address.value) for address in addresses):
        raise LeftOut(ERASED)


@dataclass(frozen=True)
class Owner:
    """How a record or a ticket names its customer."""

    external_id: str
    addresses: tuple[Address, ...]

    def find(self, memory: Memory, tenant: TenantScope) -> CustomerScope:
        forms = both_forms(self.external_id) or filter(None, [self.external_id])
        named = next(filter(None, (known_as(memory, tenant, form) for form in forms)), None)
        found = holders(memory, tenant, list(self.addresses))
        shown = quoted(self.addresses[0].value) if self.addresses else ""
        if named:
            if found and all(scope.linked != named.linked for scope, _ in found):
                raise Refused(
                    f"The customer id {quoted(self.external_id)} and {shown} belong to different customers. "
                    'Correct one, or leave its column out with --map "COLUMN=".'
                )
            return named
        if len(found) > 1:
            ids = ", ".join(quoted(card.external_id) for _, card in found[:5])
            raise Refused(f"{shown} is on several customers' cards ({ids}). Give the customer's id in the row.")
        # With a shared mailbox, the one card that is left need not be the person whose row this is.
        erased = [a for a in self.addresses if memory.tombstones.since(tenant, TombstoneKind.ERASED_ADDRESS, a.value)]
        if erased and not (found and memory.tombstones.since(tenant, TombstoneKind.FORGOTTEN, found[0][0].customer)):
            raise LeftOut(ERASED)
        if found:
            return found[0][0]
        leave_out_if_erased(memory, tenant, self.addresses, TombstoneKind.FORMER_ADDRESS)
        if any(memory.customers.with_address(tenant, address) for address in self.addresses):
            raise Refused(
                f"{shown} is known only from a sign-in, and was never proved. Give the customer's id in the row."
            )
        given = " or ".join(filter(None, (self.external_id and f"the id {quoted(self.external_id)}", shown)))
        raise Refused(f"No customer has {given}. Import the customers first, or correct it.")


class Owners:
    """Reads whose each row of a file is."""

    def __init__(self, columns: Columns, file: str, region: str) -> None:
        wanted = ("customer_id", "email", "phone", "contact_id")
        columns.require(file, "the customer's id, mail address or phone", *wanted)
        columns.keep_best("customer_id", filled=True)
        self._addresses = Addresses(region)
        # A helpdesk's short number for a person may equal another customer's id, so it is the last resort.
        self._any_contact_id = all(text in PLACEHOLDERS for text in columns.texts("customer_id", "email"))

    def of(self, values: Values) -> Owner | None:
        # Of several people in one conversation, the first began it.
        listed = values.best("customer_id")
        first = [cell for cell in listed if cell.part < 2] if listed and "." in listed[0].column else listed
        external_id = reference(Values.of("id", first).one("id"))
        found = self._addresses.emails(Values.of("email", values.best("email")))
        contact = next(iter(values.best("contact_id")), None)
        if not external_id and contact and _UNIQUE_ID.fullmatch(contact.text):
            external_id = reference(contact)
            with suppress(Refused):
                found = found or self._addresses.phones(values)
        if not external_id and not found:
            found = self._addresses.phones(values)
        if not external_id and not found and contact and self._any_contact_id:
            external_id = reference(contact)
            found = self._addresses.emails(Values.of("email", [contact])) if "@" in external_id else []
        return Owner(external_id, tuple(found)) if external_id or found else None
