"""What comes before the flows on a call: the pace, keyed answers, and words that may have been misheard."""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.flows import facts, social, verification
from app.dialogue.spoken import keypad, misheard_problems, mumbles, pace, read_back
from app.dialogue.spoken.read_back import SAYS_NOTHING
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.dates import find_date
from app.dialogue.text.dictation import dictated_date
from app.dialogue.turn import Turn
from memory.conversations.events import Expecting
from memory.identity.codes import CodeResult
from memory.issues.status import StepStatus
from memory.kit.words import identifiers
from memory.redaction.labels import Kind

_LOOSE = (c.Introduce, c.Inform, c.Remark, c.Unclear, c.AskQuestion)
_UNDOABLE = (
    c.Social,
    c.Unclear,
    c.StateFact,
    c.ReportProblem,
    c.Remark,
    c.Inform,
    c.AskAboutStep,
    c.AskQuestion,
    c.AskFact,
    c.AskRecord,
    c.AskIssue,
    c.AskSaid,
    c.AskPromise,
    c.RequestAction,
    c.Introduce,
    c.GiveAddress,
)


def attend(turn: Turn, commands: list[c.Command], code: CodeResult | None) -> list[c.Command] | None:
    """Return what the flows should act on, or None when the reply is complete already."""
    before, turn.state.before = turn.state.before, None
    if turn.said.confidence == 0 and not code:
        # The line broke off in mid-sentence. The words are kept, and can do no more than call for a person.
        if calls := [one for one in commands if isinstance(one, c.RaiseSensitive | c.WantPerson)]:
            return [*calls]
        turn.memory.log.make_searchable(turn.visit, turn.said)
        return None
    instead = misheard_problems.take_back(turn, None if code or turn.silent else before)
    if instead == []:
        turn.ask(Question.PROBLEM, "tell_it_again")
        return None
    commands = instead or commands
    state, awaiting = turn.state, turn.state.awaiting
    if wish := next((command for command in commands if isinstance(command, c.SetPace)), None):
        # A remark beside the wish gives its reason, such as poor hearing, which is not for keeping.
        commands = [command for command in commands if not isinstance(command, c.SetPace | c.Remark)]
        if not turn.spoken:
            return commands or [c.AskRepeat() if wish.slow else c.Social("acknowledge")]
        pace.set_pace(turn, slow=wish.slow, remember=not wish.doubtful)
        if not turn.silent and all(isinstance(one, c.Social | c.Unclear | c.AskRepeat) for one in commands):
            return _after_a_change_of_pace(turn, awaiting, whole=wish.slow)
    if not turn.spoken or turn.silent or code:
        return commands
    if not wish and all(map(_can_be_undone, commands)):
        state.before = state.model_copy(deep=True)
    if awaiting and awaiting.put:
        commands = keypad.keyed_answer(turn, awaiting) or _with_date(turn, awaiting, commands)
        unheard = _was_not_heard_out(turn, awaiting)
        if mumbles.is_a_misheard_code(turn, awaiting, commands):
            mumbles.ask_again(turn, awaiting)
            return None
        if mumbles.is_mumbled(turn, awaiting, commands):
            if not unheard and awaiting.form is not Expecting.CHOICE:
                mumbles.ask_again(turn, awaiting)
                return None
            # The question has to be said in full once more, and the flows know its words.
            commands, turn.misheard = [c.AskRepeat()], True
        says_nothing = all(isinstance(one, SAYS_NOTHING) for one in commands) and c.Social("goodbye") not in commands
        if unheard and says_nothing and _put_again(turn, awaiting):
            turn.tell("not_finished")
            return None
        if awaiting.detail == read_back.FIGURE_WANTED and awaiting.question is Question.PROBLEM:
            awaiting = state.awaiting = awaiting if says_nothing else awaiting.instead_of
    if awaiting and awaiting.put:
        if awaiting.question is Question.NAME and turn.verified and all(isinstance(one, _LOOSE) for one in commands):
            verification.check_name(turn, awaiting)
            return None
        if awaiting.question is Question.PROBLEM and awaiting.form is Expecting.DIGITS and _is_a_number(turn, commands):
            return [c.AskRecord("order", turn.said.text)]
        if _is_garbled(turn, awaiting, commands):
            social.not_understood(turn, awaiting)
            turn.taken_up = list(awaiting.prompted_by)
            return None
        if awaiting.question is Question.HEARD:
            return read_back.take_answer(turn, awaiting, commands)
    return None if read_back.holds(turn, awaiting, commands) else commands


