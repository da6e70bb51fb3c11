"""Finding passwords, API keys and tokens."""

# A list of words reads better as running text than as one quoted word a line.
# ruff: noqa: SIM905

import re
from collections.abc import Iterator
from itertools import pairwise

from memory.privacy.digits import NUMBER_WORDS
from memory.privacy.redaction_labels import Kind, Label, Secret, label_after

_KEYS = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z)"
    r"|(?<![\w-])(?:eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
    r"|(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|shp(?:at|ss|ca)|npm|hf)_\w{8,}"
    r"|(?:sk|glpat|xox[abeprs]|xapp)-(?=[a-z-]{0,40}[A-Z\d])[\w-]{16,}"
    r"|(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|SK[a-f\d]{32})",
)
_AUTHORIZATION = re.compile(r"\b(?:bearer|authorization: ?(?:basic|token)) +([\w.~+/=-]{8,})", re.I)
_IN_ADDRESS = re.compile(r"://[^\s:/@]{0,64}:([^\s/@\0]{1,128})@")
_IN_QUERY = re.compile(r"[?&](?:\w{0,20}(?:token|key|secret)|sig|signature|auth)=([^\s&#\0]{8,})", re.I)
_UNBROKEN = re.compile(r"(?<!\S)[\"'`(]?([A-Za-z\d+/]{32,}={0,2})(?=[\"'`).,;!?]{0,3}(?:\s|$))")

_NAMED = re.compile(
    rf"(?<![a-z])(?:(?P<password>{Label.PASSWORD.value}|passcode|pass(?= ?[:=]))"
    rf"|{Label.KEY.value}|key|credentials?)(?![a-z])"
    r"(?P<link>[\"']? ?[:=]+>?"
    r"|(?: (?:for|on|of|to|i|that|which)(?: [\w@.'’-]{1,40}){1,4}?)?"
    r"(?:['’]s|,? (?:it['’]s|it is|is|was|(?:should|would|will|might|must|used to) be)\b)"
    r"(?:,? (?:now|still|just|actually|currently|simply|um|uh|(?:set|changed|reset) to)\b){0,3}(?: ?(?::|\.{2,3}|…|,))?"
    r"| (?P<weak>to|as|-|of|from)(?= ))?\s{0,4}",
    re.I,
)
# Further from its name, only a mix of small letters and digits is taken for a password.
_LOOSELY_NAMED = re.compile(
    rf"\b(?:{Label.PASSWORD.value}|log-?in|credentials|contraseña|mot de passe|passwort|senha|wachtwoord)\b"
    r"(?:(?!(?:the|my|our) \w{1,20} (?:is|was)\b)[^.!?\n\0]|\.(?=\w)){0,60}?"
    r"(?:\b(?:is|was|be|are|it['’]?s|tried|typed|entered|es|est|ist|é)|[:/]) "
    r"(?=\S{0,40}\d)(?=\S{0,40}(?-i:[a-z]))([^\s\0]{5,64}[^\s\0.,;:?)])",
    re.I,
)
_PASSWORD_NAME = re.compile(rf"\b(?:{Label.PASSWORD.value})\b", re.I)
_MIXED_WORD = re.compile(r"(?=\S*[a-z])(?=\S*\d)[^\s\0]{6,64}")
_ANSWER = re.compile(r"\s*(?:(?:yes|yeah|ok|okay|sure|um|uh|so|well)\b[ ,.]*){0,3}(?:(?:it['’]?s|it is|try)\s+)?", re.I)
_TOKEN = re.compile(r"[^\s\0]+")
_QUOTED = re.compile(r"[\"'`“‘]([^\"`“”\n\0]{3,128}?)[\"'`”’](?!\w)")
_NOT_A_CREDENTIAL = re.compile(
    r"\d{1,3}(?:st|nd|rd|th|x|am|pm|h|hrs?|mins?|fa|-\w+)?|v?\d+(?:[./:-]\d+)+|\S+@\S+\.[a-z]{2,}|https?:\S+|\[\w+\]"
    r"|(?-i:[A-Z]{2,4}-\d+)|#\w+",
    re.I,
)
_ERROR_CODE = re.compile(r"[A-Z]{1,3}\d{1,5}|[A-Z\d]+(?:_[A-Z\d]+)+")
_SPELLING = frozenset(
    """
    ampersand asterisk at capital case dash dollar dot exclamation hash hyphen lower lowercase mark percent point pound
    question sign star symbol underscore upper uppercase
    """.split()
)
_GRAMMAR = frozenset(
    """
    a about after again all almost already also always an and another any anymore are as at be because been before being
    both but by can can't cannot cant could did didn't do does doesn't doesnt don't dont down either even ever every for
    from get had has have hello her here hi his how however i i'd i'll i'm i've if im in into is isn't isnt it it's its
    just kind less like maybe me more much my neither never no none nope not nothing now of off often ok okay on once
    only or other our out over please pls pretty quite rather since so some somehow something sometimes somewhere sorry
    sort still such sure than thank thanks that that's the their them then there these they this those though through to
    today too twice under unless until up us very was way we were what whatever when where whether which while who why
    will with without won't wont would yeah yes yesterday yet you your
    """.split()
)
# What people say about a password, as against what they choose for one. Participles are told by their endings.
_STATES = frozenset(
    """
    accurate active available awful bad blank broke broken case case-sensitive complex confidential correct dead default
    different difficult due easy empty enough fine forgot forgotten gone good great hard hidden identical important
    impossible inactive incomplete incorrect insecure invalid known long lost mandatory necessary new null obsolete old
    optional private public ready reset right safe same secure sensitive sent set short shown simple stolen strong stuck
    temporary terrible unavailable unknown unsafe useless valid visible weak weird working written wrong
    """.split()
)


