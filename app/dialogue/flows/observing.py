"""What the assistant still learns while somebody else speaks for the company."""

import re
from contextlib import suppress

from app.dialogue.commands import (
    Command,
    DenyStep,
    GiveAddress,
    Remark,
    ReportFixed,
    ReportProblem,
    ReportStep,
    StateFact,
    WithdrawFact,
)
from app.dialogue.flows.promises import note_promises
from app.dialogue.reading import RepWords
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.addresses import typed_mail
from app.dialogue.turn import Turn
from app.notifications.announcements import notify
from handover.queue.queue import MoveKind
from memory.conversations.events import Channel, Expecting
from memory.identity.addresses import parse_address
from memory.identity.codes import CodeResult
from memory.issues.status import StepStatus
from memory.kit.errors import Refused
from memory.kit.words import shortened

_THEIR_OWN = re.compile(r"\b(?:me|my (?:e-?mail|mail|address)|mi correo|escríb[ae]n?me)\b", re.IGNORECASE)


def only_tellings(commands: list[Command]) -> list[Command]:
    return [
        c
        for c in commands
        if isinstance(c, ReportProblem | ReportStep | DenyStep | ReportFixed | StateFact | WithdrawFact | Remark)
    ]


def keep_address(turn: Turn, commands: list[Command]) -> None:
    """A visitor's address is a claim like any other, to which a late reply and a code can go."""
    if turn.verified or turn.visit.channel is Channel.EMAIL:
        return
    read = next((command.address for command in commands if isinstance(command, GiveAddress)), None)
    if given := read or (typed_mail(turn.said.text) if _THEIR_OWN.search(turn.said.text) else None):
        with suppress(Refused):
            turn.visit = turn.memory.visits.claim(turn.visit, address=parse_address(given, turn.region))


def note_code(turn: Turn, code: CodeResult | None) -> None:
    """The code is cut out of the message, so neither they nor the rep could tell that it had failed."""
    if code in (None, CodeResult.VERIFIED, CodeResult.ADDRESS_ADDED):
        return
    again = code in (CodeResult.WRONG, CodeResult.WRONG_LENGTH)
    text = turn.line(f"code_{code}" if again else "code_not_accepted")
    shown = notify(turn.memory, turn.visit, text, expecting=Expecting.CODE if again else Expecting.ANYTHING)
    if not shown and turn.memory.queue.current(turn.visit):
        turn.memory.queue.note(turn.visit, MoveKind.CODE_REFUSED)


def hear_rep(turn: Turn, words: RepWords, staff: str | None) -> None:
    """A rep's promises become commitments, and their advice becomes steps that the customer may then report on."""
    issue = turn.issue or next(iter(turn.memory.issues.open_problems(turn.scope)), None)
    note_promises(turn, words.promises, staff, issue)
    turn.state.awaiting = None
    if issue and issue.is_open:
        for advice in words.advice:
            same = turn.matcher.steps.same_step(advice, [step.advice for step in issue.steps if step.advice])
            known = next((step for step in issue.steps if same and step.advice == same), None)
            step = turn.memory.issues.note_step(
                turn.scope, issue, StepStatus.SUGGESTED, source=turn.said.id, same_as=known, advice=shortened(advice)
            )
            turn.state.issue, turn.state.awaiting = issue.id, Awaiting(question=Question.STEP, about=[step.id])
    turn.memory.log.make_searchable(turn.visit, turn.said)
