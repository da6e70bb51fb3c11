"""Reads a transcript for its form alone: digits, addresses, and whether the caller seems to have finished."""

import re

from text_to_num import text2num

from memory.conversations.events import Expecting

CODE_LENGTH = 6

_UNITS = "zero|one|two|three|four|five|six|seven|eight|nine"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TWO_DIGITS = rf"(?:{_TENS})(?:[ -](?!zero)(?:{_UNITS}))?|{_TEENS}"
_HUNDREDS = rf"(?!zero)(?:{_UNITS}) hundred(?: (?:and )?(?:{_TWO_DIGITS})| and (?!zero)(?:{_UNITS}))?"
_GROUP = rf"(?:(?:double|triple) )?(?:\d+|{_HUNDREDS}|{_TWO_DIGITS}|{_UNITS}|oh|o)"
_ONE_GROUP = re.compile(rf"\b{_GROUP}\b", re.I)
_RUN = re.compile(rf"(?<![\w@$£€/:.'’-]){_GROUP}(?:[\s,.-]+{_GROUP})*(?![\w@/:'’])", re.I)
# Among digits, these can only be digits.
_SOUNDS_LIKE = {"won": "one", "to": "two", "too": "two", "tree": "three", "for": "four", "ate": "eight"}
_EMAIL = re.compile(
    r"\b((?:[a-z][ -])*[\w+-]+(?:(?:\.|,? dot |,? underscore |,? dash )[\w+-]+)*)(?:,? at | ?@ ?)"
    r"([\w-]+(?:(?:\.|,? dot )[\w-]+)+)",
    re.I,
)

_YES = frozenset({"yes", "yeah", "yep", "yup", "correct"})
_NO = frozenset({"no", "nope", "nah"})
_HESITATION = re.compile(r"u+[hm]+|e+r+m*|h+m+|m+|a+h+")
_LISTENING = frozenset({"mhm", "hmm", "huh", "oh", "ok", "okay"})
_LEADS_ON = re.compile(
    r"\b(?:a|an|the|my|our|your|and|but|or|because|if|when|to|of|for|with|from|about|at|i|i'm|i've|i'd|it's|um|uh|er"
    r"|name is|number is|code is|address is|dot)\W*$|(?:,|-|\.\.\.|…)$",
    re.I,
)

# People give their name, take a breath, and then say why they called.
_INTRODUCTION = re.compile(r"\b(?i:name is|name's|this is|it's|i'm|i am)(?: [A-Z][\w'-]+){1,3}\W*$")
# Half of a card number would not be recognised as one, and so would not be redacted.
_ENDS_IN_DIGITS = re.compile(r"\d{4}\W*$")


def as_typed(text: str, expecting: Expecting) -> str:
    """Write digits and addresses as the caller would type them, so that codes and card numbers are seen whole."""
    if expecting is Expecting.ADDRESS:
        text = _EMAIL.sub(_join_email, text)
    awaited = expecting in (Expecting.CODE, Expecting.ADDRESS)
    if awaited and (digits := _only_digits(text)):
        return digits

    def join(run: re.Match[str]) -> str:
        groups = [_digits(group) for group in _ONE_GROUP.findall(run[0])]
        digits = "".join(groups)
        # Unasked, "14, 2026" is likelier a date than a number in two groups, and "2.4.1" is a version.
        parted = not re.search(r"\d[.,-]\d", run[0])
        dictated = awaited or (parted and (len(digits) >= 10 or len(digits) == len(groups)))
        return digits if dictated and len(digits) >= 3 and len(groups) > 1 else run[0]

    return _RUN.sub(join, text)


def is_mostly_digits(text: str) -> bool:
    digits = sum(len(_digits(group)) for group in _ONE_GROUP.findall(text))
    return digits > len(_words(_ONE_GROUP.sub("", text)))


def is_yes_or_no(text: str) -> bool:
    return bool(words := set(_words(text))) and (words <= _YES or words <= _NO)


def is_hesitation(text: str) -> bool:
    words = _words(text)
    # "Mm-hmm" is made of the same sounds, and is an answer.
    return bool(words) and all(_HESITATION.fullmatch(word) for word in words) and not re.search(r"\w-\w", text)


def is_only_listening(text: str) -> bool:
    """Whether this is what people murmur while they let someone else go on talking."""
    return all(word in _LISTENING or _HESITATION.fullmatch(word) for word in _words(text))


def patience(text: str, expecting: Expecting) -> float:
    """Return the seconds of silence after which a turn that reads like this, once `as_typed`, is over."""
    words = _words(text)
    if not words:
        return 0.4
    if is_hesitation(text):
        return 2.0
    if expecting in (Expecting.CODE, Expecting.ADDRESS) and words[-1].isdecimal():
        if expecting is Expecting.CODE:
            return 0.2 if len(words[-1]) >= CODE_LENGTH else 2.5
        # Numbers differ in length from one country to the next, so even a long one may go on.
        return 1.0 if len(words[-1]) >= 10 else 2.5
    if expecting is Expecting.YES_NO and is_yes_or_no(text):
        # A correction often follows a no.
        return 0.3 if words[0] in _YES else 0.7
    if not text.endswith("?") and any(form.search(text) for form in (_LEADS_ON, _INTRODUCTION, _ENDS_IN_DIGITS)):
        return 1.6
    if expecting is Expecting.ADDRESS and "@" not in text:
        return 1.2
    return 0.5 if text.endswith("?") else 0.8


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _only_digits(text: str) -> str:
    if not _ONE_GROUP.search(text):
        return ""
    spoken = " ".join(_SOUNDS_LIKE.get(word, word) for word in _words(text) if not _HESITATION.fullmatch(word))
    if not _RUN.fullmatch(spoken) or spoken in ("oh", "o"):
        return ""
    # A comma parts "twenty, one" and is gone from `spoken`, so the groups are taken from the text as it was.
    marked = re.sub(r"[a-z]+", lambda word: _SOUNDS_LIKE.get(word[0], word[0]), text.lower())
    return "+" * text.startswith("+") + "".join(_digits(group) for group in _ONE_GROUP.findall(marked))


def _digits(group: str) -> str:
    first, _, rest = group.lower().partition(" ")
    if first in ("double", "triple"):
        return _digits(rest) * (2 if first == "double" else 3)
    if first in ("oh", "o"):
        return "0"
    return group if group.isdecimal() else str(text2num(group.lower(), "en"))


def _join_email(match: re.Match[str]) -> str:
    # A recogniser writes letters that are spelled out with hyphens or spaces between them.
    name = re.sub(r"(?<![\w'])(\w)[ -](?=\w\b)", r"\1", match[1].lower())
    address = f"{name}@{match[2].lower()}"
    for word, mark in (("dot", "."), ("underscore", "_"), ("dash", "-")):
        address = re.sub(f",? {word} ", mark, address)
    before, _, address = address.rpartition(" ")
    return f"{before} {address}".lstrip()
