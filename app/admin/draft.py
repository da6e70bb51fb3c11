"""A company's whole set-up as it will be once its draft is published."""

import hashlib
from dataclasses import astuple, dataclass

from app.admin.files import DRAFTED, FileKind, file_of
from handover.store import Memory
from memory.audit.eval_scores import Score
from memory.config.agents import Setup
from memory.config.draft_knowledge import Copy
from memory.config.yaml_reading import parse_yaml
from memory.facts.policy import Policy
from memory.identity.scopes import Operator
from memory.identity.tenants import Tenant


@dataclass(frozen=True)
class Configuration:
    """It holds nothing about a customer, and no key, address or helpdesk beyond what the files name."""

    stamp: str
    company: Tenant
    files: dict[FileKind, str]
    knowledge: Copy


def configuration(memory: Memory, by: Operator) -> Configuration:
    company, knowledge = memory.tenants.describe(by), memory.draft_knowledge.copy(by)
    return Configuration(stamp(memory, by), company, _files(memory, by), knowledge)


def published(memory: Memory, by: Operator) -> Configuration:
    """The set-up that customers get now."""
    files = {kind: file_of(memory, kind).text(by) for kind in _files(memory, by)}
    return Configuration("", memory.tenants.describe(by), files, memory.draft_knowledge.copy(by, drafted=False))


def changed_parts(memory: Memory, by: Operator) -> list[str]:
    files = [kind for kind in DRAFTED if memory.draft_files.get(by, file_of(memory, kind)).changed]
    return [*files, *["knowledge"] * memory.draft_knowledge.has_changes(by)]


def score_of_cases(memory: Memory, by: Operator) -> Score | None:
    """Return None unless every case has been run on the draft as it is now."""
    saved, now = memory.saved_cases.all(by), stamp(memory, by)
    if not saved or any(case.ran_on != now for case in saved):
        return None
    return Score(*map(sum, zip(*(astuple(case.score) for case in saved), strict=True)))


def stamp(memory: Memory, by: Operator) -> str:
    """Return a text that differs after any change to the draft, or to what it is compared with."""
    files = _files(memory, by)
    versions = [file_of(memory, kind).version(by) for kind in files]
    parts = (vars(memory.tenants.describe(by)), files, versions, memory.draft_knowledge.stamp(by))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def drafted_agents_file(memory: Memory, by: Operator) -> str:
    return memory.draft_files.get(by, memory.agents).text


def drafted_agents(memory: Memory, by: Operator) -> Setup:
    return parse_yaml(drafted_agents_file(memory, by), Setup, "agents")


def drafted_policy(memory: Memory, by: Operator) -> Policy:
    return parse_yaml(memory.draft_files.get(by, memory.policies).text, Policy, "policy")


def _files(memory: Memory, by: Operator) -> dict[FileKind, str]:
    kinds: tuple[FileKind, ...] = ("agents", "policy", "teams")
    return {kind: memory.draft_files.get(by, file_of(memory, kind)).text for kind in kinds}
