"""The little English grammar that replies need."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

_THEIRS = {"my": "your", "our": "your", "me": "you", "us": "you", "myself": "yourself", "mine": "yours"}
_LEADS_A_VERB = ("factory", "power", "force", "hard", "soft", "double")
_NO_VERB = re.compile(
    r"an?|the|your?|in|on|at|if|to|for|from|with|when|while|under|after|before|once|also|this|that|it|we|all|no|not|never"
    r"|\w+ly|\w+[^s]s|\w+(tion|ment|ness|ity)"
)


def as_gerund(step: str, verbs: Collection[str], irregular: Mapping[str, str], *, imperative: bool) -> str:
    """Turn "Restart the router." or "restarted my router" into a gerund phrase. What has no known verb is quoted."""
    sentence = re.split(r"(?<=[a-z0-9)])[.!;] ", step.strip())[0].rstrip(".!")
    words = re.sub(r"(?i)^(please|first|then|next|now),? ", "", sentence).split()
    # In "factory reset" and "power cycle" it is the second word that bends.
    if len(words) > 1 and words[0].lower() in _LEADS_A_VERB and (second := _gerund(words[1], verbs, irregular)):
        words, first = words[1:], f"{words[0].lower()} {second}"
    elif words and (known := _gerund(words[0].lower(), verbs, irregular)):
        first = known
    elif imperative and words and words[0].isalpha() and not _NO_VERB.fullmatch(words[0].lower()):
        first = _regular(words[0].lower())
    else:
        return sentence if re.match(r"(an?|the|another) ", sentence) else f"“{sentence}”"
    phrase = [first]
    for before, word in pairwise(words):
        joined = _gerund(word, verbs, irregular) if before in ("and", "then", "or") and word.islower() else None
        phrase.append(joined or _THEIRS.get(word, word))
    return " ".join(phrase)


def _gerund(word: str, verbs: Collection[str], irregular: Mapping[str, str]) -> str | None:
    if word in irregular:
        return irregular[word]
    for prefix in ("re-", "re", "un", "double-", "power-", "force-"):
        rest = word.removeprefix(prefix)
        if rest != word and word not in verbs and (rest in verbs or rest in irregular):
            return prefix + (_gerund(rest, verbs, irregular) or rest)
    if word in verbs:
        return _regular(word)
    if re.fullmatch(r"[a-z-]{2,}ing", word):
        return word
    if re.fullmatch(r"[a-z-]+[^e]ed", word):
        return re.sub(r"ied$", "yed", word).removesuffix("ed") + "ing"
    return None


def _regular(verb: str) -> str:
    if re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ing"
    return re.sub(r"(?<=[^e])e$", "", verb) + "ing"
