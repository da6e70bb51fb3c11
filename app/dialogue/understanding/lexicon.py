"""The word lists and patterns under lexicon/. Their notation is described at the top of lexicon/grammar.txt."""

import re
from collections.abc import Iterator
from importlib.resources import files

_REFERENCE = re.compile(r"<([a-z_]+)>")
_PLAIN_GROUP = re.compile(r"(?<!\\)\((?!\?)")


def read_sections(folder: str, skip: str = "") -> dict[str, list[str]]:
    """Return the lines under each `== heading` in a folder's files. A heading may come more than once."""
    sections: dict[str, list[str]] = {}
    for file in sorted(files(__package__).joinpath(folder).iterdir(), key=lambda file: file.name):
        lines: list[str] = []
        for line in () if file.name == skip else file.read_text(encoding="utf-8").splitlines():
            if line.startswith("== "):
                lines = sections.setdefault(line[3:], [])
            elif line and not line.startswith("#"):
                lines.append(line)
    return sections


class Lexicon:
    def __init__(self) -> None:
        self.sections = read_sections("lexicon")
        for heading in [heading for heading in self.sections if heading.startswith("verbs ")]:
            name = heading.removeprefix("verbs ")
            forms = [inflect(verb) for line in self.sections.pop(heading) for verb in line.split()]
            for place, suffix in enumerate(("", "_past", "_ing")):
                self.sections[name + suffix] = [form for verb in forms for form in verb[place]]
        self._patterns: dict[str, re.Pattern[str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.sections

    def __getitem__(self, name: str) -> re.Pattern[str]:
        """Return a section as one pattern that matches whole words of plain text."""
        if name not in self._patterns:
            self._patterns[name] = self.compile("|".join(self.sections[name]))
        return self._patterns[name]

    def compile(self, pattern: str) -> re.Pattern[str]:
        source = _PLAIN_GROUP.sub("(?:", self._expand(pattern)).replace("«", "(").replace("»", ")")
        return re.compile(rf"(?<!\S)(?:{source})(?!\S)")

    def has(self, name: str, plain: str) -> bool:
        return self[name].search(plain) is not None

    def opens(self, name: str, plain: str) -> bool:
        return self[name].match(plain) is not None

    def covers(self, name: str, plain: str) -> bool:
        return self[name].fullmatch(plain) is not None

    def stems(self, plain: str) -> frozenset[str]:
        """Return the rough stems of the words that carry meaning."""
        words = self["stop_word"].sub(" ", plain).split()
        return frozenset(re.sub(r"(?<=...)('s|ing|ed|ies|es|s|e|y|ary)$", "", word)[:5] for word in words)

    def variants(self, family: str) -> list[str]:
        """Return the rest of each heading that starts with the family's name: `choice bill_to` has `company`."""
        return [name.removeprefix(f"{family} ") for name in self.sections if name.startswith(f"{family} ")]

    def table(self, name: str) -> dict[str, str]:
        """Read a section of `meaning: form, form` lines into a map from form to meaning."""
        return dict(self._rows(name))

    def _rows(self, name: str) -> Iterator[tuple[str, str]]:
        for line in self.sections[name]:
            meaning, _, forms = line.partition(": ")
            yield from ((form, meaning) for form in forms.split(", "))

    def _expand(self, pattern: str) -> str:
        return _REFERENCE.sub(lambda name: f"({self._expand('|'.join(self.sections[name[1]]))})", pattern)


def inflect(entry: str) -> tuple[list[str], list[str], list[str]]:
    """Return a verb's base, past and -ing forms. `+` doubles the last letter; irregular pasts follow a slash."""
    verb, *irregular = entry.split("/")
    base = verb.rstrip("+")
    stem = base + base[-1] if verb.endswith("+") else base.removesuffix("e")
    past = re.sub(r"(?<=[^aeiou])y$", "i", stem) + "ed"
    return [base], irregular or [past], [stem + "ing"]
