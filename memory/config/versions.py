"""A tenant's configuration file, kept as the operator wrote it, in numbered versions."""

from dataclasses import dataclass
from datetime import datetime
from typing import Generic, cast

from sqlmodel import col

from memory.audit.change_log import ChangeLog
from memory.config.yaml_reading import Model, parse_yaml, parsed_once
from memory.db.config_cache import configured, reconfigure
from memory.db.tables import ConfigurationRow
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, Operator
from memory.kit.errors import NotFound
from memory.kit.ids import new_id

MAX_LISTED = 200


@dataclass(frozen=True)
class Version:
    number: int
    author: str
    at: datetime


class Versions(Generic[Model]):
    def __init__(self, tx: Transaction, kind: str, model: type[Model], default: str) -> None:
        self._tx = tx
        self.kind = kind
        self.model = model
        self._default = default

    def current(self, scope: AnyScope) -> Model:
        return cast(Model, parsed_once(self.text(scope), self.model, self.kind))

    def text(self, scope: AnyScope) -> str:
        return self._load(scope)[1]

    def version(self, scope: AnyScope) -> int:
        """Version 0 is the default that ships with the product."""
        return self._load(scope)[0]

    def publish(self, by: Operator, text: str, *, author: str, name: str | None = None) -> int:
        parse_yaml(text, self.model, name or self.kind)
        self._tx.lock(f"{by.tenant}/{self.kind}")
        version = self.version(by) + 1
        self._tx.add(
            ConfigurationRow(
                id=new_id("cfg"),
                tenant_id=by.tenant,
                kind=self.kind,
                version=version,
                text=text,
                author=author,
                at=self._tx.now,
            )
        )
        reconfigure(self._tx, by.tenant)
        ChangeLog(self._tx).add(by, self.kind, f"Published version {version} of the {self.kind} file", author=author)
        return version

    def history(self, by: Operator) -> list[Version]:
        """Return the newest first."""
        ours = (ConfigurationRow.tenant_id == by.tenant, ConfigurationRow.kind == self.kind)
        rows = self._tx.rows(ConfigurationRow, *ours, order=col(ConfigurationRow.version).desc(), limit=MAX_LISTED)
        return [Version(row.version, row.author, row.at) for row in rows]

    def text_of(self, by: Operator, version: int) -> str:
        ours = (ConfigurationRow.tenant_id == by.tenant, ConfigurationRow.kind == self.kind)
        row = self._tx.first(ConfigurationRow, *ours, ConfigurationRow.version == version)
        if row is None and version:
            raise NotFound(f"The {self.kind} file has no version {version}.")
        return row.text if row else self._default

    def _load(self, scope: AnyScope) -> tuple[int, str]:
        def latest() -> tuple[int, str]:
            rows = self._tx.rows_cached(ConfigurationRow, "-version", 1, tenant_id=scope.tenant, kind=self.kind)
            return (rows[0].version, rows[0].text) if rows else (0, self._default)

        return configured(self._tx, scope.tenant, self.kind, latest)
