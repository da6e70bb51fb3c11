"""Holds a message whose number, date, name or address would be kept, until the caller agrees to what was heard.

A fact is read back by itself, and an action names all that it will do, so neither needs this.
"""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.context import context_before_a_read_back
from app.dialogue.flows import facts, records
from app.dialogue.resolution import answers
from app.dialogue.resolution.records import behind
from app.dialogue.spoken.figures import bare, figures, values_in, with_lead_in
from app.dialogue.state import ACTION_QUESTIONS, GUIDE_QUESTIONS, Awaiting, Question
from app.dialogue.text.dates import find_date
from app.dialogue.text.own_words import own_words
from app.dialogue.text.spelled_out import spelled_back
from app.dialogue.turn import Turn
from memory.conversations.events import MAX_MESSAGE_CHARS, Event, Expecting
from memory.conversations.revisions import WITHDRAWN, withdraw
from memory.kit.words import content_words, shortened

SAYS_NOTHING = (c.Social, c.Unclear, c.Affirm, c.Deny, c.Unsure, c.AskRepeat)
FIGURE_WANTED = "figure"
"""The `detail` of the question that asks for one number of a held message again."""

_WHOLE = "whole"
_LONGEST_WHOLE = 160
_CANNOT_WAIT = (c.WantPerson, c.RaiseSensitive, c.Forget, c.SignOut)
_LEAST_SHARE_SAID_AGAIN = 0.5


def holds(turn: Turn, awaiting: Awaiting | None, commands: list[c.Command], *, agreed: int = 0) -> bool:
    """The first `agreed` characters have been confirmed already."""
    said, words = turn.said, own_words(turn.said.text)
    if said.confidence is None or said.redacted or any(isinstance(one, _CANNOT_WAIT) for one in commands):
        return False
    stated = [one.span for one in commands if isinstance(one, c.StateFact)]
    unchecked = [
        (start, end)
        for start, end in figures(words)
        if start >= agreed
        and not any(_covers(span, start) for span in stated)
        and not _is_known(turn, words[start:end])
    ]
    kept = [one for one in commands if _is_kept(turn, awaiting, one, commands)]
    by_ear = not agreed and not stated and any(_goes_by_ear(turn, awaiting, one) for one in kept)
    marked = [figure for figure in unchecked if any(_covers(one.span, figure[0]) for one in kept)]
    if not (marked or by_ear):
        return False
    is_whole = by_ear or (facts.is_in_doubt(turn) and not agreed and not stated and len(said.text) <= _LONGEST_WHOLE)
    # Nothing has been done, so any revision may take this turn back.
    turn.state.before = turn.state.model_copy(update={"before": None}, deep=True)
    held = Awaiting(question=Question.HEARD, about=[said.id], instead_of=awaiting, marked=marked)
    return _ask(turn, held.model_copy(update={"detail": _WHOLE if is_whole else ""}), said)


def put_again(turn: Turn, held: Awaiting) -> bool:
    """False means that the message has gone."""
    said = turn.memory.log.message(turn.scope, held.about[0])
    return said is not None and _ask(turn, held, said)


def take_answer(turn: Turn, held: Awaiting, commands: list[c.Command]) -> list[c.Command] | None:
    """Return what the flows should act on, or None when the reply is complete already."""
    said, earlier = turn.memory.log.message(turn.scope, held.about[0]), held.instead_of
    rest: list[c.Command] = [one for one in commands if not isinstance(one, SAYS_NOTHING)]
    is_yes, is_no = c.Affirm() in commands and not held.cut_off, c.Deny() in commands or c.Unsure() in commands
    if said and not (is_yes or is_no or rest):
        if c.Social("goodbye") in commands or c.AskRepeat() in commands:
            return commands
        turn.missed = c.Social("wait") not in commands
        return None if put_again(turn, held) else commands
    turn.state.awaiting, turn.state.before = earlier, None
    if said and is_yes and not is_no:
        return _agreed(turn, held, said, rest)
    if any(isinstance(one, _CANNOT_WAIT) for one in rest) and not is_no:
        return rest
    if said and not rest:
        _refused(turn, held, said)
        return None
    if said and not is_no and _adds_to(turn, held, said, rest):
        commands = _joined(turn, held, said, rest)
        return None if holds(turn, earlier, commands) else commands
    if said:
        withdraw(turn.memory, turn.visit, said)
    commands = [one for one in _as_answer(turn, earlier) if not isinstance(one, c.Deny | c.Unclear)] or rest
    return None if holds(turn, earlier, commands) else commands or [c.Unclear()]


