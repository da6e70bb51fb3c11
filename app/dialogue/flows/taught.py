"""Answers that the company has taught. They come before its articles, and never before a person or an erasure."""

from app.dialogue import commands as c
from app.dialogue.resolution.answers import PLAINLY_TAUGHT, taught_for
from app.dialogue.resolution.context import SURE_OF_A_READING
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Turn
from memory.issues.issues import Issue
from memory.issues.status import StepStatus
from memory.kit.words import identifiers
from memory.knowledge.taught import Match

_NEVER = (c.WantPerson, c.RaiseSensitive, c.Forget, c.SwitchMemory, c.WantCode, c.GiveAddress)
_OPEN = (c.AskQuestion, c.Remark, c.Unclear, c.Inform)
_MISREAD = (c.Social, c.Ambiguous, c.AskAboutAssistant, c.AskAboutOther, c.Unsure, c.Affirm, c.Deny)
_OF_NO_ISSUE = (c.ReportStep, c.ReportFixed, c.DeclineStep)
_OWN = (c.AskRecord, c.AskIssue, c.AskPromise, c.AskFact, c.AskSaid, c.AskProfile, c.RequestAction)
_OPEN_QUESTIONS = (Question.PROBLEM, Question.ANYTHING_ELSE, Question.WANT_PERSON, Question.ARTICLE)


def answer_taught(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> list[c.Command]:
    """Give the taught answer that the message as a whole asks for, and return the commands that remain."""
    # A problem gets its taught answer as advice, once it is on record. Several questions are matched one by one.
    elsewhere = c.ReportProblem in map(type, commands) or sum(isinstance(one, c.AskQuestion) for one in commands) > 1
    if (
        is_pending(awaiting)
        or c.are_grounded(commands)
        or elsewhere
        or any(isinstance(one, c.AskQuestion) and one.article for one in commands)
        or turn.text
        or not commands
        or any(isinstance(one, _NEVER) for one in commands)
    ):
        return commands
    asked = own_words(turn.said.text)
    match = taught_for(turn, asked)
    if match is None:
        return commands
    plain, in_hand = match.score >= PLAINLY_TAUGHT, turn.issue is not None and turn.issue.is_open
    yielding: tuple[type, ...] = _OPEN if plain or not in_hand else (c.AskQuestion,)
    if plain:
        yielding += _MISREAD if in_hand else (*_MISREAD, *_OF_NO_ISSUE)
    left = [one for one in commands if not isinstance(one, yielding) and not (plain and _is_general(turn, one))]
    # Whoever must first prove who they are gets the general answer meanwhile.
    meanwhile = not turn.verified and any(isinstance(one, _OWN) for one in left)
    if len(left) == len(commands) and not meanwhile:
        return commands
    tell_taught(turn, match, asked)
    return left


def advise_taught(turn: Turn, issue: Issue) -> bool:
    """Give a problem's taught answer as its next step, so that it is not given again once it has failed."""
    if issue.is_task or (turn.question and turn.question[0].put):
        return False
    issue = turn.memory.issues.again(turn.scope, issue)
    told = [*([turn.said.text] if issue.title in turn.said.text else []), issue.title]
    if (match := next(filter(None, (taught_for(turn, text) for text in dict.fromkeys(told))), None)) is None:
        return False
    if match.taught.id in turn.sources:
        return False
    answer = match.taught.answer
    spent = [step for step in issue.steps if step.status.tried or step.id in turn.state.declined_steps]
    if any(step.advice == answer or turn.matcher.steps.same_step(step.text, [answer]) for step in spent):
        return False
    step = next((step for step in issue.steps if step.advice == answer), None) or turn.memory.issues.note_step(
        turn.scope, issue, StepStatus.SUGGESTED, source=turn.reply_id, advice=answer
    )
    turn.tell("taught_answer", match.taught.id, step.id, answer=answer)
    turn.ask(Awaiting(question=Question.STEP, about=[step.id]), "tell_me_if_it_helps")
    return True


def tell_taught(turn: Turn, match: Match, asked: str) -> None:
    turn.memory.requests.note(turn.visit, asked, turn.said, met=True)
    turn.tell("taught_answer", match.taught.id, answer=match.taught.answer)


def is_pending(awaiting: Awaiting | None) -> bool:
    """Whether the assistant's last question is one that the message may be answering."""
    return awaiting is not None and awaiting.put and awaiting.question not in _OPEN_QUESTIONS


def _is_general(turn: Turn, command: c.Command) -> bool:
    """A question about orders is one about orders in general when it names none, and there is none to read."""
    if isinstance(command, _OWN) and command.confidence < SURE_OF_A_READING:
        return True
    if not isinstance(command, c.AskRecord) or identifiers(command.text) or turn.records is None:
        return False
    return not any(record.kind == command.kind for record in turn.records)
