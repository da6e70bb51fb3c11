"""Each tenant's policy, kept as the operator wrote it, in numbered versions."""

from functools import lru_cache

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.documents import parse_yaml
from memory.facts.policy import Policy, default_policy_text
from memory.facts.tables import PolicyRow
from memory.identity.scopes import AnyScope, Operator
from memory.ids import new_id


class Policies:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._latest: dict[str, tuple[int, str]] = {}

    def current(self, scope: AnyScope) -> Policy:
        return _parsed(self.text(scope))

    def text(self, scope: AnyScope) -> str:
        return self._load(scope)[1]

    def version(self, scope: AnyScope) -> int:
        """Version 0 is the default policy."""
        return self._load(scope)[0]

    def publish(self, by: Operator, text: str, *, author: str, name: str = "policy") -> int:
        parse_yaml(text, Policy, name)
        self._tx.lock(f"{by.tenant}/policy")
        self._latest.pop(by.tenant, None)
        version = self.version(by) + 1
        row = PolicyRow(
            id=new_id("pol"), tenant_id=by.tenant, version=version, text=text, author=author, at=self._tx.now
        )
        self._tx.add(row)
        self._latest[by.tenant] = (version, text)
        return version

    def _load(self, scope: AnyScope) -> tuple[int, str]:
        if scope.tenant not in self._latest:
            row = self._tx.first(PolicyRow, PolicyRow.tenant_id == scope.tenant, order=col(PolicyRow.version).desc())
            self._latest[scope.tenant] = (row.version, row.text) if row else (0, default_policy_text())
        return self._latest[scope.tenant]


@lru_cache(maxsize=256)
def _parsed(text: str) -> Policy:
    return parse_yaml(text, Policy, "policy")
