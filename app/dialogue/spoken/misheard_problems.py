"""A problem that was noted from words in doubt is quoted to the caller, and their no takes it back."""

import re

from app.dialogue import commands as c
from app.dialogue.context import bare_context
from app.dialogue.state import Question, State
from app.dialogue.text.terms import is_cue, terms
from app.dialogue.turn import Turn
from memory.conversations.revisions import withdraw
from memory.kit.words import content_words

_DISOWNS = re.compile(
    r"(?i)\b(?:not what I (?:said|meant)|(?:did ?n['’o]t|never) (?:say|said) that|mishear\w*(?: me)?|"
    r"you(?:['’]ve)? (?:heard|got) (?:me|it|that) wrong)\s*(?=[,.;!]|$)"
)
"""Only a whole clause about our hearing. "That's not it" may be about the advice, and the problem would be lost."""


def take_back(turn: Turn, before: State | None) -> list[c.Command] | None:
    """Undo the last turn, which began at `before`. Return what they tell instead, or None if the problem stands."""
    issue, turn.state.heard_problem = turn.memory.issues.get(turn.scope, turn.state.heard_problem), None
    said = turn.memory.log.message(turn.scope, issue.source) if issue and issue.source else None
    if not (said and before and _objects(turn)):
        return None
    withdraw(turn.memory, turn.visit, said)
    turn.state, turn.misheard = before.model_copy(update={"awaiting": None}), True
    turn.tell("problem_misheard")
    commands = turn.services.reader.read(turn.said.text, bare_context(turn.memory, turn.visit, turn.said.at))
    wanted = (c.ReportProblem, c.AskQuestion, c.AskRecord, c.RequestAction, c.WantPerson, c.RaiseSensitive)
    return [one for one in commands if isinstance(one, wanted) and content_words(_DISOWNS.sub("", turn.quote(one)))]


def _objects(turn: Turn) -> bool:
    """A bare no answers the question that ends the reply, once the caller has heard one."""
    awaiting, text = turn.state.awaiting, turn.said.text
    has_question = awaiting and awaiting.put and not awaiting.cut_off and awaiting.question is not Question.PROBLEM
    is_a_no = {is_cue("an outright no", term) for term in terms(text) if term.isalnum()} == {True}
    return _DISOWNS.search(text) is not None or (is_a_no and not has_question)
