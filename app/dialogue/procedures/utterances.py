"""Which of the customer's words belong to a request."""

from collections.abc import Sequence

from app.dialogue import commands as c
from app.dialogue.state import Role, Saying
from app.dialogue.text.own_words import own_words
from app.dialogue.text.terms import has, terms
from app.dialogue.turn import Turn

_NEVER_A_DETAIL = (c.WantPerson, c.WantCallback, c.RaiseSensitive, c.Forget, c.SignOut, c.WantExport, c.OptOut)
_OF_THE_LINE = (c.WantCallIn, c.WantCode, c.AskRepeat, c.AskAboutAssistant, c.SwitchMemory, c.NoPerson, c.AskPlace)
OF_THE_PERSON = ("preferred_name", "contact_preference", "language", "timezone")
"""Beside a request, any other field is more likely a detail of it."""
_SURE = 0.7
_QUESTIONS = (c.AskQuestion, c.AskRecord, c.AskAboutStep, c.AskFact, c.AskIssue, c.AskPromise, c.AskSaid)


def opening_sayings(turn: Turn, request: c.RequestAction) -> list[Saying]:
    """What stands between two requests belongs to the first."""
    text, message = own_words(turn.said.text), turn.said.id
    start, end = request.span[0], request.span[1] or len(text)
    others = [one.span for one in turn.commands if isinstance(one, c.RequestAction) and one.span != request.span]
    first = min([start, *(span[0] for span in others)])
    last = min([len(text), *(span[0] for span in others if span[0] >= end)])
    apart = [one for one in turn.commands if is_apart(turn, one)]
    before = spans_between(text, 0, first, apart)
    # An address or a card that was given with an earlier request of the message holds for this one too.
    earlier = [Saying(message=one, role=Role.EARLIER) for one in reversed(turn.state.topic.messages) if one != message]
    marked = [(at, at + len(words)) for words in request.details if (at := text.rfind(words)) >= 0]
    return [
        *earlier,
        *([Saying(message=message, span=(0, start), role=Role.EARLIER)] if first < start else []),
        *(Saying(message=message, span=span, role=Role.EARLIER) for span in before if first == start),
        Saying(message=message, span=(start, end), role=Role.REQUEST, marked=marked),
        *(Saying(message=message, span=span, role=Role.BESIDE) for span in before if first == start),
        *(Saying(message=message, span=span, role=Role.BESIDE) for span in spans_between(text, end, last, apart)),
    ]


def later_sayings(turn: Turn, spans: Sequence[c.Span], role: Role, slot: str) -> list[Saying]:
    return [Saying(message=turn.said.id, span=span, role=role, slot=slot, is_later=True) for span in spans]


def is_apart(turn: Turn, command: c.Command) -> bool:
    """ "Can I have the blue one?" gives a detail, and "how much is the blue one?" does not."""
    if isinstance(command, _QUESTIONS):
        words = terms(turn.quote(command))
        is_an_offer = words[:2] in (("how", "about"), ("what", "about"))
        return has("asks how", words[:4]) and not is_an_offer and not getattr(command, "stated", False)
    return isinstance(command, _NEVER_A_DETAIL) or (isinstance(command, _OF_THE_LINE) and command.confidence >= _SURE)


def spans_between(text: str, start: int, end: int, apart: Sequence[c.Command]) -> list[c.Span]:
    spans = []
    for left_out in sorted(one.span if one.span[1] else (0, len(text)) for one in apart):
        spans.append((start, min(left_out[0], end)))
        start = max(start, left_out[1])
    return [span for span in (*spans, (start, end)) if any(map(str.isalnum, text[span[0] : span[1]]))]
