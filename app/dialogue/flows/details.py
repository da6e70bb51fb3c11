"""A message while a procedure is under way: an answer, a detail that amends it, a yes, or a change of mind."""

import re
from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.flows import actions, choices, consent, plain_answers, procedures, record_choice
from app.dialogue.flows.actions import forget, in_hand, program_of, request_of
from app.dialogue.procedures.interpreter import Ask, Walk
from app.dialogue.procedures.quantities import figures_in
from app.dialogue.procedures.said import ASK_AGAIN
from app.dialogue.procedures.utterances import OF_THE_PERSON, is_apart, later_sayings, spans_between
from app.dialogue.resolution import records
from app.dialogue.resolution.clauses import kinds_named
from app.dialogue.resolution.items import items_of, named_in
from app.dialogue.state import Awaiting, Question, Request, Role, Saying
from app.dialogue.text.own_words import own_words
from app.dialogue.text.terms import has, place_of, terms
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import has_form_of_a_question
from memory.kit.words import stems
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.program import Program
from memory.records.records import RecordsDown

_SAYS_NOTHING = (c.Social, c.Affirm, c.Deny, c.Unsure, c.AskRepeat, c.Cancel)
_SURE = 0.85


def take_answer(turn: Turn, task: Awaiting, commands: list[Command], yes: bool | None) -> list[Command] | None:
    """Return the commands that remain, or None if the message is not about the request."""
    substance = [one for one in commands if not isinstance(one, c.Affirm | c.Deny | c.Unsure | c.Social | c.Unclear)]
    request, is_proposal = request_of(turn, task), task.question is Question.ACTION
    for command in substance:
        if isinstance(command, c.Cancel) and actions.names_what_was_confirmed(turn, command.text):
            return [command]
    if substance == [c.Forget("last")] and stems(turn.said.text) <= stems("oh ok just actually forget"):
        # While a request is being made, "forget it" is about that.
        actions.drop(turn)
        return []
    program = program_of(turn, request.action) if request else None
    if request and program and (rest := _take_details(turn, task, request, program, commands, yes)) is not None:
        return rest
    if request and program and (rest := _explained(turn, task, request, program, substance)) is not None:
        return rest
    again = [one for one in substance if isinstance(one, c.RequestAction) and request and one.action == request.action]
    if is_proposal and yes and _agrees_to_something_else(turn, task):
        return [c.Unclear()]
    if is_proposal and yes and program and _gives_another_figure(turn, task, program, substance):
        return [c.Unclear()]
    if is_proposal and yes and plain_answers.is_in_doubt(turn, task):
        return plain_answers.ask_again(turn, task, [one for one in commands if one not in again])
    if is_proposal and yes:
        consent.confirm_action(turn, task)
        return [
            one for one in substance if not isinstance(one, c.Remark) and (one not in again or _is_added(turn, one))
        ]
    if yes is False and not again and (is_proposal or not substance):
        if not (request and _reopen(turn, task, request)):
            if is_proposal and plain_answers.also_says_yes(turn, task):
                return plain_answers.ask_again(turn, task, commands)
            actions.drop(turn)
        return [one for one in substance if not isinstance(one, c.Cancel | c.Remark | c.Inform)]
    if is_proposal and request and not again and _reopen(turn, task, request):
        return [one for one in substance if is_apart(turn, one)]
    if c.Unsure() in commands and not substance:
        return [c.Unclear() if is_proposal and plain_answers.also_says_yes(turn, task) else c.Social("wait")]
    tries = (c.Inform, c.Choose, *([c.AskQuestion] * (not is_proposal and not has_form_of_a_question(turn.said.text))))
    is_a_try = all(
        isinstance(one, tries) and (not isinstance(one, c.AskQuestion) or one.confidence < _SURE) for one in substance
    )
    return [c.Unclear()] if substance and is_a_try else None


