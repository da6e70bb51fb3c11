"""Settles what a name means here. A PIN opens a bank account or a parcel locker, and a code is anything at all."""

import re

from memory.redaction.labels import Kind, Message, Name, only_links
from memory.redaction.vocabulary import (
    BANKING,
    ENTERING,
    ENTRANCES,
    FAULTS,
    GIVING,
    GOODS,
    GRAMMAR,
    LINKS,
    MESSAGES,
    ON_THE_BACK,
    OWN_ACCOUNTS,
    REFUSING,
    SIGNING_IN,
    STATES,
    UNLOCKING,
    Label,
    any_of,
)

_LISTED = re.compile(r"[\s,;/&]{0,4}(?:(?:and|or|then|y|o|e)\s)?")
_GIVEN_AS_CODE = re.compile(r"(?:dice|says?|shows?|showing|gives?|returns?|with|con|da|sale) (?:el )?cod(?:e|igo):? $")
_KIND_OF_CODE = re.compile(
    r"(?:code (?:\w+ed )?(?:on|for|of|from|in) (?:the|my|our)|codigos? del?(?: la| mi)?) ([a-z]+)\b|([a-z-]+) codes?\b"
)
_UNSPECIFIC = any_of(
    r"access|confirmation|first|second|last|latest|same|typed|entered|confirmacion|account|cuenta|app|activation"
    r"|activacion|validation"
)
_NOUN_BEFORE = re.compile(r"\b([a-z]{2,})(?: (?:number|no\.?|id|numero))?( (?:is|was|es|era)(?: el| la)?)? #?$")
_PLACE = re.compile(r"\b(?:(?:on|in|from) (?:the|my|your)|del?|(?:de|en) (?:la|mi|el)) $")
_QUALIFYING = re.compile(r"\b(?:for|of|on|in|from|to|at|del?|en|para|por) (?:\w+ ){0,2}$")
_DETERMINED = re.compile(r"\b(?:the|my|our|your|el|la|mi|su) (?:\w+ )?$")
_STAND_INS = any_of(
    r"mine|hers|ours|text|sms|first|second|latest|temp|backup|spare|small|little|real|true|original|previous|current"
    r"|usual|main|cajero|atm|tap|back|primero|segundo|mio"
)
_NOT_WORKING = re.compile(r"(?:not|n't) work|no (?:me )?(?:funciona|sirve|vale)|expir")
_TO_APPROVE = re.compile(r" (?:to (?:approve|authori[sz]e)|para (?:aprobar|autorizar))\b")
_LOCKS = any_of(
    r"(?:gate|door|locker|lockbox) (?:pin|code|passcode)|(?:pin|code) (?:for|to|of) (?:the|my|our) (?:gate|door|locker)"
    r"|(?:pin|clave) del? (?:la )?(?:taquilla|puerta|porton|casillero)"
)
_DEVICES = re.compile(r"phone|tablet|ipad|laptop|app\b|wallet")
_OWN_ACRONYM = re.compile(r"\b[Mm][yi] (?!ID\b)([A-Z]{2,5})(?: number| no\.?)?(?: is| es(?: el| la)?|[,:])? \Z")
_PROVING = re.compile(
    r"\b(?:identity|identidad|identif(?:y|icar)|verify me|for verification|credit check|policyholder|account holder"
    r"|titular|verificarme|resident|citizen)"
)
# "The tag number on the calf is"
_NUMBER_OF = re.compile(r"\b([a-z]{3,}) (?:number|no\.?|id) (?:on|of|for) (?:the|my|our) (?:[a-z]+ ){1,2}(?:is|was) $")
# "PIN for the SIM 0937", as against "PIN for store 4412" and "PIN de la tienda 4412".
_WHOSE = re.compile(r" (?:(?:for|of|on|to|de|para) (?:the|my|our|la|el|mi)|del)(?: [a-z]+){1,3} ")
_NUMBERED = any_of(
    r"store|branch|till|unit|line|office|flat|route|tienda|sucursal|caja|unidad|linea|oficina|local|piso|ruta|equipo"
    r"|empleado|extension|ano|year"
)
_KIND_OF_PASS = re.compile(r"\b([a-z-]+) pass(?: (?:number|no\.?|is))*\W*$")
_SIGNED_IN_TO = any_of(r"wi-?fi|e?-?mail|admin|user|router|network|temp|pc|computer|correo")
_NO_NOUNS = LINKS | GRAMMAR | STATES
_NAMES_WEIGHED = 6
_FOR_MONEY = re.compile(r"para (?:la devolucion|el pago|el abono)|de ahorros?|for (?:the|my) (?:payment|payout)")
_UNSURE = (Label.SOME_CODE, Label.SOME_KEY, Label.ACCOUNT, Label.CARD, Label.EXPIRY)


