"""The fixed part of the reading prompt. It holds the project's and the operator's words, and changes only with them.

It comes first in the request, so that a provider can cache it.
"""

from functools import cache

from pydantic import BaseModel, JsonValue

from app.dialogue.llm.client import as_data
from app.dialogue.turn import Turn
from memory.config.yaml_reading import packaged_yaml
from memory.facts.policy import FieldRule, FieldType
from memory.knowledge.articles import Article
from memory.procedures.format import in_language
from memory.procedures.guides import guide_named
from memory.procedures.program import Node, Program

FORMS = {FieldType.LANGUAGE: "ISO 639-1 code", FieldType.TIMEZONE: "IANA name", FieldType.DATE: "YYYY-MM-DD"}
_EXAMPLES = 2


class _Prompt(BaseModel):
    instructions: str
    with_guidance: str


@cache
def _prompt() -> _Prompt:
    return packaged_yaml("app.dialogue.llm", "reading.yaml", _Prompt)


def guidance_of(turn: Turn) -> dict[str, str]:
    return {f"rule{number}": rule for number, rule in enumerate(turn.agent.guidance, 1)}


def programs_of(turn: Turn) -> dict[str, Program]:
    return dict(turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent))


def matters_of(turn: Turn) -> list[str]:
    return [*turn.memory.teams.current(turn.scope).sensitive]


def guides_of(turn: Turn) -> dict[str, Article]:
    return {f"g{number}": guide for number, guide in enumerate(turn.articles.guides, 1)}


def instructions_for(turn: Turn) -> str:
    programs, kinds = programs_of(turn), turn.memory.agents.current(turn.scope).kinds
    return (
        _prompt().instructions
        + _prompt().with_guidance * bool(turn.agent.guidance)
        + as_data(
            procedures={name: _procedure(one) for name, one in programs.items() if not one.procedure.guide},
            guides={
                short: _procedure(programs[guide_named(guide.id) or ""])
                | {"steps": {f"{short}.{number}": step for number, step in enumerate(guide.steps, 1)}}
                for short, guide in guides_of(turn).items()
            },
            record_kinds=[*kinds],
            fields={name: _field(rule) for name, rule in turn.policy.fields.items()},
            matters=[*matters_of(turn)],
            guidance={**guidance_of(turn)},
        )
    )


def filled(**values: JsonValue) -> dict[str, JsonValue]:
    return {key: value for key, value in values.items() if value}


def _procedure(program: Program) -> dict[str, JsonValue]:
    return filled(
        about=program.procedure.description,
        examples=[*program.procedure.examples[:_EXAMPLES]],
        slots={node.slot: _slot(node) for node in program.slots()},
    )


def _slot(node: Node) -> JsonValue:
    step = node.step
    more = filled(ask=in_language(step.ask, "en") if step.ask else "", choices=[*step.choices], each=step.each)
    return {"type": str(step.type), **more} if more else str(step.type)


def _field(rule: FieldRule) -> JsonValue:
    form = "|".join(rule.choices) or FORMS.get(rule.type)
    return {"label": rule.label, "form": form} if form else rule.label
