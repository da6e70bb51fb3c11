"""Finding card numbers by their form, where nothing calls them something else."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from stdnum import luhn

from memory.redaction.digits import Run, is_part_of_name, is_quantity, numbers_in
from memory.redaction.labels import Kind, Message, Secret
from memory.redaction.meanings import has_unknown_name
from memory.redaction.vocabulary import PAYING, Label, any_of

# The prefixes and lengths that card networks issue. The Luhn check alone passes one number in ten, and every IMEI.
_ISSUED = re.compile(r"4\d{12}(?:\d{3}){0,2}|(?:5\d|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|35\d{14}|6\d{15}(?:\d{3})?")
_SLASHED = re.compile(r"(?<![\d/])\d{4}(?: ?[/|] ?\d{4}){3}(?![\d/])")
_AS_A_MEANS = re.compile(
    r"\b(?:on|onto|to|with|from|off|us(?:e|ing)|con|(?:a|en|con|de) (?:la|mi|esta)|us[ae]n?) $|\b(?:use|try"
    r"|usen?)\b[^\d.]*, $"
)
_EXPIRY_OR_CODE = re.compile(r"\W{1,3}(?:(?:0?[1-9]|1[0-2]) ?/ ?(?:20)?[2-4]\d(?![/\d])|exp\b|expiry|cv[vc])")
_LONG_NAMES = (
    r"serials?|s/n|imei|iccid|tracking|bar ?code|sku|waybill|consignment|label|sticker|serie"
    r"|seguimiento|rastreo|guia|barras|etiqueta|pegatina"
)
_LONG_NUMBERS = any_of(_LONG_NAMES)
# A name that has its number already says nothing of another one.
_UNANSWERED = any_of(rf"(?:{_LONG_NAMES})(?!(?: number| no\.?)?(?: is| es|:)? #?\w{{0,4}}\d{{4}})")
_LISTS = any_of(r"orders|invoices|tickets|pedidos|facturas|ordenes")


def cards(message: Message, runs: Sequence[Run]) -> Iterator[Secret]:
    found = [
        *_dictated(message, runs),
        *(card for first, second in pairwise(runs) for card in _in_two_parts(message, first, second)),
        *(card for run in runs for card in _in_run(message, run)),
    ]
    yield from (Secret(card.start, card.end, Kind.CARD) for card in found)
    for match in _SLASHED.finditer(message.text):
        value = re.sub(r"\D", "", match[0])
        if _ISSUED.fullmatch(value) and _is_card(message, Run(*match.span(), value, ())):
            yield Secret(*match.span(), Kind.CARD)


def _in_run(message: Message, run: Run) -> Iterator[Run]:
    if len(run.value) < 13:
        return
    label = message.label(run.start, run.end)
    is_called_harmless = label is Label.HARMLESS and message.name_before(run.start) is not None
    if run.start < message.start <= run.end and message.asked is Label.HARMLESS:
        last = Run.of(run.groups[-4:])
        yield from [last] if len(run.groups) <= 5 and _is_in_fours(last) and _checks_out(last) else []
        return
    # A slip of the finger or of the recogniser breaks the checksum, and leaves most of a real number.
    if _has_card_form(message, run) and not run.start < message.start <= run.end:
        yield from [run] if _is_card(message, run) else []
        return
    first = 0
    while first < len(run.groups):
        card = _checked_at(message, run, first)
        # "Order 1001 4111 1111 1111 1111" is an order and a card, and "orders 1001 4111 …" is a list.
        if card and (not is_called_harmless or _stands_out(message, run, first, card)) and _is_card(message, card):
            yield card
        first += len(card.groups) if card else 1
    pieces = numbers_in(message.text, run)
    if len(pieces) > 1 and not (is_called_harmless and len(pieces[0].value) > 12):
        yield from (piece for piece in pieces if _has_card_form(message, piece) and _is_card(message, piece))


def _is_card(message: Message, run: Run) -> bool:
    text, span = message.text, (run.start, run.end)
    name, label = message.name_before(run.start), message.label(*span)
    checks_out = _checks_out(run)
    if label in (Label.CARD, Label.SHORT) or (checks_out and _EXPIRY_OR_CODE.match(message.folded, run.end)):
        return True
    if text[run.start - 1 : run.start] == "+" or is_part_of_name(text, run) or text[run.start - 1 : run.start] == ".":
        return False
    if label is Label.HARMLESS:
        # The assistant may well have asked for an order number while the customer was reading out their card.
        return name is None and label is message.asked and checks_out and _is_in_fours(run)
    if label in (Label.BANK, Label.IDENTITY):
        return False
    lead = message.lead(run.start)
    if has_unknown_name(message, run.start, run.value) and re.search(
        r"\b(?:number|no|id|numero de \w+)\b\D{0,8}$", lead
    ):
        return False
    if message.is_about(PAYING, *span) or (_AS_A_MEANS.search(lead) and not message.is_about(_UNANSWERED, *span)):
        return True
    if message.is_about(_LONG_NUMBERS, *span):
        return False
    if message.is_about(_LISTS, *span) and len(run.groups) > 1 and not _AS_A_MEANS.search(lead):
        return False
    return checks_out or not (
        label in (Label.ACCOUNT, Label.SOME_CODE) or has_unknown_name(message, run.start, run.value)
    )


def _has_card_form(message: Message, run: Run) -> bool:
    text = message.text
    if sum(not text[group.start].isdecimal() for group in run.groups) > 2:
        return len(run.value) in range(15, 18)
    if any(re.search(r",|[a-z]", text[before.end : after.start]) for before, after in pairwise(run.groups)):
        return _is_in_fours(run) and run.value[0] in "3456" and message.is_about(PAYING, run.start, run.end)
    if is_part_of_name(text, run.groups[0]) and len(run.groups) > 1:
        return False
    if _is_in_fours(run) and (run.value[0] in "3456" or message.is_about(PAYING, run.start, run.end)):
        return True
    is_one_number = len(run.groups[0].value) != 3 and all(len(group.value) != 10 for group in run.groups)
    return is_one_number and len(run.value) in (15, 16) and bool(_ISSUED.fullmatch(run.value))


def _checked_at(message: Message, run: Run, first: int) -> Run | None:
    """Return the card number that begins at this group, which an expiry or a security code may follow."""
    found: list[Run] = []
    length = 0
    for last in range(first, min(first + 19, len(run.groups))):
        length += len(run.groups[last].value)
        if length > 19:
            break
        if length >= 13 and _checks_out(card := Run.of(run.groups[first : last + 1])):
            found.append(card)
    found = [card for card in found if _is_grouped_as_one(message, card)]
    return min(found, key=lambda card: abs(len(card.value) - 16), default=None)


def _is_grouped_as_one(message: Message, card: Run) -> bool:
    """Phone numbers or orders side by side hold many stretches of card length, and one in ten of them checks out."""
    text, sizes = message.text, [len(group.value) for group in card.groups]
    if len(sizes) == 2 and card.start < message.start < card.end:
        return sizes[0] % 4 == 0
    if len(sizes) > 1 and (is_part_of_name(text, card.groups[0]) or sizes[0] == 3 or max(sizes) > 8):
        return False
    joiners = [text[before.end : after.start] for before, after in pairwise(card.groups)]
    is_typed = all(text[group.start].isdecimal() for group in card.groups)
    if is_typed and any(re.search(r"\band\b|\by\b", joiner) for joiner in joiners):
        return False
    return max(sizes) <= 4 or _is_in_fours(card) or not any("," in joiner for joiner in joiners)


def _stands_out(message: Message, run: Run, first: int, card: Run) -> bool:
    name = message.name_before(run.start)
    is_list = name is not None and message.folded[name.end - 1] == "s"
    if len(card.groups) == 1:
        return first > 0 and abs(len(run.groups[first - 1].value) - len(card.value)) > 2
    return first == 1 and not is_list and _is_in_fours(card) and card.end == run.end


def _in_two_parts(message: Message, first: Run, second: Run) -> Sequence[Run]:
    """Find "it starts 4111 1111" and "the rest is 1111 1111", in one message or two."""
    whole, parts = Run.of([*first.groups, *second.groups]), (first, second)
    if not _checks_out(whole) or second.start - first.end > 200:
        return ()
    if any(len(p.value) % 4 or is_quantity(message.text, p) or is_part_of_name(message.text, p) for p in parts):
        return ()
    names = [name.label for part in parts if (name := message.name_before(part.start))]
    if Label.HARMLESS in names or any(message.is_about(one, first.start, first.end) for one in (_LONG_NUMBERS, _LISTS)):
        return ()
    is_dictated = _is_in_fours(whole) or all(len(group.value) <= 2 for group in whole.groups)
    in_two_messages = first.start < message.start <= second.start
    return parts if is_dictated or in_two_messages or message.is_about(PAYING, first.start, first.end) else ()


def _dictated(message: Message, runs: Sequence[Run]) -> Iterator[Run]:
    """Find the parts of "it starts 4111, goes on 1111 1111, and ends 1111", where the talk is of a card."""
    for first in range(len(runs) - 2):
        for parts in (runs[first : first + size] for size in (3, 4)):
            if all(len(part.value) % 4 == 0 for part in parts) and parts[-1].end - parts[0].start < 200:
                is_card = _checks_out(Run.of([group for part in parts for group in part.groups]))
                yield from parts if is_card and message.is_about(PAYING, parts[0].start, parts[0].end) else ()


def _checks_out(run: Run) -> bool:
    return bool(_ISSUED.fullmatch(run.value)) and bool(luhn.is_valid(run.value))


def _is_in_fours(run: Run) -> bool:
    return [len(group.value) for group in run.groups] in ([4, 4, 4, 4], [4, 6, 5])
