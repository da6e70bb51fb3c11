"""Going on by phone from a verified chat."""

from app.dialogue.flows import recap
from app.dialogue.flows.handover import offer_person
from app.dialogue.state import ACTION_QUESTIONS, Awaiting, Question, State
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.conversations.events import Channel, Kind

_UNFINISHED = (*ACTION_QUESTIONS, Question.ERASURE)


def can_offer(turn: Turn) -> bool:
    return turn.visit.channel is Channel.CHAT and turn.services.takes_calls


def offer_call_in(turn: Turn, awaiting: Awaiting | None) -> None:
    if turn.spoken:
        turn.tell("call_in_on_a_call")
    elif not can_offer(turn):
        turn.tell("call_in_from_chat" if turn.services.takes_calls else "call_in_no_line")
    else:
        turn.memory.log.mark(turn.visit, Kind.CALL_IN)
        turn.tell("call_in_shown")
        turn.complete = True
        if awaiting and awaiting.question in _UNFINISHED:
            # It is kept for the call to ask. Here, an "OK" to the code must not confirm it.
            turn.state.awaiting = awaiting.model_copy(update={"put": False, "cut_off": True})


def ask_for_call_in(turn: Turn) -> None:
    if turn.verified:
        turn.tell("already_verified")
    elif turn.spoken:
        turn.ask(Question.CALL_IN_CODE, "call_in_which")
    else:
        turn.tell("call_in_is_for_calls")


def carry_on(turn: Turn) -> list[str]:
    """Take up where the chat stood, if a call-in code proved this call. Return the messages that await an answer."""
    if (chat := turn.memory.codes.call_ins.continued_by(turn.visit)) is None:
        return []
    there = State.load(chat.state)
    turn.state.declined_steps += there.declined_steps
    turn.tell("call_in_welcome")
    if there.awaiting and there.awaiting.request:
        turn.state.requests += [there.awaiting.request, *there.requests]
        return []
    if there.awaiting and there.awaiting.question in _UNFINISHED:
        return there.awaiting.asked_in
    issue = turn.memory.issues.get(turn.scope, there.issue)
    if issue and issue.is_open:
        recap.tell_problem(turn, issue)
        recap.take_up(turn, issue)
    if turn.memory.queue.current(chat):
        turn.to_advise = None
        offer_person(turn, Reason.ASKED)
    elif not turn.to_advise:
        turn.ask(Question.PROBLEM, "how_can_i_help")
    return []
