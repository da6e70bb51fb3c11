"""Finding card, bank and identity numbers, PINs and one-time codes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stdnum import iban, luhn
from stdnum.us import ssn

from memory.privacy.digits import Run, runs
from memory.privacy.redaction_labels import Kind, Label, Labels, Secret, label_after, only_links

# The prefixes and lengths that card networks issue. The Luhn check alone passes one number in ten, and every IMEI.
_ISSUED = re.compile(r"4\d{12}(?:\d{3}){0,2}|(?:5\d|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|35\d{14}|6\d{15}(?:\d{3})?")
_LENGTHS = {
    Label.CARD: (Kind.CARD, range(5, 41)),
    Label.SECURITY_CODE: (Kind.SECURITY_CODE, range(3, 9)),
    Label.PIN: (Kind.PIN, range(4, 13)),
    Label.CODE: (Kind.CODE, range(4, 13)),
    Label.SOME_CODE: (Kind.CODE, range(6, 9)),
    Label.BANK: (Kind.BANK, range(5, 35)),
    Label.ACCOUNT: (Kind.BANK, range(6, 35)),
    Label.IDENTITY: (Kind.IDENTITY, range(5, 21)),
    Label.PASSWORD: (Kind.PASSWORD, range(4, 41)),
}
_BANKING = re.compile(
    r"\b(?:bank|iban|routing|sort[ -]?code|bsb|checking account|savings|direct debit|wire|ach|transfer|swift)\b", re.I
)
_FAULTS = re.compile(
    r"\b(?:errors?|fault|fail\w*|crash\w*|display\w*|show\w*|screen|promo\w*|discount|coupon|voucher|zip|postal|door"
    r"|gate|product|booking|reservation)\b",
    re.I,
)
_POST = re.compile(r"\b(?:deliver\w*|address|ship\w*|courier|area|city|location)\b", re.I)
_UNIT_BEFORE = re.compile(r"(?:[$€£₹+]|\b(?:usd|eur|gbp|rs\.?)|\d[/:])\s?$", re.I)
_UNIT_AFTER = re.compile(
    r"[/:]\d|\s?(?:[%$€£]|(?:dollars?|euros?|pounds?|bucks|rupees|usd|eur|gbp|times|days?|hours?|minutes?|years?)\b)",
    re.I,
)
_DATE_OR_AMOUNT = re.compile(
    r"(?:19|20)\d\d([-.])[01]?\d\1[0-3]?\d|[0-3]?\d([-.])[0-3]?\d\2(?:19|20)\d\d|[\d,]+\.\d\d|\d\d?\.\d\d?\.\d+"
)
_PART_OF_NAME = re.compile(r"(?:[^\W\d]|[^\W\d][-_]|#\s?)$")
_SPELLED = re.compile(r"(?:\b[A-Za-z][ ,.-]{1,2}){1,4}$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_MONTH_AND_YEAR = re.compile(
    rf"(?<![\w/.-])(?:(?:0?[1-9]|1[0-2]) ?[/-] ?(?:20)?[2-4]\d(?![/-]?\d)|(?P<named>{_MONTH} (?:of )?"
    r"(?:(?:20)?[2-4]\d|(?:twenty[ -])?(?:twenty|thirty)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?)))\b",
    re.I,
)
_AFTER_CARD = re.compile(
    rf"(?:{re.escape(Kind.CARD.marker)}|{re.escape(Kind.EXPIRY.marker)})(?:[\s,.;|/-]|and\b){{0,8}}$"
)
_IBAN = re.compile(r"\b[a-z]{2} ?\d\d(?=((?:[\s-]?[a-z\d]){11,30}))", re.I)
_US_SOCIAL_SECURITY = re.compile(r"\d{3}-\d\d-\d{4}")
_UK_NATIONAL_INSURANCE = re.compile(r"\b[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b")
_LETTERS_AND_DIGITS = re.compile(
    r"\b(?:(?-i:[A-Z]{2} )|[a-z]{1,5}-?)?\d[a-z\d-]{1,24}(?: (?-i:[A-Z]{4}\b)| \d[a-z\d]{0,9}){0,8}(?: (?-i:[A-D]))?\b",
    re.I,
)


class Numbers:
    """The numbers of one text, which is a message with the one before it in front."""

    def __init__(self, text: str, marked: str, start: int, asked: Label | None, question: str) -> None:
        """`text` is `marked` with its markers blanked, and the new message begins at `start`."""
        self._text, self._marked, self._start, self._asked = text, marked, start, asked
        self._labels = Labels(text)
        self._banking = bool(_BANKING.search(f"{question} {marked}"))
        self._faults = bool(_FAULTS.search(f"{question} {text}"))
        self._post = bool(_POST.search(f"{question} {text}"))
        self._has_card = Kind.CARD.marker in marked or Kind.SECURITY_CODE.marker in marked

    def secrets(self) -> Iterator[Secret]:
        yield from self._ibans()
        yield from self._documents()
        found = runs(self._text)
        for first, second in pairwise(found):
            yield from self._card_in_two_parts(first, second)
        for run in found:
            if cards := list(self._cards(run)):
                yield from cards
                continue
            # Only a card number is read across two messages.
            halves = [[g for g in run.groups if (g.start >= self._start) == new] for new in (False, True)]
            for half in (Run.of(groups) for groups in halves if groups):
                if kind := self._kind(half):
                    yield Secret(half.start, half.end, kind)
        if self._has_card:
            yield from self._expiries()

    def _label(self, start: int, end: int) -> Label | None:
        text = self._text
        # A caller spells out the country of an IBAN, or the letters of a passport, before the digits.
        letters = _SPELLED.search(text, max(0, start - 12), start)
        named = self._labels.before(start) or (self._labels.before(letters.start()) if letters else None)
        # "I forgot my PIN" names nothing in the next message, whereas "my PIN is" and "my PIN:" do.
        if named and start >= self._start > 0 and not self._labels.before(start, since=self._start):
            left_open = re.search(r"(?:\b(?:is|was|to|number)|[:=.]{2}|[:=…])\s*$", text[: self._start][-20:], re.I)
            named = named if left_open else None
        named = named or label_after(text, end)
        if named or start < self._start:
            return named
        return self._asked if start - self._start < 80 and only_links(text[self._start : start]) else None

    def _cards(self, run: Run) -> Iterator[Secret]:
        label = self._label(run.start, run.end)
        spans_messages = run.start < self._start <= run.end
        if label is Label.HARMLESS or (spans_messages and self._asked is Label.HARMLESS):
            # A number that is laid out and checked like a card is one, whatever it is called.
            last = Run.of(run.groups[-4:])
            if len(run.groups) <= 5 and _printed_like_card(last) and luhn.is_valid(last.value):
                yield Secret(last.start, last.end, Kind.CARD)
            return
        if label is not Label.CARD and (
            self._text[run.start - 1 : run.start] == "+"
            or _PART_OF_NAME.search(self._text, max(0, run.start - 2), run.start)
        ):
            return
        # A slip of the finger or of the recogniser breaks the checksum, and leaves most of a real number.
        said = not self._text[run.start].isdecimal() and len(run.value) in range(15, 18)
        if label in (None, Label.CARD) and not spans_messages and (said or _printed_like_card(run)):
            yield Secret(run.start, run.end, Kind.CARD)
            return
        first = 0
        while first < len(run.groups):
            card = _card_at(run, first) if label in (None, Label.CARD) or len(run.groups) == 1 else None
            if card:
                yield Secret(card.start, card.end, Kind.CARD)
            first += len(card.groups) if card else 1

    def _card_in_two_parts(self, first: Run, second: Run) -> Iterator[Secret]:
        """Find "it starts 4111 1111" and "the rest is 1111 1111", in one message or two."""
        whole = Run.of([*first.groups, *second.groups])
        if not (_ISSUED.fullmatch(whole.value) and luhn.is_valid(whole.value)):
            return
        parts = (first, second)
        if all(
            len(p.value) % 4 == 0 and not is_quantity(self._text, p) and not is_part_of_name(self._text, p)
            for p in parts
        ):
            names = {self._labels.before(part.start) for part in parts}
            if Label.HARMLESS not in names or _printed_like_card(whole):
                yield from (Secret(part.start, part.end, Kind.CARD) for part in parts)

    def _kind(self, run: Run) -> Kind | None:
        if is_quantity(self._text, run) or self._text[run.start - 1 : run.start] == "_":
            return None
        label, length = self._label(run.start, run.end), len(run.value)
        if (label is Label.ACCOUNT and not self._banking) or (label is Label.SOME_CODE and self._faults):
            return None
        # In India a postal code is a PIN code, and has six digits.
        if label is Label.PIN and length == 6 and self._post:
            return None
        if label is Label.SOME_CODE and self._has_card and length in (3, 4):
            return Kind.SECURITY_CODE
        if label is Label.EXPIRY:
            return Kind.EXPIRY if self._has_card and length in range(3, 7) else None
        if label in _LENGTHS:
            kind, lengths = _LENGTHS[label]
            if kind is Kind.CARD and length < 8 and not self._ends_clause(run):
                return None
            first_group = kind is Kind.CARD and length == 4 and run.value[0] in "3456" and self._ends_message(run)
            named = "number" in self._text[max(0, run.start - 20) : run.start].lower() or self._asked is Label.CARD
            return kind if length in lengths or (first_group and named) else None
        if label:
            # The assistant may well have asked for an order number while the customer was reading out their card.
            more_of_card = self._has_card and length > 4 and all(len(group.value) == 4 for group in run.groups)
            return Kind.CARD if more_of_card and label is self._asked and not self._labels.before(run.start) else None
        if _US_SOCIAL_SECURITY.fullmatch(self._text, run.start, run.end) and ssn.is_valid(run.value):
            return Kind.IDENTITY
        return self._continued(run)

    def _continued(self, run: Run) -> Kind | None:
        """Return the kind of an unnamed number that carries on from a secret just before it."""
        before = self._marked[max(0, run.start - 80) : run.start]
        if (
            run.start >= self._start > 0
            and run.start - self._start < 80
            and only_links(self._text[self._start : run.start])
        ):
            before = self._marked[max(0, self._start - 80) : self._start]
        if len(run.value) < 3 or not self._ends_clause(run):
            return None
        if _AFTER_CARD.search(before):
            return Kind.SECURITY_CODE if len(run.value) == 3 else Kind.CARD
        ended = before.rstrip(" \n,.;/-")
        return next((kind for kind in (Kind.BANK, Kind.IDENTITY) if ended.endswith(kind.marker)), None)

    def _ends_clause(self, run: Run) -> bool:
        return only_links(re.split(r"[,.;\n\0]|\b(?:and|exp\w*|cv\w+)\b", self._text[run.end : run.end + 20])[0])

    def _ends_message(self, run: Run) -> bool:
        return len(self._text) - run.end < 4

    def _expiries(self) -> Iterator[Secret]:
        for match in _MONTH_AND_YEAR.finditer(self._text):
            beside = _AFTER_CARD.search(self._marked, max(0, match.start() - 40), match.start())
            if self._label(*match.span()) is Label.EXPIRY or (beside and not match["named"]):
                yield Secret(*match.span(), Kind.EXPIRY)

    def _ibans(self) -> Iterator[Secret]:
        for match in _IBAN.finditer(self._text):
            for end in range(match.end(1), match.end() + 10, -1):
                candidate = self._text[match.start() : end]
                whole = candidate[-1].isalnum() and not self._text[end : end + 1].isalnum()
                if whole and iban.is_valid("".join(candidate.split()), check_country=False):
                    yield Secret(match.start(), end, Kind.BANK)
                    break

    def _documents(self) -> Iterator[Secret]:
        """Find the numbers that have letters in them: passports, licences, mistyped IBANs."""
        for match in _LETTERS_AND_DIGITS.finditer(self._text):
            if sum(map(str.isdecimal, match[0])) >= 4 and len(match[0]) >= 6 and re.search("[A-Za-z]", match[0]):
                label = self._label(*match.span())
                if label in (Label.IDENTITY, Label.BANK):
                    yield Secret(*match.span(), _LENGTHS[label][0])
        for match in _UK_NATIONAL_INSURANCE.finditer(self._text):
            if " " in match[0] and self._label(*match.span()) is None:
                yield Secret(*match.span(), Kind.IDENTITY)


def is_quantity(text: str, run: Run) -> bool:
    """Tell whether the digits are written as an amount, a date, a time, a version or an international number."""
    return bool(
        _UNIT_BEFORE.search(text, max(0, run.start - 5), run.start)
        or _UNIT_AFTER.match(text, run.end)
        or _DATE_OR_AMOUNT.fullmatch(text, run.start, run.end)
    )


def is_part_of_name(text: str, run: Run) -> bool:
    """Tell whether the digits belong to something like ORD-1001, E4417 or #5521."""
    return bool(_PART_OF_NAME.search(text, max(0, run.start - 2), run.start)) or text[run.end : run.end + 1].isalpha()


def _printed_like_card(run: Run) -> bool:
    return [len(group.value) for group in run.groups] in ([4, 4, 4, 4], [4, 6, 5]) and run.value[0] in "3456"


def _card_at(run: Run, first: int) -> Run | None:
    """Return the card number that begins at this group, which an expiry or a security code may follow."""
    found: list[Run] = []
    value = ""
    for last in range(first, min(first + 19, len(run.groups))):
        value += run.groups[last].value
        if len(value) > 19:
            break
        if _ISSUED.fullmatch(value) and luhn.is_valid(value):
            found.append(Run.of(run.groups[first : last + 1]))
    # Two phone numbers side by side hold many stretches of card length, and one in ten of them checks out.
    found = [card for card in found if len(card.groups[0].value) != 3 and all(len(g.value) != 10 for g in card.groups)]
    return min(found, key=lambda card: abs(len(card.value) - 16), default=None)
