"""Finding bank and identity numbers, PINs, security codes and one-time codes."""

import re
from collections.abc import Iterator
from functools import cache

from stdnum import iban, numdb
from stdnum.es import dni, nie
from stdnum.us import ssn

from memory.redaction.cards import cards
from memory.redaction.digits import Run, is_part_of_name, is_quantity, numbers_in, runs
from memory.redaction.labels import Kind, Message, Secret, only_links
from memory.redaction.meanings import has_unknown_name, is_listed, meaning, topic_of
from memory.redaction.spelling import spelled_out
from memory.redaction.unnamed_numbers import MONTH, PHONE_NUMBER, completes_a_card, ends_clause, kind_by_topic
from memory.redaction.vocabulary import (
    Label,
)

# For each name: the kind, and how many digits a value may have that it introduces.
_LENGTHS = {
    Label.CARD: (Kind.CARD, range(5, 41)),
    Label.SECURITY_CODE: (Kind.SECURITY_CODE, range(3, 9)),
    Label.PIN: (Kind.PIN, range(3, 13)),
    Label.CODE: (Kind.CODE, range(4, 49)),
    Label.BANK: (Kind.BANK, range(5, 35)),
    Label.IDENTITY: (Kind.IDENTITY, range(5, 21)),
    Label.PASSWORD: (Kind.PASSWORD, range(4, 41)),
    Label.KEY: (Kind.KEY, range(6, 200)),
}
_SPELLED = re.compile(r"(?:\b[A-Za-z][ ,.-]{1,2}){1,4}$")
_MONTH_AND_YEAR = re.compile(
    rf"(?<![\w/.-])(?:(?:0?[1-9]|1[0-2]) ?[/-] ?(?:20)?[2-4]\d(?![/-]?\d)|(?P<named>{MONTH} (?:of |del? )?"
    r"(?:(?:20)?[2-4]\d|(?:twenty[ -])?(?:twenty|thirty)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?)))\b",
    re.I,
)
_AFTER_CARD = re.compile(
    rf"(?:{re.escape(Kind.CARD.marker)}|{re.escape(Kind.EXPIRY.marker)})(?:[\s,.;|/-]|and\b){{0,8}}$"
)
_IBAN = re.compile(r"\b([a-z]{2}) ?\d\d(?=((?:[\s.-]?[a-z\d]){11,30}))", re.I)
_DOCUMENTS = (
    (re.compile(r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])"), ssn.is_valid),
    (re.compile(r"\b[A-CEGHJ-PR-TW-Z]{2} \d\d ?\d\d ?\d\d ?[A-D]\b"), bool),
    (re.compile(r"(?<![\w-])\d{8}-?[A-Z]\b"), dni.is_valid),
    (re.compile(r"\b[XYZ]-?\d{7}-?[A-Z]\b"), nie.is_valid),
    (re.compile(r"\b[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d\b"), bool),
)
_LETTERS_AND_DIGITS = re.compile(
    r"(?<![\w-])(?:(?-i:[A-Z]{2,3} (?=\d{5})|[A-Z]{2} )|[a-z]{1,7}-?)?\d(?:[a-z\d-]|[./](?=\d)){1,24}"
    r"(?: (?-i:[A-Z]{4}\b)| \d[a-z\d]{0,9}){0,8}(?: (?-i:[A-HJ-Z]))?\b",
    re.I,
)


