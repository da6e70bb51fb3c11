"""Finds what is personal in an answer that is to be taught, which every visitor may be told."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from sqlalchemy import func, or_
from sqlmodel import col, select

from memory.conversations.calls.tables import PhoneLineRow, PhoneNumberRow
from memory.conversations.events import Author
from memory.conversations.tables import ConversationRow, MessageRow, RequestRow
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.facts.tables import FactRow
from memory.identity.scopes import AnyScope
from memory.identity.tables import AddressRow, CustomerRow
from memory.identity.tenants import Tenants
from memory.issues.tables import IssueRow
from memory.kit.errors import Refused
from memory.knowledge.tables import ArticleRow
from memory.knowledge.taught import TaughtAnswerDraft
from memory.privacy.cascade import batches
from memory.privacy.personal_details import Detail, address_detail, details_of, is_given, is_reference, written_in
from memory.privacy.quoted_sentences import like_pattern, wording, wordings_in
from memory.privacy.written_forms import CAPITALISED, GREETING, ORDER, REPLY, TITLE, street_words
from memory.records.tables import RecordRow

if TYPE_CHECKING:
    from memory.store import Memory

MAX_ASKERS = 200
"""Of the people who asked the example questions, so many are looked at."""
MAX_READ = 100_000
_SEARCHED_AT_ONCE = 50
_NAMESAKES_TRIED = 5

_GREETED = re.compile(
    rf"(?:^|[.!?]\s+)¡?{GREETING}({CAPITALISED}(?: {CAPITALISED})?)(?=\s*[,.!:\n]|$| we\b| I\b)", re.I
)
_ANYBODY = re.compile(
    r"\b(?:there|again|all|everyone|customers?|team|support|friend|sir|madam|clientes?|equipo)\b", re.I
)
_FULL_NAME = re.compile(rf"\b(?=({CAPITALISED} {CAPITALISED})((?: {CAPITALISED})?)((?: {CAPITALISED})?))")
_PART_OF_NAME = re.compile(
    rf"\b(?=(?:{TITLE}|{REPLY},? )({CAPITALISED}))|\b(?=((?-i:[A-Z])\. {CAPITALISED}|{CAPITALISED},? {CAPITALISED}))",
    re.I,
)
_ORDER_NUMBER = re.compile(rf"(?:{ORDER}|\b(?:ord|inv|(?-i:[A-Z]{{2,5}})) ?)(\d{{3,}})\b", re.I)
_WORD = re.compile(r"\w+(?:-\w+)*")
_OURS = re.compile(r"\b(?:us|our|nuestr[oa]s?|\w+[aeií]r?nos)\b(?:(?!\b(?:you|your|te|tu|su)\b)[^.!?]){0,40}$", re.I)
_YOURS = re.compile(
    r"\b(?:(?:call|ring|text|e?mail|contact|reach|write to) you (?:back )?(?:on|at)|(?:te|le) llamaremos al) $", re.I
)


class CompanyDetails:
    """What the company gives out as its own is nobody's personal detail, whoever else has said or claimed it."""

    def __init__(self, tx: Transaction, scope: AnyScope) -> None:
        self._tx, self._scope = tx, scope

    def found(self, detail: Detail, text: str, *, loosely: bool = False) -> str | None:
        """Return the detail as it stands in the text, unless it stands there as the company's."""
        for match in (detail.loose_pattern if loosely else detail.pattern).finditer(text):
            called_ours = detail.since and detail.kind != "name" and _OURS.search(text[: match.start()][-60:])
            # An article may well show a real order's number, or a greeting, as an example.
            if not called_ours and (detail.kind == "reference" or not self._is_published(detail, match[0])):
                return match[0]
        return None

    def _is_published(self, detail: Detail, written: str) -> bool:
        pattern = re.compile(rf"(?<!\w){re.escape(written)}(?!\w)") if detail.kind == "name" else detail.pattern
        return bool(pattern.search(self._published))

    @cached_property
    def _published(self) -> str:
        tx, tenant = self._tx, self._scope.tenant
        articles = select(ArticleRow.text).where(ArticleRow.tenant_id == tenant, col(ArticleRow.retired_at).is_(None))
        numbers = tx.rows(PhoneNumberRow, PhoneNumberRow.tenant_id == tenant)
        lines = [*numbers, *tx.rows(PhoneLineRow, PhoneLineRow.tenant_id == tenant)]
        ours = [*(row.number for row in numbers), *(getattr(row, "fallback", None) or "" for row in lines)]
        return "\n".join([Tenants(tx).describe(self._scope).name, *ours, *tx.session.exec(articles)])