def _explained(
    turn: Turn, task: Awaiting, request: Request, program: Program, substance: Sequence[Command]
) -> list[Command] | None:
    """Give a slot's `help` to somebody who asks what the question means. The agenda then puts it again."""
    node = next((one for one in program.slots() if one.step.help and one.slot == task.detail.partition("/")[0]), None)
    if node is None or node.step.each:
        return None
    about = stems(" ".join([*(node.step.ask or {}).values(), *(node.step.help or {}).values()]))
    pleas = [
        one
        for one in substance
        if isinstance(one, c.AskAboutStep | c.AskQuestion)
        and (
            not stems(one.text)
            or 2 * len(stems(one.text) & about) >= len(stems(one.text))
            or getattr(one, "leans", True)
        )
    ]
    if not pleas:
        return None
    record = next((one for one in turn.records or () if (one.kind, one.id) == (program.kind, request.record)), None)
    walk = Walk(turn, program, request, record)
    try:
        walk.run()
        turn.tell("operators_words", *walk.sources, text=walk.text(node.step.help))
    except (FaultyExpression, RecordsDown):
        return None
    return [one for one in substance if one not in pleas]


def amend(turn: Turn, command: c.Inform) -> bool:
    """Give a detail to a request that is not the pending question. Return False if it has no use for it."""
    if (task := in_hand(turn)) is None or (request := request_of(turn, task)) is None:
        return False
    program = program_of(turn, request.action)
    if program is None or task.question is Question.ACTION_RECORD:
        return program is not None and record_choice.take_answer(turn, task, request, program, [], [command.span])
    sayings = later_sayings(turn, [command.span], Role.ANSWER, _slot_asked(task))
    return record_choice.change(turn, task, request, program, [command.span], yes=False) or _go_on_with(
        turn, task, request, program, sayings
    )


def resume_with(turn: Turn, task: Awaiting, commands: Sequence[Command]) -> bool:
    """Somebody who comes back may speak of what they left, and give the detail that it lacked in the same breath."""
    request = task.request
    program = program_of(turn, request.action) if request else None
    if not (request and program and program.kind) or any(isinstance(one, c.RequestAction) for one in commands):
        return False
    sayings = later_sayings(
        turn, _spans_without(turn, [one for one in commands if is_apart(turn, one)]), Role.BESIDE, ""
    )
    is_about_it = program.kind in kinds_named(turn, turn.said.text)
    if not is_about_it or _outcome(turn, program, changed := request.after(sayings)) == _outcome(
        turn, program, request
    ):
        return False
    turn.state.requests += [changed, *actions.left_unfinished(turn.memory, turn.visit)[1:]]
    return True


def redo(turn: Turn, command: c.Inform) -> bool:
    """What can be done twice is put right by doing it again: "sorry, make that the 17th"."""
    done = actions.last_confirmed(turn)
    program = program_of(turn, done.instruction.action) if done and command.corrects else None
    runs = turn.memory.runs.in_conversation(turn.scope, turn.visit.conversation) if program else []
    if (
        not (done and program and program.kind and runs)
        or program.procedure.once
        or runs[-1].procedure != done.instruction.action
    ):
        return False
    request = Request.model_validate_json(runs[-1].request).model_copy(update={"run": ""})
    changed = request.after([Saying(message=turn.said.id, span=command.span, role=Role.ANSWER, is_later=True)])
    if is_changed := _outcome(turn, program, changed) != _outcome(turn, program, request):
        procedures.take_up_request(turn, changed)
    return is_changed


