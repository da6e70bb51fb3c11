"""A message while a guide is under way: an answer, a correction of an earlier one, or a plea for help with it."""

from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.context import question_in
from app.dialogue.flows import guides, questions
from app.dialogue.flows.handover import offer_person
from app.dialogue.flows.recap import take_up
from app.dialogue.procedures.choice_slot import choose
from app.dialogue.procedures.diagnosis import Answered, Diagnosis, options_of
from app.dialogue.procedures.interpreter import Ask, Reach, Stop
from app.dialogue.procedures.said import Filled, Said
from app.dialogue.resolution import answers, diagnostics
from app.dialogue.resolution.diagnostics import NO, YES
from app.dialogue.resolution.options import Option
from app.dialogue.state import GUIDE_QUESTIONS, Awaiting, Question, Role, Saying
from app.dialogue.text.own_words import own_words
from app.dialogue.text.terms import has, terms
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import has_form_of_a_question, tells_of_harm
from handover.queue.queue import Reason
from memory.issues.status import StepStatus
from memory.kit.words import content_words, stems
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType
from memory.procedures.program import Node
from memory.procedures.runs import RunStatus

_SURE = 0.85
_WORDS_OF_A_BARE_REPAIR = 4
_OPEN = (Question.STEP, Question.PROBLEM, Question.ANYTHING_ELSE, Question.WANT_PERSON, Question.WHICH_ISSUE)
_OF_AN_ANSWER = (c.Affirm, c.Deny, c.Unsure, c.Unclear, c.Inform, c.Choose, c.Remark, c.DeclineStep, c.ReportFixed)
_QUESTIONS = (c.AskQuestion, c.AskAboutStep, c.AskRecord, c.AskIssue, c.AskFact, c.AskSaid, c.AskPromise)
_WEIGHTY = (c.WantCode, c.WantCallIn, c.WantPerson, c.WantCallback, c.Forget, c.WantExport, c.OptOut, c.RequestAction)
_ASKS_HOW = stems("check mean find tell look see sure exactly explain determine way supposed help comprobar")


def hear(turn: Turn, awaiting: Awaiting | None, commands: list[Command]) -> list[Command] | None:
    """Return the commands that remain, or None if the message says nothing to a guide."""
    task = awaiting if awaiting and awaiting.question in GUIDE_QUESTIONS else None
    if c.SignOut() in commands or (awaiting and not task and awaiting.question not in _OPEN):
        return None
    diagnosis = Diagnosis.of(turn, turn.issue or next(iter(turn.memory.issues.open_problems(turn.scope)), None))
    try:
        if diagnosis and diagnosis.before and (left := _hear(turn, diagnosis, awaiting, commands)) is not None:
            return left
        if task:
            turn.tell("guide_changed")
    except FaultyExpression as fault:
        # Going on meets the same fault, and tells of it.
        if diagnosis and task:
            diagnosis.fail(fault)
    if task and turn.issue and turn.issue.is_open:
        turn.to_advise = turn.issue
    return [one for one in commands if not isinstance(one, _OF_AN_ANSWER)] if task else None


def _hear(turn: Turn, diagnosis: Diagnosis, awaiting: Awaiting | None, read: list[Command]) -> list[Command] | None:
    stop, text = diagnosis.stop(), own_words(turn.said.text)
    is_pending = awaiting is not None and awaiting.question in GUIDE_QUESTIONS
    if turn.issue and _correct(turn, diagnosis, stop, text, is_pending=is_pending):
        return _go_on(turn, diagnosis, stop, read)
    if isinstance(stop, Reach):
        is_on_it = awaiting is not None and awaiting.question is Question.STEP
        return explain_advice(turn, diagnosis, stop, awaiting, read) if awaiting and is_on_it else None
    if not isinstance(stop, Ask):
        return None
    if awaiting and is_pending:
        return _answer(turn, diagnosis, stop, awaiting, read) if awaiting.detail == stop.slot else None
    # They went to look, and are back with the answer.
    if pick := diagnosis.told_in(text, stop.node, stop.question):
        diagnosis.note(stop.slot, pick)
        return _go_on(turn, diagnosis, stop, read)
    return None


