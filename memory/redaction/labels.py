"""Which name goes with a value. Most secrets look like any other number, so the words around them decide."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from memory.redaction import markers
from memory.redaction.vocabulary import LABELS, LINKS, Label, folded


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
        return markers.marker(self.value)


@dataclass(frozen=True)
class Secret:
    start: int
    end: int
    kind: Kind
    named: bool = False
    """It was called a secret, and is not only taken for one by its form or the topic."""


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    label: Label


_MARKER = re.compile("|".join(re.escape(kind.marker) for kind in Kind), re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+(?:'\w+)?")
_DETERMINER = r"(?:my|the|this|that|our|your|his|her|their|an?|mi|mis|el|la|los|las|su|tu|un|una|nuestr[oa])"
_FILLER = rf"(?!(?:{_DETERMINER}|and|but|so|because|is|was|y|pero|porque|es|era)\b)[\w@.'-]+"
# "for my online banking is", "that came in the post was", "dinámico que me sale ahora es"
_QUALIFIED = re.compile(
    r"(?: (?:number|no|id|code))?(?: (?:[a-z]+(?= (?:del?|que|para|es|era) )|[a-z]+ed(?= (?:on|in|by"
    r"|under) )))?(?: (?:for|of|on|from|to|in|at|with|under|by|that|which|i|you|they|we|del?|para|que|en|con"
    rf"|por)(?: {_FILLER})??(?: {_DETERMINER})?(?: {_FILLER}){{0,4}}?){{0,3}}(?:, [^,.\d]{{1,40}}(?=, ))?(?:'s"
    r"|,? (?:is|was|are|were|reads|says|(?:should|would|will|might|must|used to) (?:be|have been)|es|era|son|fue|seria"
    r"|dice|pone)\b| ?[:=])"
)
_CHANGE = re.compile(r"\b(?:set|reset|chang\w+|updat\w+|cambi\w+)\b")
_SENTENCE_END = re.compile(r"(?<!\bno)(?<!\bnr)(?<!\bnro)(?<!\bexp)(?<!\bacct)(?<!\.)[.!?]\s")
_NAMED_AFTER = re.compile(
    r"[\s,.\"')]{1,4}(?:(?:is|was|are|were|as|for|(?:that|it)'?s|that (?:is|was)|(?:es[aeo] |est[ae] )?(?:es|era"
    r"|son)) (?:my|the|your|our|mi|el|la|los) (?:(?:new|old|current|usual|nuev[ao]|\w+'s) )?|(?:como|de) (?=contrasena"
    r"|clave|pin))"
)
_LEFT_OPEN = re.compile(r"(?:\b(?:is|was|to|number|es|era)|[:=.]{2}|[:=…])\s*$")
_REQUEST = re.compile(
    # "I'll send a code" asks for none.
    r"(?<!'ll )(?<!i will )(?<!we will )"
    r"\b(?:what|which|tell|give|enter|type|provide|confirm|read|send|share|need|say|key in|paste|repeat"
    r"|(?:can|could|may) (?:i|we) (?:please )?(?:have|get|take)"
    r"|cual|que(?= (?:numero|codigo|pedido))|dime|diga(?:me)?|dame|deme|dar(?:me)?|decir(?:me)?|indi(?:ca|que)\w*"
    r"|escrib[ae]|introdu[cz]\w+|confirm\w+|facilit\w+|necesito)\b"
)
# "Please never give passwords on a call" neither asks for one nor makes it the topic.
_WARNING = re.compile(
    r"\b(?:(?:never|do not|don't) (?:give|share|send|tell|type|read|enter|ask)"
    r"|(?:nunca|no) (?:(?:me|nos|le|te) )?(?:compart|envie|diga|escrib|facilit)[a-z]*)\b(?:(?! but | pero )[^.!?,;:])*"
)
_ABOUT = re.compile(r"\b(?:with|about|when|if|whether|how|happens|happened|wrong|con|sobre|cuando|problema)\b")
_AFTER_AN_OBJECT = frozenset(
    {"at", "did", "do", "does", "for", "from", "if", "in", "or", "to", "we", "with", "de", "del"}
)
_OFFER = re.compile(
    r"\b(?:(?:here'?s|(?:here|this) is|(?:send|giv|typ|tell|past|read)\w{0,3}(?: you)?) my"
    r"|(?:paso|doy|mando|envio|aqui (?:va|esta)) (?:mi|la|el)) $"
)
PHONES = re.compile(r"(?:tele)?phone|mobile|cell|call|whatsapp|telefono|movil|celular")
_OF_WHAT = re.compile(r" del? (?!tarjeta|visa|cuenta|clave)[a-z]+:? | number (?:on|for|from) [a-z ]{3,50} is ")
_USERS = re.compile(r"user|usuario")
_AS_OBJECT = re.compile(r"\b(?:for|para|pay|pagar|renew|renovar) (?:the|my|this|el|la|mi) $")
_REACH = 90
_TOPIC_REACH = 140


def only_links(text: str) -> bool:
    return all(word in LINKS for word in _WORD.findall(folded(text)))


class Message:
    """A message with the same person's previous one in front, and the names in both, found once."""

    def __init__(self, marked: str, start: int = 0, question: str = "", *, by_staff: bool = False) -> None:
        """The new message begins at `start`, and `question` is the last thing that was said to its writer."""
        self.marked, self.start, self.by_staff = marked, start, by_staff
        self.question = _WARNING.sub("", folded(question[-400:]))
        # Markers are blanked, or "[password removed]" would itself name a password.
        self.text = _MARKER.sub(lambda marker: "\0" * len(marker[0]), marked)
        self.folded = folded(self.text)
        self.asked = _asked_for(self.question) or _announced(folded(marked[:start]).rstrip())
        self.names = [Name(*found.span(), Label[str(found.lastgroup)]) for found in LABELS.finditer(self.folded)]
        self._topics: dict[tuple[int, int, int], bool] = {}
        self._ends = [name.end for name in self.names]
        breaks = {found.end() for found in _SENTENCE_END.finditer(self.folded)}
        self._breaks = sorted({0, start, len(marked), *breaks})

    def label(self, start: int, end: int) -> Label | None:
        """Return what the value is called, or was asked for as."""
        name = self.name_before(start)
        if name and name.label is Label.HARMLESS and not self._fits(name, start, end):
            name = None
        if name and name.label is Label.ACCOUNT and self._is_set_beside_a_secret(name, start, end):
            name = None
        if name := name or self._name_after(end):
            return name.label
        is_answer = 0 <= start - self.start < 80 and only_links(self.text[self.start : start])
        return self.asked if is_answer else None

    def name_before(self, position: int) -> Name | None:
        """Return the name that introduces a value, as in "the PIN for my card is"."""
        count = bisect_right(self._ends, position)
        found = [name for name in self.names[max(0, count - 4) : count] if self._introduces(name, position)]
        # The nearer name is the one meant ("card PIN"), unless it only qualifies the other ("PIN for my card").
        for name, inner in pairwise(found):
            between = self.folded[name.end : inner.start]
            is_own_phrase = re.search("number|numero|id$", self.folded[inner.start : position].split(" is")[0])
            is_thing = name.label is Label.SOME_CODE and not PHONES.match(self.folded, inner.start)
            if inner.label is Label.HARMLESS and (is_own_phrase or is_thing):
                continue
            if between.strip() and not (name.label is Label.SOME_CODE and inner.label is not Label.CARD):
                return name
        return found[-1] if found else None

    def names_near(self, start: int, end: int) -> list[Name]:
        """Return the names in the value's sentence and those beside it: first those before it, the nearest first."""
        low, high = (self.start, len(self.text)) if start >= self.start else (0, self.start)
        first = bisect_right(self._ends, max(low, start - _TOPIC_REACH))
        names = self.names[first : bisect_right(self._ends, min(high, end + _TOPIC_REACH))]
        opens, closes = self.sentence_span(start, end)
        around = [name for name in names if name.end <= start or name.start >= end]
        return sorted(around, key=lambda n: (not opens <= n.start < closes, n.start >= end, abs(n.start - start)))

    def sentence_span(self, start: int, end: int) -> tuple[int, int]:
        opens = self._breaks[bisect_right(self._breaks, start) - 1]
        closes = self._breaks[min(bisect_left(self._breaks, end), len(self._breaks) - 1)]
        return max(opens, start - _TOPIC_REACH), min(closes, end + _TOPIC_REACH)

    def is_about(self, topic: re.Pattern[str], start: int, end: int) -> bool:
        """Tell whether the value's sentence has a word of the topic."""
        if (key := (id(topic), start, end)) not in self._topics:
            opens, closes = self.sentence_span(start, end)
            self._topics[key] = bool(topic.search(self.folded, opens, start) or topic.search(self.folded, end, closes))
        return self._topics[key]

    def lead(self, position: int) -> str:
        return self.folded[max(0, position - 40) : position]

    def _fits(self, name: Name, start: int, end: int) -> bool:
        """Tell whether a harmless name is this value's own, as it is not in "came to my phone, 4821"."""
        value, between = self.folded[start:end], self.folded[name.end : start]
        if PHONES.match(self.folded, name.start) and re.fullmatch(r"\d{3} ?\d{0,3}", value) and "is" not in between:
            return False
        # In "the SSN I gave on the phone, …" the phone is only where it was given.
        if between.startswith(",") and re.search(r"\b(?:on|by|por|en|in) (?:the |el |la )?$", self.lead(name.start)):
            return False
        if _USERS.match(self.folded, name.start):
            return not re.search(r"\b(?:and|y)\b", between)
        # In "the one for the order: …" and "to pay the invoice, …" the order and the invoice are only spoken of.
        is_object = _AS_OBJECT.search(self.lead(name.start)) and not re.search("number|numero", self.lead(start))
        is_card = len(re.sub(r"\D", "", value)) in (15, 16) and value[0] in "23456"
        return not (is_card and is_object and re.match(r"[,:]| (?:is|it'?s|es)\b", between))

    def _is_set_beside_a_secret(self, name: Name, start: int, end: int) -> bool:
        """In "the PIN for my account, 4821, is refused" the commas set the value beside the sentence's subject."""
        opens = self.sentence_span(start, end)[0]
        first = self.names[bisect_right(self._ends, min(opens, name.start))]
        is_subject = first.label in (Label.PIN, Label.CODE) and only_links(self.folded[opens : first.start])
        return is_subject and self.folded[name.end : start] == ", " and self.folded.startswith(",", end)

    def _introduces(self, name: Name, position: int) -> bool:
        between = self.folded[name.end : position]
        if len(between) > _REACH or "\0" in between or _SENTENCE_END.search(between):
            return False
        # "I forgot my PIN" names nothing in the next message, whereas "my PIN is" and "my PIN:" do.
        if name.start < self.start <= position and not _LEFT_OPEN.search(self.lead(self.start)):
            return False
        if name.label in (Label.HARMLESS, Label.SHORT) and re.search(r"\b(?:on|use|using|try|and|y)\W*$", between):
            return False
        if re.search(r" (?:to|a|por) ", between) and _CHANGE.search(self.folded, max(0, name.start - 30), position):
            between = re.sub(r"\b(?:to|changed?)\b", " ", between)
        elif between == " from " and _CHANGE.search(self.folded, max(0, name.start - 30), name.start):
            return True
        # "Referencia de pago 9300", and "the parcel number on the card that the driver left is".
        if name.label is Label.HARMLESS and _OF_WHAT.fullmatch(between):
            return True
        if only_links(between):
            return not re.search(r"\b(?:and|y) (?:i )?(?:got|have|see|tengo)\b", between)
        return bool((qualified := _QUALIFIED.match(between)) and only_links(between[qualified.end() :]))

    def _name_after(self, position: int) -> Name | None:
        """Return the name that follows a value, as in "is my PIN" and "is my account recovery code"."""
        if not (link := _NAMED_AFTER.match(self.folded, position)):
            return None
        count = bisect_right(self._ends, link.end())
        found, reached = None, link.end()
        for name in self.names[count : count + 3]:
            if not 0 <= name.start - reached <= 1:
                break
            found, reached = name, name.end
        # "4111 1111 1111 1111 for my order" pays for the order.
        is_purpose = " for " in link[0]
        return None if found and is_purpose and found.label not in (Label.PIN, Label.PASSWORD) else found


