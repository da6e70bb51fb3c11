"""Changes one value in a YAML file, and leaves the operator's comments and layout around it as they are."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from memory.config.yaml_reading import plain_yaml
from memory.kit.errors import Refused

_STAND_IN = {"key": "value"}


class _Block(NamedTuple):
    """The lines below a key that belong to it, comments among them, and the indentation of it and of its own keys."""

    start: int
    end: int
    column: int
    inner_column: int


class Quoted(str):
    """Text that is written in quotation marks, since it could be taken for a number."""


class _Dumper(yaml.SafeDumper):
    """Scalars are read as text, so only what would be read as nothing, or as a merge, needs quotation marks."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_dict(self, data: object) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=False)  # type: ignore[arg-type]

    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Unless they are escaped, YAML reads Unicode's own line breaks back as spaces."""
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if {*data} & {*"\x85\u2028\u2029"} else None)


_Dumper.add_representer(dict, _Dumper.represent_dict)
_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(Quoted, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"'))


class _Loader(yaml.SafeLoader):
    """Notes each alias with what it stands for. Unless they are followed, one is a scalar at its own place."""

    def __init__(self, text: str, *, follow: bool = False) -> None:
        super().__init__(text)
        self._follow = follow
        self.aliases: list[tuple[yaml.Node, yaml.Node]] = []
        self.root = self.get_single_node()

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        is_alias = self.check_event(yaml.AliasEvent)
        node = super().compose_node(parent, index)
        if not is_alias:
            return node
        alias = yaml.ScalarNode("", "", event.start_mark, event.end_mark)
        self.aliases.append((alias, node))
        return node if self._follow else alias


def as_yaml(value: object) -> str:
    return yaml.dump(
        _as_read(value), Dumper=_Dumper, default_flow_style=None, sort_keys=False, allow_unicode=True, width=120
    )


def edited(text: str, path: Sequence[str], value: object) -> str:
    """Set the value under these keys, or with None take the last key out. The text must be valid YAML."""
    before = plain_yaml(text, "The file")
    wanted = _with(before, path, _as_read(value))
    if wanted == before:
        return text
    # Where merges or an unusual layout defeat a change in place, the entry around it is written anew, or the file.
    for depth in range(len(path), 0, -1):
        for version in _versions(text, path[:depth]):
            with suppress(Refused):
                spliced = _spliced(version.splitlines(keepends=True), _Loader(version).root, path[:depth], wanted)
                if spliced and plain_yaml(spliced, "The file") == wanted:
                    return spliced
    return as_yaml(wanted)


def _versions(text: str, path: Sequence[str]) -> Iterator[str]:
    """Yield the text, and then the same with each alias written out that ties this entry to the rest of the file."""
    yield text
    node, start, end = _Loader(text).root, 0, 0
    for name in path:
        entries = node.value if isinstance(node, yaml.MappingNode) else ()
        key, node = next((entry for entry in entries if entry[0].value == name), (None, None))
        if key and node:
            start, end = key.start_mark.index, node.end_mark.index

    def touches(one: yaml.Node) -> bool:
        return bool(one.start_mark.index < end and start < one.end_mark.index)

    ties = [pair for pair in _Loader(text, follow=True).aliases if touches(pair[0]) != touches(pair[1])]
    for alias, shared in reversed(ties):
        value = _as_read(plain_yaml(yaml.serialize(shared), "The file"))
        listed = yaml.dump(
            [value], Dumper=_Dumper, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
        )
        text = text[: alias.start_mark.index] + listed.strip()[1:-1] + text[alias.end_mark.index :]
    if ties:
        yield text


def _spliced(lines: list[str], node: yaml.Node | None, path: Sequence[str], wanted: object) -> str | None:
    """Rewrite the innermost entry of a block mapping that holds the change."""
    if not (
        isinstance(node, yaml.MappingNode) and not node.flow_style and isinstance(wanted, dict) and wanted and path
    ):
        return None
    name = path[0]
    entry = next(((key, value) for key, value in node.value if key.value == name), None)
    if entry and (deeper := _spliced(lines, entry[1], path[1:], wanted.get(name))):
        return deeper
    end = _line_after((entry or node.value[-1])[1])
    start = entry[0].start_mark.line if entry else end
    new = (
        textwrap.indent(as_yaml({name: wanted[name]}), " " * node.value[0][0].start_mark.column)
        if name in wanted
        else ""
    )
    first, _, rest = new.partition("\n")
    if entry and end == start + 1 and first and (not rest or first.endswith(":")):
        new = first + lines[start][entry[1].end_mark.column :].rstrip() + "\n" + rest
    head = "".join(lines[:start])
    return head + "\n" * bool(head and not head.endswith("\n")) + new + "".join(lines[end:])


def _line_after(node: yaml.Node) -> int:
    """A block's own end lies beyond the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _line_after(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return int(node.end_mark.line + bool(node.end_mark.column))


def _with(held: object, path: Sequence[str], value: object) -> object:
    if not path:
        return value
    # Some files take a list of names in place of a mapping.
    names = isinstance(held, list) and all(isinstance(name, str) for name in held)
    entries = dict(held) if isinstance(held, dict) else {name: {} for name in held} if names else {}  # type: ignore[attr-defined]
    if value is None and path[0] not in entries:
        return held
    if value is None and len(path) == 1:
        del entries[path[0]]
    else:
        entries[path[0]] = _with(entries.get(path[0]), path[1:], value)
    return entries


def _as_read(value: object) -> object:
    match value:
        case dict():
            return {str(key): _as_read(item) for key, item in value.items()}
        case list() | tuple():
            return [_as_read(item) for item in value]
        case Quoted():
            return value
        case bool():
            return str(value).lower()
    return None if value is None else str(value)


def text_under(text: str, path: Sequence[str]) -> str | None:
    """Return the value under these keys as a file of its own, with its comments if it can stand alone."""
    value = plain_yaml(text, "The file")
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if not value:
        return None
    for version in _versions(text, path):
        if block := _block(version, path):
            own = textwrap.dedent("".join(version.splitlines(keepends=True)[block.start : block.end])).rstrip() + "\n"
            with suppress(Refused):
                if plain_yaml(own, "The file") == value:
                    return own
    return as_yaml(value)


def with_text_under(text: str, path: Sequence[str], own: str | None) -> str:
    """Put a file of its own under these keys as it is written, or with None take the last key out, comments and all."""
    before, value = plain_yaml(text, "The file"), None if own is None else plain_yaml(own, "The text")
    if own is not None and value is None:
        raise Refused("The text is empty.")
    for version in _versions(text, path):
        with suppress(Refused):
            if (placed := _placed(version, path, own)) and plain_yaml(placed, "The file") == _with(before, path, value):
                return placed
    return edited(text, path, value)


def _placed(text: str, path: Sequence[str], own: str | None) -> str | None:
    text = text if _block(text, path) else _with_stand_in(text, path)
    if (block := _block(text, path)) is None:
        return None
    lines, body = text.splitlines(keepends=True), (own or as_yaml(_STAND_IN)).strip("\n").rstrip() + "\n"
    lines[block.start : block.end] = [textwrap.indent(body, " " * (block.column + 2))]
    if own is None and block.start > 1 and not lines[block.start - 2].strip():
        del lines[block.start - 2]
    return "".join(lines) if own is not None else edited("".join(lines), path, None)


def _with_stand_in(text: str, path: Sequence[str]) -> str:
    """A new key goes below the comments that close the one before it, or they would pass for its own."""
    lines, parent = (text.rstrip() + "\n").splitlines(keepends=True), _block(text, path[:-1])
    depth, end, column = (len(path) - 1, parent.end, parent.inner_column) if parent else (0, len(lines), 0)
    lines.insert(end, "\n" + textwrap.indent(as_yaml(_with({}, path[depth:], _STAND_IN)), " " * column))
    with suppress(Refused):
        if plain_yaml(placed := "".join(lines), "The file") == _with(plain_yaml(text, "The file"), path, _STAND_IN):
            return placed
    return edited(text, path, _STAND_IN)


def _block(text: str, path: Sequence[str]) -> _Block | None:
    node, key = _Loader(text).root, None
    for name in path:
        entries = node.value if isinstance(node, yaml.MappingNode) and not node.flow_style else ()
        key, node = next((entry for entry in entries if entry[0].value == name), (None, None))
    if key is None or not isinstance(node, yaml.MappingNode) or node.flow_style:
        return None
    start = end = key.start_mark.line + 1
    for number, line in enumerate(text.splitlines()[start:], start + 1):
        if line.strip() and len(line) - len(line.lstrip()) > key.start_mark.column:
            end = number
        elif line.strip() and not line.lstrip().startswith("#"):
            break
    return _Block(start, end, key.start_mark.column, node.value[0][0].start_mark.column) if end > start else None