def refuse_personal(
    memory: "Memory", by: AnyScope, answer_drafts: Sequence[TaughtAnswerDraft], about: Collection[str] = ()
) -> None:
    """`about` holds the ids of the customer or visitor whose conversation is being corrected. It only reads."""
    for answer_draft, _, written in PersonalCheck(memory.tx, by).findings(answer_drafts, about):
        place = f' of the answer to "{answer_draft.questions[0][:60]}"' if len(answer_drafts) > 1 else ""
        raise Refused(
            f'Take "{written}" out{place}: it points to one person, and what is taught serves everybody. '
            "If it is the company's own, publish it in an article first."
        )


class PersonalCheck:
    def __init__(self, tx: Transaction, scope: AnyScope) -> None:
        self._tx, self._scope, self._tenant = tx, scope, scope.tenant
        self._company = CompanyDetails(tx, scope)
        tenant = Tenants(tx).describe(scope)
        self._region, self._name = tenant.region, tenant.name

    def findings(
        self, answer_drafts: Sequence[TaughtAnswerDraft], about: Collection[str] = ()
    ) -> Iterator[tuple[TaughtAnswerDraft, Detail, str]]:
        """Yield each personal detail, with its answer and the words in which it stands there."""
        texts = {
            answer_draft: "\n".join([*answer_draft.questions, answer_draft.answer]) for answer_draft in answer_drafts
        }
        suspects = {answer_draft: list(self._suspects(text)) for answer_draft, text in texts.items()}
        known = self._known({detail for details in suspects.values() for detail in details})
        askers = self._askers({question for answer_draft in answer_drafts for question in answer_draft.questions})
        theirs = {owner: self._details([owner]) for owners in askers.values() for owner in owners}
        corrected, bearers, records = self._details(about), self._bearers(texts.values()), self._orders(texts.values())
        for answer_draft, text in texts.items():
            asked_by = {owner for question in answer_draft.questions for owner in askers.get(wording(question), ())}
            for detail in [*corrected, *(detail for owner in asked_by for detail in theirs[owner])]:
                if written := self._company.found(detail, text, loosely=True):
                    yield answer_draft, detail, written
            for detail in [
                *(known[suspect] for suspect in suspects[answer_draft] if suspect in known),
                *(one for words in _names_in(text) for one in bearers[words]),
                *(one for number in _ORDER_NUMBER.findall(text) for one in records[number]),
            ]:
                if written := self._company.found(detail, text):
                    yield answer_draft, detail, written
            yield from ((answer_draft, *found) for found in self._addressed(answer_draft.answer))

    def _details(self, owners: Collection[str]) -> list[Detail]:
        policy = Policies(self._tx).current(self._scope)
        return details_of(self._tx, policy, self._region, owners) if owners else []

    def _addressed(self, answer: str) -> Iterator[tuple[Detail, str]]:
        """An answer that greets somebody, or says where they will be called, is personal whoever that is."""
        for name in _GREETED.findall(answer):
            if not _ANYBODY.search(name) and name.split()[0] not in self._name.split():
                yield Detail("name", name), name
        for detail in written_in(answer, self._region):
            if (match := detail.pattern.search(answer)) and _YOURS.search(answer[: match.start()][-40:]):
                yield detail, match[0]

    def _suspects(self, text: str) -> Iterator[Detail]:
        yield from written_in(text, self._region)
        for two, third, fourth in _FULL_NAME.findall(text):
            yield from (Detail("name", name) for name in {two, two + third, two + third + fourth})
        yield from (Detail("reference", word) for word in _WORD.findall(text) if is_reference(word))

    def _bearers(self, texts: Iterable[str]) -> dict[frozenset[str], list[Detail]]:
        """Return, for the words that stand where a person's name might, some customers' names that hold them."""
        wanted = {words for text in texts for words in _names_in(text)}
        telling = {word for words in wanted for word in words}
        found: dict[frozenset[str], list[Detail]] = defaultdict(list)
        names = select(CustomerRow.name).where(CustomerRow.tenant_id == self._tenant).distinct()
        for name in self._tx.session.exec(names) if wanted else ():
            held = _name_words(name) & telling
            for words in {frozenset(some) for size in (1, 2) for some in combinations(held, size)} & wanted:
                found[words] += [Detail("name", name)] if len(found[words]) < _NAMESAKES_TRIED else []
        return found

    def _orders(self, texts: Iterable[str]) -> dict[str, list[Detail]]:
        """Return the records that end in each number which is given as an order's."""
        numbers = sorted({number for text in texts for number in _ORDER_NUMBER.findall(text)})
        found: dict[str, list[Detail]] = defaultdict(list)
        for some in batches(numbers, _SEARCHED_AT_ONCE):
            ending = or_(*(col(RecordRow.reference).endswith(one) for one in some))
            ours = select(RecordRow.reference).where(RecordRow.tenant_id == self._tenant, ending)
            for reference in filter(is_reference, self._tx.session.exec(ours)):
                found[re.split(r"\D", reference)[-1]].append(Detail("reference", reference))
        return found

    def _known(self, suspects: Collection[Detail]) -> dict[Detail, Detail]:
        """Return those that are on some customer's card or records, or that somebody gave in a conversation."""
        known = {detail: detail for detail in self._on_file(suspects)}
        contacts = [one for one in suspects if one.kind in ("email", "phone", "street") and one not in known]
        for some in batches(contacts, _SEARCHED_AT_ONCE):
            holding = or_(*(col(MessageRow.text).ilike(_like(one)) for one in some))
            said = select(MessageRow.text, MessageRow.at).where(
                MessageRow.tenant_id == self._tenant, MessageRow.author == Author.CUSTOMER, holding
            )
            for text, at in self._tx.session.exec(said):
                known |= {one: Detail(one.kind, one.value, at) for one in some if is_given(one, text)}
        return known

    def _on_file(self, suspects: Collection[Detail]) -> Iterator[Detail]:
        tx, tenant = self._tx, self._tenant
        by_value: dict[tuple[str, str], list[Detail]] = defaultdict(list)
        for detail in suspects:
            by_value[detail.kind, detail.value.lower()].append(detail)

        def values(kind: str) -> Iterator[list[str]]:
            forms = (form for one in suspects if one.kind == kind for form in (one.value, one.value.upper()))
            return batches({*forms, *(one.value.title() for one in suspects if one.kind == kind)})

        for some in values("name"):
            named = select(CustomerRow.name).where(CustomerRow.tenant_id == tenant, col(CustomerRow.name).in_(some))
            yield from (one for name in tx.session.exec(named) for one in by_value["name", name.lower()])
        for some in values("reference"):
            for record in tx.rows(RecordRow, RecordRow.tenant_id == tenant, col(RecordRow.reference).in_(some)):
                yield from by_value["reference", record.reference.lower()]
        for street in (one for one in suspects if one.kind == "street"):
            for holder, text in ((RecordRow, RecordRow.body), (FactRow, FactRow.value)):
                alike = select(col(text)).where(holder.tenant_id == tenant, col(text).ilike(_like(street)))
                yield from [street] if any(map(street.pattern.search, tx.session.exec(alike).all())) else []
        for some in batches({one.value[-7:] for one in suspects if one.kind in ("email", "phone")}):
            for table, column in ((AddressRow, AddressRow.value), (ConversationRow, ConversationRow.claimed)):
                ending = func.substr(column, func.length(column) - 6).in_(some)
                for address in tx.session.exec(select(col(column)).where(table.tenant_id == tenant, ending).distinct()):
                    detail = address_detail(str(address))
                    yield from by_value.get((detail.kind, detail.value), [])

    def _askers(self, questions: Collection[str]) -> dict[str, set[str]]:
        """Return by its wording who asked each question lately, however they typed it and whatever they were told."""
        if not (wanted := set(map(wording, questions)) - {""}):
            return {}
        found: dict[tuple[str, str], None] = {}
        for table, text, only in (
            (MessageRow, MessageRow.text, [MessageRow.author == Author.CUSTOMER]),
            (RequestRow, RequestRow.text, []),
            (IssueRow, IssueRow.title, []),
        ):
            asked = select(col(text), col(table.owner)).where(table.tenant_id == self._tenant, *only)
            # For a whole table of answers, reading everything once costs less than a search for each.
            if len(wanted) <= _SEARCHED_AT_ONCE:
                asked = asked.where(or_(*(col(text).ilike(like_pattern(one.split())) for one in wanted)))
            for said, owner in self._tx.session.exec(asked.order_by(col(table.at).desc()).limit(MAX_READ)):
                found |= {(one, owner): None for one in wordings_in(said) & wanted}
        askers: dict[str, set[str]] = defaultdict(set)
        for question, owner in list(found)[:MAX_ASKERS]:
            askers[question].add(owner)
        return askers


def _names_in(text: str) -> list[frozenset[str]]:
    return [_name_words(one or two) for one, two in _PART_OF_NAME.findall(text)]


def _name_words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w[\w'’-]+", re.sub(r"['’]s\b", "", name.lower())))


def _like(detail: Detail) -> str:
    return like_pattern([detail.value[-4:]] if detail.kind == "phone" else street_words(detail.value))
