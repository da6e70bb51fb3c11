"""Finding passwords, API keys, tokens and recovery codes."""

import re
from collections.abc import Iterator

from memory.redaction.labels import Kind, Message, Secret
from memory.redaction.meanings import has_unknown_name, is_entered, is_listed, meaning, topic_of
from memory.redaction.networks import is_network_name
from memory.redaction.passphrases import PASSWORDS, passphrases
from memory.redaction.vocabulary import (
    GOODS,
    GRAMMAR,
    LABELS,
    MESSAGES,
    REFUSING,
    SIGNING_IN,
    Label,
    any_of,
)
from memory.redaction.word_shapes import TOKEN, is_joined, is_made_up, is_random, is_strong

_KEYS = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z)"
    r"|(?<![\w-])(?:eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
    r"|(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|shp(?:at|ss|ca)|npm|hf|dop_v1)_\w{8,}"
    r"|(?:sk|glpat|xox[abeprs]|xapp|pypi)-(?=[a-z-]{0,40}[A-Z\d])[\w-]{16,}"
    r"|(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|ya29\.[\w-]{16,}|SG\.[\w-]{16,}\.[\w-]{16,}|SK[a-f\d]{32})",
)
_AUTHORIZATION = re.compile(r"\b(?:bearer|authorization: ?(?:basic|token)) +([\w.~+/=-]{8,})", re.I)
_IN_ADDRESS = re.compile(r"://[^\s:/@]{0,64}:([^\s/@\0]{1,128})@")
_LINK = re.compile(r"(?:https?://|www\.)[^\s\0]+", re.I)
_IN_QUERY = re.compile(r"[?&#](?:\w{0,20}(?:token|key|secret|password)|sig|signature|auth|otp)=([^\s&#\0]{6,})", re.I)
_IN_PATH = re.compile(r"(?:reset|magic|log-?in|sign-?in|verify|hooks)[^\s\0]{0,60}?[/=]([\w-]{16,})(?![\w/-])", re.I)
_DOCUMENTS = any_of(
    r"labels?|track\w*|returns?|invoices?|receipts?|downloads?|surveys?|bookings?|orders?|ship\w*|pdf|etiquetas?"
    r"|seguimiento|devolucion(?:es)?|facturas?|pedidos?"
)
_ACCESS = any_of(r"reset|magic|log-?in|sign[ -]?in|password|api|api_?key|access_token|webhook|contrasena|sesion")
_UNBROKEN = re.compile(r"(?<!\S)[\"'`(]?([A-Za-z\d+/]{32,}={0,2})(?=[\"'`).,;!?]{0,3}(?:\s|$))")

_ASSIGNED = re.compile(r"[\w.@\"'-]{1,64}?[:=]+[\"']?(?=[^\s:=/])")
_ERROR_CODE = re.compile(r"[A-Z]{1,6}-?\d{1,6}|[A-Z]{1,4}(?:-\d{1,6}){2,3}|[A-Z\d]+(?:_[A-Z\d]+)+")
_SYMBOL = re.compile(r"[@#$%^&*+=~|\\£€]|![^\s!]")
_AS_USER = re.compile(
    r"\b(?:(?:in|on) as|(?:entro|entrar|sesion) como|for|para|user(?:name)?|usuario|on|en|via|account|cuenta|hint"
    r"|pista) $"
)
_A_THING = re.compile(r"\b(?:my|the|an|our|your|new|this|mi|el|la|un|una|nuev[ao]|from|de|del) $|(?<!cambie )\ba $")
_OBJECT_ID = re.compile(
    r"(?:req|txn?|ord|cus|pi|ch|inv?|sub|evt|acct|usr|org|proj|job|msg|id)[_-]|[a-z]+-(?:[a-z]+|20\d\d)-[a-z]+\d?$"
)
_CELL = re.compile(r"[^,]+")
# Hashtags, footnotes, paths, addresses, times and pasted code.
_PROSE = re.compile(r"[<>;]|\.\*|@[\w-]+\.[a-z]{2}|\d:\d\d|^[#*/]|[(\[{]|/.*/|^[a-z]+/[a-z]|\d'")
_CHOOSING = any_of(
    r"wi-?fi|user(?:name)?|usuario|changed? it|cambie|strong|weak|capital|(?:lower|upper) ?case"
    r"|mayusculas?|minusculas?|(?:new|old) one|la (?:nueva|vieja|anterior)|bloquead[ao]"
)
_IS_STATED = re.compile(r"(?:password|contrasena|api key|token|secret) (?:is|es) $")
_LETTERS = re.compile(r"[A-Za-z]{3}")
_GROUPED = re.compile(r"(?=.*\d[a-z])[a-z\d]{3,5}(?:-[a-z\d]{3,5})+", re.I)
_ACCOUNTS = any_of(r"account|cuenta|reset")
_MODIFIES = re.compile(r" (?:account|app|login|wallet|site|website|portal|router|network)\b")
_USED = re.compile(r"\b(?:with|use[ds]?|using|try|tried|enter(?:ed)?|typed?|con|us[aoe]|puse) (?:\w+ ){1,2}$")
_FAILING = re.compile(r"\b(?:(?:fail|crash)\w* with|gives?|throws?|shows?|returns?|error|da|sale|muestra)(?: me)?:? $")


