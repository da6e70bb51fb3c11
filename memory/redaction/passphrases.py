"""Finding secrets that are made of plain words or spelled out, which only a plain statement gives away."""

import re
from collections.abc import Iterator

from memory.redaction.digits import NUMBER_WORDS, runs
from memory.redaction.labels import Kind, Message, Name, Secret
from memory.redaction.meanings import is_entered, meaning
from memory.redaction.vocabulary import GIVING, GRAMMAR, LETTER_NAMES, LINKS, SPELLING, STATES, Label, folded
from memory.redaction.word_shapes import NOT_A_CREDENTIAL, TOKEN, is_made_up

_STATED = re.compile(
    r"(?:[\"']? ?[:=]+>?|(?: (?:for|on|of|to|i|that|which|del?|para|que|en)(?: [\w@.'-]{1,40}){1,6}?| (?:actual|nueva"
    r"|anterior|vieja)|(?: (?:for|on|of|at|with|del?|para|en|con)(?: (?:the|my|our|el|la|mi))? [\w'-]{1,40}){3,5}"
    r"| (?:i|that|que)(?: (?!(?:and|but|so|because|when|which|that|it|not|\w+n't|y|pero|porque|no) )[\w'-]+){7,10}?)?"
    r"(?:,? (?:um+|uh|er|well|then|pues|eh|bueno)\b)?(?:, [^,.\d]{1,40}(?=, ))?"
    r"(?:'s|,? (?:it's|it is|is|was|are|(?:should|would|will|might|must"
    r"|used to) be|es|era|seria|son)\b|:)(?:,? (?:now|still|just|actually|currently|simply|literally|um|uh|(?:set"
    r"|changed|reset) to|ahora|all (?:lower|upper) ?case|all one word|the word|la palabra)\b){0,3}(?: ?(?::|\.{2,3}|…"
    r"|,))?)\s{0,4}"
)
_BEFORE_A_QUOTE = re.compile(r"(?: (?:to|as|a|por|como))?,? ?\(?(?=[\"'`“‘«])")
_APP_PASSWORD = re.compile(r"(?: is|:)? ((?=[a-z ]{0,16}[^aeiou ]{3})[a-z]{4}(?: [a-z]{4}){3})\b")
_FOUR_FOURS = re.compile(r"\b(?=([a-z]{4}(?: [a-z]{4}){3})\b)")
_SAYABLE = re.compile(r"(?:[^aeiou]?|[bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[ckmnptw]|[dt]w|kn|ll|s[cpt]r|thr)[aeiouy]")
_BLOCKS = re.compile(r"\b[A-Z\d]{4,5}(?: [A-Z\d]{4,5}){2,}\b|\b(?:(?=[a-z]{0,3}\d)[a-z\d]{4}\b ?){3,}(?<! )")
_HOW_IT_IS_WRITTEN = re.compile(
    r" ((?:[a-z\d]+ ){0,3}?[a-z\d]+),? \(?(?:all (?:in )?(?:(?:lower|upper) ?case|caps|one word|together)"
    r"|(?:no|with|without)(?: the)? (?:spaces|caps|capitals)|with a capital|tod[oa] (?:junt[oa]|seguid[oa])"
    r"|(?:tod[oa] )?(?:en|con|sin) (?:m(?:in|ay)usculas?|espacios))\b"
)
_NAME_AND_NUMBER = re.compile(r" ((?:[A-ZÁÉÍÓÚÑ][^\W\d_]+ ){1,3}\d{1,4})(?=[,.;]|$)")
_DETERMINER = re.compile(r"\b(?:the|a|your|this|la|las|una|mi|su|tu|esa|esta) (?:\w+ )?$")
_AFTER_A_CREDENTIAL = re.compile(
    r"(?:\0|\b(?:user(?: ?name)?|usuario):? (?!(?:and|or|y|o) )[\w@.-]+)[,;]? (?:and |y )?$"
)
_AN_ANSWER = re.compile(r"maiden|memorable|se\w+ answer|respuesta")
_OF_SEVERAL_WORDS = re.compile(r"pass ?phrase|frase")
_END_OF_CLAUSE = re.compile(r"[,.;!?\n\0(]| (?:and|but|if|so|because|which|y|pero|si|porque) |$")
_OPENS_A_SAYING = frozenset({"the", "my", "i", "never", "always", "el", "la", "los", "las", "mi", "nunca", "siempre"})
_LETTER_GROUPS = re.compile(
    r"(?: is| es|:)? ((?=[a-z-]{0,12}[^aeiou\W]{3}|(?-i:[A-Z]))([a-z]{4,5})(?:-[a-z]{4,5})+)(?![\w-])", re.I
)
_ANSWER = re.compile(
    r"\s*(?:(?:yes|yeah|ok|okay|sure|um|uh|so|well|si|vale|claro)\b[ ,.]*){0,3}(?:(?:it'?s|it is|try|es)\s+)?"
)
_NAMED_LATER = re.compile(r",? (?:that's|that is|esa es) (?:my|the|mi|la) $")
_CALLED = re.compile(
    r"(?:^|[.,\n] ?|\b(?:use|used|using|chose|set|uso|puse|tengo) )([a-z]{6,}) (?:(?:is|was|as) (?:my|the)|es mi|de"
    r"|como) $"
)
_QUOTED = re.compile(r"[\"'`“‘«]([^\"`“”»\n\0]{3,128}?)[\"'`”’»](?!\w)")
_PARTICIPLE = re.compile(
    r"\w{2}(?:ed|ing|(?:al|[tesdgrbn]|ful|ari)ly|[ai]ble|less|ous|atic|tive|[ai]da|mente|toria|ente|ante|isim[ao])$"
    r"|^(?:tener|saber|ser|estar|hacer|poner)$"
)
_NOUNS = re.compile(
    r"(?:manager|recovery|change|update|button|option|feature|generator|screen|window|prompt|portal|policy|rule"
    r"|request|requirement|email|letter|message|reminder|protection|setting|login|instead|myself|online|earlier"
    r"|tonight|tomorrow|overnight|multiple|several|numerous|across|within|inside|around|anyway|everywhere|thrice"
    r"|regardless|method|field|(?:mon|tues|wednes|thurs|fri|satur|sun)day|everyone|someone|support|below|above|given"
    r"|expiry|problem|issue|trouble|strength|length|history|attempt|nueva|correcta|actual|siempre|shown|helper|checker"
    r"|vault)s?"
)
_FRAMES = (
    re.compile(r" ([a-z]{6,})(?= (?:is|was|has|stopped|isn't|no longer|ya no|no (?:me |la )?\w+)\b|[.,]|$)"),
    re.compile(r"(?: (?:i|you|que) [a-z ]{2,20})?(?:, | \()([a-z]{6,})[,)]"),
    re.compile(r"(?: [a-z ]{2,40})? (?:reads|pone) ([a-z]{6,})(?=[.,]|$)"),
)
# "My password expires."
_CLOSING_VERB = re.compile(r" [a-z]+[^s\W]s(?:[.,]|$)")
_OWN = re.compile(r"\b(?:(?:my|our) (?:\w+ )?|(?:con|puse|pusimos|poner|uso) (?:\w+ ){0,3}la )$")
_BEFORE_ITS_NAME = re.compile(
    r"(?:^|\b(?:with|used?|using|in|set|chose|want|poniendo|puse|con) )([a-z]{6,})"
    r" (?:(?:as|is|was) (?:my|the|a) (?:new |current |old )?|como (?:mi )?)$"
)
_TYPED_WORDS = re.compile(r"\b(?:with|using|typed?|tried|to|password|contrasena|clave|con|puse|a) ((?:[a-z]+ ){1,4})$")
_COUNTS = re.compile(r" [a-z]+s\b")
_GOES_ON = ("to", "only", "of", "than", "enough", "a", "al", "de", "que")
_FAILS = re.compile(r" (?:doesn'?t|does not|didn'?t|won'?t) work")
_UNITS = ("character", "letter", "digit", "day", "week", "month", "year", "caracter", "letra", "dias", "mes")
PASSWORDS = (Label.PASSWORD, Label.SOME_PASSWORD)


