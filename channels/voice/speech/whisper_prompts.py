"""What Whisper is told, and held to, when the dialogue expects an answer of a certain form.

Whisper continues in the manner of the text that it is told came before. Writing numerals, it drops repeated digits and
runs a date's parts together, so a guide also bars every word that is neither its own nor in the unguided reading.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from channels.voice.transcripts import (
    CODE_LENGTHS,
    MONTHS,
    NUMBER_WORDS,
    YES,
    digits_in,
    is_mostly_digits,
    is_spelled,
    is_yes_or_no,
)
from memory.conversations.events import Expecting


@dataclass(frozen=True)
class Guide:
    after: str
    fits: Callable[[str], bool]
    least_score: float
    words: tuple[str, ...] = ()
    """None at all leaves the decoder free."""
    barred: tuple[str, ...] = ()


_DIGITS = Guide(
    "The digits are seven, oh, four, nine, zero, two, oh, oh, eight.", is_mostly_digits, -0.85, NUMBER_WORDS
)
_DATE = Guide(
    "The dates are April twenty-first, nineteen eighty-two, and ten, fourteen, ninety-one.",
    is_mostly_digits,
    -0.85,
    (*NUMBER_WORDS, *MONTHS),
)
_LETTERS = Guide("The letters are B, R, O, W, N, K, E, L, Y.", is_spelled, -0.6, tuple(ascii_uppercase))
# These are left free: held to a few words, any noise would come out as one of them.
YES_OR_NO = Guide("Is that right? Yes. No.", is_yes_or_no, -0.5)
_OPENING_YES_OR_NO = Guide(
    "Is that right? Yes, it is. No, it is not.", lambda text: is_yes_or_no(text.partition(" ")[0]), -0.5
)
_SHORT_REPLY = Guide("Okay. Thanks. Two. Sorry? Done. Hello.", lambda text: 0 < len(text.split()) <= 3, -0.6)

# After this, Whisper writes fillers as fillers and marks the ends of run-on clauses. It holds no word that would be
# acted on, since Whisper may repeat it when it can make nothing out.
_CASUAL = "Hi, um, I've got a question. Oh, uh, what's that?"
CASUAL_SPEECH = Guide(_CASUAL, lambda text: text.lower().strip(".?") not in _CASUAL.lower(), -0.55)

_NUMBERS = (Expecting.CODE, Expecting.CALL_IN_CODE, Expecting.ADDRESS, Expecting.DIGITS)
_MONTH = re.compile("|".join(MONTHS), re.IGNORECASE)
_PLAIN_REPLY = re.compile(r"\b(yes|no|what|wait|hello|pardon|please|help|agent|person)\b", re.IGNORECASE)
_NEARLY_YES_OR_NO = re.compile(r"k?now\b", re.IGNORECASE)
_SHORTEST_BARE_NUMBER = 5
_MOST_STRAYS = 2
_COST_OF_A_NAME = 0.1
_LEAST_SCORE_OF_A_RUNNER_UP = -0.9


def guide_for(plain: str, expecting: Expecting, *, faint: bool) -> Guide | None:
    """Choose the second reading, if one is worth its time. `faint` says that the first is too poor to pass on."""
    brief = len(plain.split()) <= 2
    # A lone digit sounds like many words, but is no whole code or phone number.
    may_be_a_digit = brief and (faint or expecting is Expecting.DIGITS) and not _PLAIN_REPLY.search(plain)
    if expecting in _NUMBERS and (may_be_a_digit or is_mostly_digits(plain) or len(digits_in(plain)) >= 4):
        return _DIGITS
    if expecting is Expecting.DATE and digits_in(plain) and not _MONTH.search(plain):
        return _DATE
    if expecting is Expecting.NAME and (is_spelled(plain) or re.search(r"\b[A-Z]{3,}\b", plain)):
        return _LETTERS
    if expecting is Expecting.YES_NO and (word := _opening_near_a_yes(plain)):
        return replace(
            _OPENING_YES_OR_NO, least_score=_LEAST_SCORE_OF_A_RUNNER_UP, barred=(f" {word}", f" {word.title()}")
        )
    if expecting is Expecting.YES_NO and brief and (faint or not is_yes_or_no(plain)):
        return YES_OR_NO
    if expecting is Expecting.YES_NO and _NEARLY_YES_OR_NO.match(plain):
        return _OPENING_YES_OR_NO
    if re.fullmatch(r"[\d ,-]+\.?", plain) and len(digits_in(plain)) >= _SHORTEST_BARE_NUMBER:
        return _DIGITS
    return _SHORT_REPLY if faint and brief else None


def _opening_near_a_yes(plain: str) -> str | None:
    """A line cuts off the hiss or the burst that ends a word, so one that differs from a yes only there may be one."""
    word = re.sub(r"\W", "", plain.partition(" ")[0].lower())
    return word if word not in YES and any(word[:-1] == one[:-1] for one in YES) else None


def guide_to_names(names: Sequence[str], plain_score: float) -> Guide:
    """A name that is new to Whisper scores a little lower than the common word that it sounds like."""
    return Guide(f"{_CASUAL} I have the {', the '.join(names)}.", bool, plain_score - _COST_OF_A_NAME)


def is_a_whole_code(text: str, expecting: Expecting) -> bool:
    return len(digits_in(text)) == CODE_LENGTHS.get(expecting)


def is_a_code_with_a_stray_word(text: str, expecting: Expecting) -> bool:
    """A digit may come out as a word that is none, such as "Xero". A reading held to numbers alone can recover it."""
    missing = CODE_LENGTHS.get(expecting, 0) - len(digits_in(text))
    strays = [word for word in re.findall(r"[^\W\d]+", text) if word.lower() not in NUMBER_WORDS]
    return 0 < missing <= min(len(strays), _MOST_STRAYS)
