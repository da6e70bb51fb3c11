"""What people call a value. Most secrets look like any other number, so the name beside them decides."""

# A list of words reads better as running text than as one quoted word a line.
# ruff: noqa: SIM905

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    CARD = "card number"
    EXPIRY = "expiry date"
    SECURITY_CODE = "security code"
    PIN = "PIN"
    BANK = "bank number"
    IDENTITY = "identity number"
    PASSWORD = "password"
    KEY = "key"
    CODE = "code"

    @property
    def marker(self) -> str:
        return f"[{self.value} removed]"


@dataclass(frozen=True)
class Secret:
    start: int
    end: int
    kind: Kind


class Label(Enum):
    """Each value is the pattern of its names. Where two begin at the same word, the earlier member wins."""

    HARMLESS = (
        r"(?:error|fault|status|exit|response|stop|zip|postal|post|area|country|promo|promotion(?:al)?|discount|coupon"
        r"|voucher|referral|product|item|booking|tracking|bar|qr|door|gate|entry|building"
        r"|dial+ing|tax|swift)[ -]?codes?"
        r"|(?:loyalty|sim|sd|memory|graphics|membership|rewards?|library) ?card"
        r"|(?:last|final|first) (?:four|4|six|6)(?: digits)?(?: (?:of|on) (?:my|the|your) (?:\w+ )?card)?"
        r"|end(?:s|ing)(?: in| with)?"
        r"|pincode|order|invoice|ticket|case|ref|reference|tracking|parcel|shipment|booking|reservation|serial|imei|iccid|sku"
        r"|model|version|build|firmware|error|phone|telephone|mobile|cell|tel|fax|whatsapp|call(?: me)?|zip|postcode"
        r"|transaction|receipt|policy|claim|meter|flight|room|extension|port|amount|total|balance|price|limit"
        r"|(?:customer|member(?:ship)?|user) (?:number|no|id)"
    )
    SECURITY_CODE = (
        r"cvv2?|cvc2?|cv2|ccv|csc|c v [vc]|security (?:code|number|digits)|card (?:verification|security) \w+"
        r"|(?:code|digits|numbers?) (?:on|from|at) the back(?: of (?:my|the|your) card)?"
    )
    EXPIRY = r"exp|expiry|expiration|expires?|expiring|valid (?:thru|through|until|till|to)|good thru"
    PIN = r"pin(?: ?(?:code|number))?|puk(?: code)?|passcode"
    CODE = (
        r"(?:verification|authentication|authenticator|auth|log-?in|sign[ -]?in|sms|text|reset|recovery"
        r"|backup|2fa|mfa|two[ -](?:factor|step)|(?:\d|four|six|eight)[ -]digit) code"
        r"|one[ -]time (?:code|pass(?:word|code)|pin)|t?otp|2fa"
        r"|code (?:that )?(?:you|they|i|we)(?:['’]ve| have)? (?:just )?(?:sent|texted|e?mailed|got|received)"
        r"|(?:you|they) (?:just )?texted(?: me)?"
        r"|code (?:from|in) (?:the|my|your) (?:text|sms|e?mail|message|app|authenticator)"
    )
    BANK = (
        r"iban|routing|aba|sort[ -]?code|bsb|transit (?:number|no)|clabe"
        r"|(?:bank|checking|chequing|savings|current) (?:account|acct|a/c)|bank (?:number|details)"
    )
    IDENTITY = (
        r"ssn|social security|social insurance|(?<=my )social|national (?:insurance|id|identity)|nino|ni (?:number|no)"
        r"|passport|driv(?:er['’]?s?|ing) licen[sc]e|tax(?:payer)? (?:id|identification|file)|itin|aadhaa?r|nhs"
        r"|medicare|(?:identity|id) card|identity (?:number|no)|dni|cpf|bsn"
    )
    CARD = r"card|visa|master ?card|amex|american express|maestro|cc"
    PASSWORD = r"pass ?word|pass ?phrase|passwd|pwd|pw"
    KEY = r"(?:api|secret|access|private|signing|licen[sc]e)[ _-]?key|token|secret"
    ACCOUNT = r"account|acct|acc|a/c"
    """A bank account only where the talk is of banks."""
    SOME_CODE = r"code"
    """A one-time code only where the talk is not of errors."""


