"""One turn: what the flows know, and the reply that they put together."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime

from app.dialogue.commands import Command, Situation, Understanding
from app.dialogue.matching import Matcher
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.replies.languages import Languages
from app.dialogue.state import Awaiting, Question, State
from memory.agents.setup import Agent
from memory.conversations.events import Channel, Event
from memory.identity.addresses import AddressKind
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.visits import Visit
from memory.ids import MessageId, new_id
from memory.issues.issues import Issue, Step
from memory.knowledge.articles import Shelf
from memory.records.records import Record
from memory.store import Memory


@dataclass(frozen=True)
class Skills:
    """What every turn draws on."""

    understanding: Understanding
    matcher: Matcher
    languages: Languages
    code_routes: Collection[AddressKind]
    takes_calls: bool = True


@dataclass
class Turn:
    skills: Skills
    memory: Memory
    visit: Visit
    said: Event
    state: State
    records: list[Record] | None
    """None when the system of record is down."""

    reply_id: MessageId = field(default_factory=lambda: MessageId(new_id("msg")))
    statements: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    question: tuple[Awaiting, str] | None = None
    taken_up: list[str] = field(default_factory=list)
    """The messages that this reply answers."""
    to_advise: Issue | None = None
    """Advice waits for the end of the turn, when all the steps that the message tells of are known."""
    last_step: Step | None = None
    missed: bool = False
    misheard: bool = False
    """On a call, words were made out, and were the wrong ones."""
    complete: bool = False
    """The reply needs no closing question."""
    farewell: bool = False
    words: Catalogue = field(init=False)

    def __post_init__(self) -> None:
        self.choose_language()

    @property
    def scope(self) -> Scope:
        return self.visit.scope

    @property
    def verified(self) -> bool:
        return isinstance(self.scope, CustomerScope)

    @property
    def spoken(self) -> bool:
        return self.visit.channel is Channel.PHONE

    @property
    def silent(self) -> bool:
        """Somebody else speaks for the company, or the customer has gone: the assistant only listens."""
        return self.visit.held_by is not None or self.visit.ended_at is not None

    def choose_language(self) -> None:
        self.words = self.skills.languages.of(self.memory, self.visit)

    @property
    def matcher(self) -> Matcher:
        return self.skills.matcher

    @property
    def today(self) -> date:
        return self.memory.day(self.scope, self.memory.now)

    @property
    def agent(self) -> Agent:
        return self.memory.agents.current(self.scope).agent(self.visit.agent)

    @property
    def articles(self) -> Shelf:
        return self.memory.articles.shelf(self.scope, self.agent.knowledge)

    @property
    def issue(self) -> Issue | None:
        return self.memory.issues.get(self.scope, self.state.issue)

    def day(self, when: datetime | date) -> str:
        return self.words.day(self.memory.day(self.scope, when) if isinstance(when, datetime) else when, self.today)

    def line(self, key: str, **values: object) -> str:
        return self.words.line(key, self.visit.channel, **values)

    def tell(self, key: str, *sources: str, **values: object) -> None:
        if (text := self.line(key, **values)) not in self.statements:
            self.statements.append(text)
        self.sources += sources

    def ask(self, awaiting: Awaiting | Question, key: str | None, *sources: str, **values: object) -> bool:
        """Return False if the reply already asks something that comes first."""
        awaiting = awaiting if isinstance(awaiting, Awaiting) else Awaiting(question=awaiting)
        if self.question and self.question[1] and (not key or self.question[0].question.rank <= awaiting.question.rank):
            return False
        self.question = (awaiting.model_copy(update={"put": key is not None}), self.line(key, **values) if key else "")
        self.sources += sources
        return True

    def asks(self, *questions: Question) -> bool:
        return self.question is not None and self.question[0].put and self.question[0].question in questions

    def reread(self, message: str) -> tuple[Event, list[Command]] | None:
        """Understand an earlier message again, as of the day on which it was said."""
        if (event := self.memory.log.message(self.scope, message)) is None:
            return None
        return event, self.understand(event.text, event.at)

    def understand(self, text: str, at: datetime) -> list[Command]:
        situation = situation_of(self.memory, self.visit, at)
        return self.skills.understanding.read(text, situation)

    @property
    def text(self) -> str:
        parts = [*self.statements, *([self.question[1]] if self.question and self.question[1] else [])]
        return {Channel.PHONE: " ", Channel.EMAIL: "\n\n"}.get(self.visit.channel, "\n").join(parts)


def situation_of(memory: Memory, visit: Visit, at: datetime) -> Situation:
    """Return what understanding needs to know when no question is waiting."""
    setup = memory.agents.current(visit.scope)
    own = {
        name: rule.examples
        for name, rule in setup.actions.items()
        if rule.examples and setup.agent(visit.agent).may(name)
    }
    region = memory.tenants.describe(visit.scope).region
    return Situation(memory.policies.current(visit.scope), memory.day(visit.scope, at), own_actions=own, region=region)
