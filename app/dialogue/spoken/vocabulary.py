"""The names that a caller is likely to say, and a recogniser unlikely to know."""

from handover.store import Memory
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit

_MOST_RECORDS = 20


def vocabulary(memory: Memory, visit: Visit) -> tuple[str, ...]:
    """Those of a caller's own records count only once the caller is verified."""
    scope = visit.scope
    records = memory.records.of(scope)[:_MOST_RECORDS] if isinstance(scope, CustomerScope) else []
    own = (name for one in records for name in (one.item, one.plan, *(item.name for item in one.items)))
    fields = memory.policies.current(scope).fields.values()
    choices = (choice for rule in fields for choice in rule.choices if not choice.islower())
    written = memory.articles.names(scope, memory.agents.current(scope).agent(visit.agent).knowledge)
    return tuple(dict.fromkeys(filter(None, (*own, memory.tenants.describe(scope).name, *choices, *written))))
