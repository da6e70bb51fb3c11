"""Which model serves a tenant just now: its own, or else the installation's.

It is read from the database for each piece of work, so that a change holds at once in every process.
"""

from collections.abc import Callable
from functools import partial

import structlog

from app.dialogue.llm.client import LanguageModel, Provider, Timeouts
from handover.store import Memory, Store
from memory.config.llm_connections import Connection, ModelSettings
from memory.config.llm_spending import Tokens
from memory.conversations.events import Channel
from memory.identity.scopes import AnyScope, Operator
from memory.identity.visits import Visit
from memory.kit.errors import Unavailable
from memory.kit.ids import TenantId

log = structlog.get_logger()

# A turn reads, may read again after a search, and words its reply. A caller does not wait for three slow answers.
ANSWERS_A_TURN = 3
ANSWERS_A_TURN_ON_A_CALL = 2
# No customer waits for a summary or a draft, and they have more to read and write.
TIMEOUTS_OUTSIDE_A_TURN = 4


class LanguageModels:
    def __init__(self, store: Store, installed: Connection | None, *, payer: Operator | None = None) -> None:
        self.installed = installed
        self._store = store
        self._payer = payer
        self._providers: dict[TenantId | None, tuple[Connection, Provider]] = {}
        self.watch: Callable[[LanguageModel], None] | None = None
        """Is shown each model that is handed out."""
        if installed:
            self._providers[None] = installed, self._connect(installed)

    def lent(self, by: Operator) -> "LanguageModels":
        """Return a tenant's model for a scratch company. Its tokens count as the tenant's, and its failures do not."""
        return LanguageModels(self._store, self.installed, payer=by)

    def connection(self, memory: Memory, scope: AnyScope) -> Connection | None:
        return memory.llm_connections.own(scope) or self.installed

    def has_one(self, memory: Memory, scope: AnyScope) -> bool:
        """This costs no statement. A scratch company is taken to have one, since its lender's may be elsewhere."""
        return bool(self.installed or self._payer) or memory.llm_connections.exists(scope)

    async def for_turn(self, visit: Visit) -> LanguageModel | None:
        """Ask once a turn: the calls that are made through the result share the time that a customer can wait."""
        return await self._model(visit.scope, _on_a_call if visit.channel is Channel.PHONE else _in_writing)

    async def of(self, scope: AnyScope) -> LanguageModel | None:
        """For work that keeps no customer waiting. None when the tenant has no model."""
        return await self._model(scope, lambda settings: Timeouts(TIMEOUTS_OUTSIDE_A_TURN * settings.timeout))

    async def _model(self, scope: AnyScope, timeouts: Callable[[ModelSettings], Timeouts]) -> LanguageModel | None:
        scope = self._payer or scope
        connection, is_spent = await self._store.read(partial(self._standing, scope))
        if not (connection and connection.is_own):
            self._providers.pop(scope.tenant, None)
        if connection is None:
            return None
        whose = scope.tenant if connection.is_own else None
        if (known := self._providers.get(whose)) is None or known[0] != connection:
            known = self._providers[whose] = connection, await self._store.in_thread(partial(self._connect, connection))
        count = partial(self._count, scope, connection)
        model = LanguageModel(known[1], timeouts(connection.settings), count, over_budget=is_spent)
        if self.watch:
            self.watch(model)
        return model

    def _standing(self, scope: AnyScope, memory: Memory) -> tuple[Connection | None, bool]:
        connection = self.connection(memory, scope)
        if connection is None or connection.settings.daily_tokens is None:
            return connection, False
        return connection, memory.llm_spending.today(scope, connection).is_spent

    def _connect(self, connection: Connection) -> Provider:
        # Importing the openai package takes a second, which no command should pay without a model.
        from app.dialogue.llm.endpoint import OpenAIEndpoint

        return Provider(OpenAIEndpoint(connection, self._store.outbound, self._store.clock), self._store.clock)

    async def _count(self, scope: AnyScope, connection: Connection, tokens: Tokens) -> None:
        try:
            await self._store.write(lambda memory: memory.llm_spending.add(scope, connection, tokens))
        except Unavailable:
            log.warning("model_tokens_not_counted", tokens=tokens.input + tokens.output)


def _in_writing(settings: ModelSettings) -> Timeouts:
    return Timeouts(settings.timeout, ANSWERS_A_TURN * settings.timeout)


def _on_a_call(settings: ModelSettings) -> Timeouts:
    seconds = settings.seconds_on_a_call
    return Timeouts(seconds, ANSWERS_A_TURN_ON_A_CALL * seconds, on_a_call=True)
