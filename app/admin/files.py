"""The agents, policy and teams files: what a new text would cost, and publishing it."""

from collections.abc import Iterator
from typing import Any, Literal

from handover.store import Memory
from memory.audit.change_log import author_of
from memory.config.agents import Setup
from memory.config.versions import Versions
from memory.config.yaml_reading import parse_yaml
from memory.facts.policy import Policy
from memory.identity.scopes import Operator

FileKind = Literal["agents", "policy", "teams"]
DRAFTED: tuple[FileKind, ...] = ("agents", "policy")
"""The teams file has no draft: who is at work, and when, changes from one hour to the next."""


def file_of(memory: Memory, kind: FileKind) -> Versions[Any]:
    files: dict[FileKind, Versions[Any]] = {"agents": memory.agents, "policy": memory.policies}
    return files.get(kind) or memory.teams


def losses(memory: Memory, by: Operator, kind: FileKind, text: str, name: str | None = None) -> list[str]:
    """Return what publishing this text would delete or break. Each completes "The file …"."""
    new = parse_yaml(text, file_of(memory, kind).model, name or kind)
    if isinstance(new, Policy):
        old = memory.policies.current(by)
        return [*dropped_fields(old, new), *_kept_less_long(old, new)]
    if isinstance(new, Setup):
        orphans = [number for number in memory.phone_numbers.all(by) if number.agent not in new.agents]
        return [f'leaves out the agent "{one.agent}", which answers {one.number}.' for one in orphans]
    return []


def publish(memory: Memory, by: Operator, kind: FileKind, text: str, name: str | None = None) -> int:
    return file_of(memory, kind).publish(by, text, author=author_of(by), name=name)


def dropped_fields(old: Policy, new: Policy) -> list[str]:
    dropped = [field for field in old.fields if field not in new.fields]
    return [f"leaves out {', '.join(dropped)}, so all that is kept there would be deleted."] if dropped else []


def _kept_less_long(old: Policy, new: Policy) -> Iterator[str]:
    periods = [(name.removesuffix("_days"), getattr(old.retention, name), days) for name, days in new.retention]
    periods += [(name, old.fields[name].keep_days, r.keep_days) for name, r in new.fields.items() if name in old.fields]
    for name, before, days in periods:
        if days and (before is None or days < before):
            yield f"keeps {name.replace('_', ' ')} for only {days} days, so what is older would be deleted."
