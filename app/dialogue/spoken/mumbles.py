"""Words that were barely made out decide nothing. The question stays open, and the caller has a second try."""

import re

from app.dialogue import commands as c
from app.dialogue.spoken.figures import figures
from app.dialogue.spoken.read_back import SAYS_NOTHING
from app.dialogue.state import CONSENTS, Awaiting
from app.dialogue.turn import Turn
from memory.conversations.events import Expecting
from memory.redaction.labels import Kind

SURE_OF_AN_ANSWER = 0.5
"""Below this confidence of the recogniser's, an answer is asked for again."""

_ALWAYS_HEEDED = (c.WantPerson, c.RaiseSensitive, c.AskRepeat, c.SetPace)
_FEW_WORDS = 4
_PLAIN_NO = re.compile(r"\W*(?:no|nope)\b", re.IGNORECASE)
_INSTEAD_OF_A_CODE = (*_ALWAYS_HEEDED, c.WantCode, c.GiveAddress, c.WantCallback, c.AskRecord, c.RequestAction)


def is_mumbled(turn: Turn, awaiting: Awaiting, commands: list[c.Command]) -> bool:
    """Some voices are always faint. Their second try stands, but on an action or an erasure only a plain no."""
    text, is_weighty = turn.said.text, awaiting.question in CONSENTS
    if not _is_faint(turn) or any(isinstance(one, _ALWAYS_HEEDED) for one in commands):
        return False
    if is_weighty and c.Affirm() in commands:
        return True
    if figures(text) or (turn.state.mishearings and (not is_weighty or _PLAIN_NO.match(text))):
        return False
    declines = any(isinstance(one, c.Deny | c.Cancel) or one == c.Social("goodbye") for one in commands)
    is_slight = len(text.split()) <= _FEW_WORDS or all(isinstance(one, (*SAYS_NOTHING, c.Cancel)) for one in commands)
    is_closed = awaiting.expecting in (Expecting.YES_NO, Expecting.OUTCOME)
    return (is_weighty and declines) or (is_slight and (is_closed or declines))


def is_a_misheard_code(turn: Turn, awaiting: Awaiting, commands: list[c.Command]) -> bool:
    """Digits that make no code are an attempt at one, whatever the words among them seem to say."""
    if awaiting.expecting not in (Expecting.CODE, Expecting.CALL_IN_CODE) or turn.said.confidence is None:
        return False
    if any(isinstance(one, _INSTEAD_OF_A_CODE) for one in commands):
        return False
    text = turn.said.text
    digits = len(re.findall(r"\d", text)) + 4 * text.count(Kind.CODE.marker)
    words = len(re.findall(r"\b[^\W\d][\w'’]*", text.replace(Kind.CODE.marker, "")))
    return digits >= max(words - 1, 2) or (_is_faint(turn) and words <= _FEW_WORDS)


def ask_again(turn: Turn, awaiting: Awaiting) -> None:
    keys = {Expecting.YES_NO: "yes_or_no", Expecting.CODE: "code_not_caught", Expecting.CALL_IN_CODE: "code_not_caught"}
    turn.misheard, turn.taken_up = True, list(awaiting.prompted_by)
    turn.ask(awaiting, keys.get(awaiting.expecting, "not_caught"))


def _is_faint(turn: Turn) -> bool:
    return turn.said.confidence is not None and turn.said.confidence < SURE_OF_AN_ANSWER
