"""Greetings, thanks, and messages that were not understood."""

from app.dialogue.commands import (
    Ambiguous,
    Cancel,
    NoPerson,
    OptOut,
    RaiseSensitive,
    SignOut,
    Social,
    SwitchMemory,
    WantCallback,
    WantPerson,
)
from app.dialogue.flows.handover import hand_over, is_queued
from app.dialogue.flows.verification import ask_for_the_code
from app.dialogue.spoken.keypad import offer_keys
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from handover.store import Memory
from memory.conversations.events import FREE_FORM, Expecting
from memory.identity.scopes import CustomerScope, Scope
from memory.knowledge.gaps import NOT_UNDERSTOOD

MISSES_BEFORE_A_PERSON = 3

_CODES = (Question.CODE, Question.CALL_IN_CODE)

_MEANINGS: dict[type, str] = {
    SignOut: "mean_sign_out",
    WantCallback: "mean_callback",
    NoPerson: "mean_no_person",
    Cancel: "mean_cancel",
}
_DETAILS = (Question.ACTION_DAY, Question.ACTION_RECORD, Question.ACTION_CHOICE, Question.ACTION_VALUE)


def form_of_address(memory: Memory, scope: Scope, *, aloud: bool = False) -> tuple[str, str] | None:
    """Return what to call a verified customer, and its source."""
    if not isinstance(scope, CustomerScope):
        return None
    if (fact := memory.facts.current(scope, "preferred_name")) and not fact.stale:
        return None if aloud and not memory.policies.current(scope).rule(fact.field).spoken else (fact.value, fact.id)
    name = memory.customers.describe(scope).name
    # Two words are nearly always a given name and a family name. Anything else is safest left whole.
    parts = name.split()
    short = parts[0] if len(parts) == 2 and not parts[0].endswith((".", ",")) and len(parts[0]) > 2 else name
    return (short, scope.customer) if name else None


def tell_by_name(turn: Turn, key: str) -> None:
    if named := form_of_address(turn.memory, turn.scope, aloud=turn.spoken):
        turn.tell(f"{key}_by_name", named[1], name=named[0])
    else:
        turn.tell(key)


def small_talk(turn: Turn, talk: list[Social], awaiting: Awaiting | None) -> None:
    """Answer a message that held nothing else."""
    kinds = {social.kind for social in talk}
    on_a_step = awaiting is not None and awaiting.question is Question.STEP
    if "goodbye" in kinds:
        say_goodbye(turn)
    elif "complain" in kinds:
        turn.tell("sorry_to_hear")
        turn.ask(Question.PROBLEM, "what_went_wrong")
        turn.missed = True
    elif "want_help" in kinds:
        turn.ask(Question.PROBLEM, "tell_me_more")
    elif "greet" in kinds:
        tell_by_name(turn, "hello")
        turn.ask(Question.PROBLEM, "how_can_i_help")
    elif "chat" in kinds:
        turn.tell("small_talk")
        if not turn.state.agenda:
            turn.ask(Question.PROBLEM, "how_can_i_help")
    elif awaiting and (on_a_step or "wait" in kinds or awaiting.question in _CODES):
        turn.tell("take_your_time" if on_a_step else "no_hurry")
        turn.ask(awaiting, None)
        turn.complete = True
    else:
        turn.tell("no_hurry" if "wait" in kinds else "welcome" if "thank" in kinds else "all_right")
        turn.complete = "wait" in kinds


def say_goodbye(turn: Turn) -> None:
    turn.tell("goodbye")
    turn.complete, turn.farewell = True, not is_queued(turn)


def not_understood(turn: Turn, awaiting: Awaiting | None) -> None:
    turn.missed = True
    turn.sources.append(NOT_UNDERSTOOD)
    if awaiting and awaiting.question is Question.CODE:
        ask_for_the_code(turn)
    elif awaiting and awaiting.question is Question.CALL_IN_CODE:
        turn.ask(awaiting, "call_in_which")
    elif awaiting and awaiting.question in (Question.ADDRESS, Question.CONTACT):
        turn.ask(awaiting, "address_unclear")
    elif awaiting and awaiting.question in _DETAILS and not (turn.spoken and awaiting.question is Question.ACTION_DAY):
        turn.tell("not_followed")
    elif awaiting and awaiting.put and awaiting.question.confirms and awaiting.form is not Expecting.CHOICE:
        turn.ask(awaiting, "yes_or_no")
    else:
        has_form = (
            turn.spoken and awaiting and awaiting.put and awaiting.expecting not in (*FREE_FORM, Expecting.CHOICE)
        )
        is_open = awaiting and awaiting.question in (Question.STEP, Question.VALUE, Question.NAME)
        keep = awaiting if has_form or is_open else None
        again = "unclear_again" if turn.state.misses and not has_form else "unclear"
        turn.ask(keep or Question.PROBLEM, "yes_or_no" if keep and keep.expecting is Expecting.YES_NO else again)


def count_miss(turn: Turn) -> None:
    if turn.spoken:
        offer_keys(turn)
    turn.state.misses = turn.state.misses + 1 if turn.missed else 0
    if turn.state.misses >= MISSES_BEFORE_A_PERSON and not is_queued(turn):
        turn.state.misses, turn.question = 0, None
        turn.tell("too_many_misses")
        hand_over(turn, Reason.NOT_UNDERSTOOD)


def ask_meaning(turn: Turn, command: Ambiguous) -> None:
    if (key := question_about(command)) is None:
        return
    # What is to be called off is known by the sources of the reply before.
    last = turn.memory.log.last_reply(turn.visit) if isinstance(command.options[0], Cancel) else None
    turn.ask(
        Awaiting(question=Question.MEANING, about=[turn.said.id], detail=key), key, *(last.sources if last else ())
    )


def question_about(command: Ambiguous) -> str | None:
    match command.options[0]:
        case WantPerson() | RaiseSensitive():
            return "mean_person"
        case _ if not command.grounded:
            return None
        case SwitchMemory(on=on):
            return "shall_i_switch_memory_on" if on else "shall_i_switch_memory_off"
        case OptOut(out=out):
            return "mean_opt_out" if out else "mean_opt_in"
        case other:
            return _MEANINGS[type(other)]
