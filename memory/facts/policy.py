"""The policy: which facts may be kept, why, and for how long."""

import re
from datetime import date
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from memory.config.yaml_reading import parse_yaml
from memory.facts.language_names import language_code
from memory.kit.errors import Refused
from memory.redaction.markers import marker

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Days = Annotated[int, Field(ge=1, le=36500)]
FieldName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]

MAX_VALUE_CHARS = 200
EXAMPLE_VALUE = re.compile(r"\[([^\[\]]+)\](?:\(([^()]+)\))?")
"""How an example marks its value: `Call me [Sam]`, or `Just [text](sms) me` where the words stand for a choice."""


class FieldType(StrEnum):
    TEXT = "text"
    NAME = "name"
    CHOICE = "choice"
    VERSION = "version"
    LANGUAGE = "language"
    TIMEZONE = "timezone"
    DIGITS = "digits"
    DATE = "date"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class FieldRule(Strict):
    label: Words
    """What a customer calls it, as in "your delivery note"."""
    purpose: Words
    type: FieldType = FieldType.TEXT
    choices: tuple[Words, ...] = ()
    belongs_to: Literal["person", "account"] = "person"
    keep_days: Days | None = None
    """None keeps a value until it is changed."""
    fresh_days: Days | None = None
    """After this long a value is asked about, not asserted."""
    approval: bool = False
    spoken: bool = True
    """False keeps the value out of all that is said on a call, to the caller or to a rep."""
    examples: tuple[Words, ...] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.type is FieldType.CHOICE) != bool(self.choices):
            raise ValueError("a field has `choices` if, and only if, its type is `choice`")
        for example in self.examples:
            if not (marked := EXAMPLE_VALUE.search(example)):
                raise ValueError(f'the example "{example}" must mark its value in [square brackets]')
            try:
                self.normalise(marked[2] or marked[1])
            except Refused as refusal:
                raise ValueError(f'in the example "{example}": {refusal}') from refusal
        return self

    def normalise(self, value: str) -> str:
        """Return the value as it is stored, or refuse one that the field cannot hold."""
        value = " ".join(value.split())
        if not 0 < len(value) <= MAX_VALUE_CHARS:
            raise Refused(f"The {self.label} must be 1 to {MAX_VALUE_CHARS} characters long.")
        match self.type:
            case FieldType.CHOICE:
                return self._one_of(value, self.choices, f"one of: {', '.join(self.choices)}")
            case FieldType.TIMEZONE:
                return self._one_of(value, tuple(available_timezones()), "an IANA name such as Europe/Lisbon")
            case FieldType.LANGUAGE:
                if (code := language_code(value)) is None:
                    raise Refused(f"The {self.label} must be a name such as Spanish, or an ISO 639-1 code such as es.")
                return code
            case FieldType.VERSION if not re.search(r"\d", value):
                raise Refused(f"The {self.label} must hold a number, such as 4.2.")
            case FieldType.DIGITS if not re.fullmatch(r"[0-9][0-9 -]*", value):
                raise Refused(f"The {self.label} must be made of digits.")
            case FieldType.DIGITS:
                return re.sub("[ -]", "", value)
            case FieldType.DATE:
                try:
                    return date.fromisoformat(value).isoformat()
                except ValueError:
                    raise Refused(f"The {self.label} must be a date such as 1990-04-21.") from None
        return value

    def _one_of(self, value: str, allowed: tuple[str, ...], wanted: str) -> str:
        for candidate in allowed:
            if candidate.casefold() == value.casefold():
                return candidate
        raise Refused(f"The {self.label} must be {wanted}.")


class Retention(Strict):
    visitors_days: Days = 30
    transcripts_days: Days = 180
    summaries_days: Days = 365
    replaced_facts_days: Days = 365
    idle_issues_days: Days = 90
    closed_issues_days: Days = 365
    logs_days: Days = 730
    backups_days: Days = 30


class Forbidden(Strict):
    """Text that is cut out of everything before it is stored, beyond the secrets that always are."""

    what: Words
    words: tuple[Words, ...] = Field(default=(), max_length=500)
    pattern: re.Pattern[str] | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.words and not self.pattern:
            raise ValueError("give `words`, a `pattern` or both")
        if self.pattern and self.pattern.search(""):
            raise ValueError("the pattern matches empty text")
        return self

    def cut_from(self, text: str) -> str:
        patterns = [rf"(?<!\w){re.escape(word)}(?!\w)" for word in sorted(self.words, key=len, reverse=True)]
        cut = marker(self.what)
        for pattern in [*patterns, *([self.pattern.pattern] if self.pattern else [])]:
            parts = (re.sub(pattern, lambda _: cut, part, flags=re.IGNORECASE) for part in text.split(cut))
            text = cut.join(parts)
        return text


class Policy(Strict):
    fields: dict[FieldName, FieldRule] = Field(max_length=100)
    retention: Retention = Retention()
    never: tuple[Forbidden, ...] = Field(default=(), max_length=50)
    approve_all_writes: bool = False
    second_proof_after_days: Days | None = None
    """A phone number that has not been proved for this long does not prove its owner alone."""

    def without_forbidden(self, text: str) -> str:
        for forbidden in self.never:
            text = forbidden.cut_from(text)
        return text

    def rule(self, field: str) -> FieldRule:
        if field not in self.fields:
            raise Refused(f'The policy declares no field "{field}". It has: {", ".join(self.fields)}.')
        return self.fields[field]


@cache
def default_policy_text() -> str:
    return files("memory.facts").joinpath("default_policy.yaml").read_text(encoding="utf-8")


def default_policy() -> Policy:
    return parse_yaml(default_policy_text(), Policy, "default_policy.yaml")
