"""Runs a message's commands through the flows, and rounds the reply off."""

from collections.abc import Callable

from app.dialogue import commands as c
from app.dialogue.flows import (
    actions,
    agenda,
    call_in,
    facts,
    forgetting,
    grounded_guides,
    grounded_requests,
    guide_answers,
    guides,
    handover,
    history,
    incidents,
    opting_out,
    problems,
    procedures,
    questions,
    recap,
    records,
    repairs,
    repeats,
    social,
    steps,
    taught,
    verification,
)
from app.dialogue.flows.advice import advise
from app.dialogue.flows.answers import take_answer
from app.dialogue.flows.observing import keep_address, note_code, only_tellings
from app.dialogue.resolution.context import resolve_in_context
from app.dialogue.resolution.procedures import with_procedures
from app.dialogue.resolution.speaker import with_speaker_checked
from app.dialogue.resolution.whole_message import taken_whole
from app.dialogue.spoken import pace, precheck
from app.dialogue.state import ACTION_QUESTIONS, GUIDE_QUESTIONS, Awaiting, Question
from app.dialogue.text.tokens import REDACTED, plain
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.conversations.events import Kind
from memory.identity.codes import CodeResult
from memory.kit.words import identifiers
from memory.recall.scripts import has_other_script

_PERSONAL = (
    c.AskFact,
    c.AskProfile,
    c.AskRecord,
    c.AskIssue,
    c.AskPromise,
    c.AskSaid,
    c.SwitchMemory,
    c.WantExport,
    c.OptOut,
)
_TELLS = (
    c.ReportProblem,
    c.ReportStep,
    c.ReportFixed,
    c.StateFact,
    c.Remark,
    c.Inform,
    c.AskQuestion,
    c.RequestAction,
    c.RaiseSensitive,
)
_SAYS_NOTHING = (c.Social, c.Unclear, c.Affirm, c.Deny, c.Unsure)


def take_turn(turn: Turn, commands: list[c.Command], code: CodeResult | None) -> None:
    """Act on one message and plan its reply.

    On a call, doubtful words are first asked for again. Then the pending question takes its answer, the remaining
    commands are resolved against the customer's records and run through their flows, and the reply is finished.
    A silent turn, in which a rep holds the conversation, only learns.
    """
    if (heard := precheck.attend(turn, commands, code)) is None:
        social.count_miss(turn)
        close_turn(turn)
        return
    commands = with_speaker_checked(turn, taken_whole(turn, with_procedures(turn, heard)))
    hear_guide = grounded_guides.hear if c.are_grounded(commands) else guide_answers.hear
    awaiting, turn.state.awaiting = turn.state.awaiting, None
    turn.commands = commands
    turn.taken_up.append(turn.said.id)
    agenda.suspend(turn, awaiting)
    _keep_words(turn, commands)
    repeats.notice(turn, commands, awaiting)
    if c.SignOut() not in commands:
        facts.follow_language(turn, commands)
    if code is CodeResult.VERIFIED:
        welcome(turn)
    if turn.silent:
        note_code(turn, code)
        keep_address(turn, commands)
        _run(turn, only_tellings(resolve_in_context(turn, commands, awaiting)), awaiting)
        agenda.resume(turn)
        return
    is_step_owed = steps.went_unheard(turn, awaiting)
    if code:
        verification.code_not_enough(turn, code)
        commands = [
            command for command in commands if not isinstance(command, (*_SAYS_NOTHING, c.Remark, c.Inform, c.WantCode))
        ]
    elif awaiting and (awaiting.must_be_put_again or _said_before_the_question(turn, awaiting)):
        commands, awaiting = _after_interruption(turn, awaiting, commands), None
    elif _only_asks_again(commands) and (last := turn.memory.log.last_reply(turn.visit)) and last.text:
        turn.statements, turn.sources, turn.state.awaiting = [last.text], list(last.sources), awaiting
        turn.state.agenda = [task for task in turn.state.agenda if task != awaiting]
        return
    elif (left := hear_guide(turn, awaiting, commands)) is not None:
        commands = left
    elif awaiting and c.SignOut() not in commands:
        commands = take_answer(turn, awaiting, commands)
    if turn.said.redacted and not code:
        turn.tell("secret_removed")
        said = [command for command in commands if plain(turn.quote(command)) != REDACTED]
        commands = [command for command in said if not isinstance(command, c.Remark) or turn.issue]
    commands = handover.heed(turn, resolve_in_context(turn, commands, awaiting), awaiting)
    commands = taught.answer_taught(turn, commands, awaiting)
    _run(turn, commands, awaiting)
    if is_step_owed and c.Social("goodbye") not in commands:
        steps.give_again(turn)
    _finish_reply(turn, commands, awaiting)