def _answer(turn: Turn, diagnosis: Diagnosis, ask: Ask, task: Awaiting, read: list[Command]) -> list[Command]:
    text, kind = own_words(turn.said.text), ask.node.step.type
    if instead := _means_something_else(turn, diagnosis, ask, read):
        return instead
    if diagnostics.only_nods(ask.question, text):
        read = [c.Social("acknowledge")]
    elif kind is SlotType.YES_NO and not _was_read_as_an_answer(turn, task, ask):
        read = diagnostics.read_as_answer(turn, ask.question, text)
    pleas = [one for one in read if _asks_about(turn, one, f"{ask.question} {diagnosis.walk.text(ask.node.step.help)}")]
    rest = _rest(turn, diagnosis, ask, [one for one in read if one not in pleas])
    is_lost = bool(pleas) or c.Unsure() in read or c.DeclineStep() in read
    if kind is SlotType.YES_NO:
        found = diagnostics.verdict(ask.question, text, read)
        is_taken = found.is_outright or not pleas
        if found.answer and is_taken and (found.is_borne_out or (task.unclear and not found.is_outright)):
            diagnosis.note(ask.slot, found.answer)
            if not found.is_borne_out:
                turn.tell("guide_taken_as", answer=turn.line(f"word_{found.answer}"))
            return _go_on(turn, diagnosis, ask, read)
    elif kind is SlotType.CHOICE:
        if not pleas and (pick := _picked(turn, ask, task, read, rest)):
            diagnosis.note(ask.slot, pick)
            return _go_on(turn, diagnosis, ask, read)
    elif not is_lost and not any(isinstance(one, (*_QUESTIONS, c.WantPerson)) for one in rest) and not _is_talk(read):
        diagnosis.note(ask.slot, None)
        if not isinstance(after := diagnosis.stop(), Ask) or after.slot != ask.slot or after.because:
            return _go_on(turn, diagnosis, ask, [one for one in rest if not isinstance(one, c.GiveAddress)])
    if is_lost:
        give_help(turn, diagnosis, ask, task, pleas)
    elif _is_talk(read) and {c.Social("wait"), c.Social("goodbye"), c.Social("complain")} & {*read}:
        return read
    elif _is_talk(read):
        guides.go_on(turn, diagnosis.issue, task)
    elif not rest:
        ask_plainly(turn, diagnosis, task)
    if any(isinstance(one, c.Remark | c.ReportProblem) for one in read) and not rest:
        turn.memory.issues.mention(turn.scope, diagnosis.issue, turn.said, turn.quote(c.Unclear()))
    return rest


def _was_read_as_an_answer(turn: Turn, task: Awaiting, ask: Ask) -> bool:
    last = turn.memory.log.last_reply(turn.visit)
    is_a_key = turn.said.text.strip(" .#").isdecimal()
    return is_a_key or (task.put and last is not None and question_in(last.text).endswith(question_in(ask.question)))


def _is_talk(read: Sequence[Command]) -> bool:
    return all(isinstance(one, c.Social) for one in read)


def _means_something_else(turn: Turn, diagnosis: Diagnosis, ask: Ask, read: Sequence[Command]) -> list[Command]:
    """After a question the reader hears a yes or a no in nearly anything, so what is off the point is read alone."""
    text = own_words(turn.said.text)
    is_mended = diagnostics.says_it_is_mended(ask.question, text)
    is_on_it = diagnostics.overlap(" ".join([ask.question, *(one.label for one in ask.options)]), text)
    may_be_a_danger = tells_of_harm(text) and not any(isinstance(one, c.RaiseSensitive) for one in read)
    if not is_mended and (is_on_it or (diagnostics.outright(text) and not may_be_a_danger) or not content_words(text)):
        return []
    alone = turn.understand(text, turn.said.at)
    for one in (*alone, *read) if is_mended else ():
        if isinstance(one, c.ReportStep) and one.status is StepStatus.WORKED and one.text:
            return [one, *_rest(turn, diagnosis, ask, read)]
        if isinstance(one, c.ReportFixed) or one == c.ReportStep(StepStatus.WORKED):
            return [c.ReportFixed(turn.quote(one), span=one.span), *_rest(turn, diagnosis, ask, read)]
    weighty: list[Command] = [
        one
        for one in _rest(turn, diagnosis, ask, alone)
        if isinstance(one, c.Cancel | c.RaiseSensitive | c.ReportProblem)
        or (isinstance(one, _WEIGHTY) and one.confidence >= _SURE)
    ]
    return [] if {*weighty} <= {*read} and not {c.Affirm(), c.Deny()} & {*read} else weighty


def _picked(turn: Turn, ask: Ask, task: Awaiting, read: Sequence[Command], rest: Sequence[Command]) -> str | None:
    keys = task.about[1:]
    for one in read:
        if (
            isinstance(one, c.Choose)
            and one.number
            and one.number <= len(keys)
            and not _named(turn, ask.node, ask.options)
        ):
            return keys[one.number - 1] if any(option.key == keys[one.number - 1] for option in ask.options) else None
    if any(isinstance(one, _QUESTIONS) for one in rest) and not diagnostics.statements(own_words(turn.said.text)):
        return None
    is_a_description = not rest and not all(isinstance(one, c.Unsure | c.Social | c.Affirm | c.Deny) for one in read)
    return _named(turn, ask.node, ask.options, loosely=is_a_description)