def passphrases(message: Message) -> Iterator[Secret]:
    for name in message.names:
        if name.label in PASSWORDS:
            yield from _in_words(message, name)
            yield from _beside(message, name)
            yield from _right_after(message, name)
            yield from _generated(message, name)
            yield from _saying(message, name)
        elif name.label in (Label.CODE, Label.KEY):
            yield from _in_blocks(message, name)
        elif name.label is Label.PHRASE:
            yield from _seed_phrase(message, name.end)
    if message.asked in PASSWORDS and (lead := _ANSWER.match(message.folded, message.start)):
        yield from _phrase_at(message, lead.end())
    if message.asked is Label.PHRASE:
        yield from _seed_phrase(message, message.start)


def _in_words(message: Message, name: Name) -> Iterator[Secret]:
    text = message.folded
    if (grouped := _APP_PASSWORD.match(message.text, name.end)) and not _has_a_plain_word(grouped[1]):
        yield Secret(*grouped.span(1), Kind.PASSWORD, named=True)
    if stated := _STATED.match(text, name.end):
        if _is_about_question(message, name):
            return
        if not name.start < message.start <= stated.end() or text[: message.start].rstrip() != text[: name.end]:
            yield from _phrase_at(message, stated.end())
    elif (lead := _BEFORE_A_QUOTE.match(text, name.end)) and _QUOTED.match(message.text, lead.end()):
        yield from _phrase_at(message, lead.end())
    elif later := _NAMED_LATER.search(text, max(0, name.start - 20), name.start):
        opens = message.sentence_span(later.start(), later.start())[0]
        if (lead := _ANSWER.match(text, opens)) and _end_of_phrase(message, lead.end()) == later.start():
            yield Secret(lead.end(), later.start(), Kind.PASSWORD, named=True)
    elif (called := _CALLED.search(text, max(0, name.start - 60), name.start)) and _ends_phrase(text, name.end):
        if not _is_talk(called[1]) and not NOT_A_CREDENTIAL.fullmatch(called[1]):
            yield Secret(*called.span(1), Kind.PASSWORD, named=True)
    elif word := re.compile(r" (?:to |as )?([^\W\d_]{6,})(?=[\s.,]|$)").match(message.text, name.end):
        is_given = re.search(
            r"\b(?:made|set|changed|reset|chose|try|use|using|with) (?:the|my) $",
            message.lead(name.start),
        )
        is_noun = _NOUNS.fullmatch(folded(word[1]))
        has_failed = _FAILS.match(text, word.end()) and not message.lead(name.start).strip()
        if (
            (is_given or has_failed)
            and not is_noun
            and not _is_talk(folded(word[1]))
            and _ends_phrase(text, word.end())
        ):
            yield Secret(*word.span(1), Kind.PASSWORD, named=True)