def _asked_for(question: str) -> Label | None:
    """Return what the other side asked to be given. Advice that only mentions a password asks for none."""
    for sentence in reversed(re.split(r"(?<=[.!?])\s+", question)):
        request = _REQUEST.search(sentence)
        if not (match := LABELS.search(sentence, request.end() if request else 0)):
            continue
        if match.lastgroup == "CARD":
            match = LABELS.match(sentence, match.end() + 1) or match
        lead = sentence[request.end() if request else 0 : match.start()]
        if request:
            is_object = len(lead.split()) <= 6 and not _ABOUT.search(lead)
        else:
            is_object = sentence.endswith(("?", ":")) and only_links(LABELS.sub("", lead))
        if is_object and _ends_phrase(sentence, match.end()):
            return Label[str(match.lastgroup)]
    return None


def _announced(earlier: str) -> Label | None:
    """Return what a person said that they were about to give: "here is my password", or just "my PIN"."""
    tail = _MARKER.sub("[", earlier[-200:])
    if not (matches := list(LABELS.finditer(tail))) or re.search(r"[\d\[]", tail[matches[-1].start() :]):
        return None
    name = matches[-1]
    lead = tail[: name.start()]
    offered = _OFFER.search(lead) or only_links(lead + tail[name.end() :])
    return Label[str(name.lastgroup)] if offered and _ends_phrase(tail, name.end()) else None


def _ends_phrase(text: str, position: int) -> bool:
    """Tell whether a name stands by itself: "your password reset link" names no password."""
    following = _WORD.search(re.split(r"[,.?:(]", text[position:])[0])
    return not following or following[0] in LINKS | _AFTER_AN_OBJECT
