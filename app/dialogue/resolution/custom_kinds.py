"""The reader knows orders, visits and plans. A question about a company's own kind of record is told by its words."""

import re

from app.dialogue import commands as c
from app.dialogue.resolution import answers
from app.dialogue.text.terms import Terms, place_of, terms
from app.dialogue.turn import Turn
from memory.records.kinds import BUILT_IN_KINDS
from memory.records.records import Record

_MAY_ASK = (c.AskRecord, c.AskQuestion, c.AskIssue, c.AskFact, c.AskProfile, c.AskPlace, c.AskPromise)
_THEIRS = frozenset(terms("my our mi mis nuestra nuestro"))
_HAVE_ANY = re.compile(r"(?i)\b(?:do|have|did) (?:i|we) (?:still )?(?:have|got|made?)\b(?! to\b)|\btengo\b")
_OF_ITS_STATE = re.compile(
    r"(?i)\b(?:status|state of|news|updates?|progress|happening|estado|cuándo es)\b"
    r"|\b(?:when|where|what (?:day|date|time))(?:['’]s| is| are| was) (?:my|our|the)\b"
)
_OF_THE_RULES = re.compile(r"(?i)\b(?:how (?:do|can|to|would|long)|can (?:i|we)|if|why|policy on|cómo|puedo)\b")
_WORDS_BETWEEN = 2


def about_own_kind(turn: Turn, command: c.Command) -> c.AskRecord | None:
    kinds = turn.memory.agents.current(turn.scope).kinds
    if kinds.keys() == BUILT_IN_KINDS.keys() or not isinstance(command, _MAY_ASK):
        return None
    text = turn.quote(command)
    said, held = terms(text), {record.kind for record in turn.records or ()}
    named = [
        (name, at, phrase)
        for name, kind in kinds.items()
        if name not in BUILT_IN_KINDS
        for phrase in map(terms, (name.replace("_", " "), *kind.words))
        if (at := place_of(phrase, said)) is not None
    ]
    is_a_record = isinstance(command, c.AskRecord)
    for name, at, phrase in sorted(named, key=lambda one: one[0] not in held):
        if isinstance(command, c.AskRecord) and command.kind in held and name not in held:
            # Their "booking" may be the installation that they do have.
            continue
        is_theirs = bool(_THEIRS & {*said[max(at - 1 - _WORDS_BETWEEN, 0) : at]} or _HAVE_ANY.search(text))
        asks_state = bool(_OF_ITS_STATE.search(text) or _HAVE_ANY.search(text))
        if not (is_theirs or (name in held and (is_a_record or asks_state))):
            continue
        asks_field = any(_is_named(field, said) for field in kinds[name].fields)
        if isinstance(command, c.AskQuestion) and _is_general(turn, command, is_pointed=asks_state or asks_field):
            return None
        every = bool(_HAVE_ANY.search(text)) or any(
            word.lower().endswith("s") and terms(word) == phrase[-1:] for word in re.findall(r"\w+", text)
        )
        if isinstance(command, c.AskRecord):
            return c.AskRecord(name, text, command.stated, None, command.detail, every, span=command.span)
        return c.AskRecord(name, text, every=every, span=command.span)
    return None


def fields_asked_for(record: Record, text: str) -> dict[str, str]:
    said = terms(text)
    return {name: value for name, value in record.shown_fields.items() if _is_named(name, said)}


def _is_named(field: str, said: Terms) -> bool:
    return {*terms(field.replace("_", " "))} <= {*said}


def _is_general(turn: Turn, question: c.AskQuestion, *, is_pointed: bool) -> bool:
    """ "How do I cancel my booking?" is for the articles."""
    if _OF_THE_RULES.search(question.text) or answers.taught_for(turn, question.text):
        return True
    return not is_pointed and answers.best(answers.to_question(turn, question), answers.GOOD) is not None
