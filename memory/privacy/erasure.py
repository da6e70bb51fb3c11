"""Forgetting, with a receipt."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, or_

from memory.conversations.log import Log
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow, SummaryLineRow
from memory.db.outbox import Outbox
from memory.db.tables import Derived, Owned, all_tables
from memory.db.transaction import Condition, Transaction
from memory.errors import NotFound
from memory.facts.facts import Facts
from memory.facts.policies import Policies
from memory.facts.policy import FieldType
from memory.facts.tables import FactRow
from memory.identity.customers import Customers
from memory.identity.scopes import AnyScope, CustomerScope, Scope, TenantScope
from memory.identity.tables import AddressRow
from memory.identity.tenants import Tenants
from memory.identity.visits import Visit, Visits
from memory.ids import ConversationId, CustomerId, new_id
from memory.issues.issues import Issues
from memory.privacy.echoes import echo_pattern
from memory.privacy.journal import Entry, Extent, Journal
from memory.privacy.tables import ReceiptRow
from memory.privacy.walk import Walk

MESSAGES = MessageRow.handling.label
REMAINS = (
    "Orders, installations and subscriptions in the system of record.",
    "Random ids and counts that hold no content: the erasure journal, action keys, and which advice worked.",
    "Backups made earlier, until they expire. Restoring one repeats this erasure.",
    "Copies elsewhere: the customer's own devices, the phone carrier, the mail provider, any export made earlier.",
)
CARD_REMAINS = "The name, addresses and numbers on the company's customer record."
WAL_REMAINS = "PostgreSQL's write-ahead log and replicas, until they are recycled."


@dataclass(frozen=True)
class Receipt:
    """It holds no personal data, and does not say whose erasure it was."""

    id: str
    extent: str
    asked_at: datetime
    erased_at: datetime
    """When the data left the database's tables."""
    done_at: datetime | None
    """When it left the database's files as well."""
    removed: dict[str, int]
    remains: tuple[str, ...]


