"""Where a tenant's own model is, and the key to it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, HttpUrl, StringConstraints

from memory.config.tables import ConnectionRow
from memory.db.config_cache import configured, reconfigure
from memory.db.transaction import Transaction
from memory.facts.policy import Strict
from memory.identity.scopes import AnyScope, Operator
from memory.kit.errors import Refused
from memory.kit.ids import new_id

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
Seconds = Annotated[float, Field(gt=0, le=600)]
DailyTokens = Annotated[int, Field(ge=1, le=10**12)]

DEFAULT_TIMEOUT = 10
_USUAL_VOICE_TIMEOUT = 3


class ModelSettings(Strict):
    url: HttpUrl
    model: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]+$")]
    reasoning_effort: Effort | None = None
    timeout: Seconds = DEFAULT_TIMEOUT
    voice_timeout: Seconds | None = None
    daily_tokens: DailyTokens | None = None

    @property
    def base(self) -> str:
        """Providers' manuals often show the whole address of a request."""
        return str(self.url).rstrip("/").removesuffix("/chat/completions")

    @property
    def seconds_on_a_call(self) -> float:
        return min(self.timeout, self.voice_timeout or max(_USUAL_VOICE_TIMEOUT, self.timeout / 4))


@dataclass(frozen=True)
class Connection:
    settings: ModelSettings
    key: str = field(repr=False)
    revision: str | None = None
    """It changes with each save. The installation's connection has none."""

    @property
    def is_own(self) -> bool:
        return self.revision is not None


class Connections:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def exists(self, scope: AnyScope) -> bool:
        return configured(self._tx, scope.tenant, "model", lambda: bool(self._tx.get(ConnectionRow, scope.tenant)))

    def own(self, scope: AnyScope) -> Connection | None:
        """In a transaction that writes, it stays as it is until the commit."""
        self._tx.lock(f"{scope.tenant}/model")
        if (row := self._tx.get(ConnectionRow, scope.tenant)) is None:
            return None
        key = self._tx.secret.unseal(row.key_sealed) if row.key_sealed else ""
        return Connection(ModelSettings.model_validate_json(row.settings), key, row.revision)

    def put(self, by: Operator, settings: ModelSettings, key: str | None) -> None:
        """A `key` of None keeps the stored one, and an empty one removes it."""
        old = self.own(by)
        # A gateway tells its customers apart by path, so the host alone does not say who gets the key.
        if key is None and old and old.key and old.settings.base != settings.base:
            raise Refused("The address has changed, so type the key again, or choose to send no key.")
        row = self._tx.get(ConnectionRow, by.tenant) or ConnectionRow(
            id=by.tenant, tenant_id=by.tenant, settings="", key_sealed="", revision=""
        )
        row.settings, row.revision = settings.model_dump_json(), new_id("rev")
        if key is not None:
            row.key_sealed = self._tx.secret.seal(key) if key else ""
        self._tx.add(row)
        reconfigure(self._tx, by.tenant)

    def remove(self, by: Operator) -> None:
        if self.own(by):
            self._tx.session.delete(self._tx.get(ConnectionRow, by.tenant))
            reconfigure(self._tx, by.tenant)
