"""Endpointing: how long a silence ends a turn, given the words so far and the kind of answer that is awaited."""

import re
from dataclasses import dataclass

from channels.voice.speech.completeness import Completeness
from channels.voice.transcripts import (
    CODE_LENGTHS,
    CONVERSING,
    NUMBER_WORDS,
    Transcript,
    digits_in,
    is_hesitation,
    is_spelled,
    is_yes_or_no,
)
from memory.conversations.events import Expecting


@dataclass(frozen=True)
class EndpointingDelay:
    seconds: float
    if_it_sounds_unfinished: float | None = None
    """Given when the words leave it open, and how they were spoken must decide."""


_AT_ONCE, _SHORTLY, _AFTER_NO, _AFTER_YES = (
    EndpointingDelay(0.25),
    EndpointingDelay(0.35),
    EndpointingDelay(0.7),
    EndpointingDelay(0.8),
)
_SOONEST, _LONGEST_IN_DOUBT, _AFTER_CONSENT = 0.28, 1.0, 2.2
_BY_ITS_SOUND = EndpointingDelay(_SOONEST, _LONGEST_IN_DOUBT)
_MAY_GO_ON, _WILL_GO_ON, _HAS_NOT_BEGUN = EndpointingDelay(1.1), EndpointingDelay(1.8), EndpointingDelay(2.5)

_PHONE_LENGTH, _LONGEST_PHONE = 10, 15
# Whisper closes nearly everything with a full stop, so the last word tells more than the mark after it.
_LEADS_ON = re.compile(
    r"\b(?:a|an|the|my|our|your|their|and|but|or|because|if|whether|when|than|to|of|for|with|from|about|at|into"
    r"|i|we|i'm|i've|i'd|i'll|we're|we've|it's|there's|um|uh|er|dot|(?:name|number|code|address|problem|thing) is)\W*$"
    r"|(?:,|-|\.\.\.|…)$",
    re.IGNORECASE,
)
# No question ends in these, though one may well end in "for" or "about".
_ARTICLE = re.compile(r"\b(?:a|an|the|my|our|your|their|and|but|because)\W*$")
# People give their name, take a breath, and then say why they called.
_INTRODUCTION = re.compile(r"\b(?i:name is|name's|this is|it's|i'm|i am)(?: [A-Z][\w'-]+){1,3}\W*$")
_PREFACE = re.compile(r"(?:(?:hi|hello|hey|well|so|oh|um|uh|good morning|good afternoon|thanks|thank you)\W*)+", re.I)
_FEW_WORDS = 3
_DOUBTFUL, _GUESSED = 0.6, 0.5
# In the log of the odds that more will follow.
_SURELY_DONE, _SURELY_MORE, _ODDS_OF_A_MARK = -1.0, 3.0, 1.0
_SECONDS_A_STEP = 0.35


def endpointing_delay(heard: Transcript, expecting: Expecting, completeness: Completeness) -> EndpointingDelay:
    """Its text is as `as_typed` writes it."""
    text, sure = heard.text, heard.confidence >= _DOUBTFUL
    if not (words := re.findall(r"[\w']+", text.lower())):
        return _MAY_GO_ON
    if is_hesitation(text):
        return _HAS_NOT_BEGUN
    if dictated := _while_dictating(text, words, expecting):
        return dictated
    if is_yes_or_no(text):
        return _after_a_bare_answer(words[0].startswith("n"), expecting)
    if _PREFACE.fullmatch(text):
        return _WILL_GO_ON
    odds = completeness.odds_of_more(text, expecting)
    if sure and text.endswith("?") and not _ARTICLE.search(text):
        return EndpointingDelay(_by_the_odds(odds - _ODDS_OF_A_MARK, _AT_ONCE.seconds))
    if _INTRODUCTION.search(text) and expecting is not Expecting.NAME:
        return _HAS_NOT_BEGUN
    if _LEADS_ON.search(text) or odds >= _SURELY_MORE:
        return _WILL_GO_ON
    # A few faint words are often a start or a hesitation, misheard, as when "hi" comes out as "bye".
    if len(words) <= _FEW_WORDS and heard.confidence < _GUESSED:
        return _MAY_GO_ON
    if expecting is Expecting.ADDRESS and "@" not in text:
        return _MAY_GO_ON
    # A number may be half of one, and a recogniser leaves off the full stop where it expects more.
    if words[-1].isdecimal() or text[-1].isalnum():
        odds = max(odds + _ODDS_OF_A_MARK, 0)
    return EndpointingDelay(_by_the_odds(odds, _SOONEST), _LONGEST_IN_DOUBT)


def consent_delay(text: str) -> float:
    """Return the least silence after an answer that may start what cannot be undone.

    People agree first and add the "but" after a moment's thought, and neither words nor voice foretell it.
    """
    return 0 if not text or (is_yes_or_no(text) and text.lower().startswith("n")) else _AFTER_CONSENT


def is_whole(heard: Transcript, completeness: Completeness) -> bool:
    """Whether these are finished sentences, which what follows would not change."""
    text = heard.text
    is_closed = re.search(r"[^\W\d][.?!]$", text) is not None and not _LEADS_ON.search(text)
    return is_closed and heard.confidence >= _DOUBTFUL and completeness.odds_of_more(text, Expecting.ANYTHING) < 0


def _by_the_odds(odds: float, least: float) -> float:
    """Pauses grow rarer by a steady share with their length, so each step in the log of the odds buys the same wait."""
    return min(least + _SECONDS_A_STEP * max(odds - _SURELY_DONE, 0), _LONGEST_IN_DOUBT)


def _after_a_bare_answer(is_no: bool, expecting: Expecting) -> EndpointingDelay:
    if expecting is Expecting.OUTCOME:
        return _BY_ITS_SOUND if is_no else _AT_ONCE
    # A correction often follows a no, and an unasked yes leads up to something.
    return _AFTER_NO if is_no else _AT_ONCE if expecting is Expecting.YES_NO else _AFTER_YES


def _while_dictating(text: str, words: list[str], expecting: Expecting) -> EndpointingDelay | None:
    digits = len(words[-1]) if words[-1].isdecimal() else 0
    if words[-1] in NUMBER_WORDS and expecting not in CONVERSING:
        digits = len(digits_in(text))
    match expecting:
        case Expecting.CODE | Expecting.CALL_IN_CODE if digits:
            return _AT_ONCE if digits >= CODE_LENGTHS[expecting] else _HAS_NOT_BEGUN
        case Expecting.ADDRESS if digits:
            # Numbers differ in length from one country to the next, so even a long one may go on.
            return _SHORTLY if digits >= _LONGEST_PHONE else _MAY_GO_ON if digits >= _PHONE_LENGTH else _HAS_NOT_BEGUN
        case Expecting.DIGITS if digits or len(words[-1]) == 1 or re.search(r"\d", words[-1]):
            return _WILL_GO_ON
        case Expecting.CHOICE if digits == len(words) == 1:
            return _BY_ITS_SOUND
        case Expecting.DATE:
            # The year follows a pause, and may itself be said in two halves.
            return _SHORTLY if re.search(r"(?:19|20)\d\d\W*$", text) and len(words) > 1 else _WILL_GO_ON
        case Expecting.NAME:
            return _WILL_GO_ON if len(words[-1]) == 1 or is_spelled(text) else _MAY_GO_ON
    # Half of a card number would not be recognised as one, and so would not be redacted. It may be half a code, too.
    return _WILL_GO_ON if digits >= 4 or (digits and len(words) == 1) else None
