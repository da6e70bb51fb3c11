"""What a caller never heard does not count as said: a reply changes only what its played part told them."""

import re

from app.dialogue.context import question_in
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.state import CONSENTS, Question, State
from handover.store import Memory
from memory.conversations.events import Author, Event, Kind
from memory.identity.visits import Visit
from memory.issues.status import StepStatus

CUT = "…"


def cut_short(memory: Memory, visit: Visit, words: Catalogue, seq: int, played: int) -> None:
    """The caller heard this many characters of a reply. With all of them, they still spoke before it had ended."""
    reply = next(iter(memory.log.events(visit, seq - 1)), None)
    if reply and reply.seq == seq:
        _cut(memory, visit, words, reply, played)


def never_played(memory: Memory, visit: Visit, words: Catalogue, after: int) -> None:
    for event in memory.log.events(visit, after):
        if event.kind is Kind.MESSAGE and event.author in (Author.ASSISTANT, Author.REP):
            _cut(memory, visit, words, event, 0)


def _cut(memory: Memory, visit: Visit, words: Catalogue, reply: Event, played: int) -> None:
    if reply.text in ("", CUT):
        return
    is_whole = not re.search(r"\w", reply.text[played:])
    # What a person wrote is not taken back, but sent after the caller.
    if reply.author is Author.REP:
        if not is_whole:
            memory.follow_ups.unheard_from_rep(visit, reply.id)
        return
    last, state = memory.log.last_reply(visit), State.load(memory.visits.again(visit).state)
    if state.awaiting and last and last.id == reply.id:
        question = state.awaiting.question
        must_be_heard = question.confirms or question in (Question.STEP, Question.WANT_PERSON)
        # People answer over a question's last word. Only what cannot be undone needs them to wait.
        state.awaiting.cut_off |= question in CONSENTS if is_whole else must_be_heard
    if not is_whole:
        _take_back_steps(memory, visit, state, reply, played)
        _take_back_promises(memory, visit, state, words, reply, played)
        _take_back_notices(memory, visit, reply, played)
        if re.search(r"\w", (news := _statements(reply))[played:]):
            memory.follow_ups.unheard(visit, reply.id, news)
        if not played:
            memory.log.uncite(reply)
            memory.requests.leave_unmet(visit, reply.reply_to)
        # What is kept is cut from the log's own text, so that a late report cannot bring erased words back.
        memory.log.amend(visit, reply.seq, reply.text[:played].rstrip() + CUT)
    memory.visits.save_state(visit, state.saved())


def _was_played(reply: Event, played: int, said: str) -> bool:
    """Where the words were rephrased or masked, they may stand anywhere before the closing question."""
    if found := re.search(r"\W+".join(re.findall(r"\w+", said)), reply.text, re.IGNORECASE):
        return found.end() <= played
    return not re.search(r"\w", _statements(reply)[played:])


def _statements(reply: Event) -> str:
    question = question_in(reply.text)
    return (reply.text.removesuffix(question).rstrip() if question.endswith("?") else "") or reply.text


def _take_back_steps(memory: Memory, visit: Visit, state: State, reply: Event, played: int) -> None:
    for issue in memory.issues.all(visit.scope):
        for step in issue.steps:
            is_advised = step.id in reply.sources and step.status is StepStatus.SUGGESTED
            if not is_advised or _was_played(reply, played, step.advice or ""):
                continue
            if step.source == reply.id:
                memory.issues.take_back(visit.scope, issue, step)
            elif step.id not in state.unheard_steps:
                state.unheard_steps.append(step.id)


def _take_back_promises(
    memory: Memory, visit: Visit, state: State, words: Catalogue, reply: Event, played: int
) -> None:
    """The team still has the request. It is only that nobody has promised the caller anything."""
    callback = memory.callbacks.of(visit)
    for promise in (promise for promise in memory.commitments.all(visit.scope) if promise.source == reply.id):
        is_callback = callback is not None and callback.commitment == promise.id
        said = promise.text
        if is_callback:
            # The promise is the line's first sentence, up to the number.
            said = words.line("callback_booked", visit.channel, address=".").partition(".")[0]
        if not _was_played(reply, played, said):
            memory.commitments.take_back(visit.scope, promise.id)
            state.callback_unheard |= is_callback
            memory.queue.touch(visit)


def _take_back_notices(memory: Memory, visit: Visit, reply: Event, played: int) -> None:
    for incident in memory.incidents.told_in(visit):
        title = incident.title.rstrip(".")
        if title in reply.text and not _was_played(reply, played, title):
            others = (one for one in memory.log.events(visit) if one.author is Author.ASSISTANT and one.id != reply.id)
            if not any(title in one.text for one in others):
                memory.incidents.note_unheard(visit, incident)