class Erasure:
    def __init__(
        self,
        tx: Transaction,
        journal: Journal,
        tenants: Tenants,
        customers: Customers,
        visits: Visits,
        log: Log,
        policies: Policies,
        facts: Facts,
        issues: Issues,
        outbox: Outbox,
    ) -> None:
        self._tx = tx
        self._journal = journal
        self._tenants = tenants
        self._customers = customers
        self._visits = visits
        self._log = log
        self._policies = policies
        self._facts = facts
        self._issues = issues
        self._outbox = outbox

    def everything(self, scope: CustomerScope, *, card: bool, asked_at: datetime | None = None) -> Receipt:
        """Erase the memory of every linked record, and with `card` their names and addresses too."""
        owners = [*scope.linked, *self._visits.of_customer(scope), *self._claimed_by(scope)]
        entry = self._entry(scope, "memory_and_card" if card else "memory", owners, asked_at)
        return self._close(entry, self._erase_owners(entry))

    def field(self, scope: Scope, field: str) -> Receipt:
        """Erase a fact with every value that it has had."""
        if not (rows := self._facts.ids_of(scope, field)):
            raise NotFound("Nothing is kept under that field.")
        return self.items(scope, rows)

    def conversation(self, scope: Scope, conversation: str) -> Receipt:
        """Erase what was said in one conversation, its summary, and all that was learnt from it."""
        tables: tuple[type[MessageRow | SummaryLineRow], ...] = (MessageRow, SummaryLineRow)
        rows = (row for table in tables for row in self._tx.owned(scope, table, table.conversation_id == conversation))
        return self.items(scope, [row.id for row in rows])

    def items(
        self,
        scope: Scope,
        ids: Collection[str],
        *,
        topic: str | None = None,
        request: Collection[str] = (),
        asked_at: datetime | None = None,
    ) -> Receipt:
        """Erase facts, issues, messages or other rows of the scope, the words that they came from, and their echoes.

        A message takes with it all that was learnt from it. `request` names the messages that asked for this.
        """
        owners = [*scope.owners, *(self._visits.of_customer(scope) if isinstance(scope, CustomerScope) else ())]
        ours = [row.id for table in _owned() for row in self._tx.rows(table, *_among(table, owners, ids))]
        shared = [fact.id for row_id in set(ids) - set(ours) if (fact := self._facts.get(scope, row_id))]
        if not ours and not shared and not topic:
            raise NotFound("There is no such item.")
        entry = self._entry(scope, "items", owners, asked_at)
        values, problems = self._phrases(scope, owners, {*ours, *shared})
        walk = Walk(self._tx)
        walk.delete(FactRow, col(FactRow.id).in_(shared))
        messages = self._erase_items(walk, owners, ours) | set(request)
        values = [*values, topic] if topic else values
        if pattern := echo_pattern([*values, *problems]):
            said = self._tx.rows(MessageRow, col(MessageRow.owner).in_(owners))
            messages |= {row.id for row in said if pattern.search(row.text)}
        blanked = self._blank(walk, entry, messages)
        cut = self._cut(walk, owners, pattern) if (pattern := echo_pattern(values)) else set()
        entry.ids = sorted(walk.ids | blanked | cut)
        return self._close(entry, walk)

    def discard(self, visit: Visit) -> None:
        """Drop a conversation that was held while its customer's memory was off."""
        self._erase_owners(self._entry(visit.scope, "memory", [visit.conversation], None))
        self._outbox.add_purge(visit.scope)

    def repeat(self, entry: Entry) -> bool:
        """Apply a journalled erasure to restored data. False means that the data already lacks what it removed."""
        if self._tx.session.get(ReceiptRow, entry.receipt) or entry.tenant not in {
            t.tenant for t in self._tenants.all()
        }:
            return False
        if entry.extent == "items":
            walk, listed = Walk(self._tx), set(entry.ids)
            for table in _owned():
                if table is not MessageRow:
                    walk.delete(table, col(table.tenant_id) == entry.tenant, col(table.id).in_(listed))
            self._blank(walk, entry, listed)
        else:
            walk = self._erase_owners(entry)
        self._close(entry, walk, journal=False)
        return True

    def receipt(self, scope: AnyScope, receipt: str) -> Receipt:
        if not receipt.isprintable() or (row := self._tx.of_tenant(scope, ReceiptRow, receipt)) is None:
            raise NotFound("There is no such receipt.")
        return _receipt(row)

    def unfinished(self) -> list[str]:
        return [row.id for row in self._tx.rows(ReceiptRow, col(ReceiptRow.done_at).is_(None))]

    def finish(self, receipts: Sequence[str]) -> None:
        self._tx.update(ReceiptRow, col(ReceiptRow.id).in_(receipts), done_at=self._tx.now)

    def _erase_owners(self, entry: Entry) -> Walk:
        walk, tenant = Walk(self._tx), self._tenants.with_id(entry.tenant)
        theirs = or_(col(ConversationRow.owner).in_(entry.owners), col(ConversationRow.id).in_(entry.owners))
        # A conversation that is still going on keeps its numbering, so that its clients can be told to blank it.
        live = self._tx.rows(ConversationRow, theirs, col(ConversationRow.ended_at).is_(None))
        for table in _owned():
            if table not in (ConversationRow, MessageRow):
                walk.delete(table, col(table.owner).in_(entry.owners))
        walk.delete(ConversationRow, theirs, col(ConversationRow.ended_at).is_not(None))
        spoken = self._tx.rows(MessageRow, col(MessageRow.conversation_id).in_([row.id for row in live]))
        self._blank(walk, entry, {row.id for row in spoken})
        for row in live:
            row.state, row.proof_detail, row.claimed, row.claimed_name, row.half_proved = "", None, None, None, None
        if entry.extent == "memory_and_card":
            cards = sum(self._customers.erase_card(tenant, CustomerId(owner)) for owner in entry.owners)
            walk.removed["contact card and addresses"] += cards
        return walk

    def _erase_items(self, walk: Walk, owners: list[str], ids: list[str]) -> set[str]:
        """Return the messages whose words must go too."""
        messages = {row.id for row in self._tx.rows(MessageRow, *_among(MessageRow, owners, ids))}
        for table in _owned():
            if issubclass(table, Derived):
                walk.delete(
                    table, col(table.owner).in_(owners), or_(col(table.id).in_(ids), col(table.source).in_(messages))
                )
        sourced = self._tx.rows(MessageRow, *_among(MessageRow, owners, walk.sources))
        return messages | {row.id for row in sourced}

    def _blank(self, walk: Walk, entry: Entry, messages: set[str]) -> set[str]:
        """Blank these messages, the replies to them, and every reply that rests on them or on a deleted row."""
        tenant = self._tenants.with_id(entry.tenant)
        blanked: set[str] = set()
        cited = messages | walk.ids
        while cited:
            citing = {row.message_id for row in self._tx.rows(CitationRow, col(CitationRow.cited).in_(cited))}
            answering = self._tx.rows(
                MessageRow, col(MessageRow.owner).in_(entry.owners), col(MessageRow.reply_to).in_(cited)
            )
            due = (citing | {row.id for row in answering} | messages) - blanked
            rows = self._tx.rows(MessageRow, MessageRow.tenant_id == tenant.tenant, col(MessageRow.id).in_(due))
            blanked |= due
            before = set(walk.ids)
            walk.delete_dependants([row.id for row in rows])
            for table in _owned():
                if table.handling.restates_source and issubclass(table, Derived):
                    walk.delete(table, col(table.owner).in_(entry.owners), col(table.source).in_(due))
            self._empty(walk, tenant, rows)
            cited = {row.id for row in rows} | (walk.ids - before)
        return blanked

    def _empty(self, walk: Walk, tenant: TenantScope, rows: Sequence[MessageRow]) -> None:
        visits = {c: self._visits.get(tenant, ConversationId(c)) for c in {row.conversation_id for row in rows}}
        for row in rows:
            if row.text:
                walk.removed[MESSAGES] += 1
                self._log.amend(visits[row.conversation_id], row.seq, "")

    def _cut(self, walk: Walk, owners: list[str], pattern: re.Pattern[str]) -> set[str]:
        """Take the words out of the rows that stay."""
        cut = set()
        for table in _owned():
            for row in self._tx.rows(table, col(table.owner).in_(owners)) if table.handling.texts else ():
                for column in table.handling.texts:
                    if (text := getattr(row, column)) and pattern.search(text):
                        setattr(row, column, pattern.sub("[removed]", text))
                        cut.add(row.id)
        if cut:
            walk.removed["echoes in other items"] += len(cut)
        for table in _owned():
            if table.handling.parents == ("subject",):
                walk.delete(table, table.subject.in_(cut))  # type: ignore[attr-defined]
        return cut

    def _phrases(self, scope: Scope, owners: list[str], ids: set[str]) -> tuple[list[str], list[str]]:
        """Return the facts' values and the problems' descriptions that are about to go."""
        fields = self._policies.current(scope).fields
        # "email" or "es" says nothing of a person by itself, and stands in many an unrelated sentence.
        common = {name for name, rule in fields.items() if rule.type in (FieldType.CHOICE, FieldType.LANGUAGE)}
        sourced = col(FactRow.owner).in_(owners) & col(FactRow.source).in_(ids)
        facts = self._tx.rows(FactRow, or_(col(FactRow.id).in_(ids), sourced), col(FactRow.field).not_in(common))
        issues = [issue for issue in self._issues.all(scope) if issue.id in ids or issue.source in ids]
        return [fact.value for fact in facts], [text for issue in issues for text in issue.told]

    def _claimed_by(self, scope: CustomerScope) -> list[str]:
        """Return ended, unverified conversations that came from an address which is this customer's alone."""
        theirs = {on_file.address.value for on_file in self._customers.describe(scope).addresses}
        same = self._tx.rows(AddressRow, AddressRow.tenant_id == scope.tenant, col(AddressRow.value).in_(theirs))
        alone = theirs - {row.value for row in same if row.customer_id not in scope.linked}
        claimed = (ConversationRow.tenant_id == scope.tenant, col(ConversationRow.claimed).in_(alone))
        return [row.id for row in self._tx.rows(ConversationRow, *claimed, col(ConversationRow.ended_at).is_not(None))]

    def _entry(self, scope: Scope, extent: Extent, owners: list[str], asked_at: datetime | None) -> Entry:
        return Entry(
            receipt=new_id("rcp"), tenant=scope.tenant, extent=extent, owners=owners, asked_at=asked_at or self._tx.now
        )

    def _close(self, entry: Entry, walk: Walk, *, journal: bool = True) -> Receipt:
        remains = [*REMAINS]
        remains += [CARD_REMAINS] if entry.extent != "memory_and_card" else []
        remains += [] if self._tx.database.is_sqlite else [WAL_REMAINS]
        row = ReceiptRow(
            id=entry.receipt,
            tenant_id=entry.tenant,
            extent=entry.extent,
            removed=dict(sorted((+walk.removed).items())),
            remains=remains,
            asked_at=entry.asked_at,
            erased_at=self._tx.now,
        )
        self._outbox.add_purge(self._tenants.with_id(entry.tenant))
        if journal:
            self._journal.append(entry)
        return _receipt(self._tx.add(row))


def _owned() -> list[type[Owned]]:
    return [table for table in all_tables() if issubclass(table, Owned)]


def _among(table: type[Owned], owners: Collection[str], ids: Collection[str]) -> tuple[Condition, ...]:
    return col(table.owner).in_(owners), col(table.id).in_(ids)


def _receipt(row: ReceiptRow) -> Receipt:
    return Receipt(row.id, row.extent, row.asked_at, row.erased_at, row.done_at, row.removed, tuple(row.remains))
