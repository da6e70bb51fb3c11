"""What the parts of a brief draw on: the conversation, and the problems behind it."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from handover.brief.lines import BriefLine
from handover.brief.phrasing import references_in
from handover.brief.requests import wishes_in
from handover.queue.queue import Handover, Reason
from handover.store import Memory
from memory.conversations.events import Author, Event, Kind
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.records.actions import Action, ActionStatus

QUOTED = 3

REASONS = {
    Reason.ASKED: "Asked for a person.",
    Reason.NOT_UNDERSTOOD: "The assistant did not understand them.",
    Reason.NO_ANSWER: "No help article covers this.",
    Reason.ADVICE_FAILED: "The help article has no step left to try.",
    Reason.REPEAT_CONTACT: "They keep having to come back about this.",
    Reason.SENSITIVE: "A sensitive matter.",
    Reason.ACTION: "They want something done that takes a person.",
    Reason.APPROVAL: "An action waits for approval.",
    Reason.RECORD: "A record needs looking into.",
    Reason.PROMISE: "They are asking about a promise.",
    Reason.PROOF: "They could not prove who they are.",
    Reason.LEFT_DETAILS: "Not a customer. They left their details and want to hear back.",
    Reason.MISSED_CALL: "They called when we could not answer, and asked to be called back.",
    Reason.UNSURE_MAIL: "The assistant did not answer this mail. Read all of it.",
    Reason.TEXT_MESSAGE: "They sent a text message, which the assistant does not answer.",
    Reason.FAULT: "The assistant could not process a message.",
}


class Story:
    """It reads through the conversation's own scope, so an unverified visitor's brief holds this conversation only."""

    def __init__(self, memory: Memory, visit: Visit, handover: Handover) -> None:
        self.memory = memory
        self.visit = visit
        self.handover = handover
        issues = memory.issues.all(visit.scope)
        self.here = [issue for issue in issues if visit.conversation in issue.conversations]
        self.issues = self.here + [issue for issue in issues if issue.is_open and issue not in self.here]

    @property
    def name(self) -> str | None:
        scope = self.visit.scope
        return self.memory.customers.describe(scope).name if isinstance(scope, CustomerScope) else None

    @property
    def reason(self) -> BriefLine:
        is_decided = self.approval and self.approval.status is not ActionStatus.AWAITING_APPROVAL
        text = "An action needed approval." if is_decided else REASONS[self.handover.reason]
        return BriefLine(text, self.handover.source or self.visit.conversation)

    @cached_property
    def approval(self) -> Action | None:
        """The action for whose approval it was handed over: one that still waits, or else the latest."""
        if self.handover.reason is not Reason.APPROVAL:
            return None
        actions = reversed(self.memory.actions.all(self.visit.scope))
        here = [one for one in actions if one.conversation == self.visit.conversation]
        waiting = (one for one in here if one.status is ActionStatus.AWAITING_APPROVAL)
        return next(chain(waiting, (one for one in here if one.approved_by)), None)

    @cached_property
    def events(self) -> list[Event]:
        return self.memory.log.events(self.visit)

    @cached_property
    def said(self) -> list[Event]:
        return [e for e in self.events if e.kind is Kind.MESSAGE and e.author is Author.CUSTOMER and e.text]

    @cached_property
    def wishes(self) -> Sequence[tuple[str, str]]:
        """What they asked to have done, with its message, the latest first. What was done or noted is left out."""
        if not (found := [(wish, said) for said in reversed(self.said) for wish in wishes_in(said.text)]):
            return []
        done = {one.source for one in self.memory.actions.all(self.visit.scope) if one.status is ActionStatus.COMPLETED}
        noted = {fact.source for fact in self.memory.facts.all_current(self.visit.scope)}
        found = [(wish, said) for wish, said in found if said.id not in done]
        return [(wish, said.id) for wish, said in found if not (said.id in noted and wish == said.text)][:QUOTED]

    @cached_property
    def missed(self) -> list[Event]:
        failed = {event.reply_to for event in self.events if {"fallback:unclear", "fallback:fault"} & {*event.sources}}
        return [event for event in self.said if event.id in failed and len(event.text.split()) > 2]

    @cached_property
    def records_told(self) -> dict[str, str]:
        """The records that the assistant spoke of here, each with the reply that did."""
        cited = ((source, event.id) for event in self.events if event.text for source in event.sources)
        return {source.removeprefix("record:"): reply for source, reply in cited if source.startswith("record:")}

    def references_in(self, event: Event) -> list[str]:
        """Their own phone number is shown elsewhere, and in another form."""
        own = self.visit.claimed.value if self.visit.claimed else ""
        found = references_in(event.text)
        return [one for one in found if len(digits := re.sub(r"\D", "", one)) < 4 or digits not in own]