def _named(turn: Turn, node: Node, options: Sequence[Option], *, loosely: bool = False) -> str | None:
    """Only `loosely` is an option picked by what the words mean, with none of its own among them."""
    text = ", ".join(diagnostics.statements(own_words(turn.said.text)))
    if text.isdecimal():
        return None
    saying = Saying(message=turn.said.id, role=Role.ANSWER if loosely else Role.EARLIER, slot="answer")
    found = choose(turn, node, saying.slot, options, [Said(saying, text, (), turn.today)])
    return next((one.key for one in options if isinstance(found, Filled) and one.value == found.value), None)


def ask_plainly(turn: Turn, diagnosis: Diagnosis, task: Awaiting) -> None:
    task.unclear += 1
    turn.misheard = True
    turn.tell("guide_unclear")
    if task.unclear > 1:
        task.unclear = 1
        offer_person(turn, Reason.NOT_UNDERSTOOD)
    guides.go_on(turn, diagnosis.issue, task)


def _go_on(turn: Turn, diagnosis: Diagnosis, stop: Stop, read: Sequence[Command]) -> list[Command]:
    """The answer is kept at once, since the rest of the message may end in a handover."""
    rest = _rest(turn, diagnosis, stop, read)
    after = diagnosis.stop()
    diagnosis.keep(RunStatus.WAITING, after.node.slot if isinstance(after, Ask) else "")
    take_up(turn, diagnosis.issue) if turn.issue is None else turn.speak_of(diagnosis.issue.article)
    turn.to_advise = diagnosis.issue
    concludes = isinstance(after, Reach) and after.node is not None and not after.node.step.advice
    if concludes and any(isinstance(one, c.RaiseSensitive) for one in rest):
        # What the guide says to do about a danger must not be lost to the handover.
        guides.go_on(turn, diagnosis.issue)
    return rest


def _rest(turn: Turn, diagnosis: Diagnosis, stop: Stop, read: Sequence[Command]) -> list[Command]:
    """Return what is more than a piece of the answer, as the reader has cut and guessed it."""
    subject = f"{stop.question if isinstance(stop, Ask) else ''} {diagnosis.program.procedure.description}"
    guide = turn.articles.get(diagnosis.issue.article)

    def stands(one: Command) -> bool:
        words = turn.quote(one)
        match one:
            case c.ReportProblem():
                is_new = not diagnostics.overlap(subject, one.text) and turn.matcher.names_what_fails(one.text)
                other = answers.guide_for(turn, one.text, answers.SURE) if is_new else None
                return one.separate or (other is not None and other.id != diagnosis.issue.article)
            case c.ReportStep(text=str(done)) if one.status in (StepStatus.FAILED, StepStatus.ATTEMPTED):
                # "I checked it with a meter" only tells how they know.
                is_advice = turn.matcher.steps.same_step(done, guide.steps if guide else ()) is not None
                return is_advice or (one.confidence >= _SURE and not stems(done) & (_ASKS_HOW | stems(subject)))
            case c.RaiseSensitive():
                return not (diagnostics.overlap(subject, words) and all(map(diagnostics.is_negated, words.split(". "))))
            case c.StateFact():
                return not one.doubtful and not diagnostics.overlap(subject, words)
            case c.Social():
                return False
        if isinstance(one, _QUESTIONS):
            return has_form_of_a_question(own_words(turn.said.text)[one.span[0] : one.span[1] or None]) and (
                "?" in turn.said.text or one.confidence >= _SURE
            )
        return not isinstance(one, (*_OF_AN_ANSWER, c.ReportStep))

    return [
        c.AskQuestion(one.text, span=one.span) if isinstance(one, c.AskAboutStep) else one
        for one in read
        if stands(one)
    ]


def _correct(turn: Turn, diagnosis: Diagnosis, stop: Stop, text: str, *, is_pending: bool) -> bool:
    """Take back or change an earlier answer, and return whether the message does."""
    answered, words = diagnosis.answered, terms(text)
    takes_back = diagnostics.takes_an_answer_back(text)
    is_a_repair, pending = takes_back or has("puts right", words), stop.question if isinstance(stop, Ask) else ""
    assumed = [one for one in answered if one.node.slot in turn.state.assumed]
    if isinstance(stop, Ask) and is_pending and not takes_back and diagnosis.told_in(text, stop.node, pending):
        return False
    if isinstance(stop, Reach) and "now" in words and not takes_back:
        # "Actually the light is on now" tells what the step has done.
        return False
    for one in reversed(answered):
        # Unless they say that they are correcting it, a symptom may only have changed with the last step.
        may_be_meant = is_a_repair or one in assumed or is_pending
        is_nearer = diagnostics.overlap(one.question, text) > diagnostics.overlap(pending, text) or is_a_repair
        pick = diagnosis.told_in(text, one.node, one.question) if may_be_meant and is_nearer else None
        if pick is None and is_a_repair:
            pick = _said_of(turn, one, pending, text)
        if pick and one.saying and pick in one.saying.picked:
            continue
        if pick:
            return change_answer(turn, diagnosis, one, pick)
    meant = answered and (assumed or answered)[-1]
    is_bare = len(content_words(text)) <= _WORDS_OF_A_BARE_REPAIR and not diagnostics.overlap(pending, text)
    if not meant or not (takes_back or (is_bare and "meant" in words)):
        return False
    said = {YES if has("an outright yes", words) else "", NO if words[-1:] == ("no",) or "no" in words[-2:] else ""} - {
        ""
    }
    if meant.node.step.type is SlotType.YES_NO and len(said) == 1:
        return change_answer(turn, diagnosis, meant, said.pop())
    for one in assumed or [meant]:
        diagnosis.reopen(one.node.slot)
    turn.tell("guide_back")
    return True


