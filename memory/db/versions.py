"""A tenant's configuration file, kept as the operator wrote it, in numbered versions."""

from typing import Generic, cast

from sqlmodel import col

from memory.db.tables import ConfigurationRow
from memory.db.transaction import Transaction
from memory.documents import Model, parse_yaml, parsed_once
from memory.identity.scopes import AnyScope, Operator
from memory.ids import new_id


class Versions(Generic[Model]):
    def __init__(self, tx: Transaction, kind: str, model: type[Model], default: str) -> None:
        self._tx = tx
        self._kind = kind
        self._model = model
        self._default = default
        self._latest: dict[str, tuple[int, str]] = {}

    def current(self, scope: AnyScope) -> Model:
        return cast(Model, parsed_once(self.text(scope), self._model, self._kind))

    def text(self, scope: AnyScope) -> str:
        return self._load(scope)[1]

    def version(self, scope: AnyScope) -> int:
        """Version 0 is the default that ships with the product."""
        return self._load(scope)[0]

    def publish(self, by: Operator, text: str, *, author: str, name: str | None = None) -> int:
        parse_yaml(text, self._model, name or self._kind)
        self._tx.lock(f"{by.tenant}/{self._kind}")
        self._latest.pop(by.tenant, None)
        version = self.version(by) + 1
        self._tx.add(
            ConfigurationRow(
                id=new_id("cfg"),
                tenant_id=by.tenant,
                kind=self._kind,
                version=version,
                text=text,
                author=author,
                at=self._tx.now,
            )
        )
        self._latest[by.tenant] = (version, text)
        return version

    def _load(self, scope: AnyScope) -> tuple[int, str]:
        if scope.tenant not in self._latest:
            ours = (ConfigurationRow.tenant_id == scope.tenant, ConfigurationRow.kind == self._kind)
            row = self._tx.first(ConfigurationRow, *ours, order=col(ConfigurationRow.version).desc())
            self._latest[scope.tenant] = (row.version, row.text) if row else (0, self._default)
        return self._latest[scope.tenant]
