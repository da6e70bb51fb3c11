"""The reader cuts a message into parts. They are joined again where the articles answer only the whole."""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.resolution import answers
from app.dialogue.resolution.guides import with_guide
from app.dialogue.state import Question
from app.dialogue.text.own_words import own_words, words_within
from app.dialogue.text.tokens import trimmed
from app.dialogue.turn import Turn
from memory.kit.words import content_words, stems

# They ask for help with what was just told, as in "is this possible?" and "what are my options?".
_ASKING = stems(
    "possible option way easy easiest best better quickest advice suggest suggestion idea tip fix solve clarify "
    "explain help posible opción opciones manera consejo arreglar"
)
_OPEN_QUESTIONS = (Question.PROBLEM, Question.ANYTHING_ELSE, Question.WANT_PERSON, Question.ARTICLE)
_CLAUSES = re.compile(r"(?<=[.!?]) +|,? (?:but|pero) ")


def taken_whole(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    if turn.silent or c.are_grounded(commands):
        return commands
    turn.commands, awaiting = commands, turn.state.awaiting
    commands = _with_parts_joined(turn, commands)
    is_expected = awaiting is not None and awaiting.put and awaiting.question not in _OPEN_QUESTIONS
    if turn.issue or is_expected or not commands:
        return commands
    return with_guide(turn, commands) or _as_a_problem(turn, commands) or _as_a_question(turn, commands) or commands


def _with_parts_joined(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    kept: list[c.Command] = []
    for command in commands:
        before = kept[-1] if kept else None
        whole: c.Command | None = None
        if isinstance(before, c.AskQuestion) and isinstance(command, c.AskQuestion):
            whole = _one_question(turn, before, command)
        elif isinstance(before, c.ReportProblem) and isinstance(command, c.AskQuestion):
            whole = _one_problem(turn, before, command)
        if whole:
            kept[-1] = whole
        else:
            kept.append(command)
    return kept


def _one_question(turn: Turn, first: c.AskQuestion, second: c.AskQuestion) -> c.AskQuestion | None:
    span, confidence = (first.span[0], second.span[1]), min(first.confidence, second.confidence)
    whole = replace(first, text=trimmed(words_within(turn.said.text, span)), span=span)
    if _only_asks_for_help(turn, second):
        return whole
    answered = [answers.is_answered(turn, part) for part in (first, second)]
    is_cut_amiss = not all(answered) if confidence < answers.SURE else not any(answered)
    return replace(whole, confidence=confidence) if is_cut_amiss and answers.is_answered(turn, whole) else None


def _one_problem(turn: Turn, problem: c.ReportProblem, guess: c.AskQuestion) -> c.ReportProblem | None:
    """In "it won't start, could it be the fuse?", the guess at the cause is part of the problem."""
    if guess.confidence >= answers.SURE or not answers.guide_for(turn, guess.text):
        return None
    return replace(problem, text=f"{problem.text}, {guess.text}", span=(problem.span[0], guess.span[1]))


def _as_a_problem(turn: Turn, commands: list[c.Command]) -> list[c.Command] | None:
    """A problem told within a story is taken up if a guide is about it, and they ask for help."""
    pleas = [one for one in commands if _only_asks_for_help(turn, one)]
    story = [one for one in commands if one not in pleas and _may_tell_a_problem(one)]
    rest = [one for one in commands if one not in (*pleas, *story)]
    if not story or not all(isinstance(one, c.Social | c.StateFact | c.Introduce) for one in rest):
        return None
    text, remarks = trimmed(own_words(turn.said.text)), [one for one in story if isinstance(one, c.Remark)]
    if not pleas:
        # It may be somebody else's problem, so it is only asked about, as a single remark near a guide is.
        is_near = len(remarks) == len(commands) > 1 and answers.guide_for(turn, text)
        return [c.Remark(text, span=(remarks[0].span[0], remarks[-1].span[1]))] if is_near else None
    least = answers.SURE if c.AskQuestion in map(type, story) else answers.GOOD
    if not (guide := answers.guide_for(turn, text, least)):
        return None
    clauses = [(trimmed(clause), one) for one in story for clause in _CLAUSES.split(turn.quote(one))]
    told, part = max(clauses, key=lambda clause: turn.matcher.closeness(clause[0], [guide.title]))
    problem = c.ReportProblem(told, article=guide.id, span=part.span)
    return [problem, *(one for one in remarks if one is not part), *rest]


def _as_a_question(turn: Turn, commands: list[c.Command]) -> list[c.Command] | None:
    """Words that the reader made nothing of may be what somebody would type into a search box."""
    text = own_words(turn.said.text)
    if not all(one == c.Unclear() or (one == c.Unsure() and one.confidence < answers.GOOD) for one in commands):
        return None
    question = c.AskQuestion(trimmed(text), span=(0, len(text)))
    return [question] if len(content_words(text)) > 1 and answers.is_answered(turn, question, answers.SURE) else None


def _may_tell_a_problem(command: c.Command) -> bool:
    is_doubtful = isinstance(command, c.AskQuestion | c.ReportProblem) and command.confidence < answers.SURE
    return is_doubtful or isinstance(command, c.Remark)


def _only_asks_for_help(turn: Turn, command: c.Command) -> bool:
    if not isinstance(command, c.AskQuestion):
        return command == c.Social("want_help")
    return bool(stems(command.text) & _ASKING) and stems(turn.matcher.subject(command.text)) <= _ASKING
