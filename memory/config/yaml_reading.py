"""Reads the YAML files that operators write, and names the line of each fault."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TypeVar, cast

import yaml
from pydantic import BaseModel, ValidationError

from memory.kit.errors import Refused

Model = TypeVar("Model", bound=BaseModel)
Location = Sequence[str | int]

MAX_BYTES = 5_000_000
MAX_DEPTH = 20
MAX_NODES = 500_000
NUMBER_OR_TRUTH = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?|true|false")


class Misplaced(ValueError):
    """Raised by a model's validator to blame a place below the model."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(cause)
        self.location = location


class _Unquoted(str):
    """A number, `true` or `false` that stood without quotation marks."""


def as_typed(given: object) -> object:
    """For values that no model gives a type to: an unquoted number, `true` or `false` is that, and the rest is text."""
    if isinstance(given, dict):
        return {key: as_typed(value) for key, value in given.items()}
    if isinstance(given, list):
        return [as_typed(value) for value in given]
    return json.loads(given) if isinstance(given, _Unquoted) else given


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refused(f"{path} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def read_yaml(path: Path, model: type[Model]) -> Model:
    return parse_yaml(read_text(path), model, str(path))


def packaged_yaml(package: str, name: str, model: type[Model]) -> Model:
    """Read a file that ships with the product."""
    return cast(Model, parsed_once(files(package).joinpath(name).read_text(encoding="utf-8"), model, name))


@lru_cache(maxsize=256)
def parsed_once(text: str, model: type[BaseModel], name: str) -> BaseModel:
    return parse_yaml(text, model, name)


def plain_yaml(text: str, name: str) -> object:
    """Return the file as a model is given it: dicts, lists, text and None."""
    return _Plain(name).of(_composed(text, name), 0)


def _composed(text: str, name: str) -> yaml.Node:
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        written = "".join(text.splitlines()[line - 1 : line])
        is_a_text = re.search(r": \{[^{}:]*\}[^\s,}]*( |$)|^[^{#]*?: [^\"'{\[#]*: ", written)
        advice = " Put quotes round a text that begins with a brace or holds a colon." * bool(is_a_text)
        raise Refused(f"{name}, line {line}: not valid YAML: {error.problem}.{advice}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise Refused(f"{name}: not valid YAML: {error}.") from error
    if root is None:
        raise Refused(f"{name} is empty.")
    return root


def parse_yaml(text: str, model: type[Model], name: str) -> Model:
    root = _composed(text, name)
    try:
        return model.model_validate(_Plain(name).of(root, 0))
    except ValidationError as error:
        faults = (f"{name}, line {line_of(root, location)}: {cause}" for location, cause in faults_in(error))
        raise Refused("\n".join(faults)) from error


def faults_in(error: ValidationError) -> Iterator[tuple[Location, str]]:
    """Yield the place and the cause of the first ten."""
    found = error.errors()[:10]
    for fault in found:
        # A list whose only members are faulty is also reported as too short.
        if fault["type"] == "too_short" and any(one["loc"][:-1][: len(fault["loc"])] == fault["loc"] for one in found):
            continue
        cause = fault.get("ctx", {}).get("error")
        location = [*fault["loc"], *(cause.location if isinstance(cause, Misplaced) else ())]
        key = next((f"{part}: " for part in reversed(location) if isinstance(part, str)), "")
        said = {"extra_forbidden": "no such key is known here", "missing": "this key is required"}
        yield location, key + said.get(fault["type"], fault["msg"].removeprefix("Value error, "))


class _Plain:
    """Keeps scalars as text for the model to convert: YAML would read `no` as false and `+1202…` as a number."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes = 0

    def of(self, node: yaml.Node, depth: int) -> object:
        self._nodes += 1
        if depth > MAX_DEPTH or self._nodes > MAX_NODES:
            raise self._fault(node, f"more than {MAX_DEPTH} levels or {MAX_NODES} values")
        if isinstance(node, yaml.SequenceNode):
            return [self.of(item, depth + 1) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            if isinstance(node, yaml.ScalarNode) and not node.style and NUMBER_OR_TRUTH.fullmatch(node.value):
                return _Unquoted(node.value)
            return None if node.tag.endswith(":null") else node.value
        merged: dict[str, object] = {}
        own: dict[str, object] = {}
        for key, value in node.value:
            plain = self.of(value, depth + 1)
            if key.tag.endswith(":merge") and isinstance(plain, dict):
                merged |= plain
            elif str(key.value) in own:
                raise self._fault(key, f"{key.value} is given twice")
            else:
                own[str(key.value)] = plain
        return merged | own

    def _fault(self, node: yaml.Node, cause: str) -> Refused:
        return Refused(f"{self._name}, line {node.start_mark.line + 1}: {cause}.")


def line_of(node: yaml.Node, location: Location) -> int:
    line = node.start_mark.line
    for part in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    node, line = value, key.start_mark.line
                    break
    return int(line) + 1
