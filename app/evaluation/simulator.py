"""Simulates the customer and the rep of one conversation."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import JsonValue

from app.dialogue.state import Awaiting, Question, State
from app.evaluation.cases import Conversation, Person, Turn
from app.evaluation.results import ConversationResult, Message, Source, StepResult
from app.evaluation.speaking import Heard, Voice, is_read_back_rightly, was_missed
from app.evaluation.writes import WRITTEN, Write
from app.wiring import Application
from channels.port import Arrival, ConversationHandle
from handover.queue.queue import Reason
from handover.routing.reps import Presence
from handover.store import Memory
from memory.conversations.citations import items
from memory.conversations.events import Channel, Event, Expecting, Kind
from memory.identity.addresses import Address, AddressKind
from memory.identity.scopes import CustomerScope, StaffScope, TenantScope
from memory.identity.site_tokens import SiteKey
from memory.identity.visits import Visit
from memory.kit.clock import SetClock
from memory.kit.errors import Refused
from memory.kit.ids import CustomerId
from memory.records.records import Record

BETWEEN_TURNS = timedelta(seconds=5)
ASK_FOR_A_CODE = "Please send me a verification code."
MOST_STEPS_TO_VERIFY = 6
MOST_READ_BACKS = 4
CODE = r"\b\d{6}\b"


@dataclass
class Outbox:
    """Catches the texts and mails."""

    sent: list[tuple[str, str]] = field(default_factory=list)
    codes: list[tuple[str, str]] = field(default_factory=list)
    """Those that have not been entered yet."""

    def reaches(self, kind: AddressKind) -> bool:
        return True

    async def send(self, to: Address, subject: str, text: str) -> None:
        self.sent.append((to.value, text))
        self.codes += [(to.value, code) for code in re.findall(CODE, text)[:1]]


@dataclass(frozen=True)
class Company:
    slug: str
    scope: TenantScope
    site_key: SiteKey
    rep: StaffScope


class Simulator:
    _line: ConversationHandle
    _began: datetime
    _written_before: set[str]

    def __init__(
        self,
        application: Application,
        clock: SetClock,
        outbox: Outbox,
        company: Company,
        customer: CustomerId,
        person: Person,
        voice: Voice | None = None,
    ) -> None:
        """With a `voice`, the customer's turns on a call are spoken."""
        self._voice = voice
        self._application = application
        self._clock = clock
        self._outbox = outbox
        self._company = company
        self._person = person
        self._seen = 0
        self._turn: int | None = None
        self._writes: dict[str, Write] = {}
        self.customer = customer
        self.messages: list[Message] = []
        self.faults: list[str] = []

    async def open(self, conversation: Conversation) -> None:
        with self._application.store.writing() as memory:
            for record in conversation.records:
                memory.records.put(self.scope(memory), record)
            self._written_before = {one.id for one in memory.actions.all(self.scope(memory)) if one.status in WRITTEN}
        self._outbox.codes.clear()
        self._voice = self._voice if conversation.channel == "phone" else None
        self._began = self._clock.now()
        token = self._company.site_key.sign(conversation.customer, self._began + timedelta(hours=1))
        shown = {"phone": self._person.phone, "email": self._person.email}.get(conversation.channel)
        channel, proof = Channel(conversation.channel), token if conversation.verified else None
        arrival = Arrival(self._company.slug, channel, shown, proof, agent=conversation.agent)
        self._line = await self._application.assistant.open(arrival)
        await self._listen()

    async def take(self, turn: Turn) -> None:
        self._turn = 0 if self._turn is None else self._turn + 1
        with self._application.store.writing() as memory:
            memory.reps.set_presence(self._company.rep, Presence.AVAILABLE)
        try:
            await self._take(turn)
        except Refused as refusal:
            self.faults.append(f"turn {self._turn} was refused: {refusal}")

    async def finish(self) -> ConversationResult:
        await self._application.assistant.end(self._line)
        brief = await self._brief()
        await self._application.worker.run_jobs()
        return self._result(brief)

    async def result(self) -> ConversationResult:
        """Return how things stand, while the conversation goes on."""
        return self._result(await self._brief())

    def scope(self, memory: Memory) -> CustomerScope:
        return memory.customers.scope(self._company.scope, self.customer)

    def visit(self) -> Visit:
        with self._application.store.reading() as memory:
            return memory.visits.with_ticket(self._line.ticket)

    async def _take(self, turn: Turn) -> None:
        if turn.say:
            await self._tell(turn.say)
        elif turn.if_asked:
            if (awaiting := self._awaiting()) and awaiting.put and awaiting.question.confirms:
                await self._tell(turn.if_asked)
        elif turn.rep:
            await self._say_as_rep(turn.rep)
        elif turn.approve is not None:
            await self._review(approve=turn.approve)
        else:
            await self._verify()

    async def _say_as_rep(self, text: str) -> None:
        key, rep = self._next_key(), self._company.rep
        with self._application.store.writing() as memory:
            queue, ticket = memory.queue, self._line.ticket
            queue.open(memory.visits.with_ticket(ticket), Reason.ASKED, None)
            queue.claim(rep, memory.visits.with_ticket(ticket))
            queue.say(rep, memory.visits.with_ticket(ticket), text, key)
        self._application.assistant.wake(rep.tenant, self._line.conversation)
        await self._listen()

    async def _review(self, *, approve: bool) -> None:
        rep = self._company.rep
        with self._application.store.writing() as memory:
            scope = self.scope(memory)
            actions = [action for action in memory.actions.for_staff(rep) if action.customer == self.customer]
            facts = [fact for fact in memory.facts.awaiting_approval(rep) if fact.owner in scope.owners]
            if not actions and not facts:
                raise Refused("Nothing of this customer's waits for approval.")
            for action in actions:
                memory.actions.review(rep, action.id, approve=approve, reviewer=rep.name)
            for fact in facts:
                memory.facts.review(scope, fact.id, approve=approve, reviewer=rep.name)
        await self._listen()

    async def _verify(self) -> None:
        own = [address for address in (self._person.email, self._person.phone) if address]
        untried = list(own)
        for _ in range(MOST_STEPS_TO_VERIFY):
            if isinstance(self.visit().scope, CustomerScope):
                return
            question = awaiting.question if (awaiting := self._awaiting()) else None
            arrived, self._outbox.codes = [sent for sent in self._outbox.codes if sent[0] in own], []
            if arrived:
                untried = [address for address in untried if address != arrived[-1][0]]
                await self._say(arrived[-1][1])
            elif question in (Question.ADDRESS, Question.CODE) and untried:
                await self._say(untried.pop(0))
            else:
                await self._say(ASK_FOR_A_CODE)
        if not isinstance(self.visit().scope, CustomerScope):
            self.faults.append(f"turn {self._turn}: the customer could not be verified")

    async def _tell(self, text: str) -> None:
        if self._voice is None:
            await self._say(text)
        elif not await self._gets_across(self._voice, text, slowly=False):
            await self._gets_across(self._voice, text, slowly=True)

    async def _gets_across(self, voice: Voice, text: str, *, slowly: bool) -> bool:
        heard = await self._speak(voice, text, slowly=slowly)
        if was_missed(self.visit(), heard):
            return False
        is_understood = True
        for _ in range(MOST_READ_BACKS):
            with self._application.store.reading() as memory:
                is_right = is_read_back_rightly(memory, memory.visits.with_ticket(self._line.ticket), text)
            if is_right is None:
                break
            is_understood &= is_right
            await self._speak(voice, "Yes, that's right." if is_right else "No, that's wrong.", slowly=slowly)
        return is_understood

    async def _speak(self, voice: Voice, text: str, *, slowly: bool) -> list[Heard]:
        assistant = self._application.assistant
        with self._application.store.reading() as memory:
            visit = memory.visits.with_ticket(self._line.ticket)
            last, names = memory.log.last_reply(visit), assistant.call_handover.vocabulary(memory, visit)
            is_consent = assistant.call_handover.awaits_consent(memory, visit)
        expecting = last.expecting if last else Expecting.ANYTHING
        heard = await voice.say(text, expecting, names, slowly=slowly, is_consent=is_consent)
        with self._application.store.reading() as memory:
            # The line plays on over a tail such as "that's right".
            heard[1:] = [one for one in heard[1:] if not assistant.call_handover.only_agrees(memory, visit, one.text)]
        if not heard:
            self.messages.append(Message(author="customer", text="", turn=self._turn, spoken=text))
        for place, one in enumerate(heard, 1):
            said = await assistant.hear(self._line, one.text, self._next_key(), one.hearing)
            self.messages.append(Message(author="customer", text=said.text, turn=self._turn, spoken=text))
            if place < len(heard):
                await assistant.never_played(self._line, said.seq)
        await self._listen()
        return heard

    async def _say(self, text: str) -> None:
        said = await self._application.assistant.hear(self._line, text, self._next_key())
        await self._listen(said.text)

    async def _listen(self, said: str | None = None) -> None:
        """Note messages as they arrive, since an erasure may blank them later, even within their own turn."""
        if said:
            self.messages.append(Message(author="customer", text=said, turn=self._turn))
        await self._application.assistant.settled()
        await self._application.worker.run_jobs()
        await self._application.worker.embed()
        with self._application.store.reading() as memory:
            visit = memory.visits.with_ticket(self._line.ticket)
            self._note_writes(memory)
            for event in memory.log.events(visit, self._seen):
                self._seen = event.seq
                if event.kind is Kind.MESSAGE and event.author != "customer":
                    sources, choices = self._sources(memory, visit, event), event.choices
                    self.messages.append(
                        Message(
                            author=event.author,
                            text=event.text,
                            turn=self._turn,
                            sources=sources,
                            choices=choices,
                        )
                    )

    def _note_writes(self, memory: Memory) -> None:
        for action in memory.actions.all(self.scope(memory)):
            if action.status not in WRITTEN:
                self._writes.pop(action.id, None)
            elif action.id not in self._written_before:
                self._writes.setdefault(action.id, Write.of(action.instruction))

    def _sources(self, memory: Memory, visit: Visit, reply: Event) -> list[Source]:
        return [
            Source(kind=item.kind, text=item.text, recalled=item.remembered and bool(item.at and item.at < self._began))
            for item in items(memory, visit.scope, reply.sources).values()
        ]

    def _next_key(self) -> str:
        self._clock.advance(BETWEEN_TURNS)
        return str(len(self.messages))

    def _awaiting(self) -> Awaiting | None:
        visit = self.visit()
        return None if visit.held_by else State.load(visit.state).awaiting

    async def _brief(self) -> str | None:
        with self._application.store.reading() as memory:
            handed_over = memory.queue.of(memory.visits.with_ticket(self._line.ticket))
        return (
            (await self._application.desk.brief(self._company.rep, self._line.conversation)).text
            if handed_over
            else None
        )

    def _result(self, brief: str | None) -> ConversationResult:
        with self._application.store.reading() as memory:
            scope = self.scope(memory)
            self._note_writes(memory)
            issues = reversed(memory.issues.all(scope))
            return ConversationResult(
                messages=self.messages,
                facts={fact.field: fact.value for fact in memory.facts.all_current(scope)},
                steps=[StepResult(text=step.text, status=step.status) for issue in issues for step in issue.steps],
                open_issues=len(memory.issues.open_problems(scope)),
                handover=brief is not None,
                brief=brief,
                records={record.id: _values(record) for record in memory.records.of(scope)},
                writes=[*self._writes.values()],
            )


def _values(record: Record) -> dict[str, JsonValue]:
    values = record.model_dump(
        mode="json", exclude_none=True, exclude={"id"} if record.kind == "order" else {"id", "refunds"}
    )
    return {**values, **({} if record.total is None else {"total": float(record.total)})}
