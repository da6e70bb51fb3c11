"""Judges a number that no name introduces by the topic of its sentence."""

import re
from functools import partial

from memory.redaction.digits import Run
from memory.redaction.labels import PHONES, Kind, Message, only_links
from memory.redaction.meanings import has_unknown_name, is_entered, topic_of
from memory.redaction.vocabulary import (
    BANKING,
    ENTRANCES,
    FAULTS,
    GOODS,
    MESSAGES,
    ON_THE_BACK,
    OWN_ACCOUNTS,
    REFUSING,
    SIGNING_IN,
    TEXTED,
    UNLOCKING,
    Label,
    any_of,
)

# How many digits a number has that is taken for the secret that is being spoken of.
_LENGTHS = {
    Label.SECURITY_CODE: (Kind.SECURITY_CODE, range(3, 5)),
    Label.PIN: (Kind.PIN, range(4, 9)),
    Label.CODE: (Kind.CODE, range(5, 9)),
    Label.BANK: (Kind.BANK, range(7, 35)),
    Label.IDENTITY: (Kind.IDENTITY, range(7, 16)),
    Label.KEY: (Kind.KEY, range(6, 9)),
    Label.PASSWORD: (Kind.PASSWORD, range(4, 13)),
}
_COUNTED = re.compile(
    r"(?:\b(?:above|below|over|under|than|about|around|since|until|took|takes|withdr\w+|charged|cost|paid|lost|owe"
    r"|worth|for|of|from|at|an?|un|desde|hasta|de|por|al|cobr\w+|sa[cq]\w+|retir\w+|unos|pag\w+|in|en|del|spent"
    r"|refunded|dispensed))(?<!put in)(?<!typed in)(?<!keyed in)(?<!punched in)(?: me)? $"
)
_MONEY = any_of(
    r"withdr\w+|cash|money|charged|paid|sa[cq]u\w+|retir\w+|dinero|efectivo|cobr\w+|fees?|payments?|balance|pago|saldo"
    r"|cuota|comision"
)
_READ_OUT = any_of(r"arrived|came through|come through|generated|read (?:it )?out|llego|ha llegado|genero")
_PAID_INTO = re.compile(r"\b(?:into|to|al|a la|en la|en) $")
_INCOME = any_of(r"money|pension|compensation|dinero|indemnizacion|sueldo|salario")
_BANK_APPS = any_of(r"bank(?:ing)?|banco|banca|wallet")
_KEYED = re.compile(
    r"\b(?:put in|typed?|enter(?:ed)?|keyed(?: in)?|punched(?: in)?|puse|pongo|meti|tecle[eo]|marque|digite"
    r"|ingrese)(?: el)? $"
)
_DIGITS = any_of(r"digits|digitos|cifras")
_WORD_AFTER = re.compile(r" (?:[A-Z][a-z]+|([a-záéíóú]{3,}s))\b")
_NOT_NOUNS = any_of(
    r"(?:get|work|keep|seem|fail|come|look|give|doe|goe|say|thank|alway|appear|open|unlock|let|need|return|show|throw"
    r"|end|start|match|stop)(?:e?s)|unless|antes|despues|entonces|gracias|pues|this"
)
PHONE_NUMBER = re.compile(
    r"(?:1-)?\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\d{3}-\d{4}|0\d{2,4} \d{3} ?\d{3,4}|[6-9]\d\d \d{3} \d{3}"
)
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary|rero)?|mar(?:ch|zo)?|apr(?:il)?|mayo?|jun(?:e|io)?|jul(?:y|io)?|aug(?:ust)?"
    r"|sep(?:t|ti?embre|tember)?|oct(?:ober|ubre)?|nov(?:ember|iembre)?|dec(?:ember)?|enero|abril|agosto|diciembre)"
)
_AFTER_A_MONTH = re.compile(rf"\b{MONTH},? (?:of |del? )?$")
_FAILING = re.compile(r"\b(?:fail\w*|error|falla) (?:with|con) $")
_CARD, _EXPIRY = re.escape(Kind.CARD.marker), re.escape(Kind.EXPIRY.marker)
_AFTER_CARD_AND_EXPIRY = re.compile(
    rf"(?:{_CARD}[^\[]{{0,60}}{_EXPIRY}|{_EXPIRY}[^\[]{{0,60}}{_CARD})([^\[\d]{{1,40}})\Z"
)
_AMOUNT_OR_PLACE = re.compile(
    r"\b(?:charge|pay|bill|refund|send|take|add|put|only|qty|quantity|by|to|before|after|apt|apartment|suite|ste|unit"
    r"|flat|floor|box|house|address|piso|apto|direccion|cargue|cargar|cantidad)(?: me| is| es)?\W*$"
)
_A_PRODUCT = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Mm]y|[Ee]l|[Ll]a|[Mm]i|[Uu]na?) (?:[A-Z][a-z]+ )+$")
_COUNT_OR_STREET = re.compile(
    r" (?:((?-i:[a-z]{3,}s))|(?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|court|ct|way|place|blvd))\b",
    re.I,
)


