"""One language's wording."""

from collections.abc import Sequence
from datetime import date
from importlib.resources import files

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from pydantic import BaseModel, RootModel

from app.dialogue.replies.english import as_gerund
from memory.config.yaml_reading import packaged_yaml
from memory.conversations.events import Channel
from memory.facts.policy import FieldRule, FieldType

# Nearer than this, "14 March" can only mean one day.
DAYS_WITHOUT_YEAR = 183


class _File(BaseModel):
    locale: str
    values: dict[str, dict[str, str]]
    dates: tuple[str, str]
    """How a day is written without its year, and with it."""
    labels: dict[str, str] = {}
    verbs: str = ""
    irregular: dict[str, str] = {}


class _Topic(RootModel[dict[str, str]]):
    pass


class Catalogue:
    def __init__(self, language: str = "en") -> None:
        self._file = packaged_yaml("app.dialogue.replies", f"{language}.yaml", _File)
        self.lines: dict[str, str] = {}
        for topic in files("app.dialogue.replies").joinpath(language).iterdir():
            self.lines |= packaged_yaml("app.dialogue.replies", f"{language}/{topic.name}", _Topic).root
        self._verbs = frozenset(self._file.verbs.split())
        self.language = language

    def has(self, key: str) -> bool:
        return key in self.lines

    def line(self, key: str, channel: Channel, **values: object) -> str:
        """A line named `key@phone` takes the place of `key` on that channel."""
        return self.lines.get(f"{key}@{channel}", self.lines[key]).format(**values)

    def day(self, day: date, today: date) -> str:
        near = abs((day - today).days) <= DAYS_WITHOUT_YEAR
        return format_date(day, self._file.dates[0 if near else 1], self._file.locale)

    def weekday(self, day: date) -> str:
        return format_date(day, "EEEE", self._file.locale)

    def listed(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self._file.locale)

    def label(self, label: str) -> str:
        """An operator's own label, or a record's status, stays as it was written unless the catalogue knows it."""
        return self._file.labels.get(label.lower(), label)

    def value(self, field: str, rule: FieldRule, value: str) -> str:
        if rule.type is FieldType.LANGUAGE:
            return str(Locale(self.language).languages.get(value, value))
        return self._file.values.get(field, {}).get(value, value)

    def step(self, step: str, *, imperative: bool = False) -> str:
        """Name a step so that it cannot be heard as advice: "restarting the router"."""
        if not self._verbs:
            return f"«{step.rstrip('.!')}»"
        return as_gerund(step, self._verbs, self._file.irregular, imperative=imperative)
