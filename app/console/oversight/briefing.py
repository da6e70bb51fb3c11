"""What to know of a customer and their account before calling them."""

from dataclasses import dataclass

from handover.desk.customers import Moment, People
from handover.store import Memory
from memory.facts.facts import Fact
from memory.identity.accounts import Teammate, teammates
from memory.identity.customers import Customer, Link
from memory.identity.scopes import CustomerScope, StaffScope
from memory.issues.commitments import Commitment, Decision
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus
from memory.knowledge.playbooks import Playbook
from memory.records.actions import Action
from memory.records.conflicts import Dispute

LATEST = 8


@dataclass(frozen=True)
class Briefing:
    card: Customer
    merges: list[Link]
    facts: list[Fact]
    issues: list[Issue]
    promises: list[Commitment]
    actions: list[Action]
    disputes: list[Dispute]
    decisions: list[Decision]
    playbooks: list[Playbook]
    teammates: list[Teammate]
    lately: list[Moment]


def briefing(memory: Memory, by: StaffScope, scope: CustomerScope) -> Briefing:
    card = memory.customers.describe(scope)
    merges = [link for link in memory.customers.links(scope) if not link.undone_at]
    if not card.memory_on:
        # They have asked that nothing kept be used, and preparing a call is a use.
        return Briefing(card, merges, [], [], [], [], [], [], [], [], [])
    return Briefing(
        card=card,
        merges=merges,
        facts=memory.facts.all_current(scope),
        issues=[issue for issue in memory.issues.all(scope) if issue.is_open],
        promises=[one for one in memory.commitments.all(scope) if one.status is CommitmentStatus.OPEN],
        actions=memory.actions.all(scope)[::-1][:LATEST],
        disputes=memory.conflicts.of(scope),
        decisions=memory.commitments.decisions(scope)[::-1][:LATEST],
        playbooks=memory.playbooks.of(scope),
        teammates=teammates(memory, scope),
        lately=People(memory, by, scope.customer).timeline()[:LATEST],
    )
