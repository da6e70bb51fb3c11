"""Mail addresses and phone numbers, typed, keyed or spoken."""

import re

from app.dialogue.understanding.lexicon import Lexicon

_MAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_NUMBER = re.compile(r"(?<![\w-])\+?\(?\d[\d ().,-]{5,40}\d(?!\w)")
_SHORTEST_NUMBER, _LONGEST_NUMBER = 7, 15


class AddressFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._symbols = lexicon.table("spoken symbols")

    def mail(self, text: str, spoken: bool) -> str | None:
        if typed := _MAIL.search(text):
            return typed[0].lower()
        if not spoken:
            return None
        words = [word.strip(".-") for word in re.findall(r"[\w.@+'’-]+", text.lower())]
        said = " ".join(word for word in words if not self._lexicon.covers("filler", word))
        said = self._lexicon["address_lead"].split(said)[-1]
        parts = self._spelled(said.split())
        if parts.count("@") == 1 and parts.index("@") == 0:
            return None
        # A domain ends with the word after its last dot; what follows is talk.
        dots = [index + (part == ".") for index, part in enumerate(parts) if "." in part]
        heard = _MAIL.fullmatch("".join(parts[: dots[-1] + 1])) if dots else None
        return heard[0] if heard else None

    def number(self, text: str) -> str | None:
        said = " ".join(self._spelled(re.sub(r"(?<=[a-z])[,.-]", " ", text.lower()).split()))
        for found in _NUMBER.finditer(said.replace("+ ", "+")):
            digits = re.sub(r"\D", "", found[0])
            if _SHORTEST_NUMBER <= len(digits) <= _LONGEST_NUMBER:
                return "+" * found[0].startswith("+") + digits
        return None

    def _spelled(self, words: list[str]) -> list[str]:
        parts: list[str] = []
        before = ""
        for word in words:
            symbol = self._symbols.get(word, word)
            if before.endswith("ty") and before in self._symbols and len(symbol) == 1 and symbol in "123456789":
                parts[-1] = parts[-1][0] + symbol
            elif word not in ("double", "triple") and not self._lexicon.covers("filler", word):
                parts.append(symbol * {"double": 2, "triple": 3}.get(before, 1))
            before = word
        return parts
