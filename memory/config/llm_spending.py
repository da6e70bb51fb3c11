"""The tokens that count against a tenant's daily budget. All processes count together."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from memory.config.llm_connections import Connection
from memory.config.tables import SpendingRow
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0
    """Hidden reasoning included."""
    cached: int = 0
    """The part of `input` that the provider had in its cache."""

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.input + other.input, self.output + other.output, self.cached + other.cached)


@dataclass(frozen=True)
class Day:
    calls: int
    tokens: Tokens
    is_spent: bool
    ends_at: datetime


class Spending:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        # An admin can change the company's time zone, and must not begin a new day by that.
        self._day = datetime.combine(tx.now.astimezone(UTC).date(), time(), UTC)

    def today(self, scope: AnyScope, connection: Connection) -> Day:
        row, budget = self._row(scope, connection), connection.settings.daily_tokens
        tokens = Tokens(row.input_tokens, row.output_tokens, row.cached_tokens)
        is_spent = budget is not None and tokens.input + tokens.output >= budget
        return Day(row.calls, tokens, is_spent, self._day + timedelta(1))

    def add(self, scope: AnyScope, connection: Connection, tokens: Tokens) -> None:
        self._tx.lock(f"{scope.tenant}/spending")
        row = self._tx.add(self._row(scope, connection))
        row.calls += 1
        row.input_tokens += tokens.input
        row.cached_tokens += tokens.cached
        row.output_tokens += tokens.output

    def _row(self, scope: AnyScope, connection: Connection) -> SpendingRow:
        key = f"{scope.tenant}/{self._day:%Y-%m-%d}/{'own' if connection.is_own else 'installation'}"
        return self._tx.get(SpendingRow, key) or SpendingRow(id=key, tenant_id=scope.tenant, at=self._day)
