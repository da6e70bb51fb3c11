"""Takes another customer's data out of a record that was merged with theirs, or was given their order or ticket."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.events import Author
from memory.conversations.tables import CitationRow, MessageRow
from memory.db.tables import Owned
from memory.db.transaction import Transaction
from memory.facts.tables import FactRow
from memory.identity.scopes import CustomerScope
from memory.identity.tables import AddressRow, CustomerRow
from memory.issues.tables import IssueRow
from memory.privacy.quoted_copies import REMOVED, QuotedCopies, is_telling
from memory.privacy.scrub import Scrub
from memory.procedures.tables import RunRow
from memory.records.actions import ActionStatus
from memory.records.records import SOURCE_PREFIX, Plan, Record
from memory.records.tables import ActionRow, ConflictRow, RecordRow, TaskRow


@dataclass(frozen=True)
class Merged:
    """With whom a record was one, and when."""

    others: Collection[str]
    since: datetime
    until: datetime

    def covers(self, row: Owned) -> bool:
        return self.since <= getattr(row, "at", self.since) <= self.until


class Untangling:
    def __init__(self, tx: Transaction, scrub: Scrub, scope: CustomerScope) -> None:
        """`scrub` reaches the rows of `scope` and of its conversations."""
        self._tx = tx
        self._scrub = scrub
        self._scope = scope
        self._own_records = {row.reference for row in self._records(scope.linked)}

    def from_records(self, merged: Merged | None = None) -> None:
        """Remove what was read from others' built-in records.

        Nothing tells whose a connector's record was, so all that was read from those during a merge goes.
        """
        scrub, messages = self._scrub, {row.id: row for row in self._scrub.theirs(MessageRow)}
        citations = scrub.cascade.among(CitationRow, CitationRow.message_id, messages)
        cited = [
            (row, row.cited.removeprefix(SOURCE_PREFIX)) for row in citations if row.cited.startswith(SOURCE_PREFIX)
        ]
        disputes, actions, issues = scrub.theirs(ConflictRow), scrub.theirs(ActionRow), scrub.theirs(IssueRow)
        about: list[ConflictRow | ActionRow | IssueRow] = [*disputes, *actions, *issues]
        unknown = {*(record for _, record in cited), *(row.record_id for row in about if row.record_id)}
        unknown -= self._own_records
        held = scrub.cascade.among(RecordRow, RecordRow.reference, unknown, RecordRow.tenant_id == self._scope.tenant)
        holders = {row.reference: row.customer_id for row in held}

        def is_foreign(record: str | None, row: Owned) -> bool:
            return record in holders or bool(record in unknown and merged and merged.covers(row))

        told = {row.message_id for row, record in cited if is_foreign(record, messages[row.message_id])}
        reported = {row.id for row in about if not isinstance(row, IssueRow) and is_foreign(row.record_id, row)}
        scrub.blank(told | {row.message_id for row in citations if row.cited in reported})
        for dispute in disputes:
            if dispute.record_id in holders:
                scrub.cascade.delete(ConflictRow, col(ConflictRow.id) == dispute.id)
            elif dispute.id in reported:
                dispute.on_record = REMOVED
        for issue in issues:
            issue.record_id = None if issue.record_id in holders else issue.record_id
        for action in (row for row in actions if row.id in reported):
            action.detail = None
            if merged and (holder := holders.get(action.record_id or "")) in merged.others:
                self._hand_over(action, holder)
            if action.owner in self._scope.linked:
                _without_the_records_words(action)
                for task in self._tx.rows(TaskRow, col(TaskRow.id).in_((action.key, f"{action.key}_erased"))):
                    task.plan = _without_items(task.plan)
        runs = [
            row.id for row in scrub.theirs(RunRow) if is_foreign(json.loads(row.request or "{}").get("record"), row)
        ]
        scrub.cascade.delete_among(RunRow, RunRow.id, runs)

    def from_details(self, merged: Merged) -> None:
        """Remove the others' details from what the assistant and staff wrote meanwhile. The customer's words stay."""
        own = {detail.casefold() for detail in self._details(self._scope.linked)}
        quoted = QuotedCopies((), verbatim=[one for one in self._details(merged.others) if one.casefold() not in own])
        messages = self._scrub.theirs(MessageRow)
        said = {row.id for row in messages if row.author == Author.CUSTOMER}
        self._scrub.blank({r.id for r in messages if r.id not in said and merged.covers(r) and quoted.found_in(r.text)})

        def is_staffs(row: Owned) -> bool:
            return merged.covers(row) and not {getattr(row, "source", None), getattr(row, "message_id", None)} & said

        self._scrub.cut_quoted_copies(quoted, quoted, only=is_staffs)

    def _hand_over(self, action: ActionRow, holder: str | None) -> None:
        """What was done to an order is its owner's to know. An action that is not finished will find no order."""
        status = ActionStatus(action.status)
        if status is ActionStatus.PROPOSED:
            self._scrub.cascade.delete(ActionRow, col(ActionRow.id) == action.id)
        elif holder and not status.under_way:
            self._scrub.cascade.delete_dependants([action.id])
            action.owner, action.source, action.conversation_id = holder, None, ""
            self._tx.update(TaskRow, col(TaskRow.id) == action.key, customer_id=holder)

    def _details(self, customers: Collection[str]) -> Iterator[str]:
        for card in self._tx.rows(CustomerRow, col(CustomerRow.id).in_(customers)):
            yield from (card.name, *(word for word in card.name.split() if len(word) > 2))
        yield from (row.value for row in self._tx.rows(AddressRow, col(AddressRow.customer_id).in_(customers)))
        for record in (Record.model_validate_json(row.body) for row in self._records(customers)):
            yield from (one for one in (record.id, record.tracking) if one and len(one) > 3)
            yield from filter(is_telling, record.shown_fields.values())
            if record.ship_to:
                yield from (record.ship_to, *filter(is_telling, map(str.strip, record.ship_to.split(","))))
        facts, issues = (col(table.owner).in_(customers) for table in (FactRow, IssueRow))
        told = [
            *(row.value for row in self._tx.rows(FactRow, facts)),
            *(r.title for r in self._tx.rows(IssueRow, issues)),
        ]
        yield from filter(is_telling, told)

    def _records(self, customers: Collection[str]) -> list[RecordRow]:
        return [*self._tx.rows(RecordRow, col(RecordRow.customer_id).in_(customers))]


def _without_the_records_words(action: ActionRow) -> None:
    action.plan = _without_items(action.plan)
    action.wording = action.done_wording = action.pending_wording = ""
    action.arguments = action.arguments and REMOVED


def _without_items(stored: str) -> str:
    """It stays a part, so that it can never be taken for the whole."""
    plan = Plan.model_validate_json(stored or "{}")
    part = tuple(line.model_copy(update={"name": REMOVED, "options": None}) for line in plan.part)
    return plan.model_copy(update={"part": part, "worth": None}).model_dump_json(exclude_defaults=True)