def _only_asks_again(commands: list[c.Command]) -> bool:
    return c.AskRepeat() in commands and all(isinstance(one, (*_SAYS_NOTHING, c.AskRepeat)) for one in commands)


def _said_before_the_question(turn: Turn, awaiting: Awaiting) -> bool:
    may_be = awaiting.question.confirms and turn.memory.log.goes_on_after(turn.visit, turn.said)
    question = turn.memory.log.last_reply(turn.visit) if may_be else None
    return question is not None and question.seq > turn.said.seq


def _after_interruption(turn: Turn, awaiting: Awaiting, commands: list[c.Command]) -> list[c.Command]:
    """A question that was not heard out confirms nothing, so it is put again. A no to an offer or an action stands."""
    if c.Deny() in commands and awaiting.question in (Question.WANT_PERSON, Question.ACTION, Question.ERASURE):
        return take_answer(turn, awaiting, commands)
    if (
        not all(isinstance(command, (*_SAYS_NOTHING, c.AskRepeat)) for command in commands)
        or c.Social("goodbye") in commands
    ):
        return commands
    turn.tell("not_finished")
    if awaiting.question in (*ACTION_QUESTIONS, *GUIDE_QUESTIONS):
        return []
    _take_up_again(turn, awaiting.asked_in, lambda command: not isinstance(command, _SAYS_NOTHING))
    if not turn.question and turn.issue and turn.issue.is_open:
        turn.to_advise = turn.issue
    return []


def welcome(turn: Turn) -> None:
    """The visitor has just proved who they are: take up what was waiting, or else what they left open."""
    turn.memory.log.mark(turn.visit, Kind.VERIFIED)
    pace.recall_pace(turn.memory, turn.visit)
    merged = problems.join_issues(turn)
    waiting, turn.state.need_proof, turn.state.not_customer = turn.state.need_proof, [], False
    if turn.silent:
        return
    turn.choose_language()
    social.tell_by_name(turn, "verified")
    incidents.tell_affected(turn)
    greeted = len(turn.statements)
    waiting += call_in.carry_on(turn)
    if merged and merged.is_open:
        problems.resume_merged(turn, merged)
    after_proof = (*_PERSONAL, c.Forget, c.RequestAction, c.WantCallIn)
    _take_up_again(turn, waiting, lambda command: isinstance(c.likeliest(command), after_proof))
    if len(turn.statements) > greeted or turn.question or turn.state.requests:
        return
    if turn.issue and turn.issue.is_open:
        recap.take_up(turn, turn.issue)
    elif still_open := turn.memory.issues.open_problems(turn.scope):
        recap.ask_which(turn, still_open)
    elif request := next(iter(actions.left_unfinished(turn.memory, turn.visit)), None):
        asked = turn.words_at(request.message, request.span)
        turn.ask(Awaiting(question=Question.UNFINISHED, request=request), "go_on_with", request.message, text=asked)
    else:
        turn.ask(Question.PROBLEM, "how_can_i_help")