def _said_of(turn: Turn, one: Answered, pending: str, text: str) -> str | None:
    """A correction may name its question loosely: "sorry, it's red, not amber"."""
    if options := options_of(one.node):
        return _named(turn, one.node, options) if not diagnostics.overlap(pending, text) else None
    is_nearer = diagnostics.overlap(one.question, text) > diagnostics.overlap(pending, text)
    if one.node.step.type is not SlotType.YES_NO or not is_nearer or not diagnostics.statements(text):
        return None
    clause = max(diagnostics.statements(text), key=lambda clause: diagnostics.overlap(one.question, clause))
    found = diagnostics.verdict(one.question, clause, diagnostics.read_as_answer(turn, one.question, clause))
    return found.answer if found.is_borne_out else None


def change_answer(turn: Turn, diagnosis: Diagnosis, answered: Answered, pick: str) -> bool:
    diagnosis.note(answered.node.slot, pick)
    label = next((one.label for one in options_of(answered.node) if one.key == pick), None)
    answer = turn.line("guide_answer", question=answered.question, answer=label or turn.line(f"word_{pick}"))
    turn.tell("guide_corrected", answer=answer)
    for step in diagnosis.issue.steps:
        if step.status is StepStatus.SUGGESTED and any(step.id in task.about for task in turn.state.agenda):
            # It was advised on a wrong answer, and must not stand in the brief as something to try.
            turn.memory.issues.take_back(turn.scope, diagnosis.issue, step)
    return True


def _asks_about(turn: Turn, command: Command, subject: str) -> bool:
    if not isinstance(command, c.AskAboutStep | c.AskQuestion):
        return False
    if "?" not in turn.said.text and command.confidence < _SURE:
        return False
    own = stems(turn.matcher.subject(command.text)) - _ASKS_HOW
    return isinstance(command, c.AskAboutStep) or own <= stems(subject)


def give_help(turn: Turn, diagnosis: Diagnosis, ask: Ask, task: Awaiting, pleas: Sequence[Command]) -> None:
    """Give the guide's own help, then the articles', and with neither offer a person."""
    own = diagnosis.walk.text(ask.node.step.help)
    if own and not task.helped:
        turn.tell("operators_words", diagnosis.issue.article or "", text=own)
    elif not (pleas or not task.helped) or not _quote_an_article(turn, ask.question, pleas):
        turn.tell("guide_no_help")
        if task.helped:
            offer_person(turn, Reason.NO_ANSWER)
    task.helped = True
    guides.go_on(turn, diagnosis.issue, task)


def _quote_an_article(turn: Turn, question: str, pleas: Sequence[Command]) -> bool:
    asked = [words for one in pleas if stems(turn.matcher.subject(words := turn.quote(one))) - _ASKS_HOW]
    for text in (*asked, turn.line("guide_how_to_check", question=question)):
        found = answers.to_question(turn, c.AskQuestion(text))
        plain = [one for one in found if one.passage and not answers.is_about_a_fault(turn, one.article)]
        if (answer := answers.best(plain)) and (text in asked or diagnostics.overlap(question, answer.quotation.text)):
            questions.quote(turn, answer)
            return True
    return False


def explain_advice(
    turn: Turn, diagnosis: Diagnosis, stop: Reach, task: Awaiting, read: Sequence[Command]
) -> list[Command] | None:
    step = stop.node.step if stop.node else None
    if not (step and step.advice and step.help):
        return None
    advice, own = diagnosis.walk.text(step.advice), diagnosis.walk.text(step.help)
    pleas = [one for one in read if _asks_about(turn, one, f"{advice} {own}")]
    if task.helped or not pleas or any(isinstance(one, c.ReportStep | c.ReportFixed) for one in read):
        return None
    turn.tell("operators_words", diagnosis.issue.article or "", text=own)
    turn.ask(task.model_copy(update={"helped": True}), "tell_me_or_skip")
    return [one for one in read if one not in pleas and not isinstance(one, _OF_AN_ANSWER)]
