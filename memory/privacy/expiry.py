"""Retention. What expires takes its dependants with it, but nothing that was learnt from it."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, tuple_
from sqlalchemy.orm import aliased
from sqlmodel import col, exists, or_, select

from memory.conversations.tables import ConversationRow
from memory.db.outbox import Outbox
from memory.db.tables import Expiry, Owned, Table, all_tables
from memory.db.transaction import Transaction
from memory.facts.facts import FactStatus
from memory.facts.policies import Policies
from memory.facts.policy import Policy
from memory.facts.tables import FactRow
from memory.identity.scopes import TenantScope
from memory.identity.tables import CustomerRow, LinkRow
from memory.issues.status import IssueStatus
from memory.issues.tables import IssueRow
from memory.privacy.cascade import BATCH, Cascade, owned_tables
from memory.privacy.tables import ReceiptRow


class Retention:
    def __init__(self, tx: Transaction, policies: Policies, outbox: Outbox) -> None:
        self._tx = tx
        self._policies = policies
        self._outbox = outbox

    def apply(self, tenant: TenantScope) -> bool:
        """Expire a batch from each table, so that writers never wait long. True means that there may be more."""
        policy, walk = self._policies.current(tenant), Cascade(self._tx)
        self._lapse_issues(tenant, policy)
        for table in all_tables():
            if isinstance(expiry := table.handling.expires, Expiry):
                days = expiry.after if isinstance(expiry.after, int) else getattr(policy.retention, expiry.after)
                self._expire(walk, tenant, table, getattr(table, expiry.column) < self._ago(days))
        self._expire_facts(walk, tenant, policy)
        self._expire_visitors(walk, tenant, policy)
        self._expire_after_erasure(walk, tenant)
        personal = {table.handling.label for table in all_tables() if issubclass(table, Owned) or table is LinkRow}
        # A purge that failed for good has left its receipts open, and is tried again.
        unfinished = self._tx.first(ReceiptRow, col(ReceiptRow.done_at).is_(None))
        if personal & set(walk.removed) or unfinished:
            self._outbox.add_purge(tenant)
        return bool(walk.ids)

    def _lapse_issues(self, tenant: TenantScope, policy: Policy) -> None:
        idle = timedelta(policy.retention.idle_issues_days)
        quiet = (IssueRow.status == IssueStatus.OPEN, IssueRow.last_at < self._tx.now - idle)
        for row in self._tx.rows(IssueRow, IssueRow.tenant_id == tenant.tenant, *quiet):
            row.status, row.closed_at = IssueStatus.LAPSED, row.last_at + idle

    def _expire_facts(self, walk: Cascade, tenant: TenantScope, policy: Policy) -> None:
        last_sure = func.coalesce(col(FactRow.confirmed_at), col(FactRow.at))
        later, long_ago = aliased(FactRow), self._ago(policy.retention.replaced_facts_days)
        replaced = exists().where(
            col(later.tenant_id) == FactRow.tenant_id,
            or_(col(later.owner) == FactRow.owner, col(later.account) == FactRow.account),
            col(later.field) == FactRow.field,
            col(later.status) == FactStatus.KEPT,
            tuple_(col(later.at), col(later.ordinal)) > tuple_(col(FactRow.at), col(FactRow.ordinal)),
            col(later.at) < long_ago,
        )
        over = [
            col(FactRow.field).not_in(policy.fields),
            (col(FactRow.status) == FactStatus.UNCONFIRMED) & (col(FactRow.at) < self._ago(1)),
            (col(FactRow.status) == FactStatus.AWAITING_APPROVAL) & (col(FactRow.at) < long_ago),
            col(FactRow.disputed_at) < long_ago,
            (col(FactRow.at) < long_ago) & replaced,
            *(
                (col(FactRow.field) == name) & (last_sure < self._ago(rule.keep_days))
                for name, rule in policy.fields.items()
                if rule.keep_days
            ),
        ]
        self._expire(walk, tenant, FactRow, or_(*over))

    def _expire_visitors(self, walk: Cascade, tenant: TenantScope, policy: Policy) -> None:
        """A visitor's rows go by their own ages too, and at the latest with the conversation that owns them."""
        days = min(policy.retention.visitors_days, policy.retention.transcripts_days)
        unjoined = (ConversationRow.owner == ConversationRow.id, ConversationRow.last_at < self._ago(days))
        rows = self._tx.rows(ConversationRow, ConversationRow.tenant_id == tenant.tenant, *unjoined, limit=BATCH)
        owners = [*(row.id for row in rows), *(gone for gone in walk.ids if gone.startswith("con_"))]
        for table in owned_tables():
            walk.delete_among(table, table.owner, owners)

    def _expire_after_erasure(self, walk: Cascade, tenant: TenantScope) -> None:
        """A conversation can go on after its customer's card was erased, and nobody could ask for that part to go."""
        erased = select(CustomerRow.id).where(
            CustomerRow.tenant_id == tenant.tenant, col(CustomerRow.erased_at).is_not(None)
        )
        quiet = (
            select(ConversationRow.owner)
            .where(col(ConversationRow.owner).in_(erased))
            .group_by(col(ConversationRow.owner))
            .having(func.max(ConversationRow.last_at) < self._ago(1))
        )
        owners = self._tx.session.exec(quiet.limit(BATCH)).all()
        for table in owned_tables():
            walk.delete_among(table, table.owner, owners)

    def _expire(self, walk: Cascade, tenant: TenantScope, table: type[Table], over: ColumnElement[bool]) -> None:
        if ids := self._tx.session.exec(
            select(table.id).where(table.tenant_id == tenant.tenant, over).limit(BATCH)
        ).all():
            walk.delete(table, col(table.id).in_(ids))

    def _ago(self, days: int) -> datetime:
        return self._tx.now - timedelta(days)