def _beside(message: Message, name: Name) -> Iterator[Secret]:
    """Find words that stand out in a sentence about a password: by quotes, commas, or the number that they end in."""
    opens, closes = message.sentence_span(name.start, name.end)
    text = message.folded
    for quoted in _QUOTED.finditer(message.text, opens, closes):
        if is_entered(message, quoted.start()) and not all(map(_is_talk, folded(quoted[1]).split())):
            yield Secret(*quoted.span(1), Kind.PASSWORD)
    for frame in _FRAMES:
        found = frame.match(text, name.end)
        is_own = frame is not _FRAMES[0] or _OWN.search(message.lead(name.start))
        is_verb = frame is _FRAMES[0] and _CLOSING_VERB.match(message.text, name.end)
        if found and is_own and not is_verb and _could_be_chosen(message, *found.span(1)):
            yield Secret(*found.span(1), Kind.PASSWORD)
    if (found := _BEFORE_ITS_NAME.search(text, opens, name.start)) and _ends_phrase(text, name.end):
        yield from [Secret(*found.span(1), Kind.PASSWORD)] if _could_be_chosen(message, *found.span(1)) else []
    for run in runs(text[opens:closes]):
        start, end = opens + run.start, opens + run.end
        is_spoken = not text[start].isdecimal() and len(run.value) > 1
        if is_spoken and (lead := _TYPED_WORDS.search(text, opens, start)) and not _COUNTS.match(text, end):
            words = lead[1].split()
            yield from [Secret(lead.start(1), end, Kind.PASSWORD)] if GRAMMAR.isdisjoint(words[:1]) else []


def _right_after(message: Message, name: Name) -> Iterator[Secret]:
    """Words that follow the name with no verb are the password if their spelling is explained, or they end a login."""
    text, lead = message.folded, message.lead(name.start)
    if _OWN.search(lead) and (found := _NAME_AND_NUMBER.match(message.text, name.end)):
        yield from [] if _NOUNS.match(text, found.start(1)) else [Secret(*found.span(1), Kind.PASSWORD)]
    # After "the password" comes a verb, and so does a word that ends like "needs".
    is_note = _OWN.search(lead) or not _DETERMINER.search(lead)
    found = _HOW_IT_IS_WRITTEN.match(text, name.end) if is_note else None
    if not found and (_AFTER_A_CREDENTIAL.search(lead) or _AN_ANSWER.match(text, name.start)):
        found = _FRAMES[0].match(text, name.end)
    if found and re.match(r"(?!escrit|puest)[a-z]{3,}[^s ]\b", found[1]) and _could_be_chosen(message, *found.span(1)):
        yield Secret(*found.span(1), Kind.PASSWORD)


