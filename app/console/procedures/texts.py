"""One procedure, or one section, as a text of its own within the agents file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import yaml
from pydantic import ValidationError

from app.console.procedures.chart import Box, chart_of
from memory.config.agents import ActionRule, Setup, built_in_procedures
from memory.config.yaml_editing import as_yaml, edited, with_text_under
from memory.config.yaml_reading import Location, Misplaced, faults_in, line_of, parse_yaml, plain_yaml
from memory.kit.errors import Refused
from memory.procedures.format import ANY_LANGUAGE, Procedure, Rules
from memory.procedures.program import Program

PROCEDURES = "procedures"
_OWN = "The text"


@dataclass(frozen=True)
class Fault:
    line: int | None
    """Within the text. None when the text breaks something else in the file."""
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


@dataclass(frozen=True)
class Checked:
    faults: list[Fault]
    chart: list[Box] | None = None


def copy_of(setup: Setup, name: str) -> str | None:
    """Write out an action, built in or in the short form, with the rules that it has under `actions`."""
    if (procedure := setup.actions.get(name, ActionRule()).procedure(name)) is None:
        return None
    values = procedure.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return as_yaml(_as_written({"description": procedure.description} | values))


def _as_written(value: object) -> object:
    if isinstance(value, dict):
        return value.get(ANY_LANGUAGE) or {key: _as_written(member) for key, member in value.items()}
    return [_as_written(member) for member in value] if isinstance(value, list) else value


def with_text(file: str, path: Sequence[str], text: str) -> str:
    """A procedure takes the place of the action of its name. A section may be left empty."""
    if path[0] != PROCEDURES:
        return with_text_under(file, path, text if re.search(r"(?m)^\s*[^#\s]", text) else None)
    return edited(with_text_under(file, path, text), ["actions", path[1]], None)


def without(file: str, name: str, *, back_to_built_in: bool) -> str:
    setup = parse_yaml(file, Setup, "agents")
    file = with_text_under(file, [PROCEDURES, name], None)
    file = file if len(setup.procedures) > 1 else edited(file, [PROCEDURES], None)
    if back_to_built_in and (built_in := built_in_procedures().get(name)):
        own = setup.procedures[name]
        rules = own.model_dump(mode="json", include={*Rules.model_fields} - {"examples"}, exclude_defaults=True)
        examples = [one for one in own.examples if one not in built_in.examples]
        return edited(file, ["actions", name], rules | ({"examples": examples} if examples else {}))
    for key, agent in setup.agents.items():
        if agent.actions and name in agent.actions:
            file = edited(file, ["agents", key, "actions"], [one for one in agent.actions if one != name])
    return file


def checked(file: str, path: Sequence[str], text: str) -> Checked:
    """A procedure is drawn as soon as its steps hang together, whatever else is wrong with it."""
    try:
        whole = cast(dict[str, Any], plain_yaml(with_text(file, path, text), "The agents file"))
    except Refused as refusal:
        line = re.fullmatch(rf"(?s){_OWN}, line (\d+): (.*)", str(refusal))
        return Checked([Fault(int(line[1]), line[2]) if line else Fault(None, str(refusal))])
    root, faults = yaml.compose(text, yaml.SafeLoader), []
    try:
        Setup.model_validate(whole)
    except ValidationError as error:
        faults = [_fault(root, path, location, cause) for location, cause in faults_in(error)]
    if faults and isinstance(root, yaml.MappingNode) and [key.value for key, _ in root.value] == [path[0]]:
        # The manual's examples are whole files.
        cause = f"leave out `{path[0]}:`{' and the name' * (len(path) > 1)}, and begin with what stands under it"
        faults = [Fault(root.start_mark.line + 1, cause)]
    if path[0] == PROCEDURES and root:
        with suppress(ValidationError, Misplaced, KeyError):
            program = Program(Procedure.model_validate(whole[PROCEDURES][path[1]]))
            return Checked(faults, chart_of(program, lambda place: line_of(root, place)))
    return Checked(faults)


def _fault(root: yaml.Node | None, path: Sequence[str], location: Location, cause: str) -> Fault:
    if root is not None and [*location[: len(path)]] == [*path]:
        return Fault(line_of(root, location[len(path) :]), cause)
    return Fault(None, f"In {' › '.join(map(str, location[:2]))}: {cause}")
