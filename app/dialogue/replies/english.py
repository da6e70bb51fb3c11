"""The little English grammar that replies need."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

_THEIRS = {"my": "your", "our": "your", "me": "you", "us": "you", "myself": "yourself", "mine": "yours"}


def as_deed(step: str, verbs: Collection[str], irregular: Mapping[str, str]) -> str:
    """Turn "Restart the router." or "restarted my router" into a gerund phrase. What has no known verb is quoted."""
    sentence = re.split(r"(?<=[a-z0-9)])[.!;] ", step.strip())[0].rstrip(".!")
    words = sentence.split()
    if not words or not (first := _gerund(words[0].lower(), verbs, irregular)):
        return sentence if re.match(r"(an?|the|another) ", sentence) else f"“{sentence}”"
    deed = [first]
    for before, word in pairwise(words):
        joined = _gerund(word, verbs, irregular) if before in ("and", "then", "or") and word.islower() else None
        deed.append(joined or _THEIRS.get(word, word))
    return " ".join(deed)


def _gerund(word: str, verbs: Collection[str], irregular: Mapping[str, str]) -> str | None:
    if word in irregular:
        return irregular[word]
    for prefix in ("re-", "re", "un", "double-", "power-", "force-"):
        rest = word.removeprefix(prefix)
        if rest != word and word not in verbs and (rest in verbs or rest in irregular):
            return prefix + (_gerund(rest, verbs, irregular) or rest)
    if word in verbs:
        return re.sub(r"(?<=[^e])e$", "", word) + "ing"
    if re.fullmatch(r"[a-z-]{2,}ing", word):
        return word
    if re.fullmatch(r"[a-z-]+[^e]ed", word):
        return re.sub(r"ied$", "yed", word).removesuffix("ed") + "ing"
    return None
