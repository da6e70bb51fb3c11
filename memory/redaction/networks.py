"""Tells a Wi-Fi network's name from its password, which is put together in the same way."""

import re

from memory.redaction.labels import Message
from memory.redaction.vocabulary import Label, any_of
from memory.redaction.word_shapes import is_strong

_NETWORKS = r"wi-?fi|wi fi|wlan|wireless|networks?|ssids?|hotspot|red(?:es)?"
_TOPIC = any_of(_NETWORKS)
_QUOTE = r"[\"'“‘«(]?"
_ANOTHER = r"(?:\S*[\d_]\S* (?:and|or|y|o) )?"
_CALLED = re.compile(
    rf"\b(?:(?:{_NETWORKS})(?:'s| is| are| was|,? (?:it's|it is|which is))?(?: now)?"
    r" (?:called|named|names?(?: is| are| was)?|se llaman?|llamada|(?:shows|appears)(?: up)? as)"
    rf"|renamed? (?:\w+ ){{0,2}}(?:{_NETWORKS}) (?:from \S+ )?to"
    rf"|(?:name of|nombre del?) (?:\w+ ){{0,2}}(?:{_NETWORKS}) (?:is|es)):? {_ANOTHER}{_QUOTE}$"
)
_STATED = re.compile(rf"\b(?:{_NETWORKS})(?: is| are| was| es| son|:)? {_ANOTHER}{_QUOTE}$")
_JOINED = re.compile(
    r"\b(?:(?:re)?connect(?:s|ed|ing)? to|join(?:s|ed|ing)?|sees?|finds?|conect\w+ a|encuentra)"
    rf" {_ANOTHER}{_QUOTE}$"
)
_NAMED_AFTER = re.compile(
    rf"[\"'”’»)]? (?:(?:is|es) (?:my|our|the|mi|la) (?:\w+ )?)?(?:(?:{_NETWORKS}) ?)+(?:name)?"
    r"(?:[.,;!?]|$|(?<= )(?:and|but|is|y|pero)\b)"
)
_NEW_CLAUSE = re.compile(r"[,;.!?]|\b(?:and|but|y|pero)\b")
_SECRETS = (Label.PASSWORD, Label.SOME_PASSWORD, Label.KEY, Label.SOME_KEY, Label.CODE, Label.SOME_CODE, Label.PIN)


def is_network_name(message: Message, start: int, end: int) -> bool:
    if not message.is_about(_TOPIC, start, end):
        return False
    text, opens = message.folded, message.sentence_span(start, end)[0]
    if _CALLED.search(text, opens, start):
        return True
    # "The password for my home network is" ends in the same words as "my home network is".
    for name in message.names_near(start, end):
        if name.label in _SECRETS and opens <= name.start < start and not _NEW_CLAUSE.search(text, name.end, start):
            return False
    if message.asked in _SECRETS or message.label(start, end) in _SECRETS or is_strong(message.text[start:end]):
        return False
    return bool(
        _STATED.search(text, opens, start) or _JOINED.search(text, opens, start) or _NAMED_AFTER.match(text, end)
    )
