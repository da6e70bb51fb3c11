"""What remains of the reader's commands once the requests of a message are known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.procedures.utterances import OF_THE_PERSON
from app.dialogue.resolution.clauses import Clause, named_records
from app.dialogue.text.postal import find_postal
from app.dialogue.text.terms import has, place_of, terms
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import (
    has_form_of_a_question,
)
from memory.config.agents import built_in_procedures
from memory.records.records import TRAINED_ACTIONS

UNDECLARED = "other request"
"""No procedure can have this name."""
_SURE, _BEYOND_DOUBT = 0.85, 0.97
_STANDS = (c.Social, c.Affirm, c.Deny, c.WantPerson, c.WantCallback, c.RaiseSensitive, c.SignOut, c.Introduce)
_STANDS_IF_SURE = (c.ReportProblem, c.ReportStep, c.Forget, c.OptOut, c.SwitchMemory, c.WantExport, c.WantCode)


def still_asked(
    turn: Turn, clause: Clause, known: Sequence[c.RequestAction], before: Sequence[c.RequestAction]
) -> Iterator[c.RequestAction]:
    """A request that the reader knows keeps its details, and takes its whole clause."""
    for one in known:
        is_shared = one.span[0] < clause.span[0] or one.span[1] > clause.span[1]
        if len(known) > 1:
            yield from [one] * (one not in before)
        elif not is_shared:
            yield replace(one, span=clause.span)
        elif not any(other.span[0] <= one.span[0] < other.span[1] and other.action == one.action for other in before):
            again = turn.understand(clause.text, turn.said.at) if before else [one]
            same = [other for other in again if isinstance(other, c.RequestAction) and other.action == one.action]
            yield from (replace(other, span=(clause.span[0], max(one.span[1], clause.span[1]))) for other in same[:1])


def stands(turn: Turn, command: c.Command, requests: Sequence[c.RequestAction], clauses: Sequence[Clause]) -> bool:
    """Whether it is more than a piece of a request, as the reader has cut and guessed it."""
    within = [one for one in requests if command.span[0] < one.span[1] - 1 and one.span[0] < command.span[1]]
    words = terms(turn.quote(command))
    if isinstance(command, c.WantPerson) and within and not has("asks for a person", words):
        # "Could somebody come out to me?" asks for the visit.
        return all(one.action in TRAINED_ACTIONS or one.action == UNDECLARED for one in within)
    if isinstance(command, _STANDS) or (isinstance(command, c.Remark) and not within):
        return True
    if isinstance(command, c.RequestAction):
        is_allowed = command.action in turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent)
        if within or is_allowed:
            return False
        is_first = command.span < requests[0].span
        return is_first or bool(named_records(turn, command.text)) or _is_of_another_kind(turn, command, requests)
    if isinstance(command, c.ReportProblem) and within and within[0].action not in built_in_procedures():
        return command.confidence >= _BEYOND_DOUBT
    if isinstance(command, _STANDS_IF_SURE):
        return command.confidence >= _SURE or not within or all(one.action in TRAINED_ACTIONS for one in within)
    if isinstance(command, c.GiveAddress):
        return not find_postal(turn.said.text) or "@" in command.address
    if isinstance(command, c.AskQuestion):
        is_a_question = has("asks how", words[:4]) or (
            not within and (command.confidence >= _SURE or has("in addition", words[:3]))
        )
        return is_a_question and (not within or command.confidence >= _SURE)
    if isinstance(command, c.StateFact):
        is_a_detail = find_postal(turn.said.text) or (within and command.field not in OF_THE_PERSON)
        return not (command.doubtful or is_a_detail)
    if isinstance(command, c.AskRecord):
        return not within and has_form_of_a_question(
            turn.quote(command) + "?" * ("?" in turn.said.text[slice(*command.span)])
        )
    return not within and not isinstance(command, c.Inform | c.Unclear | c.Cancel | c.Choose | c.WithdrawFact)


def _is_of_another_kind(turn: Turn, command: c.RequestAction, requests: Sequence[c.RequestAction]) -> bool:
    """ "Pause my subscription" is no detail of a request about a booking."""
    setup = turn.memory.agents.current(turn.scope)
    theirs = {program.kind for one in requests if (program := setup.programs.get(one.action))}
    named = {kind for kind in setup.kinds if place_of(terms(kind), terms(turn.quote(command))) is not None}
    return command.confidence >= _BEYOND_DOUBT and bool(named - theirs)