def meaning(message: Message, label: Label, start: int, end: int, value: str) -> Label | None:
    """Return the secret that the name stands for beside this value, HARMLESS, or None if it settles nothing."""

    def is_about(topic: re.Pattern[str]) -> bool:
        return message.is_about(topic, start, end)

    is_for_entrance = is_about(ENTRANCES) and len(value) <= 8 and sum(map(str.isdecimal, value)) >= len(value) - 2
    if label in (Label.PASSWORD, Label.SOME_PASSWORD) and _is_a_ticket(message, start, end, value):
        return Label.HARMLESS
    match label:
        # In India a postal code is a PIN code, and has six digits.
        case Label.PIN if len(value) == 6 and re.search(r"pin code(?: is)?\W*$", message.lead(start)):
            is_secret = any(map(is_about, (OWN_ACCOUNTS, REFUSING, SIGNING_IN, MESSAGES, _NOT_WORKING, _DEVICES)))
            return Label.PIN if is_secret else Label.HARMLESS
        case Label.SECURITY_CODE if len(value) > 4 and is_about(ON_THE_BACK):
            return Label.HARMLESS
        case Label.ACCOUNT:
            talk = f"{message.question} {message.folded[max(0, start - 300) : end + 300]}"
            has_bank_number = Kind.BANK.marker in message.marked[max(0, start - 300) : end + 300]
            is_bank = has_bank_number or BANKING.search(talk) or _FOR_MONEY.search(talk) or len(value) in (18, 20, 22)
            return Label.BANK if len(value) > 5 and is_bank else Label.HARMLESS if len(value) < 13 else None
        case Label.PIN | Label.PASSWORD | Label.CODE | Label.SECURITY_CODE | Label.SOME_PASSWORD if is_for_entrance:
            is_own = is_about(OWN_ACCOUNTS) or (label is Label.CODE and is_about(SIGNING_IN) and is_about(MESSAGES))
            if not is_own or is_about(_LOCKS):
                return Label.HARMLESS if label is not Label.SECURITY_CODE or len(value) > 3 else label
    if label is Label.SOME_PASSWORD:
        is_of_goods = is_about(GOODS) and value == value.upper() and not is_about(SIGNING_IN)
        return Label.HARMLESS if is_of_goods and not is_about(OWN_ACCOUNTS) else Label.PASSWORD
    if label is Label.SOME_CODE and is_about(UNLOCKING) and not is_about(ENTRANCES) and value.isdecimal():
        return Label.PIN
    if label is Label.SOME_CODE:
        return Label.CODE if _is_one_time_code(message, start, end, value) else Label.HARMLESS
    return label


def topic_of(message: Message, start: int, end: int, value: str) -> list[Label]:
    """Return the secrets that are spoken of around a value that no name introduces, the likeliest first."""
    found: list[Label] = []
    opens, closes = message.sentence_span(start, end)
    for name in message.names_near(start, end)[:_NAMES_WEIGHED]:
        is_in_sentence = opens <= name.start < closes
        if name.label in (Label.HARMLESS, Label.SHORT):
            if is_in_sentence and name.end <= start and not found and _is_left_open(message, name, start):
                return []
        elif is_in_sentence or name.label not in _UNSURE:
            meant = meaning(message, name.label, start, end, value)
            found += [meant] if meant and meant is not Label.HARMLESS else []
    found += [Label.IDENTITY] if message.is_about(_PROVING, start, end) or _has_own_acronym(message, start) else []
    return found


def has_unknown_name(message: Message, position: int, value: str) -> bool:
    """Tell whether a noun that is no secret's name introduces the value: "at store 4412", "the update is 240118"."""
    lead = message.lead(position)
    if found := _NUMBER_OF.search(lead):
        return _is_unknown_noun(message, found, position)
    if not (found := _NOUN_BEFORE.search(lead)) or _has_own_acronym(message, position):
        return False
    word, before = found[1], lead[: found.start()]
    if not _is_unknown_noun(message, found, position) or _says_whose_secret(message, position):
        return False
    if found[2]:
        # In "the one from the letter is", the letter is not what the value is.
        return len(value) > 3 and not _QUALIFYING.search(before) and bool(_DETERMINED.search(before))
    # "The token from the console 5e0d7a41c9f3" is no console's number, and "the app wants 448120" ends in a verb.
    is_place = _PLACE.search(before) and len(value) > 7 and not value.isdecimal()
    return not is_place and not word.endswith("s")


def is_entered(message: Message, position: int) -> bool:
    """Tell whether the value is what somebody typed, tried or signs in with."""
    lead = message.lead(position)
    return any(found.end() >= len(lead) - 2 for found in ENTERING.finditer(lead))


def is_listed(message: Message, end_of_one: int, start_of_next: int) -> bool:
    is_one_message = not end_of_one < message.start <= start_of_next
    return is_one_message and bool(_LISTED.fullmatch(message.folded, end_of_one, start_of_next))