def completes_a_card(message: Message, run: Run) -> bool:
    """Three or four digits close behind a card and its expiry are its security code, whatever they are called."""
    gap = _AFTER_CARD_AND_EXPIRY.search(message.marked, max(0, run.start - 160), run.start)
    if len(run.value) not in (3, 4) or not gap:
        return False
    most_words = 2 if gap.start(1) < message.start <= run.start else 4
    lead, after = message.lead(run.start), _COUNT_OR_STREET.match(message.text, run.end)
    return len(re.findall(r"[\w']+", gap[1])) <= most_words and not (
        any(pattern.search(lead) for pattern in (_COUNTED, _AMOUNT_OR_PLACE, _AFTER_A_MONTH))
        or _A_PRODUCT.search(gap[1])
        or (after and not _NOT_NOUNS.fullmatch(after[1] or ""))
        or re.search(r"[.,/:]", message.text[run.start : run.end])
    )


def kind_by_topic(message: Message, run: Run) -> Kind | None:
    if _is_something_else(message, run):
        return None
    is_about = partial(message.is_about, start=run.start, end=run.end)
    is_tried = is_entered(message, run.start) or is_about(REFUSING) or is_about(OWN_ACCOUNTS)
    for label in topic_of(message, run.start, run.end, run.value):
        if label in _LENGTHS and len(run.value) in _LENGTHS[label][1] and (label is not Label.PASSWORD or is_tried):
            return _LENGTHS[label][0]
    return _kind_by_use(message, run)


def ends_clause(message: Message, run: Run) -> bool:
    return only_links(re.split(r"[,.;\n\0]|\b(?:and|y|for me|exp\w*|cv\w+)\b", message.text[run.end : run.end + 20])[0])


def _is_something_else(message: Message, run: Run) -> bool:
    written, lead, length = message.text[run.start : run.end], message.lead(run.start), len(run.value)
    return bool(
        PHONE_NUMBER.fullmatch(written)
        or (re.search(r"\d[.,]\d{3}$|\.\d\d?$", written) and not _is_of_a_document(message, run))
        or _AFTER_A_MONTH.search(lead)
        or lead.endswith(("#", "*", "x", "..", "…"))
        or message.text.startswith("/", run.end)
        or (not written[0].isdecimal() and len(run.groups) < 2)
        or (length < 7 and (_COUNTED.search(lead) or _counts_something(message, run)))
        or (length < 6 and run.value.endswith(("00", "50")) and message.is_about(_MONEY, run.start, run.end))
        or has_unknown_name(message, run.start, run.value)
    )


def _is_of_a_document(message: Message, run: Run) -> bool:
    return topic_of(message, run.start, run.end, run.value)[:1] == [Label.IDENTITY] and not message.is_about(
        _MONEY, run.start, run.end
    )


def _counts_something(message: Message, run: Run) -> bool:
    """Tell "5000 cards" and "1420 Elm Street" from "4412 gets refused"."""
    after = _WORD_AFTER.match(message.text, run.end)
    return after is not None and not (after[1] and _NOT_NOUNS.fullmatch(message.folded, *after.span(1)))


def _kind_by_use(message: Message, run: Run) -> Kind | None:
    """No secret is mentioned, but the number is read off a card's back, unlocks something, or came by text."""
    is_about, length = partial(message.is_about, start=run.start, end=run.end), len(run.value)
    lead, is_typed_in = message.lead(run.start), is_entered(message, run.start)
    near = [name for name in message.names_near(run.start, run.end) if name.label is Label.HARMLESS]
    is_of_goods = is_about(GOODS) or is_about(ENTRANCES)
    is_bare = not is_of_goods and all(PHONES.match(message.folded, name.start) for name in near)
    if length == 3 and not near and is_about(ON_THE_BACK):
        return Kind.SECURITY_CODE
    if length in range(4, 9) and is_about(UNLOCKING) and not is_about(ENTRANCES) and (is_typed_in or is_about(_DIGITS)):
        return Kind.PIN
    is_of_card = any(name.label is Label.CARD for name in message.names_near(run.start, run.end))
    is_plain = is_bare and not any(map(is_about, (_MONEY, FAULTS))) and ends_clause(message, run)
    if length == 3 and is_of_card and is_plain and lead.endswith(" ") and not lead.endswith(("with ", "con ")):
        return Kind.SECURITY_CODE
    is_at_bank = (is_of_card or is_about(_BANK_APPS)) and is_bare and not is_about(FAULTS)
    if length in (4, 6) and is_at_bank and _KEYED.search(lead):
        return Kind.PIN if length == 4 else Kind.CODE
    if length in (4, 5, 7, 8) and is_about(SIGNING_IN) and is_about(TEXTED) and is_bare and not message.by_staff:
        return Kind.CODE
    if length == 6 and not message.by_staff and not _FAILING.search(lead):
        is_texted = is_about(TEXTED) and not is_of_goods
        is_for_sign_in = is_about(SIGNING_IN) and (is_about(MESSAGES) or is_typed_in or is_about(REFUSING))
        is_read_out = is_bare and is_about(_READ_OUT) and not is_about(FAULTS) and ends_clause(message, run)
        if is_texted or is_for_sign_in or is_read_out:
            return Kind.CODE
    is_spanish_account = [len(group.value) for group in run.groups] == [4, 4, 2, 10]
    is_for_money = is_about(BANKING) or is_about(_INCOME)
    is_paid_into = length > 7 and is_for_money and (_PAID_INTO.search(lead) or (length > 16 and not near))
    return Kind.BANK if is_spanish_account or is_paid_into else None
