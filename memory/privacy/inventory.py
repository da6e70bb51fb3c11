"""Which data is kept, why and for how long. It is read off the policy and the tables' declarations."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import RootModel

from memory.config.yaml_reading import packaged_yaml
from memory.conversations.attachments.tables import ContentRow
from memory.db.tables import Expiry, Handling, all_tables
from memory.facts.policy import Retention
from memory.identity.scopes import Operator
from memory.privacy.erasure import REMAINS
from memory.store import Memory

_ERASED = {
    "with_owner": "With the customer's memory",
    "with_parent": "With the customer's memory",
    "with_card": "With the profile",
    "system_of_record": "Not erased: it is the company's own record",
}
_COUNTED_FROM = {
    "last_at": "the last message",
    "closed_at": "closing",
    "undone_at": "being undone",
    "run_at": "its last try",
}
_PARENTS = {
    "conversation_id": "conversation",
    "message_id": "message",
    "issue_id": "issue",
    "handover_id": "handover",
    "attachment_id": "attachment",
}


@dataclass(frozen=True)
class KeptField:
    label: str
    purpose: str
    shared: bool
    approval: bool
    keep_days: int | None
    fresh_days: int | None


@dataclass(frozen=True)
class KeptData:
    label: str
    purpose: str
    kept: str
    erased: str
    exported: bool


@dataclass(frozen=True)
class Inventory:
    company: str
    at: datetime
    policy_version: int
    fields: list[KeptField]
    data: list[KeptData]
    impersonal: list[str]
    """What is kept besides, and holds no customer's data."""
    never: list[str]
    retention: Retention
    remains: tuple[str, ...]


class _Purposes(RootModel[dict[str, str]]):
    pass


def purposes() -> dict[str, str]:
    return packaged_yaml("memory.privacy", "purposes.yaml", _Purposes).root


def inventory(memory: Memory, by: Operator) -> Inventory:
    policy, handlings = memory.policies.current(by), [table.handling for table in all_tables()]
    personal = [one for one in handlings if one.erased in _ERASED]
    data = []
    for label in sorted({one.label for one in personal}, key=lambda label: [*purposes(), label].index(label)):
        same = [one for one in personal if one.label == label]
        kept = "; ".join(dict.fromkeys(_kept(one, policy.retention) for one in same))
        # An attachment's bytes are exported within it.
        exported = any(one.exported or one is ContentRow.handling for one in same)
        data.append(KeptData(label, purposes().get(label, ""), kept, _ERASED[same[0].erased], exported))
    return Inventory(
        company=memory.tenants.describe(by).name,
        at=memory.now,
        policy_version=memory.policies.version(by),
        fields=[
            KeptField(
                rule.label,
                rule.purpose,
                rule.belongs_to == "account",
                rule.approval or policy.approve_all_writes,
                rule.keep_days,
                rule.fresh_days,
            )
            for rule in policy.fields.values()
        ],
        data=data,
        impersonal=sorted({one.label for one in handlings if one not in personal}, key=str.casefold),
        never=[forbidden.what for forbidden in policy.never],
        retention=policy.retention,
        remains=REMAINS,
    )


def _kept(handling: Handling, retention: Retention) -> str:
    match handling.expires:
        case Expiry(column, after):
            days = after if isinstance(after, int) else getattr(retention, after)
            since = f" after {_COUNTED_FROM[column]}" if column in _COUNTED_FROM else ""
            return f"{days:,} day{'s' * (days != 1)}{since}"
        case "with_parent":
            parent = next((_PARENTS[name] for name in handling.parents if name in _PARENTS), None)
            return f"as long as its {parent}" if parent else "as long as what it belongs to"
        case "by_field":
            return f"as its field says, and a replaced value {retention.replaced_facts_days:,} days"
    return "no limit"
