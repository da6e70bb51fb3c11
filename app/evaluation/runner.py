"""Plays one case in an empty company. Only the transport, the clock and code delivery are replaced."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import JsonValue

from app.dialogue.state import Awaiting, Question, State
from app.evaluation.cases import Case, CaseFile, Conversation, Person, Turn
from app.evaluation.results import CaseResult, ConversationResult, Message, StepResult, failures, found_in_files
from app.settings import Settings
from app.wiring import Models, Product, build
from channels.port import Arrival, Line
from handover.queue import Queue, Reason
from memory.clock import SetClock
from memory.conversations.events import Channel, Kind
from memory.errors import Refused
from memory.identity.addresses import Address, AddressKind
from memory.identity.scopes import CustomerScope, StaffScope, TenantScope
from memory.identity.site_tokens import SiteKey
from memory.identity.visits import Visit
from memory.ids import CustomerId
from memory.records.records import Record

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
BETWEEN_TURNS = timedelta(seconds=5)
ASK_FOR_A_CODE = "Please send me a verification code."
MOST_STEPS_TO_VERIFY = 6


@dataclass
class _Codes:
    unused: list[tuple[str, str]] = field(default_factory=list)

    def reaches(self, kind: AddressKind) -> bool:
        return True

    async def send(self, to: Address, subject: str, text: str) -> None:
        self.unused += [(to.value, code) for code in re.findall(r"\b\d{6}\b", text)[:1]]


@dataclass(frozen=True)
class _Company:
    slug: str
    scope: TenantScope
    site_key: SiteKey
    rep: StaffScope


async def play(
    file: CaseFile, case: Case, folder: Path, settings: Settings, models: Models, *, memory: bool
) -> CaseResult:
    clock, codes = SetClock(START), _Codes()
    own = settings.model_copy(update={"data_dir": folder, "database_url": None, "secret": None})
    product = build(own, models=models, clock=clock, courier=codes, recall=memory)
    try:
        companies, customers = _set_up(product, file)
        faults: list[str] = []
        results: list[ConversationResult] = []
        held_on: Counter[int] = Counter()
        for number, conversation in enumerate(case.conversations):
            clock.at = max(clock.at, START + timedelta(days=conversation.day, hours=held_on[conversation.day]))
            held_on[conversation.day] += 1
            await product.worker.catch_up()
            person = file.customers[conversation.customer]
            player = _Player(product, clock, codes, companies[person.tenant], customers[conversation.customer], person)
            results.append(await player.play(conversation))
            found = [*player.faults, *failures(conversation, results[-1])]
            faults += [f"conversation {number} (day {conversation.day}): {fault}" for fault in found]
        await product.worker.catch_up()
        faults += found_in_files(folder, case.nowhere) if case.nowhere else []
    finally:
        product.store.close()
    return CaseResult(
        name=case.name, group=case.group, passed=not faults, failures=faults, data_dir=None, conversations=results
    )


def _set_up(product: Product, file: CaseFile) -> tuple[dict[str, _Company], dict[str, CustomerId]]:
    companies, customers = {}, {}
    with product.store.writing() as memory:
        for number, tenant in enumerate(dict.fromkeys(person.tenant for person in file.customers.values())):
            scope = memory.tenants.create(f"tenant-{number}", "our company")
            rep = memory.staff.add(scope, "rep@example.com", "a colleague", None)
            companies[tenant] = _Company(f"tenant-{number}", scope, memory.site_tokens.new_key(scope), rep)
            for article in file.articles:
                memory.articles.put(scope, article.title, article.text)
        for key, person in file.customers.items():
            addresses = [address for address in (person.email, person.phone) if address]
            customers[key] = memory.customers.put(
                companies[person.tenant].scope, key, person.name, addresses, person.account
            ).customer
    return companies, customers


class _Player:
    """Plays the customer and the rep of one conversation."""

    _line: Line

    def __init__(
        self, product: Product, clock: SetClock, codes: _Codes, company: _Company, customer: CustomerId, person: Person
    ) -> None:
        self._product = product
        self._clock = clock
        self._codes = codes
        self._company = company
        self._customer = customer
        self._person = person
        self._messages: list[Message] = []
        self._seen = 0
        self._turn: int | None = None
        self.faults: list[str] = []

    async def play(self, conversation: Conversation) -> ConversationResult:
        with self._product.store.writing() as memory:
            for record in conversation.records:
                memory.records.put(memory.customers.scope(self._company.scope, self._customer), record)
        self._codes.unused.clear()
        token = self._company.site_key.sign(conversation.customer, self._clock.now() + timedelta(hours=1))
        shown = {"phone": self._person.phone, "email": self._person.email}.get(conversation.channel)
        arrival = Arrival(
            self._company.slug, Channel(conversation.channel), shown, token if conversation.verified else None
        )
        self._line = await self._product.assistant.open(arrival)
        await self._listen()
        for self._turn, turn in enumerate(conversation.turns):
            try:
                await self._take(turn)
            except Refused as refusal:
                self.faults.append(f"turn {self._turn} was refused: {refusal}")
        await self._product.assistant.end(self._line)
        brief = await self._brief()
        await self._product.worker.run_jobs()
        return self._result(brief)

    async def _take(self, turn: Turn) -> None:
        if turn.say:
            await self._say(turn.say)
        elif turn.if_asked:
            if (awaiting := self._awaiting()) and awaiting.put and awaiting.question.confirms:
                await self._say(turn.if_asked)
        elif turn.rep:
            with self._product.store.writing() as memory:
                Queue(memory).open(memory.visits.with_ticket(self._line.ticket), Reason.ASKED, None)
            await self._product.desk.claim(self._company.rep, self._line.conversation)
            await self._product.desk.say(self._company.rep, self._line.conversation, turn.rep, self._next_key())
            await self._listen()
        else:
            await self._verify()

    async def _verify(self) -> None:
        own = [address for address in (self._person.email, self._person.phone) if address]
        untried = list(own)
        for _ in range(MOST_STEPS_TO_VERIFY):
            if isinstance(self._visit().scope, CustomerScope):
                return
            question = awaiting.question if (awaiting := self._awaiting()) else None
            arrived, self._codes.unused = [sent for sent in self._codes.unused if sent[0] in own], []
            if arrived:
                untried = [address for address in untried if address != arrived[-1][0]]
                await self._say(arrived[-1][1])
            elif question in (Question.ADDRESS, Question.CODE) and untried:
                await self._say(untried.pop(0))
            else:
                await self._say(ASK_FOR_A_CODE)
        if not isinstance(self._visit().scope, CustomerScope):
            self.faults.append(f"turn {self._turn}: the customer could not be verified")

    async def _say(self, text: str) -> None:
        said = await self._product.assistant.hear(self._line, text, self._next_key())
        await self._listen(said.text)

    async def _listen(self, said: str | None = None) -> None:
        """Note messages as they arrive, since an erasure may blank them later, even within their own turn."""
        if said:
            self._messages.append(Message(author="customer", text=said, turn=self._turn))
        await self._product.assistant.settled()
        await self._product.worker.run_jobs()
        await self._product.worker.embed()
        with self._product.store.reading() as memory:
            events = memory.log.events(memory.visits.with_ticket(self._line.ticket), self._seen)
        for event in events:
            self._seen = event.seq
            if event.kind is Kind.MESSAGE and event.author != "customer":
                self._messages.append(Message(author=event.author, text=event.text, turn=self._turn))

    def _next_key(self) -> str:
        self._clock.advance(BETWEEN_TURNS)
        return str(len(self._messages))

    def _visit(self) -> Visit:
        with self._product.store.reading() as memory:
            return memory.visits.with_ticket(self._line.ticket)

    def _awaiting(self) -> Awaiting | None:
        visit = self._visit()
        return None if visit.held_by else State.load(visit.state).awaiting

    async def _brief(self) -> str | None:
        with self._product.store.reading() as memory:
            handed_over = Queue(memory).of(memory.visits.with_ticket(self._line.ticket))
        return (
            (await self._product.desk.brief(self._company.rep, self._line.conversation)).text if handed_over else None
        )

    def _result(self, brief: str | None) -> ConversationResult:
        with self._product.store.reading() as memory:
            scope = memory.customers.scope(self._company.scope, self._customer)
            issues = reversed(memory.issues.all(scope))
            return ConversationResult(
                messages=self._messages,
                facts={fact.field: fact.value for fact in memory.facts.all_current(scope)},
                steps=[StepResult(text=step.text, status=step.status) for issue in issues for step in issue.steps],
                open_issues=len(memory.issues.open_problems(scope)),
                handover=brief is not None,
                brief=brief,
                records={record.id: _values(record) for record in memory.records.of(scope)},
            )


def _values(record: Record) -> dict[str, JsonValue]:
    values = record.model_dump(
        mode="json", exclude_none=True, exclude={"id"} if record.kind == "order" else {"id", "refunds"}
    )
    return {**values, **({} if record.total is None else {"total": float(record.total)})}
