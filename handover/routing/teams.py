"""The teams file: who takes over from the assistant, when they are there, and how long anybody waits."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from handover.queue.models import Reason
from handover.routing.hours import Hours, Span
from memory.config.agents import AgentName
from memory.config.versions import Versions
from memory.config.yaml_reading import Misplaced
from memory.conversations.events import Channel
from memory.db.transaction import Transaction
from memory.facts.language_names import language_code
from memory.facts.policy import Strict, Words
from memory.kit.words import stems

BUILT_IN_MATTERS = ("fraud", "legal", "safety", "bereavement")
Name = AgentName
Phrases = Annotated[tuple[Words, ...], Field(max_length=100)]


def _language(text: str) -> str:
    if code := text if re.fullmatch("[a-z]{2}", text) else language_code(text):
        return code
    raise ValueError(f'"{text[:40]}" is not a language such as Spanish or es')


Language = Annotated[str, AfterValidator(_language)]


class Takes(Strict):
    """Each list that is given must hold something that is true of the conversation."""

    reasons: tuple[Reason, ...] = ()
    matters: tuple[Name, ...] = ()
    skills: tuple[Name, ...] = ()
    agents: tuple[Name, ...] = ()
    channels: tuple[Channel, ...] = ()
    languages: tuple[Language, ...] = ()

    def fits(self, conversation: "Takes") -> bool:
        return all(not wanted or set(wanted) & set(getattr(conversation, key)) for key, wanted in self)


class Team(Strict):
    label: Words | None = None
    takes: Takes | None = None
    hours: Hours | None = None
    """None is always."""
    overflow: Name | None = None
    send_to: Name | None = None


class Matter(Strict):
    words: Phrases = ()
    examples: Phrases = ()


class Waits(Strict):
    offer_seconds: int = Field(default=30, ge=5, le=3600)
    specialist_seconds: int = Field(default=60, ge=0, le=86400)
    reply_minutes: int = Field(default=10, ge=1, le=1440)
    message_after_minutes: int = Field(default=10, ge=1, le=1440)


class Checklist(Strict):
    needed: int = Field(ge=1)
    items: dict[Name, Words] = Field(max_length=20)

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.needed > len(self.items):
            raise Misplaced(["needed"], f"there are only {len(self.items)} items")
        return self


class Routing(Strict):
    teams: dict[Name, Team] = Field(min_length=1, max_length=50)
    skills: dict[Name, Phrases] = Field(default={}, max_length=50)
    sensitive: dict[Name, Matter] = Field(default=dict.fromkeys(BUILT_IN_MATTERS, Matter()), max_length=30)
    waits: Waits = Waits()
    quiet_hours: Span | None = "21:00-08:00"
    quiet_channels: tuple[Literal["sms", "email"], ...] = ("sms",)
    checklist: Checklist | None = None

    @field_validator("teams", "sensitive", mode="before")
    @classmethod
    def _a_name_is_enough(cls, given: object) -> object:
        if isinstance(given, list) and all(isinstance(name, str) for name in given):
            given = dict.fromkeys(given)
        return {name: value or {} for name, value in given.items()} if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if all(team.takes for team in self.teams.values()):
            raise Misplaced(["teams"], "one team must have no `takes`, for the conversations that fit no other")
        for name, team in self.teams.items():
            if team.overflow and (team.overflow == name or team.overflow not in self.teams):
                raise Misplaced(["teams", name, "overflow"], "name another of the teams")
            takes = team.takes or Takes()
            if unknown := set(takes.skills) - self.skills.keys():
                raise Misplaced(["teams", name, "takes", "skills"], f"`{min(unknown)}` is not listed under `skills`")
            if unknown := set(takes.matters) - self.sensitive.keys():
                raise Misplaced(["teams", name, "takes", "matters"], f"`{min(unknown)}` is not listed as `sensitive`")
        for name, matter in self.sensitive.items():
            if name not in BUILT_IN_MATTERS and not (matter.words or matter.examples):
                raise Misplaced(["sensitive", name], "a matter of your own needs `words` or `examples`")
        return self

    @property
    def default_team(self) -> str:
        return next(name for name, team in self.teams.items() if not team.takes)

    def existing(self, team: str | None) -> str:
        """What waits for a team that has been removed falls to the default one."""
        return team if team and team in self.teams else self.default_team

    def label(self, team: str | None) -> str:
        name = self.existing(team)
        return self.teams[name].label or name.replace("_", " ").replace("-", " ").capitalize()

    def team_for(self, conversation: Takes) -> str:
        fitting = (name for name, team in self.teams.items() if team.takes and team.takes.fits(conversation))
        return next(fitting, self.default_team)

    def skills_for(self, messages: Collection[str]) -> list[str]:
        return [name for name, phrases in self.skills.items() if mentions(messages, phrases)]


def mentions(messages: Iterable[str], phrases: Collection[str]) -> bool:
    """Say whether one message holds all the words of one phrase, in any order and inflection."""
    wanted = [found for phrase in phrases if (found := stems(phrase))]
    return bool(wanted) and any(phrase <= said for said in map(stems, messages) for phrase in wanted)


class Teams(Versions[Routing]):
    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx, "teams", Routing, _default_teams())


@cache
def _default_teams() -> str:
    return files("handover.routing").joinpath("default_teams.yaml").read_text(encoding="utf-8")