def _can_be_undone(command: c.Command) -> bool:
    if isinstance(command, c.ReportStep):
        return bool(command.text) and command.status is not StepStatus.WORKED
    return isinstance(command, _UNDOABLE) and command != c.Social("goodbye")


def _after_a_change_of_pace(turn: Turn, awaiting: Awaiting | None, *, whole: bool) -> list[c.Command] | None:
    last = turn.memory.log.last_reply(turn.visit)
    if awaiting and _put_again(turn, awaiting):
        return None
    if awaiting and last and last.text and not last.text.endswith("…") and (whole or awaiting.put):
        pace.say_again(turn, last.text, whole=whole)
        turn.sources += last.sources
    elif awaiting and awaiting.question is Question.CODE:
        verification.ask_for_the_code(turn)
    elif awaiting and awaiting.prompted_by:
        # The log holds only what was heard, so the rest is worked out afresh from what prompted it.
        awaiting.cut_off = True
        return [c.AskRepeat()]
    else:
        turn.ask(Question.PROBLEM, "how_can_i_help")
    return None


def _with_date(turn: Turn, awaiting: Awaiting, commands: list[c.Command]) -> list[c.Command]:
    """Write out a day that was keyed or given in bare numbers, so that the flows can read it."""
    text = turn.said.text
    if awaiting.expecting is not Expecting.DATE or awaiting.question is Question.VALUE:
        return commands
    is_loose = all(isinstance(command, (*_LOOSE, c.ReportProblem)) for command in commands)
    if not is_loose or find_date(text, turn.today, "future", turn.region):
        return commands
    if day := dictated_date(text, turn.today, turn.region, "future"):
        turn.said = replace(turn.said, text=f"{day.day} {day:%B %Y}")
        return [c.Inform(turn.said.text)]
    return commands


def _is_a_number(turn: Turn, commands: list[c.Command]) -> bool:
    return bool(identifiers(turn.said.text)) and all(isinstance(one, _LOOSE) for one in commands)


def _is_garbled(turn: Turn, awaiting: Awaiting, commands: list[c.Command]) -> bool:
    """Half a number, or a stray word for a yes, would pass for a remark, and the question would be lost."""
    text = turn.said.text
    if awaiting.cut_off or not all(
        isinstance(one, c.Remark | c.Inform | c.Unclear | c.AskQuestion) for one in commands
    ):
        return False
    if awaiting.expecting in (Expecting.ADDRESS, Expecting.CODE, Expecting.CALL_IN_CODE):
        is_number = bool(re.fullmatch(r"[\d\W]+", text.replace(Kind.CODE.marker, "0")))
        is_address = awaiting.expecting is Expecting.ADDRESS and re.search(r"@| dot |\.(com|org|net)\b", text)
        return is_number or bool(is_address)
    is_one_word = len(text.split()) == 1 and not identifiers(text)
    return awaiting.expecting is Expecting.YES_NO and is_one_word and facts.is_in_doubt(turn)


def _was_not_heard_out(turn: Turn, awaiting: Awaiting) -> bool:
    last = turn.memory.log.last_reply(turn.visit) if awaiting.question.confirms else None
    return awaiting.cut_off or (last is not None and last.seq > turn.said.seq)


def _put_again(turn: Turn, awaiting: Awaiting) -> bool:
    if awaiting.question is Question.FACT:
        return facts.ask_again(turn, awaiting)
    return awaiting.question is Question.HEARD and read_back.put_again(turn, awaiting)
