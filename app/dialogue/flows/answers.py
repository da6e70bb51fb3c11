"""A message that answers the assistant's question."""

from app.dialogue.commands import (
    Affirm,
    Ambiguous,
    AskRecord,
    Command,
    Deny,
    Forget,
    Remark,
    ReportStep,
    Social,
    StateFact,
    Unclear,
    Unsure,
)
from app.dialogue.flows import actions, facts, forgetting, people, proof, recap, records, social
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.queue import Reason
from memory.issues.status import StepStatus
from memory.words import identifiers


def take_answer(turn: Turn, awaiting: Awaiting, commands: list[Command]) -> list[Command]:
    """Act on the answer, if there is one, and return the commands that remain."""
    yes = False if Deny() in commands else True if Affirm() in commands else None
    rest = [command for command in commands if not isinstance(command, Affirm | Deny | Unsure)]
    substance: list[Command] = [command for command in rest if not isinstance(command, Social | Unclear)]
    if awaiting.question in (Question.RECORD, Question.RECORD_VALUE):
        return _about_a_record(turn, awaiting, commands, substance, yes)
    if awaiting.question is Question.ACTION and actions.confirm_action(turn, awaiting, yes=yes, rest=substance):
        return []
    if awaiting.question in (Question.ACTION_DAY, Question.ACTION_RECORD) and actions.complete_request(turn, awaiting):
        return []
    if yes is None:
        if any(isinstance(command, Unsure) for command in commands) and not substance:
            return _unsure(turn, awaiting)
        return commands
    if awaiting.question in (Question.WANT_PERSON, Question.ANYTHING_ELSE, Question.WANT_CODE):
        # In "no, that was going to be it" the rest only softens the answer.
        substance = [c for c in substance if not isinstance(c, Remark) or identifiers(c.text)]
    match awaiting.question:
        case Question.FACT:
            corrected = any(isinstance(c, StateFact) and c.field == awaiting.detail for c in commands)
            if awaiting.put or not substance or corrected:
                facts.confirm_fact(turn, awaiting, yes=yes and not corrected, corrected=corrected)
        case Question.VALUE if not substance:
            turn.tell("value_left_open")
        case Question.ERASURE:
            # "Yes, but only the address" is no yes to all of it.
            narrowed = [c for c in substance if isinstance(c, Forget) and c.target != awaiting.detail]
            forgetting.confirm_erasure(turn, awaiting, yes=yes and not narrowed)
            return [c for c in substance if c in narrowed or not (yes or isinstance(c, Forget))]
        case Question.ACTION if turn.text:
            return [command for command in substance if not isinstance(command, Remark)]
        case Question.MEANING if yes or not substance:
            return _settle_meaning(turn, awaiting, yes=yes)
        case Question.WHICH_ISSUE:
            recap.confirm_which(turn, awaiting, yes=yes, alone=not substance)
        case Question.WANT_PERSON if yes:
            people.hand_over(turn, Reason(awaiting.detail))
        case Question.WANT_CODE if yes:
            proof.send_code(turn)
        case Question.CODE | Question.ADDRESS if not yes and not substance:
            turn.state.need_proof, turn.to_advise = [], turn.issue if turn.issue and turn.issue.is_open else None
            turn.tell("all_right" if turn.verified else "proof_declined")
        case Question.CODE | Question.ADDRESS | Question.CONTACT | Question.NAME if yes and not substance:
            turn.ask(awaiting, "go_ahead")
        case Question.STEP if not any(isinstance(command, ReportStep) for command in rest) and not substance:
            return [ReportStep(StepStatus.WORKED if yes else StepStatus.FAILED)]
        case Question.ANYTHING_ELSE | Question.PROBLEM if yes and not substance:
            turn.ask(Question.PROBLEM, "go_ahead")
        case Question.ANYTHING_ELSE if not substance:
            social.say_goodbye(turn)
        case Question.PROBLEM if not substance:
            return commands
        case _ if not substance and Social("goodbye") in rest:
            social.say_goodbye(turn)
        case _ if not substance:
            turn.tell("all_right")
    return substance


def _settle_meaning(turn: Turn, awaiting: Awaiting, *, yes: bool) -> list[Command]:
    """Return the reading of the earlier message that the customer has chosen."""
    _, commands = turn.reread(awaiting.about[0]) or (None, [])
    options = next((command.options for command in commands if isinstance(command, Ambiguous)), ())
    if not (chosen := [option for option in (options[:1] if yes else options[1:2]) if option != Unclear()]):
        turn.ask(Question.PROBLEM, "then_what")
    return chosen


def _unsure(turn: Turn, awaiting: Awaiting) -> list[Command]:
    if awaiting.question is Question.STEP:
        turn.tell("take_your_time")
        turn.ask(awaiting, None)
        turn.complete = True
    else:
        turn.tell("not_erased" if awaiting.question is Question.ERASURE else "all_right")
    return []


def _about_a_record(
    turn: Turn, awaiting: Awaiting, commands: list[Command], substance: list[Command], yes: bool | None
) -> list[Command]:
    claims = [
        c
        for c in substance
        if isinstance(c, Remark) or (isinstance(c, AskRecord) and c.stated and c.kind == awaiting.detail)
    ]
    others = [command for command in substance if command not in claims]
    correction = claims[0].text if claims else None
    if awaiting.question is Question.RECORD_VALUE:
        if others or (not claims and Unclear() not in commands):
            return commands
        records.confirm_record(turn, awaiting, yes=False, correction=correction or turn.said.text)
    elif yes is None and not any(isinstance(claim, AskRecord) for claim in claims):
        return _unsure(turn, awaiting) if Unsure() in commands and not substance else commands
    elif not others or correction:
        records.confirm_record(
            turn, awaiting, yes=bool(yes) and not any(isinstance(c, AskRecord) for c in claims), correction=correction
        )
    return others
