"""What a caller does that a case does not script: they check what is read back, and repeat what was missed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rapidfuzz import fuzz

from app.dialogue.spoken.figures import bare
from app.dialogue.spoken.mumbles import SURE_OF_AN_ANSWER
from app.dialogue.state import Question, State
from app.dialogue.text.own_words import own_words
from app.dialogue.text.values import with_digits
from handover.store import Memory
from memory.conversations.events import Expecting, Hearing
from memory.facts.facts import FactStatus
from memory.identity.visits import Visit

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
_SOUNDS_THE_SAME = 80


@dataclass(frozen=True)
class Heard:
    text: str
    hearing: Hearing


class Voice(Protocol):
    @property
    def name(self) -> str: ...

    async def say(
        self, text: str, expecting: Expecting, names: Sequence[str], *, slowly: bool, is_consent: bool
    ) -> list[Heard]:
        """Return the turns that the line made of it: none if it was missed, and several if it was cut off."""


def is_read_back_rightly(memory: Memory, visit: Visit, meant: str) -> bool | None:
    """None means that nothing is being read back for fear that it was misheard."""
    awaiting = State.load(visit.state).awaiting
    if visit.held_by or awaiting is None or not awaiting.put:
        return None
    if awaiting.question is Question.HEARD and (said := memory.log.message(visit.scope, awaiting.about[0])):
        words = own_words(said.text)
        return all(_was_said(words[start:end], meant) for start, end in awaiting.marked or [(0, len(words))])
    fact = memory.facts.get(visit.scope, awaiting.about[0]) if awaiting.question is Question.FACT else None
    if fact is None or fact.status is not FactStatus.UNCONFIRMED:
        return None
    source = memory.log.message(visit.scope, fact.source or "")
    # A value such as "sms" or a date is read back in other words than were heard.
    is_quoted = source is not None and bare(fact.value) in bare(source.text)
    return not is_quoted or _was_said(fact.value, meant)


def was_missed(visit: Visit, heard: Sequence[Heard]) -> bool:
    is_faint = any((one.hearing.confidence or 0) < SURE_OF_AN_ANSWER for one in heard)
    return not heard or (is_faint and State.load(visit.state).mishearings > 0)


def _was_said(words: str, meant: str) -> bool:
    """A caller notices a wrong digit, and lets pass what sounds much as they said it."""
    if digits := re.findall(r"\d+", words):
        said = re.sub(r"\D", "", with_digits(re.sub(r"\boh\b", "zero", meant.lower())))
        return all(group in said for group in digits)
    return fuzz.partial_ratio(bare(words), bare(meant)) >= _SOUNDS_THE_SAME