def _run(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> None:
    substance = [command for command in commands if not isinstance(command, _SAYS_NOTHING)]
    if c.SignOut() in substance:
        # Whatever else they said, they said as somebody who is not the customer.
        verification.sign_out(turn)
        substance.remove(c.SignOut())
    if c.NotCustomer() in substance:
        verification.not_customer(
            turn, asks_more=any(isinstance(one, c.AskQuestion | c.ReportProblem) for one in substance)
        )
        # A stranger has no record on which a doubtful fact could be worth a question.
        substance = [
            one for one in substance if not (isinstance(one, c.StateFact) and one.doubtful and not turn.verified)
        ]
    # However many remarks there are, one reply is owed to them, or to the detail that they come with.
    leading = [one for one in substance if not isinstance(one, c.Remark)] or substance[-1:]
    is_all_telling = len(leading) == 1 and isinstance(leading[0], c.Remark | c.Inform)
    for command in sorted(substance, key=_order):
        if _needs_proof(turn, command):
            verification.require_proof(turn)
        else:
            turn.focus(command)
            _handle(turn, command, awaiting, alone=len(substance) == 1 or (is_all_telling and command is leading[0]))


def _handle(turn: Turn, command: c.Command, awaiting: Awaiting | None, *, alone: bool) -> None:
    match command:
        case c.ReportProblem():
            _report_problem(turn, command)
        case c.ReportStep():
            steps.report_step(turn, command)
        case c.DenyStep():
            steps.deny_step(turn, command, alone=alone)
        case c.ReportFixed():
            problems.report_fixed(turn, command)
        case c.DeclineStep():
            steps.decline_step(turn, command)
        case c.AskAboutStep():
            questions.explain_step(turn, command)
        case c.Inform(grounded=True):
            if not (grounded_requests.amend(turn, command) or grounded_guides.amend(turn, command)):
                questions.remark(turn, c.Remark(command.text, grounded=True), awaiting, alone=alone)
        case c.Inform():
            repairs.inform(turn, command, awaiting, alone=alone)
        case c.Cancel():
            repairs.cancel(turn, command, awaiting, alone=alone)
        case c.WithdrawFact():
            facts.withdraw_fact(turn, command)
        case c.StateFact():
            facts.state_fact(turn, command)
        case c.AskFact():
            facts.ask_fact(turn, command)
        case c.AskProfile():
            history.ask_profile(turn)
        case c.AskIssue():
            history.ask_issue(turn, command)
        case c.AskPromise():
            history.ask_promise(turn, command)
        case c.AskSaid():
            history.ask_said(turn, command)
        case c.AskRecord():
            records.ask_record(turn, command)
            actions.tell_unapproved(turn)
            if not any(record.kind == command.kind for record in turn.records or ()):
                questions.add_general_answer(turn, command.text)
        case c.AskQuestion():
            questions.ask_question(turn, command)
        case c.RequestAction(slots=tuple()):
            grounded_requests.request_action(turn, command)
        case c.RequestAction():
            procedures.request_action(turn, command)
        case c.Ambiguous():
            social.ask_meaning(turn, command)
        case c.Remark():
            questions.remark(turn, command, awaiting, alone=alone)
        case c.WantPerson():
            handover.hand_over(turn, Reason.ASKED)
        case c.WantCallback():
            handover.call_back(turn)
        case c.AskPlace():
            handover.tell_standing(turn, again=True)
        case c.NoPerson():
            handover.leave_queue(turn)
        case c.RaiseSensitive():
            handover.raise_sensitive(turn, command)
        case c.WantCode():
            verification.want_code(turn, elsewhere=command.elsewhere)
        case c.WantCallIn():
            call_in.offer_call_in(turn, awaiting)
        case c.HaveCallInCode():
            call_in.ask_for_call_in(turn)
        case c.GiveAddress():
            verification.give_address(turn, command.address, awaiting, alone=alone)
        case c.Introduce():
            verification.introduce(turn, command.name, awaiting, alone=alone)
        case c.Forget():
            forgetting.forget(turn, command)
        case c.SwitchMemory():
            forgetting.switch_memory(turn, on=command.on)
        case c.OptOut():
            opting_out.opt_out(turn, command)
        case c.WantExport():
            turn.tell("where_to_export")
        case c.AskAboutOther():
            turn.tell("others_are_private" if turn.verified else "others_need_proof")
        case c.AskAboutAssistant():
            turn.tell("about_me")


def _report_problem(turn: Turn, command: c.ReportProblem) -> None:
    told_before = command.returning and not turn.verified and turn.issue is None and not turn.silent
    problems.report_problem(turn, command)
    loose, turn.state.need_problem = turn.state.need_problem, []
    _take_up_again(turn, loose, lambda earlier: isinstance(earlier, c.ReportStep))
    # Advice given before their history is open might be advice that has already failed.
    if told_before and turn.visit.claimed and not turn.state.not_customer:
        verification.require_proof(turn)
    elif told_before and not turn.state.not_customer:
        turn.tell("proof_hint")


def _order(command: c.Command) -> int:
    """Who they are comes first, a problem before its steps, and a request for a person last."""
    if isinstance(command, c.Introduce | c.GiveAddress):
        return 1
    if isinstance(command, c.AskIssue) or (isinstance(command, c.ReportStep) and command.advised):
        return 2
    if isinstance(command, c.ReportProblem):
        return 3
    if isinstance(command, c.WantCallback | c.WantPerson):
        return 6 if isinstance(command, c.WantCallback) else 7
    return 5 if isinstance(command, c.RaiseSensitive) else 4


def _needs_proof(turn: Turn, command: c.Command) -> bool:
    if turn.verified:
        return False
    command = c.likeliest(command)
    if isinstance(command, c.WantCallIn):
        return call_in.can_offer(turn)
    if isinstance(command, c.Forget):
        return (command.target != "last" or not turn.state.last_told) and not turn.state.not_customer
    if isinstance(command, c.RequestAction):
        return actions.program_of(turn, command.action) is not None and not turn.state.not_customer
    if isinstance(command, c.AskIssue) and command.aspect == "tried":
        return turn.issue is None
    return isinstance(command, _PERSONAL)


def _take_up_again(turn: Turn, messages: list[str], wanted: Callable[[c.Command], bool]) -> None:
    now = turn.said, turn.commands
    for message in messages:
        if earlier := turn.reread(message):
            turn.said, turn.commands = earlier
            turn.commands = with_procedures(turn, list(turn.commands))
            commands = resolve_in_context(turn, list(turn.commands), None)
            turn.taken_up.append(message)
            _run(turn, [command for command in commands if wanted(command)], None)
    turn.said, turn.commands = now


def _keep_words(turn: Turn, commands: list[c.Command]) -> None:
    """A question about the past is not searchable, or asking it twice would find an answer."""
    tells = any(
        isinstance(command, _TELLS) or (isinstance(command, c.AskRecord) and command.stated) for command in commands
    )
    if any(isinstance(command, (*_TELLS, c.AskRecord)) for command in commands):
        turn.state.topic.messages = [turn.said.id, *turn.state.topic.messages][:3]
    if tells or has_other_script(turn.said.text) or (c.Unclear() in commands and identifiers(turn.said.text)):
        turn.memory.log.make_searchable(turn.visit, turn.said)
        # In "leave it in the shed... no, forget that", it is this message that is to be forgotten.
        first = next((one for one in commands if isinstance(one, c.Forget | c.StateFact)), None)
        if not isinstance(first, c.Forget):
            turn.state.last_told = turn.said.id


def _finish_reply(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> None:
    handover.tell_unheard_callback(turn)
    finish_advice(turn)
    talk = [command for command in commands if isinstance(command, c.Social)]
    if not turn.text and not turn.state.requests:
        if talk and c.Deny() not in commands:
            social.small_talk(turn, talk, awaiting)
        elif talk and any(social_talk.kind in ("thank", "goodbye") for social_talk in talk):
            social.say_goodbye(turn)
        elif c.Affirm() in commands or any(
            isinstance(command, c.Introduce | c.NotCustomer | c.GiveAddress) for command in commands
        ):
            turn.ask(Question.PROBLEM, "how_can_i_help")
        else:
            social.not_understood(turn, awaiting)
    social.count_miss(turn)
    if c.Social("goodbye") in commands and not turn.question_put and not turn.farewell and not turn.missed:
        social.say_goodbye(turn)
    agenda.resume(turn)
    has_ended = (
        awaiting is not None and awaiting.put and (awaiting.question.confirms or awaiting.question is Question.STEP)
    )
    if has_ended and not (turn.question or turn.complete or turn.state.topic.sentences or handover.is_queued(turn)):
        turn.ask(Question.ANYTHING_ELSE, "anything_else")
    close_turn(turn)


def finish_advice(turn: Turn) -> None:
    if turn.to_advise and turn.memory.issues.get(turn.scope, turn.to_advise.id):
        if not turn.to_advise.is_task:
            steps.acknowledge_steps(turn, turn.to_advise)
        if not taught.advise_taught(turn, turn.to_advise) and not guides.go_on(turn, turn.to_advise):
            advise(turn, turn.to_advise)


def close_turn(turn: Turn) -> None:
    turn.state.unheard_steps = [step for step in turn.state.unheard_steps if step not in turn.sources]
    if turn.question:
        turn.state.awaiting = turn.question[0].model_copy(update={"prompted_by": turn.taken_up, "cut_off": False})
