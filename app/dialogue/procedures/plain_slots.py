"""Fills the slots whose value stands in the customer's words: a date, an amount, an address, a yes, a text."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from app.dialogue.procedures.implied import chosen_in, may_amend, value_in
from app.dialogue.procedures.quantities import (
    as_decimal,
    corrections_in,
    counts_in,
    figures_in,
    for_counting,
    in_figures,
    is_a_total,
    is_count_of,
    is_led_up_to,
    means_one,
    numbers_in,
    sums_in,
    sums_wanted_back,
    wants_a_share_back,
)
from app.dialogue.procedures.said import ASK_AGAIN, Filled, Missing, Said
from app.dialogue.procedures.values import Thing
from app.dialogue.resolution.options import Option, fitting, wish_in
from app.dialogue.state import Role
from app.dialogue.text.dates import Prefer, find_date, without_weekdays
from app.dialogue.text.dictation import dictated_date
from app.dialogue.text.postal import PostalAddress, corrected_postal, find_postal, with_street, without_postal
from app.dialogue.text.shifts import shifted
from app.dialogue.text.terms import has, terms
from app.dialogue.text.tokens import trimmed
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import retracts
from memory.kit.words import content_words, shortened, stems
from memory.procedures.format import SlotType
from memory.procedures.program import Node, Program

_OF_NO_VALUE = stems("different another other new better cheaper bigger smaller plan size colour color version me")
_MOST_FIGURES, _WORDS_OF_AN_ACCOUNT = 20, 4
_WHERE_THEY_LIVE = stems("address order ship send deliver change update new")


class PlainSlots:
    def __init__(self, turn: Turn, program: Program, said: Sequence[Said]) -> None:
        self._turn = turn
        self._program = program
        self._said = said

    def day(self, node: Node, booked: date | None) -> Filled | Missing:
        def read(said: Said, before: date | None) -> date | None:
            if picked := said.picks(node.slot):
                return date.fromisoformat(picked[0])
            if booked and (moved := shifted(said.text, booked)):
                return moved
            days = self._days_in(said, node, booked)
            peers = [*self._program.slots(SlotType.DATE)]
            if len(peers) > 1 and len(both := self._days_apart(said)) == len(peers):
                return both[peers.index(node)]
            *first, last = re.split(r"[,.;!] ", said.text)
            if before in days[:1] and may_amend(said) and _is_denial(" ".join(first)) and not _is_denial(last):
                # In "no, I can't do Wednesday. Thursday" the day that was read back is named to turn it down.
                days = [*filter(None, [find_date(last, said.day, _direction(node), self._turn.region)])] or days
            if not days or not self._is_for(node, said):
                return None
            # "Thursday is fine" does not move the Thursday that was read back.
            only_names_it = before and before.weekday() == days[0].weekday() and not self._on_calendar(said)
            return None if only_names_it else days[0]

        return self._last(node, read)

    def amount(self, node: Node) -> Filled | Missing:
        def read(said: Said, before: Decimal | None) -> Decimal | None:
            if picked := said.picks(node.slot):
                return Decimal(picked[0])
            text = in_figures(said.text)
            found = sums_in(text) or (numbers_in(text) if said.answers(node.slot) else [])
            found = found or (self._corrections(said, text) if before is not None else [])
            if len({*found}) == 1 and self._is_for(node, said):
                return as_decimal(found[0])
            figures = figures_in(text)
            pointed = self._pointed_at(said, node) if figures and (before is None or may_amend(said)) else set()
            return pointed.pop() if len(pointed) == 1 and pointed <= figures else None

        return self._last(node, read)

    def number(self, node: Node) -> Filled | Missing:
        def read(said: Said, before: int | None) -> int | None:
            if picked := said.picks(node.slot):
                return int(picked[0])
            text, units = for_counting(without_postal(said.text)), _own_words(node)
            found = counts_in(text)
            if len(found) > _MOST_FIGURES:
                return None
            found = [one for one in found if not self._is_of_a_day(text, one, said)]
            is_asked = said.answers(node.slot)
            if is_asked and not found:
                return 1 if means_one(text, units) else None
            counted = [one for one in found if is_count_of(one, units)]
            led = [one for one in found if is_led_up_to(one)]
            totals = [one for one in found[1:] if is_a_total(one, found)]
            sure = totals if is_asked or counted else []
            sure = sure or counted or (found if is_asked else led if self._is_for(node, said) else [])
            numbers = {int(one[0]) for one in sure}
            if not numbers and before is not None:
                numbers = {int(one) for one in self._corrections(said, text) if one.isdigit()}
            if len(numbers) != 1 and found and (before is None or may_amend(said)):
                pointed = self._pointed_at(said, node)
                numbers = {int(one[0]) for one in found if int(one[0]) in pointed}
            return numbers.pop() if len(numbers) == 1 else None

        return self._last(node, read)

    def address(self, node: Node, known: Sequence[Option]) -> Filled | Missing:
        address: PostalAddress | None = None
        result: Filled | Missing = Missing(known)
        for said in self._said:
            asked, before = said.answers(node.slot), address
            picked = [one for one in known if one.key in said.picks(node.slot)]
            if ASK_AGAIN in said.picks(node.slot):
                address, result = None, Missing(known)
            elif not self._is_for(node, said):
                continue
            elif found := find_postal(said.text, asked=asked):
                address = with_street(address, found) if address and said.saying.is_later else found
            elif said.role is not Role.EARLIER and (chosen := picked or _known_address(said, known, asked=asked)):
                address, result = None, Filled(chosen[0].value, said)
            elif address and said.saying.is_later:
                address = corrected_postal(address, said.text, asked=asked)
            if address and address != before:
                value = Thing(address.fields, address.text)
                result = (
                    Filled(value, said)
                    if address.is_whole_in(self._turn.region)
                    else Missing(because="rest_of_address", about=address.text)
                )
        return result

    def yes_or_no(self, node: Node) -> Filled | Missing:
        def read(said: Said, before: bool | None) -> bool | None:
            picked = {"yes": True, "no": False}.get("".join(said.picks(node.slot)))
            if picked is not None or self._program.procedure.guide or (before is not None and not may_amend(said)):
                return picked
            place = chosen_in(self._turn, said, node, ("yes", "no"))
            return None if place is None else place == 0

        return self._last(node, read)

    def text(self, node: Node) -> Filled | Missing:
        def read(said: Said, before: str | None) -> str | None:
            is_put_right = before and said.role is Role.ANSWER and not said.saying.slot
            if said.answers(node.slot) or (node.step.from_request and said.role is Role.REQUEST):
                return shortened(re.sub(r"(?i)^(?:it'?s|it is|that'?s) ", "", said.text)) or None
            if node.step.follows and (said.role is Role.REQUEST or is_put_right):
                leads = (*(("make it", "make that", "i meant") * bool(before)), *node.step.follows)
                if value := _following(said.text, leads):
                    return value
            if node.step.from_request or (before and not is_put_right):
                return None
            return shortened(self._with_what_follows(said, value_in(self._turn, said, node))) or None

        return self._last(node, read)

    def _last(self, node: Node, read: Callable[[Said, Any], object]) -> Filled | Missing:
        """What was said before the request may be about anything, so it gives no date or number."""
        result: Filled | Missing = Missing()
        for said in self._said:
            before = result.value if isinstance(result, Filled) else None
            if ASK_AGAIN in said.picks(node.slot):
                result = Missing()
            elif said.role is Role.EARLIER or (before is not None and _is_in_passing(node, said)):
                continue
            elif (value := read(said, before)) is not None and value != before:
                result = Filled(value, said)
        return result

    def _pointed_at(self, said: Said, node: Node) -> set[Decimal]:
        """Return the figures in the words that the procedure reader takes for the answer."""
        return figures_in(in_figures(value_in(self._turn, said, node)))

    def _with_what_follows(self, said: Said, value: str) -> str:
        """An account of what happened goes on to the end of the message, where a name or a number does not."""
        if len(value.split()) < _WORDS_OF_AN_ACCOUNT:
            return value
        same_message = [one for one in self._said if one.saying.message == said.saying.message]
        later = [one.text for one in same_message if one.saying.span[0] > said.saying.span[0] and one.text]
        return ". ".join(dict.fromkeys([said.text[said.text.find(value) :], *later]))

    def _corrections(self, said: Said, text: str) -> list[str]:
        """At the read-back, "no, it was 65" needs no unit if only one figure was collected."""
        figures = [*self._program.slots(SlotType.NUMBER), *self._program.slots(SlotType.AMOUNT)]
        if len(figures) > 1 or said.role is not Role.ANSWER or said.saying.slot:
            return []
        return corrections_in(text)

    def _is_for(self, node: Node, said: Said) -> bool:
        """Of several slots of one type, a value goes to the one that was asked for or named, or else to the first."""
        peers = [one for one in self._program.slots() if one.step.type is node.step.type]
        if asked := [one for one in peers if said.answers(one.slot)]:
            return node is asked[0]
        shared = set.intersection(*map(_own_words, peers)) if len(peers) > 1 else set()
        best = max(peers, key=lambda one: len(stems(said.text) & _own_words(one) - shared))
        return node is best

    def _days_in(self, said: Said, node: Node, booked: date | None) -> list[date]:
        """A day that is booked already is named to say which record is meant, so any other comes first."""
        texts = [*reversed(said.marked), without_postal(said.text)]
        days = [day for text in texts if (day := find_date(text, said.day, _direction(node), self._turn.region))]
        if (
            not days
            and said.answers(node.slot)
            and (bare := re.search(r"\b\d{1,2}(?:st|nd|rd|th)\b", in_figures(said.text)))
        ):
            days = [*filter(None, [find_date(f"the {bare[0]}", said.day, _direction(node), self._turn.region)])]
        if not days and said.answers(node.slot):
            days = [*filter(None, [dictated_date(said.text, said.day, self._turn.region, _direction(node))])]
        if _direction(node) == "future" and not said.answers(node.slot):
            # A day gone by belongs to their story.
            days = [day for day in days if day >= said.day or day == booked]
        if booked in days and _direction(node) == "future":
            days += self._days_apart(said)
        return [day for day in days if day != booked] or (days if said.answers(node.slot) else [])

    def _days_apart(self, said: Said) -> list[date]:
        pieces = re.split(r"(?i) (?:to|until|till|and|through|-|–) |[,.;!] ", said.text)
        return [day for piece in pieces if (day := find_date(piece, said.day, "future", self._turn.region))]

    def _on_calendar(self, said: Said) -> bool:
        is_another = re.search(r"(?i)\b(?:next|following|this)\b", said.text)
        return bool(is_another or find_date(without_weekdays(said.text), said.day, "future", self._turn.region))

    def _is_of_a_day(self, text: str, number: re.Match[str], said: Said) -> bool:
        rest = f"{text[: number.start()]}{text[number.end() :]}"
        with_it, without = (find_date(one, said.day, "future", self._turn.region) for one in (text, rest))
        return with_it != without or bool(re.match(r"(?i) ?(?:[ap]\.?m|o'?clock)", text[number.end() :]))


def asks_for_less(said: Sequence[Said], worth: Decimal | None) -> bool:
    """Whether they want a sum or a share back, and not what the items cost. People drop the cents."""
    text = in_figures(". ".join(one.text for one in said if one.role is not Role.EARLIER))
    sums = sums_wanted_back(text)
    return wants_a_share_back(text) or bool(sums and worth is not None and sum(sums) < worth - 1)


def _is_denial(text: str) -> bool:
    return has("negations", terms(text))


def _is_in_passing(node: Node, said: Said) -> bool:
    """ "Forty dollars today" answers how much, and does not change the day that was given."""
    is_beside = said.role is Role.BESIDE and not said.saying.is_later
    is_for_another = said.saying.slot not in ("", node.slot) and not retracts(said.text)
    return (is_beside or is_for_another) and not has("instead", terms(said.text))


def _direction(node: Node) -> Prefer:
    """ "When did it happen?" makes Monday the last one."""
    asks = next(iter((node.step.ask or {"": ""}).values()))
    return "past" if re.search(r"(?i)\b(?:did|was|were|since)\b", asks) else "future"


def _own_words(node: Node) -> set[str]:
    asks = re.sub(r"\{.*?\}", "", " ".join((node.step.ask or {}).values()))
    return stems(f"{node.slot.replace('_', ' ')} {asks}")


def _known_address(said: Said, known: Sequence[Option], *, asked: bool) -> list[Option]:
    """Before it is asked for, only what follows "to" says where it should go."""
    after_to = re.findall(r"(?i)\b(?:to|as|use|match|be) (?=(?:the|my|our|that|same) )(?=(.*))", said.text)
    for text in [said.text] if said.saying.is_later else after_to[:2]:
        wish = wish_in(terms(text), known, asked=asked, ignore=_WHERE_THEY_LIVE | {*terms("address order")})
        if wish.mentions and len(found := fitting(wish, known)) == 1:
            return found
    return []


def _following(text: str, words: Sequence[str]) -> str | None:
    """The first "to" of "I want to change it to Pro" leads to a verb."""
    text = re.sub(r"(?i)\b(?:want|like|need|love|going|possible|able|have|wish)\w* to\b", "", text)
    text = re.sub(r"(?i)\bin (?:(?:my|the|that|this)(?: \w+)? )?order\b", "", text)
    found = next(filter(None, (re.search(rf"(?i)\b{re.escape(word)} ([^.!?;]+)", text) for word in words)), None)
    found = found or re.search(r"(?i)\b(an? [^.!?;,]{1,40}) instead\b", text)
    value = (
        trimmed(
            re.sub(
                r"(?i)(?:,? \b(?:please|pls|instead|thanks?|because|as|since|if|then)\b|, \S+ \S+ \S+).*", "", found[1]
            )
        )
        if found
        else ""
    )
    value = re.sub(r"(?i)^(?:get|have|order) ", "", value)
    says_which = {term for term in stems(" ".join(content_words(value))) if term not in _OF_NO_VALUE} or re.search(
        r"(?i)\w+er (?:size|one)", value
    )
    return shortened(value) if says_which else None