def credentials(message: Message) -> Iterator[Secret]:
    yield from _by_form(message)
    yield from _made_up_words(message)
    yield from passphrases(message)


def _by_form(message: Message) -> Iterator[Secret]:
    text = message.text
    yield from (Secret(*match.span(), Kind.KEY) for match in _KEYS.finditer(text))
    yield from (Secret(*match.span(1), Kind.PASSWORD) for match in _IN_ADDRESS.finditer(text))
    yield from (Secret(*match.span(1), Kind.KEY) for match in _AUTHORIZATION.finditer(text) if is_made_up(match[1]))
    for match in _UNBROKEN.finditer(text):
        if is_random(match[1]) and message.label(*match.span(1)) is not Label.HARMLESS:
            yield Secret(*match.span(1), Kind.KEY)
    for word in TOKEN.finditer(text):
        found = [*_IN_QUERY.finditer(text, *word.span())] if "=" in word[0] else []
        if _LINK.search(word[0]):
            found += [
                one
                for one in _IN_PATH.finditer(text, *word.span())
                if re.search(r"\d", one[1]) and not _is_slug(one[1])
            ]
        # The signature in the link to a label or an invoice opens that one document.
        around = message.folded[max(0, word.start() - 80) : word.end() + 40]
        if found and (_ACCESS.search(around) or not (message.by_staff or _DOCUMENTS.search(around))):
            yield from (Secret(*match.span(1), Kind.KEY) for match in found)


def _made_up_words(message: Message) -> Iterator[Secret]:
    """Find the words that no dictionary has, where they are named as a secret or the talk is of one."""
    before: Secret | None = None
    for start, end in _words(message):
        word = message.text[start:end]
        label = message.label(start, end)
        if label is None and before and before.kind is Kind.CODE and is_listed(message, before.end, start):
            label = Label.CODE
        meant = meaning(message, label, start, end, word) if label else None
        kind = _named_kind(message, meant, start, word) if meant else None
        if kind is None and meant not in (Label.HARMLESS, Label.SHORT, Label.IDENTITY, Label.BANK):
            kind = _kind_by_topic(message, start, end)
        if kind and not is_network_name(message, start, end):
            before = Secret(start, end, kind, named=meant is not None)
            yield before


def _words(message: Message) -> Iterator[tuple[int, int]]:
    text = message.text
    for token in _tokens(message):
        start, end = token.span()
        if (token[0].isalpha() and (token[0].islower() or token[0].istitle())) or _LINK.search(token[0]):
            continue
        # "DB_PASSWORD=s3cret" and "admin:s3cret", but not the colon within a bot's token.
        while (assigned := _ASSIGNED.match(text, start, end)) and not assigned[0][0].isdecimal():
            start = assigned.end()
        end = start + len(re.split(r"&\w+=|[\"'][,}]", text[start:end])[0].rstrip(".,;:?)]}\"'`”’»"))
        start = end - len(text[start:end].lstrip("([{\"'`“‘«¿¡"))
        # What is stated to be the password is one, even if it looks like a model or a reference.
        is_stated = (
            _IS_STATED.search(message.lead(start)) and re.search(r"\d{4}", token[0]) and _LETTERS.search(token[0])
        )
        if (is_made_up(text[start:end]) or (is_stated and "@" not in token[0])) and not LABELS.fullmatch(
            message.folded, start, end
        ):
            yield start, end


def _tokens(message: Message) -> Iterator[re.Match[str]]:
    """A comma parts the cells of a pasted row, unless it stands in what is called a secret."""
    for token in TOKEN.finditer(message.text):
        is_whole = "," not in token[0].rstrip(",") or message.label(*token.span()) in (*PASSWORDS, Label.KEY)
        yield from [token] if is_whole else _CELL.finditer(message.text, *token.span())


def _named_kind(message: Message, label: Label, start: int, word: str) -> Kind | None:
    has_digit = any(map(str.isdecimal, word))
    if label is Label.PASSWORD:
        is_stated = re.search(r"(?:\b(?:is|was|be|to|es|era)|[:=])\W+$|[:=]$", message.lead(start))
        is_technical = _ERROR_CODE.fullmatch(word) or re.fullmatch("[a-z]+(?:_[a-z]+)+", word)
        is_used = _USED.search(message.lead(start)) and re.fullmatch(r"[A-Z]{3,}\d+", word)
        return Kind.PASSWORD if is_stated or is_used or not is_technical else None
    if label is Label.PIN and has_digit:
        return Kind.PIN
    if label is Label.CODE and has_digit and len(word) >= 5:
        return Kind.CODE
    # Pasted code is full of `key = settings.apiKey`, which has no digit.
    if label in (Label.KEY, Label.SOME_KEY) and len(word) >= 8 and (has_digit or word.isalpha()) and "(" not in word:
        return Kind.KEY if label is Label.KEY or word != word.upper() or len(word) >= 16 else None
    return None


