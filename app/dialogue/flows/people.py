"""Bringing in a person."""

from app.dialogue.commands import RaiseSensitive
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue import Queue, Reason


def is_queued(turn: Turn) -> bool:
    return Queue(turn.memory).of(turn.visit) is not None


def hand_over(turn: Turn, reason: Reason) -> None:
    if is_queued(turn):
        _tell_queued(turn)
    else:
        Queue(turn.memory).open(turn.visit, reason, turn.said.id)
        turn.tell("handing_over")
        if not turn.verified and not turn.visit.claimed and not turn.spoken:
            turn.tell("leave_contact")
    turn.to_advise, turn.missed, turn.complete = None, False, True
    if turn.asks(Question.WANT_PERSON, Question.STEP, Question.PROBLEM):
        turn.question = None


def offer_person(turn: Turn, reason: Reason) -> None:
    if is_queued(turn):
        _tell_queued(turn)
        turn.complete = True
    else:
        turn.ask(Awaiting(question=Question.WANT_PERSON, detail=reason), "offer_person")


def raise_sensitive(turn: Turn, command: RaiseSensitive) -> None:
    turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
    turn.tell(f"sensitive_{command.matter}")
    hand_over(turn, Reason.SENSITIVE)


def _tell_queued(turn: Turn) -> None:
    if turn.line("handing_over") not in turn.statements:
        turn.tell("already_queued")