def _generated(message: Message, name: Name) -> Iterator[Secret]:
    """An app password is four groups of four random letters, some of which nobody could pronounce."""
    for found in _FOUR_FOURS.finditer(message.text, *message.sentence_span(name.start, name.end)):
        if sum(not _SAYABLE.match(word) for word in found[1].split()) > 1 and not _has_a_plain_word(found[1]):
            yield Secret(*found.span(1), Kind.PASSWORD)


def _has_a_plain_word(words: str) -> bool:
    return any(word in GRAMMAR or GIVING.fullmatch(word) for word in words.split())


def _saying(message: Message, name: Name) -> Iterator[Secret]:
    """A passphrase may be a whole sentence, though not one that speaks of signing in."""
    text = message.folded
    if not _OF_SEVERAL_WORDS.match(text, name.start) or not (stated := _STATED.match(text, name.end)):
        return
    start = stated.end()
    clause = _END_OF_CLAUSE.split(text[start : start + 120])[0].rstrip()
    words = clause.split()
    chosen = [word for word in words if word not in GRAMMAR]
    if len(chosen) < 3 or (words[0] in GRAMMAR and words[0] not in _OPENS_A_SAYING) or chosen[0] in LINKS:
        return
    is_about_it = any(start <= other.start < start + len(clause) for other in message.names_near(start, start))
    if not is_about_it and not _is_talk(chosen[0]) and not any(map(_NOUNS.fullmatch, chosen)):
        yield Secret(start, start + len(clause), Kind.PASSWORD, named=True)


def _in_blocks(message: Message, name: Name) -> Iterator[Secret]:
    """Keys and recovery codes are shown in short blocks, to be copied by hand."""
    kind = Kind[name.label.name]
    if letters := _LETTER_GROUPS.match(message.text, name.end):
        yield Secret(*letters.span(1), kind, named=True)
    for found in _BLOCKS.finditer(message.text, name.end, message.sentence_span(name.start, name.end)[1]):
        is_mixed = sum(not (block.isalpha() or block.isdecimal()) for block in found[0].split()) > 1
        if is_mixed and message.label(*found.span()) is not Label.HARMLESS:
            yield Secret(*found.span(), kind)


def _could_be_chosen(message: Message, start: int, end: int) -> bool:
    words = message.folded[start:end].split()
    is_name = any(name.start < end and name.end > start for name in message.names_near(start, start))
    is_plain = any(_is_talk(word) or _NOUNS.fullmatch(word) or NOT_A_CREDENTIAL.fullmatch(word) for word in words)
    return not is_name and not is_plain and not GIVING.fullmatch(words[0])


def _is_about_question(message: Message, name: Name) -> bool:
    """Tell "my security question is my first pet" from "for the security question it was Biscuit"."""
    is_question = re.match("security q|pregunta", message.folded[name.start : name.end])
    return bool(is_question) and not re.search(r"\b(?:for|to|para|a) \w+ $", message.lead(name.start))


def _phrase_at(message: Message, position: int) -> Iterator[Secret]:
    if quoted := _QUOTED.match(message.text, position):
        if not all(_is_talk(word) for word in folded(quoted[1]).split()):
            yield Secret(*quoted.span(1), Kind.PASSWORD, named=True)
    elif end := _end_of_phrase(message, position):
        value = message.text[position:end]
        if meaning(message, Label.SOME_PASSWORD, position, end, value) is Label.PASSWORD or not value.isdecimal():
            yield Secret(position, end, Kind.PASSWORD, named=True)