def _is_slug(word: str) -> bool:
    return word.count("-") > 1 and sum(part.isalpha() for part in word.split("-")) > 1


def _kind_by_topic(message: Message, start: int, end: int) -> Kind | None:
    word, lead = message.text[start:end], message.lead(start)
    if _is_something_else(message, start, end):
        return None
    has_digit, has_small = any(map(str.isdecimal, word)), any(map(str.islower, word))
    is_named = has_unknown_name(message, start, word) or word[0] == "@" or bool(_OBJECT_ID.match(word))
    # After "password attempt" or "contraseña maestra" stands a password, and after "my laptop is" a laptop.
    is_beside = any(name.label in PASSWORDS and 0 < start - name.end < 16 for name in message.names_near(start, end))
    is_beside = is_beside and _is_mixed(word) and GRAMMAR.isdisjoint(lead.split()[-2:])
    for label in topic_of(message, start, end, word) if not is_named or is_beside or is_strong(word) else ():
        if label in (Label.KEY, Label.SOME_KEY) and has_digit and len(word) >= (12 if has_small else 16):
            return Kind.KEY
        is_set_off = is_entered(message, start) or (has_digit and lead.endswith((", ", ": ", "(")))
        if label is Label.PASSWORD and (_is_mixed(word) or (is_set_off and not _ERROR_CODE.fullmatch(word))):
            return Kind.PASSWORD
        if label is Label.CODE and has_digit and not _ERROR_CODE.fullmatch(word):
            return Kind.CODE
    is_thing = is_named or bool(_A_THING.search(lead)) or message.is_about(GOODS, start, end)
    if len(word) >= 16 and is_random(word) and not is_thing and not re.search(r"[/.]", word):
        return Kind.KEY
    is_sent = message.is_about(SIGNING_IN, start, end) and (
        message.is_about(MESSAGES, start, end) or is_entered(message, start)
    )
    if is_sent and _GROUPED.fullmatch(word) and not is_named and not message.is_about(GOODS, start, end):
        return Kind.CODE
    return Kind.PASSWORD if _is_mixed(word) and _is_used_as_password(message, start, end, is_thing) else None


def _is_used_as_password(message: Message, start: int, end: int, is_thing: bool) -> bool:
    """No password is mentioned in the message, but the word has the form of one, or is what somebody signs in with."""
    word, lead = message.text[start:end], message.lead(start)
    is_alone = start == message.start and not message.text[end:].strip()
    if is_alone and any(name.label in PASSWORDS for name in message.names):
        return True
    if is_strong(word) and (_SYMBOL.search(word) or not is_thing):
        return True
    is_signing_in, is_typed_in = message.is_about(SIGNING_IN, start, end), is_entered(message, start)
    if is_signing_in and not _A_THING.search(lead) and (is_typed_in or lead.endswith((":", "/ ", "/"))):
        return True
    if is_thing or not re.search(r"[^\W\d_]{4}", word):
        return False
    if len(word) > 7 and re.search(r"\d", word) and _SYMBOL.search(word) and not re.search(r"[=|\\]", word):
        return True
    if is_joined(word) and (is_typed_in or not word.islower()):
        return True
    is_chosen = is_signing_in or message.is_about(_CHOOSING, start, end)
    if is_typed_in or re.search(r"\b(?:to|be|a) $", lead):
        return is_chosen or any(message.is_about(topic, start, end) for topic in (REFUSING, _ACCOUNTS))
    return is_chosen and is_strong(f"{word}!") and not _MODIFIES.match(message.folded, end)


def _is_something_else(message: Message, start: int, end: int) -> bool:
    word, lead = message.text[start:end], message.lead(start)
    opening = [name for name in message.names_near(end, end) if name.start == start and name.label is Label.HARMLESS]
    return bool(
        len(word) < 6
        or (_PROSE.search(word) and not is_random(word))
        or _AS_USER.search(lead)
        or _FAILING.search(lead)
        or re.match(r" ?(?::\S|/ \S)", message.text[end : end + 4])
        or (re.search(r"\b(?:an?|my) $", lead) and "cambi" not in lead and not is_strong(word))
        or any(message.text.startswith("#", name.end) for name in opening)
    )


def _is_mixed(word: str) -> bool:
    return any(map(str.islower, word)) and bool(re.search(r"\d|!$", word) or _SYMBOL.search(word))
