"""Reads Spanish word by word as rough English, so that one grammar and one classifier serve both languages.

Each gloss keeps the place of the Spanish words, so quotations stay in the customer's own language.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from app.dialogue.understanding.lexicon import Lexicon, inflect
from app.dialogue.understanding.words import Word, fold

_LONGEST_ENTRY = 5
_START = "^"
_BEFORE_AN_ORDER = ("please", "actually", "from now on", "so")


class Gloss:
    def __init__(self, lexicon: Lexicon, is_english: Callable[[str], bool]) -> None:
        exact: dict[str, str] = {}
        for spanish, english in lexicon.table("spanish verbs").items():
            exact |= _conjugate(spanish, english)
        exact |= lexicon.table("spanish")
        # Accents are often left out. A form that is right without one keeps its own meaning.
        self._entries = {" ".join(map(fold, entry.split())): english for entry, english in exact.items()} | exact
        words = {word for entry in self._entries for word in entry.strip("^$").split()}
        self._spanish = {word for word in words if not is_english(word)}
        self._shared = words - self._spanish
        self._is_english = is_english

    def applies(self, words: Sequence[Word]) -> bool:
        """A word that both languages have, such as "no" or "me", counts for neither."""
        plains = [word.plain for word in words]
        spanish = sum(plain in self._spanish for plain in plains)
        english = sum(self._is_english(plain) and plain not in self._shared for plain in plains)
        return spanish > english and spanish * 4 >= min(len(plains), 12) and any(len(plain) > 1 for plain in plains)

    def read(self, text: str, words: Sequence[Word]) -> Iterator[Word]:
        index, gap, english = 0, "", "please"
        while index < len(words):
            length, english = self._longest(text, words[index : index + _LONGEST_ENTRY], english in _BEFORE_AN_ORDER)
            first, last = words[index], words[index + length - 1]
            gap += first.gap
            for part in [] if english == "-" else english.split():
                yield replace(first, plain=part, end=last.end, gap=gap)
                gap = ""
            index += length

    def _longest(self, text: str, words: Sequence[Word], is_first: bool) -> tuple[int, str]:
        starts = is_first or bool(words[0].gap.strip())
        for length in range(len(words), 0, -1):
            if any(word.gap.strip() for word in words[1:length]):
                continue
            typed = " ".join(text[word.start : word.end].lower() for word in words[:length])
            plain = " ".join(word.plain for word in words[:length])
            stops = length == len(words) or bool(words[length].gap.strip())
            for form in (typed, plain):
                for key in (f"{_START}{form}$" * (starts and stops), f"{_START}{form}" * starts, form):
                    if key in self._entries:
                        return length, self._entries[key]
        return 1, words[0].plain


def _conjugate(spanish: str, english: str) -> dict[str, str]:
    """Gloss a regular verb's common forms. `probar/prueb` gives the stem that changes under stress."""
    infinitive, _, stressed = spanish.partition("/")
    stem, is_ar = infinitive[:-2], infinitive.endswith("ar")
    stressed = stressed or stem
    verb, _, particle = english.partition(" ")
    base, past, ing = (f"{forms[0]} {particle}".strip() for forms in inflect(verb))
    third = f"{verb.split('/')[0].rstrip('+')}{'es' if base.endswith(('sh', 'ch', 'x')) else 's'} {particle}".strip()

    def before_e(root: str) -> str:
        return root[:-1] + {"c": "qu", "g": "gu", "z": "c"}.get(root[-1], root[-1])

    present = stressed + ("a" if is_ar else "e")
    polite = before_e(stressed) + "e" if is_ar else stressed + "a"
    i_did, it_did = (before_e(stem) + "é", stem + "ó") if is_ar else (stem + "í", stem + "ió")
    done, doing = (stem + "ado", stem + "ando") if is_ar else (stem + "ido", stem + "iendo")
    forms = {infinitive: base, done: past, done[:-1] + "a": past, doing: ing, it_did: past}
    for order in (polite, polite + "n", polite + "s"):
        forms |= {order: base, f"no {order}": f"do not {base}", f"me {order}": f"{base} me"}
        forms[f"no me {order}"] = f"do not {base} me"
    for order in (infinitive, present, polite, polite + "n"):
        forms |= {
            order + end: f"{base} {word}" for end, word in (("me", "me"), ("lo", "it"), ("la", "it"), ("los", "them"))
        }
    forms |= {present: third, present + "n": base, present + "s": f"you {base}", _START + present: base}
    forms |= {f"{stressed}o": f"i {base}", f"no {stressed}o": f"i do not {base}"}
    forms |= {f"no {pronoun}{present}": f"does not {base}" for pronoun in ("", "se ", "me ")}
    forms |= {f"no {pronoun}{present}n": f"do not {base}" for pronoun in ("", "se ", "me ")}
    forms |= {f"no {pronoun}{it_did}": f"did not {base}" for pronoun in ("", "se ", "me ")}
    forms |= {f"lo {it_did}": f"{past} it", f"lo ha {done}": f"has {past} it", f"no ha {done}": f"has not {past}"}
    forms |= {
        stem + ("aron" if is_ar else "ieron"): f"they {past}",
        f"me {stem}{'aron' if is_ar else 'ieron'}": f"they {past} me",
    }
    forms |= {
        f"{infinitive}é": f"i will {base}",
        f"lo {infinitive}é": f"i will {base} it",
        f"{infinitive}á": f"will {base}",
    }
    forms |= {stem + ("amos" if is_ar else "imos"): f"we {past}"}
    for spoken, have in ((i_did, ""), (f"he {done}", "have ")):
        forms |= {spoken: f"i {have}{past}", f"ya {spoken}": f"i {have}already {past}"}
        forms[f"no {spoken}"] = f"i have not {past}"
        for pronoun in ("lo", "la"):
            forms |= {
                f"{pronoun} {spoken}": f"i {have}{past} it",
                f"ya {pronoun} {spoken}": f"i {have}already {past} it",
            }
            forms[f"no {pronoun} {spoken}"] = f"i have not {past} it"
    return forms
