"""An application of its own, in a folder of its own, on which conversations are played.

Only the transport, the clock, declared tools and the delivery of codes and messages are replaced. It gets the settings
of the models and no others, and it can open no connection to an address that an operator typed,
except a tenant's language model that it is lent.
"""

from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.admin.draft import Configuration
from app.admin.files import file_of, publish
from app.dialogue.llm.providers import LanguageModels
from app.evaluation.canned_tools import CannedTools
from app.evaluation.cases import Cast, Conversation
from app.evaluation.simulator import Company, Outbox, Simulator
from app.evaluation.speaking import Voice
from app.settings import Settings
from app.wiring import Models, build
from handover.routing.reps import Profile
from handover.store import Memory
from memory.config.yaml_editing import as_yaml, edited
from memory.identity.scopes import TenantScope
from memory.kit.clock import SetClock
from memory.kit.http import InternalAddress, Outbound
from memory.kit.ids import CustomerId

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
_KEPT_SETTINGS = (
    "models_dir",
    "cache_dir",
    "embedding_model",
    "voice",
    "llm_url",
    "llm_model",
    "llm_api_key",
    "llm_reasoning_effort",
    "llm_timeout",
    "llm_voice_timeout",
    "llm_daily_tokens",
)


class _Nowhere(Outbound):
    def addresses(self, host: str) -> list[str]:
        raise InternalAddress("A test sends nothing.")


class Sandbox:
    def __init__(
        self,
        cast: Cast,
        folder: Path,
        settings: Settings,
        models: Models,
        *,
        memory: bool = True,
        configuration: Configuration | None = None,
        llms: LanguageModels | None = None,
    ) -> None:
        """Without a `configuration`, each company has the defaults and the cast's articles alone."""
        self._start = START.replace(tzinfo=configuration.company.timezone) if configuration else START
        self.clock, self.outbox = SetClock(self._start.astimezone(UTC)), Outbox()
        own = Settings.model_construct(data_dir=folder, **{name: getattr(settings, name) for name in _KEPT_SETTINGS})
        self._tools = CannedTools(cast.tools)
        self.application = build(
            own, models=models, clock=self.clock, sender=self.outbox, tools=self._tools, llms=llms, recall=memory
        )
        self.application.store.outbound = _Nowhere()
        self._cast = cast
        self._companies: dict[str, Company] = {}
        self._customers: dict[str, CustomerId] = {}
        self._held_on: Counter[int] = Counter()
        try:
            with self.application.store.writing() as writing:
                self._set_up(writing, configuration)
        except BaseException:
            self.close()
            raise

    async def begin(self, conversation: Conversation, voice: Voice | None = None) -> Simulator:
        """Move the clock to its day, do the background work that is due by then, and open it."""
        at = self._start + timedelta(days=conversation.day, hours=self._held_on[conversation.day])
        self.clock.at = max(self.clock.at, at.astimezone(UTC))
        self._held_on[conversation.day] += 1
        await self.application.worker.catch_up()
        person = self._cast.customers[conversation.customer]
        company, customer = self._companies[person.tenant], self._customers[conversation.customer]
        simulator = Simulator(self.application, self.clock, self.outbox, company, customer, person, voice)
        self._tools.faults = simulator.faults
        await simulator.open(conversation)
        return simulator

    def close(self) -> None:
        self.application.store.close()

    def _set_up(self, memory: Memory, configuration: Configuration | None) -> None:
        for number, tenant in enumerate(dict.fromkeys(person.tenant for person in self._cast.customers.values())):
            slug = f"tenant-{number}"
            scope = (
                _configured(memory, slug, configuration)
                if configuration
                else memory.tenants.create(slug, "our company")
            )
            if self._cast.sections:
                publish(memory, scope, "agents", as_yaml(self._cast.laid_over(memory.agents.text(scope))))
            _keep_every_record_here(memory, scope)
            rep = memory.staff.add(scope, "rep@example.com", "a colleague", None)
            memory.reps.set_profile(
                scope, rep.staff, Profile(teams=tuple(memory.teams.current(scope).teams), capacity=50)
            )
            self._companies[tenant] = Company(slug, scope, memory.site_tokens.new_key(scope), rep)
            for article in self._cast.articles:
                memory.articles.put(scope, article.title, article.text)
        for key, person in self._cast.customers.items():
            addresses = [address for address in (person.email, person.phone) if address]
            customer = memory.customers.put(
                self._companies[person.tenant].scope, key, person.name, addresses, person.account
            )
            self._customers[key] = customer.customer
            for record in person.records:
                memory.records.put(customer, record)


def _keep_every_record_here(memory: Memory, scope: TenantScope) -> None:
    """The test customers' own records stand in for those that a tool would list."""
    if listed := [name for name, kind in memory.agents.current(scope).records.items() if kind.source]:
        text = memory.agents.text(scope)
        for name in listed:
            text = edited(text, ["records", name, "from"], None)
        publish(memory, scope, "agents", text)


def _configured(memory: Memory, slug: str, configuration: Configuration) -> TenantScope:
    company = configuration.company
    scope = memory.tenants.create(slug, company.name, region=company.region, timezone=company.timezone.key)
    for kind, text in configuration.files.items():
        publish(memory, scope, kind, text)
    # The test customers' own records stand in for the connector, and the sandbox's rep for any helpdesk.
    publish(memory, scope, "agents", edited(configuration.files["agents"], ["connector"], None))
    teams = configuration.files["teams"]
    for team in file_of(memory, "teams").current(scope).teams:
        teams = edited(teams, ["teams", team, "send_to"], None)
    publish(memory, scope, "teams", teams)
    memory.draft_knowledge.paste(scope, configuration.knowledge)
    return scope
