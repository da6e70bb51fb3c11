"""Forgetting, with a receipt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.access.tables import RequestKeyRow
from memory.conversations.log import Log
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow, SummaryLineRow
from memory.db.outbox import Outbox
from memory.db.tables import all_tables
from memory.db.transaction import Transaction
from memory.facts.facts import Facts, Writer
from memory.facts.policies import Policies
from memory.facts.tables import FactRow
from memory.identity.customers import Customers
from memory.identity.scopes import AnyScope, CustomerScope, Scope
from memory.identity.tables import AddressRow, ChallengeRow, LinkRow, TenantRow
from memory.identity.tenants import Tenants
from memory.identity.visits import Visit, Visits
from memory.issues.tables import IssueRow, TicketRow
from memory.kit.errors import NotFound
from memory.kit.ids import CustomerId, TenantId, new_id
from memory.privacy.cascade import batches, conversations_of, owned_tables
from memory.privacy.erasure_tombstones import ErasureTombstones
from memory.privacy.external_copies import external_copies
from memory.privacy.journal import Change, Entry, Extent, Journal, Moved
from memory.privacy.moves import Moves
from memory.privacy.personal_details import details_in, details_of
from memory.privacy.quoted_sentences import QuotedSentences
from memory.privacy.scrub import Scrub
from memory.privacy.setup_copies import SetupCopies
from memory.privacy.tables import ReceiptRow, SubjectRequestRow
from memory.privacy.tombstones import TombstoneKind, Tombstones
from memory.privacy.untangling import Merged, Untangling
from memory.records.records import Record
from memory.records.tables import RecordRow

REMAINS = (
    "Orders, installations, subscriptions, tasks and notes in the system of record.",
    "Random ids and counts that hold no content: the erasure journal, action keys, and which advice worked.",
    "Until they expire, what teammates said, and conversations in which the customer never proved who they were.",
    "Backups made earlier, until they expire. Restoring one repeats this erasure.",
    "Copies elsewhere: the customer's devices, earlier exports, the company's mailbox or helpdesk, "
    "and any phone, mail or language model provider.",
)
CARD_REMAINS = "The name, addresses and numbers on the company's customer record."
TOMBSTONE_REMAINS = (
    "Digests of the customer's id and addresses, which keep an import from reviving them, and any opt-out in force."
)
UNFINISHED_REMAINS = "A task for staff on each refund or other request that was not finished ({count} in all)."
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
        self._outbox = outbox
        self._tombstones = ErasureTombstones(tx, customers)
        self._moves = Moves(tx, journal, customers)

    def everything(self, scope: CustomerScope, *, card: bool, asked_at: datetime | None = None) -> Receipt:
        """Erase the memory of every linked record, and with `card` their names and addresses too."""
        owners = [*scope.linked, *conversations_of(self._tx, self._visits, scope), *self._claimed_by(scope)]
        entry = self._entry(scope, "memory_and_card" if card else "memory", owners, asked_at)
        self._tombstones.note_cards(entry, scope.linked)
        return self._record(entry, self._erase_owners(entry))

    def field(self, scope: Scope, field: str) -> Receipt:
        """Erase a fact with every value that it has had."""
        if not field.isprintable() or not (rows := self._facts.ids_of(scope, field)):
            raise NotFound("Nothing is kept under that field.")
        return self.items(scope, rows)

    def conversation(self, scope: Scope, conversation: str) -> Receipt:
        """Erase what was said in one conversation, its summary, and all that was learnt from it."""
        return self.items(scope, [conversation])

    def items(
        self,
        scope: Scope,
        ids: Collection[str],
        *,
        topic: str | None = None,
        request: Collection[str] = (),
        asked_at: datetime | None = None,
    ) -> Receipt:
        """Erase facts, issues, messages or other rows of the scope, the words that they came from, and quoted copies.

        A message takes with it all that was learnt from it. `request` names the messages that asked for this.
        """
        owners = [
            *scope.owners,
            *(conversations_of(self._tx, self._visits, scope) if isinstance(scope, CustomerScope) else ()),
        ]
        entry = self._entry(scope, "items", owners, asked_at)
        scrub, ids = self._scrub(entry.tenant, owners), {row_id for row_id in ids if row_id.isprintable()}
        named = {row.id for row in scrub.rows(ids) if row.owner in owners}
        facts = [fact for row_id in ids if row_id.startswith("fct_") and (fact := self._facts.get(scope, row_id))]
        named |= {fact.id for fact in facts}
        named |= ids & {row.conversation_id for row in self._tx.owned(scope, SummaryLineRow)}
        if not named and not topic:
            raise NotFound("There is no such item.")
        entry.fields = sorted(f for f in {fact.field for fact in facts} if named >= {*self._facts.ids_of(scope, f)})
        self._erase_from_setup(scrub, entry, named)
        imported = self._tombstones.of_imported(scope)
        scrub.items(named, topic=topic, request=request)
        entry.marks = sorted({mark for row_id, mark in imported.items() if row_id in scrub.cascade.ids})
        if entry.marks and isinstance(scope, CustomerScope):
            self._tombstones.note_cards(entry, scope.linked)
        entry.named, entry.ids = sorted(named), sorted(scrub.cascade.ids | scrub.blanked)
        entry.spared, entry.cut = scrub.spared(), sorted(scrub.cut)
        return self._record(entry, scrub)

    def discard(self, visit: Visit) -> None:
        """Drop a conversation that was held while its customer's memory was off."""
        self._scrub(visit.scope.tenant, [visit.conversation]).everything()
        self._outbox.add_purge(visit.scope)

    def discard_off_record(self, visit: Visit, scope: CustomerScope) -> None:
        """Drop the part of a conversation that was held while memory was off, and what later replies drew from it."""
        scrub = self._scrub(scope.tenant, scope.linked)
        scrub.apart_from([visit.conversation], ())
        for table in owned_tables():
            scrub.cascade.delete(table, col(table.owner) == visit.conversation)
        self._visits.row(scope, visit.conversation).off_record = False
        self._outbox.add_purge(scope)

    def unlink(self, scope: CustomerScope, link: str, *, decided_by: str) -> None:
        """Undo a merge, and take what each record learnt of the other out of its replies and summaries."""
        self._customers.unlink(scope, link, decided_by=decided_by)
        self._part(scope)
        self._journal.append(Change(change="unlinked", tenant=scope.tenant, ids=[link]))

    def untangle(self, tenant: TenantId, customer: CustomerId) -> None:
        """Take out of a customer's memory what it drew from records that are not theirs, or no longer one with it."""
        company = self._tenants.with_id(tenant)
        scope, merged = self._customers.scope(company, customer), None
        undone = {link: link.undone_at for link in self._customers.links(scope) if link.undone_at}
        if undone:
            ends = (self._customers.scope(company, end) for link in undone for end in link.customers)
            others = {one for end in ends for one in end.linked} - set(scope.linked)
            merged = Merged(others, min(link.at for link in undone), max(undone.values()))
        self._untangle(scope, merged)

    def lose_record(self, record: RecordRow, loser: CustomerId) -> None:
        """One of their built-in records has turned out to be somebody else's, who has it now."""
        self._moves.note(record, loser, record.customer_id)
        self._forget_record(record, loser)

    def lose_ticket(self, ticket: TicketRow) -> None:
        """Remove a ticket that has turned out to be somebody else's, and the replies that told of it."""
        self._moves.note(ticket, ticket.owner)
        self._forget_ticket(ticket)

    def repeat_moves(self, line: Moved) -> None:
        if self._tx.get(TenantRow, line.tenant):
            for row, loser in self._moves.repeat(line):
                if isinstance(row, TicketRow):
                    self._forget_ticket(row)
                else:
                    self._forget_record(row, CustomerId(loser))

    def _forget_record(self, record: RecordRow, loser: CustomerId) -> None:
        self._untangle(self._customers.scope(self._tenants.with_id(record.tenant), loser), None)

    def _forget_ticket(self, ticket: TicketRow) -> None:
        scope = self._customers.scope(self._tenants.with_id(ticket.tenant), CustomerId(ticket.owner))
        Tombstones(self._tx).clear(scope, TombstoneKind.IMPORTED_TICKET, f"{ticket.owner}/{ticket.reference}")
        scrub, source = self._scrub_all_of(scope), ticket.source or ticket.id
        citing = {row.message_id for row in scrub.cascade.among(CitationRow, CitationRow.cited, [source])}
        scrub.cascade.delete(IssueRow, col(IssueRow.id) == ticket.id)
        scrub.blank(citing & {row.id for row in scrub.theirs(MessageRow)})
        self._outbox.add_purge(scope)

    def repeat(self, entry: Entry) -> bool:
        """Apply a journalled erasure to restored data. False means that the data already lacks what it removed."""
        known = {tenant.tenant for tenant in self._tenants.all()}
        if entry.tenant not in known or self._tx.count(ReceiptRow, ReceiptRow.id == entry.receipt):
            return False
        if entry.extent == "items":
            scrub = self._scrub(entry.tenant, entry.owners)
            self._erase_from_setup(scrub, entry, entry.named)
            scrub.again(entry)
        else:
            for again in self._tombstones.under_other_ids(entry):
                entry.owners += [*again.linked, *conversations_of(self._tx, self._visits, again)]
            scrub = self._erase_owners(entry)
        self._tombstones.repeat(entry)
        self._close(entry, scrub)
        return True

    def repeat_unlink(self, link: str) -> bool:
        if (row := self._tx.session.get(LinkRow, link)) is None or row.undone_at:
            return False
        scope = self._customers.scope(self._tenants.with_id(row.tenant), CustomerId(row.customer_id))
        self._customers.unlink(scope, link, decided_by="restore")
        self._part(scope)
        return True

    def receipt(self, scope: AnyScope, receipt: str) -> Receipt:
        if not receipt.isprintable() or (row := self._tx.of_tenant(scope, ReceiptRow, receipt)) is None:
            raise NotFound("There is no such receipt.")
        return _receipt(row)

    def unfinished(self) -> list[str]:
        return [row.id for row in self._tx.rows(ReceiptRow, col(ReceiptRow.done_at).is_(None))]

    def finish(self, receipts: Sequence[str]) -> None:
        for batch in batches(receipts):
            self._tx.update(ReceiptRow, col(ReceiptRow.id).in_(batch), done_at=self._tx.now)

    def _erase_owners(self, entry: Entry) -> Scrub:
        scrub, tenant = self._scrub(entry.tenant, entry.owners), self._tenants.with_id(entry.tenant)
        self._erase_from_setup(scrub, entry)
        # What an import said of their account is not about them, so a teammate's row may bring it again.
        for fact in scrub.theirs(FactRow):
            if fact.account and fact.author == Writer.IMPORT:
                Tombstones(self._tx).clear(tenant, TombstoneKind.IMPORTED_FACT, f"{fact.account}/{fact.field}")
        scrub.everything()
        customers = [CustomerId(owner) for owner in entry.owners if owner.startswith("cus_")]
        for customer in customers:
            Tombstones(self._tx).put(tenant, TombstoneKind.FORGOTTEN, customer, entry.asked_at)
        if entry.extent == "memory_and_card":
            # A code that somebody else asked for names the address too.
            sent_there = col(ChallengeRow.address).in_(self._theirs_alone(entry.tenant, customers))
            scrub.cascade.delete(ChallengeRow, col(ChallengeRow.tenant_id) == entry.tenant, sent_there)
            cards = sum(self._customers.erase_card(tenant, customer) for customer in customers)
            scrub.cascade.removed["contact card and addresses"] += cards
            self._erase_with_card(scrub, customers)
            # Without the card nobody could ask for a built-in record again, so what would name its owner goes now.
            for row in self._tx.rows(RecordRow, col(RecordRow.customer_id).in_(customers)):
                record = Record.model_validate_json(row.body)
                if (bare := record.without_personal_details()) != record:
                    row.body = bare.model_dump_json(exclude_defaults=True)
                    scrub.cascade.removed["delivery details of orders"] += 1
        return scrub

    def _erase_from_setup(self, scrub: Scrub, entry: Entry, named: Collection[str] | None = None) -> None:
        """Call it first, while the details can still be read. With `named`, only those that these items hold."""
        tenant = self._tenants.with_id(entry.tenant)
        policy, region = self._policies.current(tenant), self._tenants.describe(tenant).region
        if named is None:
            details = details_of(self._tx, policy, region, entry.owners)
            said = scrub.cascade.among(MessageRow, MessageRow.owner, entry.owners)
        else:
            said = scrub.cascade.among(MessageRow, MessageRow.conversation_id, named)
            rows = list(scrub.rows(named))
            details = details_in([*rows, *said], policy, region)
            sources = {source for row in rows if (source := getattr(row, "source", None))}
            said += scrub.cascade.among(MessageRow, MessageRow.id, {*named, *sources})
        sayings = QuotedSentences(self._tx, tenant, entry.owners, said)
        SetupCopies(self._tx, self._visits, self._log, tenant, scrub.cascade).erase(details, sayings)

    def _erase_with_card(self, scrub: Scrub, customers: Collection[str]) -> None:
        self._tx.update(SubjectRequestRow, col(SubjectRequestRow.customer_id).in_(customers), customer_id=None)
        for table in all_tables():
            for column in ("customer_id", "other_id") if table.handling.erased == "with_card" else ():
                if hasattr(table, column):
                    scrub.cascade.delete_among(table, getattr(table, column), customers)

    def _part(self, merged: CustomerScope) -> None:
        tenant = self._tenants.with_id(merged.tenant)
        since = min(link.at for link in self._customers.links(merged))
        sides = {scope.linked: scope for scope in (self._customers.scope(tenant, one) for one in merged.linked)}
        for side in sides.values():
            self._untangle(side, Merged(set(merged.linked) - set(side.linked), since, self._tx.now))

    def _untangle(self, scope: CustomerScope, merged: Merged | None) -> None:
        tenant, scrub = self._tenants.with_id(scope.tenant), self._scrub_all_of(scope)
        untangling = Untangling(self._tx, scrub, scope)
        if merged and merged.others:
            scrub.apart_from(merged.others, [self._customers.scope(tenant, one).account for one in scope.linked])
            untangling.from_details(merged)
        untangling.from_records(merged)
        self._outbox.add_purge(tenant)

    def _scrub_all_of(self, scope: CustomerScope) -> Scrub:
        return self._scrub(scope.tenant, [*scope.linked, *conversations_of(self._tx, self._visits, scope)])

    def _claimed_by(self, scope: CustomerScope) -> list[str]:
        """Return ended, unverified conversations that came from an address which is this customer's alone."""
        alone = self._theirs_alone(scope.tenant, scope.linked)
        claimed = (ConversationRow.tenant_id == scope.tenant, col(ConversationRow.claimed).in_(alone))
        unproved = (col(ConversationRow.customer_id).is_(None), col(ConversationRow.ended_at).is_not(None))
        return [row.id for row in self._tx.rows(ConversationRow, *claimed, *unproved)]

    def _theirs_alone(self, tenant: TenantId, customers: Collection[str]) -> set[str]:
        theirs = {row.value for row in self._tx.rows(AddressRow, col(AddressRow.customer_id).in_(customers))}
        same = self._tx.rows(AddressRow, AddressRow.tenant_id == tenant, col(AddressRow.value).in_(theirs))
        return theirs - {row.value for row in same if row.customer_id not in customers}

    def _scrub(self, tenant: TenantId, owners: Collection[str]) -> Scrub:
        scope = self._tenants.with_id(tenant)
        return Scrub(self._tx, self._visits, self._log, self._policies.current(scope), scope, owners)

    def _entry(self, scope: Scope, extent: Extent, owners: list[str], asked_at: datetime | None) -> Entry:
        asked_at = min(asked_at or self._tx.now, self._tx.now)
        return Entry(receipt=new_id("rcp"), tenant=scope.tenant, extent=extent, owners=owners, asked_at=asked_at)

    def _record(self, entry: Entry, scrub: Scrub) -> Receipt:
        erased = scrub.cascade.ids | scrub.blanked | {row_id for row_id, _ in scrub.cut}
        keys = scrub.cascade.among(RequestKeyRow, RequestKeyRow.made, erased)
        entry.retries = [(row.id, row.fingerprint, row.made, row.detail) for row in keys]
        self._journal.append_on_commit(self._tx, entry)
        return self._close(entry, scrub)

    def _close(self, entry: Entry, scrub: Scrub) -> Receipt:
        remains = [*REMAINS, TOMBSTONE_REMAINS if entry.extent == "memory_and_card" else CARD_REMAINS]
        remains += [UNFINISHED_REMAINS.format(count=scrub.left_to_staff)] if scrub.left_to_staff else []
        remains += [] if self._tx.database.is_sqlite else [WAL_REMAINS]
        remains += external_copies(self._tx, entry.owners, tell=entry.extent != "items")
        row = ReceiptRow(
            id=entry.receipt,
            tenant_id=entry.tenant,
            extent=entry.extent,
            removed=dict(sorted((+scrub.cascade.removed).items())),
            remains=remains,
            asked_at=entry.asked_at,
            erased_at=self._tx.now,
        )
        self._outbox.add_purge(self._tenants.with_id(entry.tenant))
        return _receipt(self._tx.add(row))


def _receipt(row: ReceiptRow) -> Receipt:
    return Receipt(row.id, row.extent, row.asked_at, row.erased_at, row.done_at, row.removed, tuple(row.remains))