def _agreed(turn: Turn, held: Awaiting, said: Event, rest: list[c.Command]) -> list[c.Command] | None:
    if set(values_in(turn.said.text)) - set(values_in(said.text)) and rest:
        commands = _joined(turn, held, said, rest)
        return None if holds(turn, held.instead_of, commands, agreed=len(own_words(said.text))) else commands
    # "Yes, E24" only says it once more.
    rest = [one for one in rest if not (isinstance(one, c.Remark | c.Inform) and figures(one.text))]
    confidence = turn.said.confidence if rest else None if held.detail == _WHOLE else said.confidence
    turn.said = replace(said, seq=turn.said.seq, confidence=confidence)
    return [*_as_answer(turn, held.instead_of), *rest]


def _refused(turn: Turn, held: Awaiting, said: Event) -> None:
    """Where one number is all that can be wrong, they need not tell the rest again."""
    earlier, words, turn.misheard = held.instead_of, own_words(said.text), True
    start, end = held.marked[0] if len(held.marked) == 1 and held.detail != _WHOLE else (0, len(words))
    is_dictated = earlier is not None and earlier.expecting in (Expecting.ADDRESS, Expecting.DATE, Expecting.DIGITS)
    if is_dictated or not content_words(words[:start] + words[end:]):
        withdraw(turn.memory, turn.visit, said)
        is_name = earlier is not None and earlier.question is Question.NAME
        turn.ask(earlier or Question.PROBLEM, "spell_name" if is_name else "say_it_again")
        return
    turn.memory.log.amend(turn.visit, said.seq, words[:start] + WITHDRAWN + words[end:])
    is_date = find_date(words[start:end], turn.today, "future", turn.region) is not None
    form = Expecting.DIGITS if re.fullmatch(r"[\d -]+", words[start:end]) else None
    gap = (start, start + len(WITHDRAWN))
    wanted = Awaiting(
        question=Question.PROBLEM, about=[said.id], detail=FIGURE_WANTED, form=form, instead_of=earlier, marked=[gap]
    )
    turn.ask(wanted, "which_date_then" if is_date else "which_number_then")


def _adds_to(turn: Turn, held: Awaiting, said: Event, rest: list[c.Command]) -> bool:
    """Whether they went on with their story, instead of telling it again or dropping it."""
    before = set(content_words(said.text))
    is_retold = len(before & set(content_words(turn.said.text))) >= _LEAST_SHARE_SAID_AGAIN * len(before)
    replaces = (c.Cancel, c.Introduce, c.GiveAddress, c.Inform)
    return bool(held.marked) and not is_retold and not any(isinstance(one, replaces) for one in rest)


def _joined(turn: Turn, held: Awaiting, said: Event, rest: list[c.Command]) -> list[c.Command]:
    more = own_words(turn.said.text)[min(one.span[0] for one in rest) :]
    text = f"{own_words(said.text)} {more}"[:MAX_MESSAGE_CHARS]
    withdraw(turn.memory, turn.visit, said)
    turn.memory.log.amend(turn.visit, turn.said.seq, text)
    turn.said = replace(turn.said, text=text, confidence=min(said.confidence or 1, turn.said.confidence or 1))
    return _as_answer(turn, held.instead_of)