def _is_unknown_noun(message: Message, found: re.Match[str], position: int) -> bool:
    word, end = found[1], position - len(found.string) + found.end(1)
    is_known = any(name.start < end <= name.end for name in message.names_near(position, position))
    return not (is_known or word in _NO_NOUNS or _STAND_INS.fullmatch(word) or GIVING.fullmatch(word))


def _says_whose_secret(message: Message, position: int) -> bool:
    """Tell whether the words before the value only say what a PIN or a code is for."""
    name = next(iter(message.names_near(position, position)), None)
    if not name or name.label not in (Label.PIN, Label.CODE) or _NUMBERED.search(message.folded, name.end, position):
        return False
    whose = _WHOSE.fullmatch(message.folded, name.end, position)
    is_model = message.text[name.end : position].rstrip().rpartition(" ")[2].istitle()
    return whose is not None and not is_model and GRAMMAR.isdisjoint(whose[0].split()[2:])


def _is_a_ticket(message: Message, start: int, end: int, value: str) -> bool:
    """A ski pass or a parking pass has a number, and nobody signs in with it."""
    kind = _KIND_OF_PASS.search(message.lead(start))
    if not kind or kind[1] in _NO_NOUNS or _SIGNED_IN_TO.fullmatch(kind[1]) or OWN_ACCOUNTS.fullmatch(kind[1]):
        return False
    return value == value.upper() and not message.is_about(SIGNING_IN, start, end)


def _has_own_acronym(message: Message, position: int) -> bool:
    """Every country has its own name for a national id, and nearly all are initials: "my NRIC is"."""
    found = _OWN_ACRONYM.search(message.text, max(0, position - 40), position)
    return found is not None and all(name.start != found.start(1) for name in message.names_near(position, position))


def _is_left_open(message: Message, name: Name, position: int) -> bool:
    """Tell whether the name still waits for its value, and does not merely qualify another, as in "PIN of my phone"."""
    between = message.folded[name.end : position]
    qualifies = re.search(r"\b(?:for|of|on|to|from|al?|del?|en|para|por) (?:\w+ )?$", message.lead(name.start))
    return not qualifies and not re.search(r"[\d\0,;]|\b(?:and|but|y|pero)\b", between)


def _is_one_time_code(message: Message, start: int, end: int, value: str) -> bool:
    def is_about(topic: re.Pattern[str]) -> bool:
        return message.is_about(topic, start, end)

    lead = message.lead(start)
    if _TO_APPROVE.match(message.folded, end) and value.isdecimal() and not is_about(GOODS) and not message.by_staff:
        return len(value) in range(4, 10)
    is_for_sign_in = is_about(SIGNING_IN) and not is_about(FAULTS)
    if len(value) not in range(4, 41 if is_for_sign_in else 10) or is_about(ENTRANCES) or _GIVEN_AS_CODE.search(lead):
        return False
    kind = _KIND_OF_CODE.match(lead, max(lead.rfind("code"), lead.rfind("codigo"), 0)) or _KIND_OF_CODE.search(lead)
    word = kind and (kind[1] or kind[2])
    is_specific = word and word not in _NO_NOUNS and not (_UNSPECIFIC.fullmatch(word) or MESSAGES.fullmatch(word))
    is_sent = is_about(MESSAGES) and not is_about(GOODS) and not is_about(FAULTS) and not message.by_staff
    if is_sent and (not is_specific or is_about(OWN_ACCOUNTS)) and any(map(str.isdecimal, value)):
        return True
    if is_about(OWN_ACCOUNTS) and is_about(BANKING) and not is_specific and not is_about(REFUSING) and len(value) > 4:
        return value.isdecimal() and not is_about(FAULTS) and not is_about(GOODS)
    if is_about(SIGNING_IN) and (
        not is_specific or SIGNING_IN.fullmatch(word or "") or (len(value) == 6 and value.isdecimal())
    ):
        return len(value) == 6 or not is_about(FAULTS)
    if is_specific or is_about(GOODS) or message.by_staff or not value.isdecimal():
        return False
    if is_about(MESSAGES) or is_about(REFUSING):
        return len(value) == 6 or not is_about(FAULTS)
    asked = " ".join(re.findall(r"[^.!?]*\bcod(?:e|igo)[^.!?]*", message.question))
    asked_about_other = any(topic.search(asked) for topic in (FAULTS, GOODS, ENTRANCES))
    opens, closes = message.sentence_span(start, end)
    after = re.split(r"[,.;!?]| (?:and|but|y|pero) ", message.folded[end:closes])[0]
    is_plain = only_links(after) or _NOT_WORKING.search(message.folded, opens, closes)
    is_for_something = re.match(r",? (?:for|para) ", message.folded[end:closes])
    return len(value) in (6, 8) and bool(is_plain) and not (is_about(FAULTS) or asked_about_other or is_for_something)
