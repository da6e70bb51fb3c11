"""One turn: what the flows know, and the reply that they put together."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from app.dialogue.commands import AskQuestion, Command, Remark, ReportProblem, Span, StateFact
from app.dialogue.context import bare_context
from app.dialogue.procedures.look_ups import Answers
from app.dialogue.reading import Reader
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.replies.languages import Languages
from app.dialogue.resolution.matching import Matcher
from app.dialogue.state import Awaiting, Question, State
from app.dialogue.text.own_words import own_words, words_within
from app.dialogue.text.tokens import trimmed
from handover.store import Memory
from memory.config.agents import Agent
from memory.conversations.events import Channel, Event
from memory.facts.policy import Policy
from memory.identity.addresses import AddressKind
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.visits import Visit
from memory.issues.issues import Issue, Step
from memory.kit.ids import MessageId, new_id
from memory.knowledge.articles import ScopedArticles
from memory.knowledge.searches import Searches
from memory.procedures.guides import as_article
from memory.recall.index import ItemKind
from memory.records.records import Record


@dataclass(frozen=True)
class DialogueServices:
    """What every turn draws on."""

    reader: Reader
    matcher: Matcher
    languages: Languages
    code_routes: Collection[AddressKind]
    takes_calls: bool = True
    searches: Searches | None = None
    """Set for the length of one turn."""


@dataclass(frozen=True)
class Told:
    """What a statement was made from."""

    key: str
    sources: tuple[str, ...]
    values: Mapping[str, object]


@dataclass
class Turn:
    services: DialogueServices
    memory: Memory
    visit: Visit
    said: Event
    state: State
    records: list[Record] | None
    """None when the system of record is down."""

    answers: Answers = field(default_factory=dict)
    """Those of the look-ups that have been made for this turn."""
    reply_id: MessageId = field(default_factory=lambda: MessageId(new_id("msg")))
    commands: Sequence[Command] = ()
    """All that the message was read as."""
    readings: Mapping[str, list[Command]] = field(default_factory=dict)
    """Of messages that waited for proof, what a language model has made of each now that it sees the records."""
    background: list[str] = field(default_factory=list)
    """What the message tells beside the command in hand."""
    asked_before: list[str] = field(default_factory=list)
    """Its questions that come before the command in hand, the latest first."""
    statements: list[str] = field(default_factory=list)
    told: dict[str, Told] = field(default_factory=dict)
    """By statement."""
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
        self.words = self.services.languages.of(self.memory, self.visit)

    @property
    def matcher(self) -> Matcher:
        return self.services.matcher.knowing(
            lambda: self.memory.index.vectors(self.scope, ItemKind.ISSUE, ItemKind.MESSAGE)
        )

    @property
    def today(self) -> date:
        return self.memory.day(self.scope, self.memory.now)

    @property
    def policy(self) -> Policy:
        return self.memory.policies.current(self.scope)

    @property
    def region(self) -> str:
        return self.memory.tenants.describe(self.scope).region

    @property
    def agent(self) -> Agent:
        return self.memory.agents.current(self.scope).agent(self.visit.agent)

    @property
    def articles(self) -> ScopedArticles:
        programs = self.memory.agents.current(self.scope).programs_of(self.visit.agent)
        guides = tuple(as_article(name, one) for name, one in programs.items() if one.procedure.guide)
        return self.memory.articles.scoped_articles(self.scope, self.agent.knowledge, guides, self.services.searches)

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
        self.told[text] = Told(key, sources, values)
        self.sources += sources

    def ask(self, awaiting: Awaiting | Question, key: str | None, *sources: str, **values: object) -> bool:
        """Return False if the reply already asks something that comes first."""
        awaiting = awaiting if isinstance(awaiting, Awaiting) else Awaiting(question=awaiting)
        if self.question and self.question[1] and (not key or self.question[0].question.rank <= awaiting.question.rank):
            return False
        self.question = (awaiting.model_copy(update={"put": key is not None}), self.line(key, **values) if key else "")
        self.sources += sources
        return True

    @property
    def question_put(self) -> bool:
        return self.question is not None and self.question[0].put

    def asks(self, *questions: Question) -> bool:
        return self.question is not None and self.question[0].put and self.question[0].question in questions

    def reread(self, message: str) -> tuple[Event, list[Command]] | None:
        """Understand an earlier message again, as of the day on which it was said."""
        if (event := self.memory.log.message(self.scope, message)) is None:
            return None
        return event, self.readings.get(message) or self.understand(event.text, event.at)

    def understand(self, text: str, at: datetime) -> list[Command]:
        return self.services.reader.read(text, bare_context(self.memory, self.visit, at))

    def quote(self, command: Command) -> str:
        """Return the words of the message in hand that carry a command."""
        return words_within(self.said.text, command.span)

    def words_at(self, message: str, span: Span) -> str:
        """Return nothing once the message has been erased."""
        said = self.said if message == self.said.id else self.memory.log.message(self.scope, message)
        return words_within(said.text, span) if said else ""

    @cached_property
    def earlier(self) -> list[str]:
        """The customer's last messages that asked or told something, the latest first."""
        said = (self.memory.log.message(self.scope, one) for one in self.state.topic.messages if one != self.said.id)
        return [own_words(one.text) for one in said if one]

    def focus(self, command: Command) -> None:
        """Make it the command in hand."""
        others = [one for one in self.commands if one.span != command.span]
        # A long message has hundreds of commands, so its own words are found once for all of them.
        text, spans = own_words(self.said.text), [one.span for one in others if isinstance(one, Remark | StateFact)]
        self.background = [trimmed(text[start : end or None]) for start, end in spans]
        asked = (one for one in reversed(others) if isinstance(one, AskQuestion | ReportProblem))
        self.asked_before = [one.text for one in asked if one.span < command.span]

    def speak_of(self, article: str | None, sentences: Sequence[int] = ()) -> None:
        self.state.topic.article, self.state.topic.sentences = article, list(sentences)
        self.state.topic.is_a_record = False

    @property
    def text(self) -> str:
        parts = [*self.statements, *([self.question[1]] if self.question and self.question[1] else [])]
        return {Channel.PHONE: " ", Channel.EMAIL: "\n\n"}.get(self.visit.channel, "\n").join(parts)