def _is_kept(turn: Turn, awaiting: Awaiting | None, command: c.Command, commands: list[c.Command]) -> bool:
    asked = awaiting.question if awaiting else None
    match command:
        case c.ReportProblem() | c.ReportStep() | c.ReportFixed():
            return True
        case c.GiveAddress():
            # A customer's new address is named in the offer to add it.
            return not turn.verified or asked is Question.CONTACT or c.WantCallback() in commands
        case c.Introduce():
            return not turn.verified and asked in (Question.NAME, Question.CONTACT)
        case c.AskRecord():
            is_claim = command.stated or asked is Question.RECORD_VALUE
            return is_claim and not records.is_borne_out(turn, command.text)
        case c.Remark() | c.Inform():
            fills_a_request = asked in ACTION_QUESTIONS or any(isinstance(one, c.RequestAction) for one in commands)
            picks = awaiting is not None and awaiting.expecting is Expecting.CHOICE
            is_answer = asked in (Question.VALUE, Question.FACT) and isinstance(command, c.Inform)
            return not (fills_a_request or picks or is_answer or records.is_borne_out(turn, command.text))
        case c.Affirm() | c.Deny():
            return asked in GUIDE_QUESTIONS
    return False


def _goes_by_ear(turn: Turn, awaiting: Awaiting | None, kept: c.Command) -> bool:
    """Whether words that hold no figure need checking too: a name, an address, a weekday or a strange problem."""
    asked = awaiting.question if awaiting else None
    if isinstance(kept, c.ReportProblem):
        return facts.is_in_doubt(turn) and _fits_nothing(turn, kept)
    if isinstance(kept, c.GiveAddress | c.Introduce):
        is_left = asked in (Question.NAME, Question.CONTACT) and facts.is_in_doubt(turn)
        return is_left or (isinstance(kept, c.GiveAddress) and "@" not in kept.address and not figures(turn.said.text))
    corrects = isinstance(kept, c.AskRecord) or asked in (Question.RECORD, Question.RECORD_VALUE)
    if not (corrects and isinstance(kept, c.AskRecord | c.Remark | c.Inform)):
        return False
    is_a_day = not figures(kept.text) and find_date(kept.text, turn.today, "future", turn.region) is not None
    return is_a_day or (asked is Question.RECORD_VALUE and facts.is_in_doubt(turn))


def _fits_nothing(turn: Turn, problem: c.ReportProblem) -> bool:
    """It is then likely to have been misheard, and the reply would have nothing to offer but a person."""
    if turn.issue or problem.grounded or turn.state.mishearings or len(turn.said.text) > _LONGEST_WHOLE:
        return False
    turn.focus(problem)
    return answers.to_report(turn, problem)[0] is None and behind(turn, problem.text) is None


def _is_known(turn: Turn, figure: str) -> bool:
    """A number of their own records, or of the problem in hand, was not arrived at by mishearing."""
    known = [bare(record.id) for record in turn.records or ()]
    is_a_record = len(bare(figure)) >= 4 and any(one.endswith(bare(figure)) for one in known)
    return is_a_record or (turn.issue is not None and bare(figure) in values_in(turn.issue.title))


def _covers(span: c.Span, place: int) -> bool:
    return span == (0, 0) or span[0] <= place < span[1]


def _ask(turn: Turn, held: Awaiting, said: Event) -> bool:
    if held.detail == _WHOLE:
        text = spelled_back(shortened(said.text, _LONGEST_WHOLE).rstrip(".!?"))
    else:
        text = with_lead_in(own_words(said.text), held.marked)
    return turn.ask(held, "heard_check", said.id, text=text)


def _as_answer(turn: Turn, to: Awaiting | None) -> list[c.Command]:
    context = context_before_a_read_back(turn.memory, turn.visit, turn.said.at, to)
    return turn.services.reader.read(turn.said.text, context)
