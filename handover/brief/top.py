"""The three lines that a rep reads first: who it is, what they need, and what not to repeat."""

from handover.brief.lines import BriefLine, Tone
from handover.brief.phrasing import beyond, cut, listed, overlap
from handover.brief.requests import wishes_in
from handover.brief.story import Story
from handover.queue.queue import Reason
from memory.conversations.events import Channel
from memory.conversations.requests import Request
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof
from memory.issues.issues import Issue
from memory.records.actions import ActionStatus

TOP_WORDS = 50
WHO_WORDS = 14
NEED_WORDS = 20
LONGEST_NEED_WORDS = 26
WISH_WORDS = 11

DECISIONS = {
    ActionStatus.AWAITING_APPROVAL: "Needs approval",
    ActionStatus.WITH_STAFF: "Approved by {by}, for staff to do",
    ActionStatus.COMPLETED: "Done",
    ActionStatus.REFUSED: "Refused by the system of record",
    ActionStatus.DECLINED: "Declined by {by}",
}
PROOFS = {
    Proof.SITE_TOKEN: "verified by signing in on the site",
    Proof.CODE: "verified by a code sent to {detail}",
    Proof.MAIL_LINK: "verified by a mailed link; later mails only claim the address",
    Proof.CALL_IN: "verified by a call-in code from their chat",
    Proof.CHECKLIST: "verified by checklist ({detail})",
    Proof.NEW_RECORD: "a new customer added by {detail}, addresses unproved",
    Proof.VOUCHED: "verified by the company's own system",
}


class Top:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._memory = story.memory
        self._visit = story.visit
        self._scope = story.visit.scope

    def lines(self) -> tuple[BriefLine, BriefLine, BriefLine]:
        who, need = self._who(), self.need()
        return who, need, self._not_to_repeat(need, TOP_WORDS - len(f"{who.text} {need.text}".split()))

    def _who(self) -> BriefLine:
        visit = self._visit
        if not isinstance(self._scope, CustomerScope):
            text = "Not verified. Share nothing on file."
            # Anybody can put any name before a mail's address.
            if visit.channel is Channel.EMAIL and visit.claimed:
                text += f" From {visit.claimed.value}."
            elif visit.claimed_as:
                text += f" Gave {cut(visit.claimed_as, 4)}."
            return BriefLine(text, visit.conversation, "warning", unconfirmed=True)
        how = PROOFS[visit.proof or Proof.VOUCHED].format(detail=visit.proof_detail or "an address on file")
        text = cut(f"{cut(self._story.name or 'No name on file', 4)}, {how}.", WHO_WORDS)
        return BriefLine(text, visit.conversation, "plain" if visit.proof is Proof.NEW_RECORD else "good")

    def need(self) -> BriefLine:
        story, handover = self._story, self._story.handover
        if action := story.approval:
            lead = DECISIONS.get(action.status, "Approved by {by}, not yet done").format(by=action.approved_by)
            tone: Tone = "plain" if action.status is ActionStatus.COMPLETED else "warning"
            return BriefLine(cut(f"{lead}: {action.instruction.summary}", NEED_WORDS), action.id, tone)
        requests = [request for request in self._memory.requests.of(self._visit) if not request.is_detail]
        unmet = [request for request in requests if not request.met]
        if handover.matter:
            return self._matter(handover.matter, unmet)
        # Their problem is what a rep is for. A question that went unanswered comes first only if it led here.
        if unmet and handover.reason in (Reason.NO_ANSWER, Reason.ACTION, Reason.PROMISE):
            return self._asked(unmet[-1:])
        if issue := next((issue for issue in story.here if issue.is_open), None):
            wish = next((wish for text, _ in story.wishes for wish in wishes_in(beyond(text, issue.title))), None)
            return self._need_of(issue, "", f" Wants: “{cut(wish, WISH_WORDS)}”" if wish else "")
        if story.wishes and not unmet:
            return BriefLine(f"Wants: “{cut(story.wishes[0][0], NEED_WORDS - 1)}”", story.wishes[0][1])
        if requests:
            return self._asked(unmet or requests[-1:])
        if missed := max(story.missed, key=lambda event: len(event.text), default=None):
            return BriefLine(f"Not understood: “{cut(missed.text, NEED_WORDS - 2)}”", missed.id, unconfirmed=True)
        if story.records_told:
            record, reply = list(story.records_told.items())[-1]
            asked_in = next(event.reply_to for event in story.events if event.id == reply)
            if said := next((one for one in story.said if one.id == asked_in and len(one.text.split()) > 2), None):
                return BriefLine(f"Asked about {cut(record, 4)}: “{cut(said.text, NEED_WORDS - 6)}”", said.id)
            return BriefLine(f"Asked about {cut(record, 4)}.", reply)
        if story.issues:
            return self._need_of(story.issues[0], "Now solved: " if story.here else "Open from before: ")
        return story.reason

    def _matter(self, matter: str, unmet: list[Request]) -> BriefLine:
        """The message that raised it may also have told a problem, which is then what the rep is to solve."""
        source, name = self._story.handover.source, matter.replace("_", " ").replace("-", " ").capitalize()
        said = [request.text for request in unmet if request.source == source]
        told = [issue.title for issue in self._story.here if issue.source == source]
        said += [title for title in told if not any(overlap(title, text) for text in said)]
        if not (said and source):
            return BriefLine(f"{name}.", self._visit.conversation, "warning")
        return BriefLine(
            f"{name}: “{cut(' … '.join(said), LONGEST_NEED_WORDS - len(name.split()))}”", source, "warning"
        )

    def _asked(self, requests: list[Request]) -> BriefLine:
        """People say first what they want, and the details after it."""
        text = cut(" … ".join(request.text for request in requests), LONGEST_NEED_WORDS - 1)
        return BriefLine(f"Asked: “{text}”", requests[0].source or self._visit.conversation)

    def _need_of(self, issue: Issue, lead: str, wish: str = "") -> BriefLine:
        contacts = f" (contact {len(issue.conversations)})" if len(issue.conversations) > 1 else ""
        title = cut(issue.title, NEED_WORDS - len(f"{lead}{contacts}".split()) - max(0, len(wish.split()) - 5))
        return BriefLine(
            f"{lead}“{title}”{contacts}{wish}", issue.source or issue.id, unconfirmed=issue not in self._story.here
        )

    def _not_to_repeat(self, need: BriefLine, words: int) -> BriefLine:
        issues = [issue for issue in self._story.here if issue.is_open] or self._story.issues
        steps = [(step, issue) for issue in issues for step in issue.steps if step.status.tried]
        if steps:
            meant = any(issue in self._story.here or need.source in (issue.source, issue.id) for _, issue in steps)
            lead = "Already tried:" if meant else "Tried for an earlier problem:"
            tried = listed([step.text.rstrip(".") for step, _ in steps], words - len(lead.split()))
            source = steps[0][0].source if len(steps) == 1 else None
            return BriefLine(f"{lead} {tried}", source or steps[0][1].id, "warning")
        facts = [fact for fact in self._memory.facts.all_current(self._scope) if not fact.stale]
        given = [(reference, event.id) for event in self._story.said for reference in self._story.references_in(event)]
        if known := dict([*given, *((f"{fact.label} ({fact.value})", fact.id) for fact in facts)]):
            return BriefLine(f"Do not ask again: {listed([*known], words - 4)}", next(iter(known.values())))
        return BriefLine("No steps on record yet.", self._visit.conversation)
