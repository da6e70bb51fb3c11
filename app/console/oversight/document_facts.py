"""What a document says of a customer, as facts that wait for staff. The document itself is not kept."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import phonenumbers
from rapidfuzz import fuzz, process, utils

from app.console.oversight.documents import Rows
from app.dialogue.commands import StateFact
from app.dialogue.reading import Asked, Context, Reader
from handover.store import Memory
from memory.config.yaml_reading import packaged_yaml
from memory.facts.facts import Writer
from memory.facts.policy import Strict
from memory.identity.addresses import Address, parse_address
from memory.identity.duplicates import name_words
from memory.identity.scopes import CustomerScope, StaffScope
from memory.kit.errors import Refused
from memory.redaction.redact import redact

MAX_CHARS = 60_000
MAX_SENTENCES = 40
MAX_ADDRESSES = 10
CARD_ROWS = 14
TITLE_WORDS = 7
SAME_WORDS = 88
_MAIL = re.compile(r"[\w.+'-]{1,64} ?@ ?[\w-]{1,63}(?:\.[\w-]{1,63})+")
_OF_ONESELF = re.compile(r"\b(?:i|my|me|we|our|us|mi|soy|nuestr[oa])\b", re.IGNORECASE)
_NICKNAME = re.compile(r"[\"“(']([^\W\d_]{2,20})[\"”)']")
_BLANK = re.compile(r"[\W_]*(?:n/?a|none|tbd)?[\W_]*", re.IGNORECASE)


class _Words(Strict):
    labels: dict[str, list[str]]
    jobs: frozenset[str]
    companies: frozenset[str]


@dataclass(frozen=True)
class Setting:
    context: Context
    name: str
    region: str

    @classmethod
    def of(cls, memory: Memory, scope: CustomerScope) -> "Setting":
        context = Context(memory.policies.current(scope), memory.day(scope, memory.now))
        return cls(context, memory.customers.describe(scope).name, memory.tenants.describe(scope).region)


@dataclass(frozen=True)
class Finding:
    field: str
    value: str
    line: str


@dataclass(frozen=True)
class Findings:
    text: str
    facts: list[Finding]
    addresses: list[Address]
    names_them: bool


@dataclass(frozen=True)
class ProposedFact:
    id: str | None
    label: str
    value: str
    line: str
    status: Literal["waits", "known", "refused"]
    note: str = ""
    """The value that it would replace, or why it was refused."""


@dataclass(frozen=True)
class ProposedAddress:
    address: str
    status: Literal["new", "known", "of_another"]


@dataclass(frozen=True)
class Proposed:
    text: str
    names_them: bool
    facts: list[ProposedFact]
    addresses: list[ProposedAddress]


def findings(rows: Rows, setting: Setting, reader: Reader) -> Findings:
    """A labelled value comes before one in a sentence, and that before a guess from a card's layout."""
    whole = "\n".join("\t".join("".join(filter(str.isprintable, cell)) for cell in row) for row in rows)[:MAX_CHARS]
    text = setting.context.policy.without_forbidden(redact(whole).text)
    rows = [line.split("\t") for line in text.splitlines()]
    words = packaged_yaml("app.console.oversight", "document_words.yaml", _Words)
    named = [place for place, row in enumerate(rows) if _names(" ".join(row), setting.name)]
    found: dict[str, Finding] = {}
    for finding in (
        *_labelled(rows, words, setting.context, reader),
        *_in_sentences(rows, setting.context, reader),
        *_beside_the_name(rows, named, words),
    ):
        if finding.field in setting.context.policy.fields:
            found.setdefault(finding.field, finding)
    addresses = list(dict.fromkeys(_addresses(text, setting.region)))[:MAX_ADDRESSES]
    return Findings(text, list(found.values()), addresses, bool(named))


def propose(memory: Memory, by: StaffScope, scope: CustomerScope, found: Findings) -> Proposed:
    facts = [_propose(memory, by, scope, finding) for finding in found.facts]
    addresses = []
    for address in found.addresses:
        holders = {holder.customer for holder in memory.customers.with_address(by, address)}
        known = holders & set(scope.linked)
        addresses.append(ProposedAddress(address.value, "known" if known else "of_another" if holders else "new"))
    waiting = sum(fact.status == "waits" for fact in facts)
    memory.change_log.add(
        by, "customers", f"Read a document for the customer {scope.customer}. Facts proposed: {waiting}"
    )
    return Proposed(found.text, found.names_them, facts, addresses)