def _end_of_phrase(message: Message, position: int) -> int | None:
    """Return where a password ends that is given in plain words or spelled out, or None if the words are just talk."""
    clause = re.split(r"[\n\0]|(?<=\w\w)[.;?!](?:\s|$)", message.folded[position : position + 240])[0]
    tokens = list(TOKEN.finditer(clause))
    words = [token[0].strip(",.!?;:()\"'") for token in tokens]
    first = message.text[position : position + len(words[0])] if words else ""
    if end := _end_of_sentence_password(message, position, tokens, words):
        return end
    if is_made_up(first) or (NOT_A_CREDENTIAL.fullmatch(first) and not first.isdecimal()):
        return None
    spelled = [len(word) == 1 or word.isdecimal() or word in NUMBER_WORDS or word in SPELLING for word in words]
    taken = 0
    for index, word in enumerate(words):
        following = spelled[index + 1 : index + 2] == [True]
        if word in GRAMMAR and not (spelled[index] and following):
            break
        taken += 1
        if tokens[index][0].endswith(",") and not following:
            break
    phrase = words[:taken]
    if not phrase or not phrase[0].replace("-", "").replace(".", "").isalnum() or len("".join(phrase)) < 4:
        return None
    is_measure = any(word.startswith(_UNITS) for word in phrase[1:3]) and not phrase[-1].isdecimal()
    if is_measure or "".join(phrase).isdecimal():
        return None
    is_spelled_out = any(spelled[1:taken]) and not phrase[0].endswith("ed") and phrase[0] not in STATES
    is_a_name = first.istitle() and phrase[0] not in STATES and not phrase[0].endswith(("ed", "ing"))
    is_talk = _is_talk(phrase[0].split("-")[0]) and not is_a_name
    goes_on = taken < len(words) and words[taken] in _GOES_ON and not tokens[taken - 1][0].endswith(",")
    if not is_spelled_out and (goes_on or (is_talk and (taken < 4 or taken < len(words)))):
        return None
    return position + tokens[taken - 1].start() + len(tokens[taken - 1][0].rstrip(".,;:?)"))


def _end_of_sentence_password(
    message: Message, position: int, tokens: list[re.Match[str]], words: list[str]
) -> int | None:
    """A few words that end in a number are a password even with small words among them: "my dog rex twenty twenty"."""
    size = next((n + 1 for n, token in enumerate(tokens) if token[0].endswith(",")), len(words))
    is_number = [word.isdecimal() or word in NUMBER_WORDS for word in words]
    if sum(len(word) == 1 or word in LETTER_NAMES for word in words[:8]) > 2:
        size = max((n + 1 for n, number in enumerate(is_number[:24]) if number), default=0)
    elif not 3 <= size <= 8 or (_is_talk(words[0]) and words[0] not in ("i", "my", "the", "el", "la", "mi")):
        return None
    if not size or not is_number[size - 1] or is_number[0] or words[size - 1] in ("one", "uno"):
        return None
    counts = {
        "since",
        "in",
        "from",
        "of",
        "than",
        "for",
        "at",
        "on",
        "desde",
        "de",
        "en",
        "and",
        "but",
        "pero",
        "error",
    }
    before = next(
        word for word, number in zip(words[size - 1 :: -1], is_number[size - 1 :: -1], strict=True) if not number
    )
    if before in counts or any(
        is_made_up(message.text[position + t.start() : position + t.end()]) for t in tokens[:size]
    ):
        return None
    if any(
        name.label is Label.HARMLESS and position <= name.start < position + tokens[size - 1].end()
        for name in message.names_near(position, position)
    ):
        return None
    return position + tokens[size - 1].start() + len(tokens[size - 1][0].rstrip(".,;:?)"))


def _seed_phrase(message: Message, position: int) -> Iterator[Secret]:
    """A wallet's words come twelve or more in a row, with hardly any of a sentence's small words among them."""
    for row in re.finditer(r"\b[a-z]{3,9}(?:,? [a-z]{3,9}\b){11,}", message.folded[position : position + 300]):
        words = list(re.finditer(r"[a-z]+", row[0]))
        while words and (words[0][0] in GRAMMAR or words[0][0] in ("son", "era")):
            words.pop(0)
        size = 24 if len(words) >= 24 else 12
        size = next((n for n in range(size, len(words)) if words[n][0] in GRAMMAR), len(words))
        if size >= 12 and sum(word[0] in GRAMMAR for word in words[:size]) <= size // 6:
            start = position + row.start()
            yield Secret(start + words[0].start(), start + words[size - 1].end(), Kind.PASSWORD, named=True)


def _ends_phrase(text: str, position: int) -> bool:
    following = re.match(r" ([a-z']+)", text[position : position + 20])
    return not following or (following[1] in GRAMMAR | {"last"} and following[1] not in ("the", "my", "a", "it"))


def _is_talk(word: str) -> bool:
    return word in STATES or word in GRAMMAR or bool(_PARTICIPLE.search(word))
