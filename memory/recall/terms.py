"""The terms by which an entry is found. They are worked out once, when it is written, since stemming is slow."""

import re

import snowballstemmer

from memory.kit.words import content_words, identifiers
from memory.recall.scripts import take_unspaced

# People give a value without naming it, and ask for it by name: "it flashes F21", then "what was the code?".
_IMPLIED = (
    (re.compile(r"\w@\w[\w-]*\.\w"), "email address"),
    (re.compile(r"https?://|\bwww\.|\.[a-z]{2,6}/"), "url link"),
    (re.compile(r"[$€£₹] ?\d|\d ?(?:[$€£]|(?:dollars?|euros?|pounds?|rupees|usd|eur|gbp)\b)", re.I), "amount price"),
    (re.compile(r"\+\d[\d ()-]{8}|\b\d{3}\)?[ -]\d{3}[ -]\d{4}\b"), "phone"),
    (re.compile(r"\bv\d|\b\d+\.\d+\.\d"), "version"),
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_MARKER = re.compile(r"\[[\w ]{0,40}removed\]")
_PLEASANTRIES = frozenset({"ok", "okay", "sure", "yep", "nope", "hey", "bye", "goodbye", "cheers", "great", "sorry"})
# A question has the bare verb where the message had its past ("where did I buy it?"), and a stemmer only cuts endings.
_IRREGULAR = """
    begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
    choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten, fall fell fallen,
    feel felt, find found, fly flew flown, forget forgot forgotten, freeze froze frozen, give gave given,
    grow grew grown, hear heard, hold held, leave left, lend lent, lose lost, make made, meet met, pay paid,
    ride rode ridden, ring rang, run ran, see saw seen, sell sold, send sent, sing sang, sit sat, sleep slept,
    speak spoke spoken, spend spent, steal stole stolen, stick stuck, swim swam, take took taken, teach taught,
    tear tore torn, think thought, throw threw thrown, wear wore worn, win won, withdraw withdrew withdrawn,
    write wrote written
"""
_BASE_FORMS = {form: forms.split()[0] for forms in _IRREGULAR.split(",") for form in forms.split()}


def stemmed(words: list[str]) -> list[str]:
    """Hyphens are dropped, so that "Wi-Fi" meets "wifi" and "E-24" meets "E24"."""
    # A stemmer keeps state while it works, so threads cannot share one.
    stems = snowballstemmer.stemmer("english").stemWords([_BASE_FORMS.get(w, w).replace("-", "") for w in words])
    # It leaves alone all that is not Cyrillic.
    return list(stems if all(map(str.isascii, stems)) else snowballstemmer.stemmer("russian").stemWords(stems))


def terms(text: str) -> list[str]:
    """Return the stems of a text, repeats included. One that says nothing by itself, such as "ok, thanks", has none."""
    unspaced, text = take_unspaced(_MARKER.sub(" ", text))
    words = [word for word in content_words(text) if word not in _PLEASANTRIES]
    parts = [part for word in words if re.search(r"[a-z][.-]", word) for part in re.split(r"[.-]", word)]
    implied = [name for pattern, names in _IMPLIED if pattern.search(text) for name in names.split()]
    if any(not _YEAR.fullmatch(word) for word in identifiers(text)):
        implied += ["code", "number"]
    return stemmed([*words, *parts, *(name for name in implied if name not in words)]) + unspaced