def _propose(memory: Memory, by: StaffScope, scope: CustomerScope, finding: Finding) -> ProposedFact:
    label = memory.policies.current(scope).rule(finding.field).label
    shown, current = (label, finding.value, finding.line), memory.facts.current(scope, finding.field)
    if current and current.value.casefold() == finding.value.casefold():
        return ProposedFact(None, *shown, "known")
    try:
        fact = memory.facts.replace(
            scope,
            finding.field,
            finding.value,
            author=Writer.IMPORT,
            author_name=f"a document from {by.name}",
            doubtful=True,
        )
    except Refused as refusal:
        return ProposedFact(None, *shown, "refused", str(refusal))
    return ProposedFact(fact.id, label, fact.value, finding.line, "waits", current.value if current else "")


def _labelled(rows: Rows, words: _Words, context: Context, reader: Reader) -> Iterator[Finding]:
    """A value follows its label after a colon, in the next cell, or in the cell below."""
    labels = {
        label: field
        for field, rule in context.policy.fields.items()
        for label in (*words.labels.get(field, []), field.replace("_", " "), rule.label)
    }

    def field_of(text: str) -> str | None:
        best = process.extractOne(
            text, list(labels), scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=SAME_WORDS
        )
        return labels[best[0]] if best else None

    for row, below in zip(rows, [*rows[1:], []], strict=True):
        is_heading = len(row) > 2 and len(below) == len(row) and not field_of(below[0]) and ":" not in "".join(row)
        is_heading |= len(below) == len(row) and all(map(field_of, row))
        for place, cell in enumerate(row):
            label, _, value = cell.partition(":")
            if not (field := field_of(label)):
                continue
            if not value.strip():
                following = below[place : place + 1] if is_heading else row[place + 1 : place + 2]
                value = next((one for one in following if ": " not in f"{one} " and not field_of(one)), "")
            if not _BLANK.fullmatch(value := value.strip(" _")):
                yield Finding(field, _as_stored(field, value, context, reader), f"{label.strip()}: {value}")


def _as_stored(field: str, value: str, context: Context, reader: Reader) -> str:
    """A form says "Spanish" or "by e-mail", where the field holds "es" or "email"."""
    with suppress(Refused):
        return context.policy.rule(field).normalise(value)
    read = reader.read(value[:500], replace(context, asked=Asked.VALUE, field=field))
    return next((one.value for one in read if isinstance(one, StateFact) and one.field == field), value)


def _in_sentences(rows: Rows, context: Context, reader: Reader) -> Iterator[Finding]:
    # A line that was wrapped is a long one, so a short one ends its sentence.
    prose = "".join(row[0] + (" " if len(row[0]) > 45 else "\n") if len(row) == 1 else "\n" for row in rows)
    own = [sentence for sentence in re.split(r"(?<=[.!?]) |\n", prose) if _OF_ONESELF.search(sentence)]
    for sentence in own[:MAX_SENTENCES]:
        for command in reader.read(sentence[:500], context):
            if isinstance(command, StateFact):
                yield Finding(command.field, command.value, sentence[:500])


def _beside_the_name(rows: Rows, named: list[int], words: _Words) -> Iterator[Finding]:
    """On a card any line can be the job title. In a letter only the one by their name is theirs."""
    for place in named:
        for cell in rows[place]:
            if (nickname := _NICKNAME.search(cell)) and cell[nickname.end() :].strip() and nickname[1].istitle():
                yield Finding("preferred_name", nickname[1], cell)
    near = [row for place in named for row in rows[place : place + 2]]
    for cell in (cell for row in [*near, *(rows if len(rows) <= CARD_ROWS else [])] for cell in row):
        for part in re.split(r"\s*[,|·•]\s*| at | [-–—] ", cell):
            told = re.findall(r"\w+", part.casefold())
            is_plain = len(told) <= TITLE_WORDS and not re.search(r"[\d@:]|\.$|\.\w{2}", part)
            if (
                is_plain
                and words.jobs & set(told)
                and not words.companies & set(told[-1:])
                and not _OF_ONESELF.search(part)
            ):
                yield Finding("role", part.strip(), cell)


def _names(line: str, name: str) -> bool:
    """A card may hold a nickname or an initial, so the last word of the name is enough."""
    own = name_words(name)
    told = name_words(_MAIL.sub("", line))
    return bool(own) and any(fuzz.ratio(word, own[-1]) >= 80 for word in told)


def _addresses(text: str, region: str) -> Iterator[Address]:
    for mail in _MAIL.findall(text):
        with suppress(Refused):
            yield parse_address(mail.replace(" ", ""), region)
    for number in phonenumbers.PhoneNumberMatcher(text, region):
        if not re.search(r"\b(?:fax|f)\W{0,3}$", text[max(0, number.start - 8) : number.start], re.IGNORECASE):
            yield Address(phonenumbers.format_number(number.number, phonenumbers.PhoneNumberFormat.E164))