def _take_details(
    turn: Turn, task: Awaiting, request: Request, program: Program, commands: Sequence[Command], yes: bool | None
) -> list[Command] | None:
    """Return the commands that remain, or None if the procedure makes nothing of the words."""
    slot, is_bare = _slot_asked(task), all(isinstance(one, _SAYS_NOTHING) for one in commands)
    if task.question is Question.ACTION_DAY and c.Social("chat") in commands and is_bare:
        # "How are you today?" names no day.
        return None
    apart = [one for one in commands if is_apart(turn, one)]
    others = [one for one in commands if isinstance(one, c.RequestAction) and one.action != request.action]
    others = [one for one in others if program_of(turn, one.action) or not slot]
    rest = [*apart, *(one for one in commands if not slot and _is_news(one))]
    picked, spans = _picked(turn, task, commands, yes), _spans_without(turn, [*apart, *others])
    if task.question is Question.ACTION_RECORD:
        return [*rest, *others] if record_choice.take_answer(turn, task, request, program, picked, spans) else None
    # A yes that was not taken may name another record too.
    may_name_one = yes or not is_bare or (task.question is Question.ACTION and c.Affirm() in commands)
    if not picked and may_name_one and record_choice.change(turn, task, request, program, spans, yes=bool(yes)):
        return [*rest, *others]
    if any(_takes_its_place(turn, request, one) for one in others):
        actions.drop(turn)
        return [*rest, *others]
    if yes and task.question is Question.ACTION:
        # Beside a yes, a day or a thing that is only mentioned is not what is wanted.
        mentions = [one for one in commands if _only_mentions(turn, one)]
        rest, spans = (
            [*rest, *(one for one in mentions if isinstance(one, c.AskQuestion) and one not in rest)],
            _spans_without(turn, [*apart, *others, *mentions]),
        )
    is_text = any(one.slot == slot for one in program.slots(SlotType.TEXT))
    is_no_answer = is_bare and (is_text or not all(isinstance(one, c.Affirm | c.Social) for one in commands))
    own = later_sayings(turn, spans, Role.BESIDE if is_no_answer else Role.ANSWER, slot)
    own = [_pick(turn, slot, picked)] if picked else own
    if others and not any(_is_a_request_of_its_own(turn, request, program, one) for one in others):
        # "Use PayPal" sounds like a request to change how an order is paid.
        fuller = [*own, *later_sayings(turn, [one.span for one in others], Role.BESIDE, slot)]
        adds = _outcome(turn, program, request.after(fuller)) != _outcome(turn, program, request.after(own))
        if adds and _go_on_with(turn, task, request, program, fuller):
            return rest
    return [*rest, *others] if _go_on_with(turn, task, request, program, own, yes=bool(yes)) else None


def _go_on_with(
    turn: Turn, task: Awaiting, request: Request, program: Program, sayings: Sequence[Saying], *, yes: bool = False
) -> bool:
    changed = request.after(sayings)
    if not sayings or _outcome(turn, program, changed) == _outcome(turn, program, request):
        return False
    if yes and record_choice.may_rule_out(turn, turn.said.text):
        turn.tell("all_right")
    else:
        forget(turn, task)
        procedures.take_up_request(turn, changed)
    return True


def _spans_without(turn: Turn, commands: Sequence[Command]) -> list[c.Span]:
    text = own_words(turn.said.text)
    return spans_between(text, 0, len(text), commands)


def _pick(turn: Turn, slot: str, picked: list[str]) -> Saying:
    return Saying(message=turn.said.id, role=Role.ANSWER, slot=slot, picked=picked, is_later=True)


def _is_news(command: Command) -> bool:
    is_a_fact = isinstance(command, c.StateFact) and command.field in OF_THE_PERSON and not command.doubtful
    return is_a_fact or (isinstance(command, c.ReportProblem) and command.confidence >= _SURE)


def _slot_asked(task: Awaiting) -> str:
    if task.question is Question.ACTION_DAY and not (task.request and task.request.run):
        return "day"
    return task.detail if task.question not in (Question.ACTION, Question.ACTION_RECORD) else ""


def _only_mentions(turn: Turn, command: Command) -> bool:
    says_more = any(has(cue, terms(turn.quote(command))) for cue in ("only", "leaves out", "instead", "in addition"))
    return isinstance(command, c.Remark | c.AskQuestion | c.ReportProblem) and not says_more


def _picked(turn: Turn, task: Awaiting, commands: Sequence[Command], yes: bool | None) -> list[str]:
    if task.question is Question.ACTION_YES_NO:
        return [] if yes is None else ["yes" if yes else "no"]
    if task.question not in (Question.ACTION_RECORD, Question.ACTION_CHOICE) or not task.put:
        return []
    if re.fullmatch(r"(?i)[1-9](?:(?:,| |&|and|y)+[1-9])+\W*", text := turn.said.text.strip()):
        return [task.about[int(number) - 1] for number in re.findall(r"\d", text) if int(number) <= len(task.about)]
    by_place = [
        one
        for one in commands
        if isinstance(one, c.Choose) or (isinstance(one, c.Affirm) and (len(task.about) == 1 or not task.detail))
    ]
    is_only_that = all(one in by_place or isinstance(one, c.Social) or is_apart(turn, one) for one in commands)
    if c.Choose(None) in by_place and (not is_only_that or has("leaves out", terms(text)) or task.detail):
        # "All but the lamp" needs its words, and so does "all" where only some were listed.
        return []
    if not is_only_that and not any(isinstance(one, c.Choose) for one in by_place):
        return []
    return [task.about[place] for place in choices.picked(turn, by_place, len(task.about))]