class Numbers:
    def __init__(self, message: Message) -> None:
        self._message, self._text = message, message.text
        self._has_card = Kind.CARD.marker in message.marked or Kind.SECURITY_CODE.marker in message.marked

    def secrets(self) -> Iterator[Secret]:
        message, found = self._message, runs(self._text)
        certain = [*self._ibans(), *self._documents()] if found else []
        certain += [*cards(message, found), *(self._expiries() if self._has_card else ())]
        yield from certain
        yield from spelled_out(message) if found else ()
        taken = {place for secret in certain for place in range(secret.start, secret.end)}
        before: tuple[Run, Label | None] | None = None
        for number in (number for run in found for number in self._numbers(run, taken)):
            label = self._label(number.start, number.end)
            # "4471, 4472 and 4480" share one name.
            if label is None and before and is_listed(message, before[0].end, number.start):
                label = before[1] if abs(len(before[0].value) - len(number.value)) <= 2 else None
            before = number, label
            if len(number.value) > 2 and (secret := self._secret(number, label)):
                yield secret

    def _numbers(self, run: Run, taken: set[int]) -> Iterator[Run]:
        """Only a card number is read across two messages. What is left beside one is read in the next pass."""
        if any(group.start in taken for group in run.groups):
            return
        for is_new in (False, True):
            if groups := [group for group in run.groups if (group.start >= self._message.start) == is_new]:
                whole = Run.of(groups)
                is_one = self._label(whole.start, whole.end) is Label.CARD and len(groups[0].value) <= 4
                is_one = is_one and all(len(group.value) <= len(groups[0].value) for group in groups)
                yield from [whole] if is_one and len(whole.value) > 8 else numbers_in(self._text, whole)

    def _label(self, start: int, end: int) -> Label | None:
        # A caller spells out the country of an IBAN, or the letters of a passport, before the digits.
        letters = _SPELLED.search(self._text, max(0, start - 12), start)
        return self._message.label(start, end) or (self._message.label(letters.start(), end) if letters else None)

    def _secret(self, run: Run, label: Label | None) -> Secret | None:
        message, length = self._message, len(run.value)
        is_glued = is_part_of_name(self._text, run) and not any(
            name.end == run.start for name in message.names_near(run.start, run.end)
        )
        if is_quantity(self._text, run) or is_glued:
            return None
        meant = meaning(message, label, run.start, run.end, run.value) if label else None
        if label is Label.SOME_CODE and self._has_card and length in (3, 4):
            kind: Kind | None = Kind.SECURITY_CODE
        elif meant is Label.EXPIRY:
            kind = Kind.EXPIRY if self._has_card and length in range(3, 7) else None
        elif meant is Label.CARD and PHONE_NUMBER.fullmatch(self._text, run.start, run.end):
            kind = None
        elif meant is Label.CARD and length < 8:
            name = message.name_before(run.start)
            is_apart = name is not None and run.start - name.end > 1
            is_spanish = name is not None and message.folded[name.start : name.end] == "tarjeta"
            kind = self._begun_card(run) or (
                kind_by_topic(message, run) if is_apart or is_spanish or length == 3 else None
            )
        elif meant in _LENGTHS:
            kind = _LENGTHS[meant][0] if length in _LENGTHS[meant][1] else None
        elif meant in (Label.HARMLESS, Label.SHORT):
            # The assistant may well have asked for an order number while the customer was reading out their card.
            more_of_card = self._has_card and length > 4 and all(len(group.value) == 4 for group in run.groups)
            kind = Kind.CARD if more_of_card and label is message.asked and not message.name_before(run.start) else None
        else:
            kind = self._continued(run) or kind_by_topic(message, run)
        if (
            kind is None
            and label not in (Label.HARMLESS, Label.SHORT, Label.ACCOUNT)
            and completes_a_card(message, run)
        ):
            kind = Kind.SECURITY_CODE
        return Secret(run.start, run.end, kind, named=label in _LENGTHS) if kind else None

    def _begun_card(self, run: Run) -> Kind | None:
        """Four digits after "card" are its last, unless they open a number that the next message goes on with."""
        if len(run.value) > 4:
            return Kind.CARD if ends_clause(self._message, run) else None
        asked = re.search("number|numero", self._message.lead(run.start)[-20:]) or self._message.asked is Label.CARD
        is_last = len(self._text) - run.end < 4
        return Kind.CARD if asked and is_last and len(run.value) == 4 and run.value[0] in "3456" else None

    def _continued(self, run: Run) -> Kind | None:
        """Return the kind of an unnamed number that carries on from a secret just before it."""
        marked, start = self._message.marked, self._message.start
        before = marked[max(0, run.start - 80) : run.start]
        if run.start >= start > 0 and run.start - start < 80 and only_links(self._text[start : run.start]):
            before = marked[max(0, start - 80) : start]
        if not ends_clause(self._message, run):
            return None
        if _AFTER_CARD.search(before):
            return Kind.SECURITY_CODE if len(run.value) == 3 else Kind.CARD if len(run.value) % 4 == 0 else None
        ended = before.rstrip(" \n,.;/-")
        return next((kind for kind in (Kind.BANK, Kind.IDENTITY) if ended.endswith(kind.marker)), None)

    def _expiries(self) -> Iterator[Secret]:
        for match in _MONTH_AND_YEAR.finditer(self._text):
            beside = _AFTER_CARD.search(self._message.marked, max(0, match.start() - 40), match.start())
            if self._label(*match.span()) is Label.EXPIRY or (beside and not match["named"]):
                yield Secret(*match.span(), Kind.EXPIRY)

    def _ibans(self) -> Iterator[Secret]:
        """One of its country's length counts even if it is mistyped, unless it is called something else."""
        for match in _IBAN.finditer(self._text):
            places = [place for place in range(match.start(), match.end(2)) if self._text[place].isalnum()]
            if not 0 < (length := _iban_length(match[1].upper())) <= len(places):
                continue
            start, end = match.start(), places[length - 1] + 1
            number = "".join(self._text[place] for place in places[:length])
            if self._text[end : end + 1].isalnum() or sum(map(str.isdecimal, number)) < 10:
                continue
            is_plausible = number.isupper() and self._label(start, end) is not Label.HARMLESS
            if is_plausible or iban.is_valid(number, check_country=False):
                yield Secret(start, end, Kind.BANK)

    def _documents(self) -> Iterator[Secret]:
        """Find the numbers that have a form of their own, or letters in them: passports, licences, mistyped IBANs."""
        for pattern, is_valid in _DOCUMENTS:
            for match in pattern.finditer(self._text):
                if is_valid(match[0]) and self._label(*match.span()) is not Label.HARMLESS:
                    yield Secret(*match.span(), Kind.IDENTITY)
        for match in _LETTERS_AND_DIGITS.finditer(self._text):
            start, end = match.span()
            # In "NI AB123456C" the first letters are the name.
            named = [name.end + 1 for name in self._message.names_near(end, end) if name.start == start]
            start = named[0] if named and self._text.startswith(" ", named[0] - 1, end) else start
            value = self._text[start:end]
            is_date = re.fullmatch(r"\d\d?/\d\d?/\d+", value) or re.match(r"(?i)cv[vc]2", value)
            if sum(map(str.isdecimal, value)) < 4 or len(value) < 6 or is_date or not re.search(r"[A-Za-z/]", value):
                continue
            if label := self._label(start, end):
                meant = meaning(self._message, label, start, end, value)
            else:
                is_document = re.fullmatch(r"[A-Z\d ]{8,}", value) and not has_unknown_name(self._message, start, value)
                meant = next(iter(topic_of(self._message, start, end, value)), None) if is_document else None
            if meant is Label.IDENTITY or meant is Label.BANK:
                yield Secret(start, end, _LENGTHS[meant][0], named=bool(label))


@cache
def _iban_length(country: str) -> int:
    layout = numdb.get("iban").info(country)[0][1].get("bban", "")
    return 4 + sum(map(int, re.findall(r"\d+", layout))) if layout else 0