def credentials(text: str, start: int, asked: Label | None) -> Iterator[Secret]:
    """Find the credentials in a text whose new message begins at `start` and answers a request for `asked`."""
    for match in _KEYS.finditer(text):
        yield Secret(*match.span(), Kind.KEY)
    for pattern, kind, looks_right in (
        (_IN_ADDRESS, Kind.PASSWORD, bool),
        (_LOOSELY_NAMED, Kind.PASSWORD, _looks_made_up),
        (_IN_QUERY, Kind.KEY, bool),
        (_AUTHORIZATION, Kind.KEY, _looks_made_up),
        (_UNBROKEN, Kind.KEY, _looks_random),
    ):
        yield from (Secret(*match.span(1), kind) for match in pattern.finditer(text) if looks_right(match[1]))
    reached = 0
    for match in _NAMED.finditer(text):
        stated = bool(match["link"]) and not match["weak"]
        if match.start() < reached or (not stated and match.start() < start <= match.end()):
            continue
        if secret := _password(text, match.end(), stated) if match["password"] else _key(text, match.end()):
            reached = secret.end
            yield secret
    if asked in (Label.PASSWORD, Label.KEY) and (lead := _ANSWER.match(text, start)):
        answer = _password(text, lead.end(), stated=True) if asked is Label.PASSWORD else _key(text, lead.end())
        if answer:
            yield answer
    if (
        _PASSWORD_NAME.search(text, 0, start)
        and (alone := _MIXED_WORD.fullmatch(text, start))
        and _looks_made_up(alone[0])
    ):
        yield Secret(*alone.span(), Kind.PASSWORD)
    for token in _TOKEN.finditer(text):
        label = label_after(text, token.end())
        if label in (Label.PASSWORD, Label.KEY) and _looks_made_up(word := _bare(token[0])):
            yield Secret(token.start(), token.start() + len(word), Kind[label.name])


def _key(text: str, position: int) -> Secret | None:
    token = _QUOTED.match(text, position) or _TOKEN.match(text, position)
    word = _bare(re.split(r"&\w+=", token[0])[0]) if token else ""
    # Pasted code is full of `key = settings.apiKey`, which has no digit.
    if len(word) >= 8 and (re.search(r"\d", word) or word.isalpha()) and _looks_made_up(word.strip("\"'`")):
        return Secret(position, position + len(word), Kind.KEY)
    return None


def _password(text: str, position: int, stated: bool) -> Secret | None:
    """Return the password at `position`. Plain words are taken for one only when `stated`, as after "password is"."""
    if quoted := _QUOTED.match(text, position):
        is_talk = not stated or set(quoted[1].lower().split()) <= _STATES | _GRAMMAR
        if _looks_made_up(quoted[1]) or not is_talk:
            return Secret(*quoted.span(1), Kind.PASSWORD)
    if not (first := _TOKEN.match(text, position)):
        return None
    word = _bare(first[0])
    if _looks_made_up(word) and (stated or not _ERROR_CODE.fullmatch(word)):
        return Secret(position, position + len(word), Kind.PASSWORD)
    if stated and (end := _end_of_phrase(text, position)):
        return Secret(position, end, Kind.PASSWORD)
    return None


def _end_of_phrase(text: str, position: int) -> int | None:
    """Return where a password ends that is given in plain words or spelled out, or None if the words are just talk."""
    clause = re.split(r"[\n\0]|(?<=\w\w)[.;?!](?:\s|$)", text[position : position + 240])[0]
    tokens = list(_TOKEN.finditer(clause))
    words = [token[0].strip(",.!?;:()\"'").lower().replace("’", "'") for token in tokens]
    spelled = [len(word) == 1 or word.isdecimal() or word in NUMBER_WORDS or word in _SPELLING for word in words]
    taken = 0
    for index, word in enumerate(words):
        following = spelled[index + 1 : index + 2] == [True]
        if word in _GRAMMAR and not (spelled[index] and following):
            break
        taken += 1
        if tokens[index][0].endswith(",") and not following:
            break
    phrase = words[:taken]
    if not phrase or not phrase[0].replace("-", "").isalnum() or len("".join(phrase)) < 4:
        return None
    if any(word.startswith(("character", "letter", "digit", "day", "week", "month", "year")) for word in phrase[1:3]):
        return None
    is_talk = phrase[0] in _STATES or re.search(r"\w{2}(?:ed|ing|ly|able|ible)$", phrase[0])
    if is_talk and (taken < 4 or taken < len(words)):
        return None
    return position + tokens[taken - 1].start() + len(_bare(tokens[taken - 1][0]))


def _bare(token: str) -> str:
    """Drop the sentence's punctuation. An exclamation mark stays, since so many passwords end in one."""
    return token.rstrip(".,;:?)")


def _looks_made_up(word: str) -> bool:
    core = word.strip("!\"'(“”")
    if len(core) < 4 or _NOT_A_CREDENTIAL.fullmatch(core):
        return False
    return any(map(str.isalnum, core)) and bool(re.search(r"[\d@#$%^&*_+=~|\\]|\w!\w|[a-z]{2}[A-Z]", core))


def _looks_random(word: str) -> bool:
    """Hashes, serial numbers and paths keep to one case or change it seldom. A generated key changes all the time."""
    kinds = ["9" if c.isdigit() else "A" if c.isupper() else "a" for c in word if c.isalnum()]
    return len(set(kinds)) == 3 and sum(a != b for a, b in pairwise(kinds)) > 0.4 * len(word)