def _reopen(turn: Turn, task: Awaiting, request: Request) -> bool:
    """ "No, the address is wrong" asks for that slot again."""
    program, words = program_of(turn, request.action), stems(turn.said.text)
    is_faulted = bool(words & stems("wrong change different another incorrect other"))
    named = [
        node
        for node in (program.slots() if program and is_faulted and task.question is Question.ACTION else ())
        if node.step.type is not SlotType.RECORD and not node.step.each
        and words & stems(f"{node.slot.replace('_', ' ')} {'day date' * (node.step.type is SlotType.DATE)}")
    ]  # fmt: skip
    if len(named) == 1:
        forget(turn, task)
        again = Saying(message=turn.said.id, role=Role.BESIDE, slot=named[0].slot, picked=[ASK_AGAIN], is_later=True)
        procedures.take_up_request(turn, request.after([again]))
    return len(named) == 1


def _takes_its_place(turn: Turn, request: Request, other: c.RequestAction) -> bool:
    """ "Instead of cancelling, can I move it?" drops the one for the other."""
    words = terms(turn.said.text)
    after = words[at + 2 : at + 5] if (at := place_of(("instead", "of"), words)) is not None else ()
    return not _is_added(turn, other) and bool({*after} & {*terms(request.action.replace("_", " "))})


def _agrees_to_something_else(turn: Turn, task: Awaiting) -> bool:
    """ "Morning is fine" is no yes to a read-back that speaks of no morning."""
    action, words = actions.proposed_in(turn, task), terms(turn.said.text)
    subject = words[: words.index("fine")] if "fine" in words else ()
    is_new = action and stems(" ".join(subject)) - stems(action.instruction.wording) - stems("sounds seems looks")
    return bool(is_new) and not has("says yes", words)


def _gives_another_figure(turn: Turn, task: Awaiting, program: Program, substance: Sequence[Command]) -> bool:
    """ "Yes, $40 and $25" is no yes to $40. A key that is pressed for a yes is no figure."""
    action, text = actions.proposed_in(turn, task), own_words(turn.said.text)
    is_only_that = all(isinstance(one, c.Inform | c.Choose | c.Remark) for one in substance)
    if not (action and is_only_that and any(program.slots(SlotType.NUMBER, SlotType.AMOUNT))):
        return False
    read_back = figures_in(re.sub(r"[#/:-]", " ", action.instruction.wording))
    return any(map(str.isalpha, text)) and not figures_in(text) <= read_back


def _is_added(turn: Turn, request: Command) -> bool:
    return has("in addition", terms(turn.quote(request)))


def _is_a_request_of_its_own(turn: Turn, request: Request, program: Program, other: c.RequestAction) -> bool:
    held, text, its = turn.records or [], turn.quote(other), program_of(turn, other.action)
    names_another = any(named_in(text, items_of(one)) for one in held if one.id != request.record)
    is_of_another_kind = its is not None and (its.kind != program.kind or has("asks leave", terms(text)))
    return _is_added(turn, other) or is_of_another_kind or names_another or bool(records.all_numbered(turn, text, held))


def _outcome(turn: Turn, program: Program, request: Request) -> object:
    """All that the customer could notice of where the procedure gets to."""
    record = next((one for one in turn.records or () if (one.kind, one.id) == (program.kind, request.record)), None)
    walk = Walk(turn, program, request, record)
    try:
        stop = walk.run()
    except (FaultyExpression, RecordsDown):
        return None
    # An answer about the second item changes nothing that is asked about the first, and must still be kept.
    return stop, [(slot.name, slot.text) for slot in walk.slots], walk.ahead if isinstance(stop, Ask) else None