_LABELS = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{label.name}>{label.value})" for label in Label) + ")(?![a-z])", re.IGNORECASE
)
_WORD = re.compile(r"[^\W_]+(?:['’]\w+)?")
# Words that may stand between a name and its value, or around a value that is given as an answer.
_LINKS = frozenset(
    """
    a actually again ah already and are as be believe code correct date details digit digits er erm full go got guess
    have hello here here's hi hmm i i'm id is it it's its just let long maybe me mean my new next no now nr num number
    numbers of oh ok okay old on one please pls reads remaining rest right s said says see should so sorry sure thank
    thanks that that's the then there these they they're think this three try uh um use using wait was well would yeah
    yep yes you your
    """.split()
)
_QUALIFIER = re.compile(
    r"\b(?:for|of|on|from) (?:my|the|this|that|our|your) \w+(?: \w+)? (?:is|was)\b"
    r"|\b(?:you|they|i) (?:gave|sent|texted|chose|set|received)\b",
    re.IGNORECASE,
)
_CHANGE = re.compile(r"\b(?:set|reset|changed?|updated?)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\bno)(?<!\bnr)(?<!\bexp)(?<!\bacct)[.!?]\s|\0", re.IGNORECASE)
_NAMED_AFTER = re.compile(
    r"[\s,.]{1,3}(?:is|was|that['’]?s|that (?:is|was)) (?:my|the|your) (?:new |old )?", re.IGNORECASE
)
_REQUEST = re.compile(
    r"\b(?:what|which|tell|give|enter|type|provide|confirm|read|send|share|need|say|key in|paste|repeat"
    r"|(?:can|could|may) (?:i|we) (?:please )?(?:have|get|take))\b",
    re.IGNORECASE,
)
_ABOUT = re.compile(r"\b(?:with|about|when|if|whether|how|happens|happened|wrong)\b", re.IGNORECASE)
_AFTER_AN_OBJECT = frozenset({"at", "did", "do", "does", "for", "from", "if", "in", "or", "to", "we", "with"})
_OFFER = re.compile(
    r"\b(?:here['’]?s|(?:here|this) is|(?:send|giv|typ|tell|past|read)\w{0,3}(?: you)?) my $", re.IGNORECASE
)
_REACH = 80


def only_links(text: str) -> bool:
    return all(word in _LINKS for word in _WORD.findall(text.lower().replace("’", "'")))


class Labels:
    """The names in one text, found once however many values it holds."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found = list(_LABELS.finditer(text))
        self._ends = [match.end() for match in self._found]

    def before(self, position: int, since: int = 0) -> Label | None:
        """Return the name, no earlier than `since`, that introduces a value, as in "the PIN for my card is"."""
        since = max(since, position - _REACH)
        count = bisect_right(self._ends, position)
        # The nearer name is the one meant ("card PIN"), unless it only qualifies the other ("PIN for my card").
        for match in self._found[max(0, count - 2) : count]:
            between = self._text[match.end() : position]
            if match.start() < since or _SENTENCE_END.search(between):
                continue
            if " to " in between and _CHANGE.search(self._text, since, match.start()):
                between = between.replace(" to ", " ")
            between = _QUALIFIER.sub("", between)
            if only_links(between):
                return Label[str(match.lastgroup)]
        return None


def label_after(text: str, position: int) -> Label | None:
    """Return the name that follows the value ending at `position`, as in "is my PIN"."""
    if (link := _NAMED_AFTER.match(text, position)) and (match := _LABELS.match(text, link.end())):
        return Label[str(match.lastgroup)]
    return None


def asked_for(question: str) -> Label | None:
    """Return what the other side asked to be given. Advice that only mentions a password asks for none."""
    for sentence in reversed(re.split(r"(?<=[.!?])\s+", question[-400:])):
        request = _REQUEST.search(sentence)
        if not (match := _LABELS.search(sentence, request.end() if request else 0)):
            continue
        if match.lastgroup == "CARD":
            match = _LABELS.match(sentence, match.end() + 1) or match
        lead = sentence[request.end() if request else 0 : match.start()]
        if request:
            is_object = len(lead.split()) <= 6 and not _ABOUT.search(lead)
        else:
            is_object = sentence.endswith(("?", ":")) and only_links(_LABELS.sub("", lead))
        if is_object and _ends_phrase(sentence, match.end()):
            return Label[str(match.lastgroup)]
    return None


def announced(earlier: str) -> Label | None:
    """Return what a person said that they were about to give: "here is my password", or just "my PIN"."""
    tail = earlier[-200:]
    if not (matches := list(_LABELS.finditer(tail))) or re.search(r"[\d\[]", tail[matches[-1].start() :]):
        return None
    name = matches[-1]
    lead = tail[: name.start()]
    offered = _OFFER.search(lead) or only_links(lead + tail[name.end() :])
    return Label[str(name.lastgroup)] if offered and _ends_phrase(tail, name.end()) else None


def _ends_phrase(text: str, position: int) -> bool:
    """Tell whether a name stands by itself: "your password reset link" names no password."""
    following = _WORD.search(re.split(r"[,.?:(]", text[position:])[0].lower())
    return not following or following[0] in _LINKS | _AFTER_AN_OBJECT
