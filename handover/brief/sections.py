"""All that stands below a brief's top lines."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from handover.brief.collected import collected
from handover.brief.lines import BriefLine, Section, Tone
from handover.brief.phrasing import age, holds, overlap, written
from handover.brief.story import QUOTED, Story
from handover.queue.queue import MoveKind
from memory.conversations.events import Author, Kind
from memory.facts.facts import Fact, FactStatus, Writer
from memory.facts.tables import FactRow
from memory.identity.scopes import CustomerScope
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus, StepStatus
from memory.issues.tickets import ticket_of
from memory.kit.words import shortened
from memory.records.actions import ActionStatus
from memory.records.records import Record

EARLIER_CONVERSATIONS = 3
PAST_TICKETS = 3
RECORDS = 6

OUTCOMES = {
    StepStatus.SUGGESTED: "Advised, not yet done",
    StepStatus.PLANNED: "Means to try",
    StepStatus.ATTEMPTED: "Done, result not told",
    StepStatus.FAILED: "Did not help",
    StepStatus.WORKED: "Worked",
}


class Sections:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._memory = story.memory
        self._visit = story.visit
        self._scope = story.visit.scope

    def write(self, records: Sequence[Record] | None, need: BriefLine) -> tuple[Section, ...]:
        """`records` is None when the system of record is down."""
        parts = {
            "Problem": self._problem(need),
            "Collected": collected(self._story),
            "Tried": self._tried(),
            "Promised": self._promised(),
            "Actions": self._actions(),
            "Records": self._records(records),
            "Known": self._known(),
            "Account and decisions": self._rules(),
            "Earlier conversations": self._earlier(),
            "Past tickets": self._tickets(),
        }
        lines = {title: [*part] for title, part in parts.items()}
        lines["Problem"] += self._references(" ".join(line.text for part in lines.values() for line in part))
        return tuple(Section(title, tuple(part)) for title, part in lines.items() if part)

    def _problem(self, need: BriefLine) -> Iterator[BriefLine]:
        conversation = self._visit.conversation
        for issue in self._story.here:
            yield from self._issue(issue)
        for request in reversed(self._memory.requests.of(self._visit)):
            lead = "Also said" if request.is_detail else "Asked, and given an article" if request.met else "Asked"
            yield BriefLine(f"{lead}: “{request.text}”", request.source or conversation)
        quoted = [one.text for one in self._memory.requests.of(self._visit)] + [
            issue.title for issue in self._story.here
        ]
        for wish, source in self._story.wishes:
            if not any(overlap(wish, text) for text in quoted):
                yield BriefLine(f"Wants: “{shortened(wish)}”", source)
        if isinstance(self._scope, CustomerScope):
            for action in self._memory.actions.in_conversation(self._scope, conversation):
                if action.status is ActionStatus.PROPOSED:
                    text = f"Put to them, and not confirmed: {action.instruction.summary}"
                    # The assistant is silent beside a rep, so neither a yes nor a mailed link can carry it out.
                    if held := self._visit.held_by:
                        text += ". Their yes no longer carries it out"
                    yield BriefLine(
                        text, action.source or conversation, "warning" if held else "plain", unconfirmed=True
                    )
        for event in self._story.missed[-QUOTED:]:
            yield BriefLine(f"Not understood: “{shortened(event.text)}”", event.id, unconfirmed=True)
        for issue in self._story.issues[len(self._story.here) :]:
            yield from self._issue(issue)
        yield from self._merged()
        if not self._visit.proof and self._memory.sent_messages.last_code_was_dropped(self._visit):
            yield BriefLine(
                "The last code was not delivered by text. Verify them another way.", conversation, "warning"
            )
        for event in self._story.events:
            if event.kind is Kind.FILE and event.author is Author.CUSTOMER and event.text:
                yield BriefLine(f"Sent a file: {event.text}", event.id)
        for incident in self._memory.incidents.told_in(self._visit):
            yield BriefLine(f"Told of the incident “{incident.title}”", incident.id, "warning")
        if (reason := self._story.reason) != need:
            yield reason

    def _merged(self) -> Iterator[BriefLine]:
        """Yield the last words of each earlier conversation whose place in the queue this one took."""
        merged = {move.detail for move in self._memory.queue.moves(self._visit) if move.kind is MoveKind.MERGED}
        theirs = (
            self._memory.visits.of_customer(self._scope) if merged and isinstance(self._scope, CustomerScope) else []
        )
        tenant = self._memory.tenants.with_id(self._scope.tenant)
        for earlier in (self._memory.visits.get(tenant, one) for one in theirs if one in merged):
            said = [one for one in self._memory.log.events(earlier) if one.author is Author.CUSTOMER and one.text]
            if said:
                lead = f"Also waiting from a {earlier.channel} conversation, {self._day(earlier.started_at)}"
                yield BriefLine(f"{lead}: “{shortened(' … '.join(one.text for one in said[-3:]))}”", said[-1].id)

    def _issue(self, issue: Issue) -> Iterator[BriefLine]:
        contacts = len(issue.conversations)
        notes = [f"{'open since' if issue.is_open else f'{issue.status}, told'} {self._day(issue.opened_at)}"]
        notes += [f"ticket {ticket}"] if (ticket := ticket_of(issue)) else []
        notes += [f"began {written(issue.started_on)}"] if issue.started_on else []
        notes += [f"{contacts} contacts"] if contacts > 1 else []
        tone: Tone = "warning" if issue.is_open and contacts >= 3 else "plain"
        yield BriefLine(f"“{issue.title}” ({', '.join(notes)})", issue.source or issue.id, tone)
        for mention in issue.mentions:
            if mention.text:
                yield BriefLine(f"Added {self._day(mention.at)}: “{mention.text}”", mention.source or issue.id)

    def _references(self, shown: str) -> Iterator[BriefLine]:
        """Yield the numbers and codes that they gave and no other line holds, whatever was made of the sentence."""
        for event in self._story.said:
            if new := [one for one in self._story.references_in(event) if not holds(shown, one)]:
                shown += " " + " ".join(new)
                yield BriefLine(f"Also gave: {', '.join(new)}", event.id, unconfirmed=event.confidence is not None)

    def _tried(self) -> Iterator[BriefLine]:
        settled = [issue for issue in self._memory.issues.all(self._scope) if issue not in self._story.issues]
        # What fixed the same fault before is the first thing that a rep would want to know.
        kin = [old for old in settled if old.article and old.article in {issue.article for issue in self._story.issues}]
        issues = [issue for issue in [*self._story.issues, *kin] if issue.steps]
        for issue in issues:
            about = f", for “{issue.title}”" if len(issues) > 1 or issue in kin else ""
            for step in sorted(issue.steps, key=lambda step: not step.status.tried):
                advice = (step.advice or "").rstrip(".")
                advised = "" if advice in step.text else f"; advice was “{advice}”"
                text = f"{OUTCOMES[step.status]}: {step.text.rstrip('.')} ({self._day(step.at)}{about}{advised})"
                tone: Tone = "warning" if step.status is StepStatus.FAILED else "plain"
                yield BriefLine(text, step.source or issue.id, tone, unconfirmed=not step.status.tried)

    def _promised(self) -> Iterator[BriefLine]:
        callback = self._memory.callbacks.of(self._visit)
        for promise in self._memory.commitments.all(self._scope):
            if promise.status is CommitmentStatus.OPEN:
                due = f", due {written(promise.due)}" if promise.due else ""
                number = f", on {callback.number.value}" if callback and callback.commitment == promise.id else ""
                late = "Overdue. " if promise.overdue else ""
                text = f"{late}{promise.owed_by}, {self._day(promise.at)}: “{promise.text}”{due}{number}"
                yield BriefLine(text, promise.source or promise.id, "warning" if promise.overdue else "plain")

    def _actions(self) -> Iterator[BriefLine]:
        actions = self._memory.actions.all(self._scope)
        if isinstance(self._scope, CustomerScope) and self._scope.confined_to:
            actions = [action for action in actions if action.conversation == self._visit.conversation]
        for action in actions:
            if action.status.unfinished or action in actions[-RECORDS:]:
                by = f", decided by {action.approved_by}" if action.approved_by else ""
                text = f"{action.instruction.summary}: {action.status.replace('_', ' ')} ({self._day(action.at)}{by})"
                yield BriefLine(text, action.id, "warning" if action.status.unfinished else "plain")

    def _records(self, records: Sequence[Record] | None) -> Iterator[BriefLine]:
        if not isinstance(self._scope, CustomerScope):
            return
        for dispute in self._memory.conflicts.of(self._scope):
            text = f"Disputes {dispute.record} ({dispute.on_record}): “{dispute.claim}”"
            yield BriefLine(text, dispute.source or f"record:{dispute.record}", "warning", unconfirmed=True)
        if records is None:
            yield BriefLine("The system of record is not answering.", self._scope.customer, "warning")
            return
        in_question = {issue.record for issue in self._story.issues} | self._story.records_told.keys()
        for record in sorted(records, key=lambda record: record.id not in in_question)[:RECORDS]:
            yield BriefLine(
                f"{record.kind.replace('_', ' ').capitalize()} {record.id}: {record.details}", record.source
            )

    def _known(self) -> Iterator[BriefLine]:
        visit = self._visit
        if isinstance(self._scope, CustomerScope):
            customer = self._memory.customers.describe(self._scope)
            if customer.account:
                yield BriefLine(f"Account: {customer.account}", customer.id)
            if not customer.memory_on:
                text = "They have switched memory off, so this brief holds this conversation only."
                yield BriefLine(text, customer.id, "warning")
        if claims := [claim for claim in (visit.claimed_name, visit.claimed and visit.claimed.value) if claim]:
            yield BriefLine(f"Their own claim: {', '.join(claims)}", visit.conversation, unconfirmed=True)
        yield from map(self._fact, self._memory.facts.all_current(self._scope))
        yield from self._not_yet_kept()

    def _not_yet_kept(self) -> Iterator[BriefLine]:
        """Yield what they said and never got round to confirming, and what staff have still to approve."""
        said_here = {event.id for event in self._story.said}
        for row in self._memory.tx.owned_cached(self._scope, FactRow, "at"):
            waits = row.status == FactStatus.AWAITING_APPROVAL
            in_doubt = row.status == FactStatus.UNCONFIRMED and row.source in said_here
            if (waits or in_doubt) and (fact := self._memory.facts.get(self._scope, row.id)):
                note = "waiting for approval" if waits else "heard, not confirmed"
                yield BriefLine(
                    f"{fact.label.capitalize()}: {fact.value} ({note})", fact.id, "warning", unconfirmed=True
                )

    def _fact(self, fact: Fact) -> BriefLine:
        since = age((self._memory.now - (fact.confirmed_at or fact.since)).days)
        said = "said" if fact.author is Writer.CUSTOMER else f"from {fact.author_name or fact.author}"
        notes = [f"confirmed {since}"] if fact.confirmed_at else [f"{said} {since}", "not confirmed since"]
        notes += ["may be out of date"] * fact.stale
        text = (
            f"{fact.label.capitalize()}: {fact.value} ({', '.join(notes)}{f'; {fact.reason}' if fact.reason else ''})"
        )
        return BriefLine(text, fact.id, "warning" if fact.stale else "plain", fact.stale or not fact.confirmed_at)

    def _rules(self) -> Iterator[BriefLine]:
        for playbook in self._memory.playbooks.of(self._scope):
            yield BriefLine(f"{playbook.topic.replace('_', ' ').capitalize()}: {playbook.text}", playbook.id)
        for decision in self._memory.commitments.decisions(self._scope):
            text = f"{decision.decided_by}, {self._day(decision.at)}: {decision.text} Reason: {decision.reason}"
            yield BriefLine(text, decision.id)

    def _earlier(self) -> Iterator[BriefLine]:
        """Yield what the sections above do not already say."""
        shown = {issue.id for issue in self._story.issues} | {
            step.id for issue in self._story.issues for step in issue.steps
        }
        others = [one for one in self._memory.summaries.of(self._scope) if one.conversation != self._visit.conversation]
        for summary in others[:EARLIER_CONVERSATIONS]:
            for line in summary.lines:
                if line.subject not in shown and not (line.subject or "").startswith(("fct_", "cmt_")):
                    text = f"{summary.channel.capitalize()}, {self._day(summary.at)}. {line.text}"
                    yield BriefLine(text, line.source or summary.conversation)

    def _tickets(self) -> Iterator[BriefLine]:
        shown = {issue.id for issue in self._story.issues}
        past = [issue for issue in self._memory.issues.all(self._scope) if ticket_of(issue) and issue.id not in shown]
        for issue in past[:PAST_TICKETS]:
            ended = f"{issue.status} {self._day(issue.closed_at or issue.last_at)}"
            outcome = f" Outcome: {issue.outcome}" if issue.outcome else ""
            yield BriefLine(f"Ticket {ticket_of(issue)}, {ended}: “{issue.title}”{outcome}", issue.source or issue.id)

    def _day(self, at: datetime) -> str:
        return written(self._memory.day(self._scope, at))
