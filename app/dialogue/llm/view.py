"""What a model is shown with a message: all within the turn's scope, redacted, and each thing under a short id.

An id is a place in a list, so the same conversation always gives the same request.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import JsonValue

from app.dialogue.flows.actions import request_of
from app.dialogue.flows.grounded_requests import walk_of
from app.dialogue.llm import candidates
from app.dialogue.llm.client import as_data
from app.dialogue.llm.company import filled, guides_of
from app.dialogue.procedures.diagnosis import Diagnosis
from app.dialogue.procedures.interpreter import Refuse
from app.dialogue.reading import Context
from app.dialogue.resolution.items import items_of
from app.dialogue.state import ACTION_QUESTIONS, Question, Request
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Turn
from memory.audit.llm_readings import Kind, Ref
from memory.conversations.events import Author, Event
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus
from memory.kit.words import shortened
from memory.knowledge.articles import Article
from memory.knowledge.markdown import take_apart
from memory.procedures.expressions import FaultyExpression
from memory.recall.index import ItemKind
from memory.records.records import Record, RecordsDown
from memory.redaction.redact import redact

EARLIER_MESSAGES = 10
MOST_ISSUES, MOST_STEPS, MOST_PROMISES = 6, 12, 5
MOST_RECORDS, MOST_ITEMS, MOST_OPTIONS = 20, 30, 60
RECALL_TOKENS = 300
LINE_CHARS, TURN_CHARS, PASSAGE_CHARS = 200, 600, 1200
_OUR_IDS = re.compile(r"\b[a-z]{2,8}_[0-9a-f]{24}\b")
_OF_A_RECORD = {"kind", "status", "item", "total", "currency", "delivery_date", "date", "placed_on", "plan", "refunds"}


class View:
    """Raise LookUpsNeeded if the options of a slot are not known yet."""

    def __init__(
        self, turn: Turn, message: str, context: Context, *, search: str = "", requests: Sequence[Request] | None = None
    ) -> None:
        """`requests` is for a second look: those that the first answer began or changed."""
        self.turn = turn
        self.ids: dict[str, Ref] = {}
        self.option_slots: dict[str, tuple[str, str | None]] = {}
        """For each option's id, its slot and the record whose item it is for."""
        self.offered: set[tuple[str, str | None, str]] = set()
        """The procedure, record and slot of each list of options."""
        self.records = {record.id: record for record in turn.records or ()}
        self.issues = sorted(turn.memory.issues.all(turn.scope), key=lambda one: not one.is_open)[:MOST_ISSUES]
        self.earlier = self._earlier()
        self.request = self._in_hand()
        self.given: list[Ref] = []
        self.quantities: dict[str, int] = {}
        """By the id of each item of which there are several."""
        self.message = turn.policy.without_forbidden(message)
        self._counts = Counter[str]()
        for short, guide in guides_of(turn).items():
            self.ids[short] = Ref(kind=Kind.ARTICLE, id=guide.id)
            for place in range(len(guide.steps)):
                self.ids[f"{short}.{place + 1}"] = Ref(kind=Kind.SENTENCE, id=guide.id, place=place)
        options: list[JsonValue] = []
        self.data = as_data(
            today=f"{context.today:%A} {context.today.isoformat()}",
            channel=str(turn.visit.channel),
            verified="yes" if turn.verified else "no",
            articles=[self._article(*one) for one in candidates.articles(turn, message, search, self.issues)],
            taught=[*self._taught(message, search)],
            facts=self._facts(),
            records="down" if turn.records is None else [self._record(one) for one in self._records(message)],
            issues=[self._issue(issue) for issue in self.issues],
            promises=[*self._promises()],
            recalled=[*self._recalled(message)],
            request=self._request(self.request, options) if self.request else None,
            waiting=[self._named(one) for one in turn.state.requests],
            guide=self._guide(),
            options=self._with_options_of(requests or (), options),
            conversation=[self._said(event) for event in self.earlier],
            pending=self._pending(context),
            second_look=requests is not None,
            message=self.message,
        )

    def _show(self, letter: str, kind: Kind, key: str) -> str:
        self._counts[letter] += 1
        short = f"{letter}{self._counts[letter]}"
        self.ids[short] = Ref(kind=kind, id=key)
        self.given.append(self.ids[short])
        return short

    def _short(self, kind: Kind, key: str | None) -> str | None:
        return next((short for short, ref in self.ids.items() if (ref.kind, ref.id) == (kind, key)), None)

    def _safe(self, text: str | None, most: int = LINE_CHARS) -> str:
        """No redaction has seen a record or an article, and the policy may forbid more than it once did."""
        cleaned = self.turn.policy.without_forbidden(redact(_OUR_IDS.sub("…", text)).text) if text else ""
        return shortened(cleaned, most)

    def _earlier(self) -> list[Event]:
        log, said = self.turn.memory.log, self.turn.said
        recent = log.events(self.turn.visit, max(said.seq - 1 - 3 * EARLIER_MESSAGES, 0))
        before = [one for one in log.without_secrets(self.turn.visit, recent) if one.seq < said.seq]
        # What was said before memory was switched off may quote earlier conversations, and is out of the scope since.
        return [one for one in before[-EARLIER_MESSAGES:] if log.message(self.turn.scope, one.id)]

    def _said(self, event: Event) -> JsonValue:
        self.given.append(Ref(kind=Kind.MESSAGE, id=event.id))
        text = own_words(event.text) if event.author is Author.CUSTOMER else event.text
        return {"from": str(event.author), "text": self._safe(text, TURN_CHARS)}

    def _pending(self, context: Context) -> JsonValue:
        awaiting = self.turn.state.awaiting
        if awaiting is None or awaiting.must_be_put_again or not (awaiting.put or awaiting.question is Question.STEP):
            return None
        # The question may quote an earlier conversation, and memory have been switched off since it was put.
        last = self.turn.memory.log.last_reply(self.turn.visit)
        if last and last.text and not self.turn.memory.log.message(self.turn.scope, last.id):
            context = replace(context, question="", choices=())
        is_of_a_slot = awaiting.question.startswith(("action", "guide"))
        return filled(
            kind=str(awaiting.question),
            question=self._safe(context.question, TURN_CHARS),
            choices=[f"{number}. {self._safe(one)}" for number, one in enumerate(context.choices, 1)],
            slot=awaiting.detail.partition("/")[0] if is_of_a_slot else "",
            field=context.field,
            step=self._short(Kind.STEP, next(iter(awaiting.about), None)),
        )

    def _article(self, article: Article, places: Sequence[int]) -> JsonValue:
        short, sentences = self._show("a", Kind.ARTICLE, article.id), take_apart(article.text).sentences
        lines: dict[str, JsonValue] = {}
        heading = ""
        for place in places:
            sentence, key = sentences[place], f"{short}.{place + 1}"
            lead = f"{sentence.step}. " * bool(sentence.step) + f"[{sentence.heading}] " * (sentence.heading != heading)
            self.ids[key] = Ref(kind=Kind.SENTENCE, id=article.id, place=place)
            lines[key], heading = self._safe(lead + sentence.text, PASSAGE_CHARS), sentence.heading
        return {"id": short, "title": self._safe(article.title), "sentences": lines}

    def _taught(self, message: str, search: str) -> Iterator[JsonValue]:
        for taught in candidates.taught(self.turn, message, search):
            asks, answer = self._safe(taught.questions[0]), self._safe(taught.answer, PASSAGE_CHARS)
            yield {"id": self._show("t", Kind.TAUGHT, taught.id), "question": asks, "answer": answer}

    def _facts(self) -> JsonValue:
        facts = sorted(self.turn.memory.facts.all_current(self.turn.scope), key=lambda fact: fact.field)
        self.given += [Ref(kind=Kind.FACT, id=fact.id) for fact in facts]
        return {fact.field: self._safe(fact.value) for fact in facts}

    def _records(self, message: str) -> list[Record]:
        """Of very many, those that are spoken of come first."""
        held, spoken_of = [*self.records.values()], (self.turn.state.topic.record, self.request and self.request.record)
        if len(held) > MOST_RECORDS:
            named = self.turn.matcher.records_of_item(message, held)
            held.sort(key=lambda one: (one.id not in spoken_of and one.id not in message, one not in named))
        return held[:MOST_RECORDS]

    def _record(self, record: Record) -> JsonValue:
        """Where it goes and the company's own fields are named and not shown, since code reads them out."""
        short, items = self._show("r", Kind.RECORD, record.id), list[JsonValue]()
        for place, item in enumerate(items_of(record)[:MOST_ITEMS]):
            self.ids[key := f"{short}.{place + 1}"] = Ref(kind=Kind.ITEM, id=record.id, place=place)
            if item.quantity > 1:
                self.quantities[key] = item.quantity
            price = None if item.price is None else str(item.price)
            about = {"name": self._safe(item.name), "options": self._safe(item.options), "price": price}
            items.append(filled(id=key, **about, quantity=item.quantity))
        values = record.model_dump(mode="json", include=_OF_A_RECORD, exclude_defaults=True)
        return filled(
            id=short,
            number=self._safe(record.id),
            **{key: self._safe(str(value)) for key, value in values.items() if key != "item" or not items},
            items=items,
            fields=[*record.shown_fields],
            last_spoken_of=record.id == self.turn.state.topic.record,
        )

    def _issue(self, issue: Issue) -> JsonValue:
        return filled(
            id=self._show("i", Kind.ISSUE, issue.id),
            problem=self._safe(issue.title),
            status=f"{issue.status}{' how-to' * issue.is_task}",
            told_on=self.turn.memory.day(self.turn.scope, issue.opened_at).isoformat(),
            in_hand=issue.id == self.turn.state.issue,
            article=self._short(Kind.ARTICLE, issue.article),
            steps=[
                {"id": self._show("s", Kind.STEP, step.id), "step": self._safe(step.text), "status": str(step.status)}
                for step in issue.steps[-MOST_STEPS:]
            ],
        )

    def _promises(self) -> Iterator[JsonValue]:
        made = self.turn.memory.commitments.all(self.turn.scope)
        for one in sorted(made, key=lambda one: (one.status is CommitmentStatus.OPEN, one.at, one.text))[
            -MOST_PROMISES:
        ]:
            yield {"id": self._show("p", Kind.PROMISE, one.id), "text": self._safe(one.text), "status": str(one.status)}

    def _recalled(self, message: str) -> Iterator[JsonValue]:
        memory, scope = self.turn.memory, self.turn.scope
        shown = {self.turn.said.id, *(event.id for event in self.earlier)}
        for item in memory.recall.search(scope, message, limit=6, budget=RECALL_TOKENS):
            is_new = item.kind is ItemKind.MESSAGE and item.source not in shown
            if is_new and not memory.log.holds_a_secret(self.turn.visit, item.source):
                self.given.append(Ref(kind=Kind.MESSAGE, id=item.source))
                yield {"date": memory.day(scope, item.at).isoformat(), "text": self._safe(item.text, TURN_CHARS)}

    def _in_hand(self) -> Request | None:
        tasks = filter(None, (self.turn.state.awaiting, *reversed(self.turn.state.agenda)))
        return next((request_of(self.turn, task) for task in tasks if task.question in ACTION_QUESTIONS), None)

    def _named(self, request: Request) -> dict[str, JsonValue]:
        return filled(procedure=request.action, record=self._short(Kind.RECORD, request.record))

    def _request(self, request: Request, options: list[JsonValue]) -> JsonValue:
        """Add the options of its slots to `options`."""
        if (walk := walk_of(self.turn, request)) is None:
            return None
        with suppress(FaultyExpression, RecordsDown):
            for slot, offered in ({} if isinstance(walk.run(), Refuse) else walk.offers()).items():
                if (request.action, request.record, slot) in self.offered:
                    continue
                self.offered.add((request.action, request.record, slot))
                name, _, place = slot.partition("/")
                labels: dict[str, JsonValue] = {}
                for option in [one for one in offered if one.is_available][:MOST_OPTIONS]:
                    self.ids[short := f"o{len(self.option_slots) + 1}"] = Ref(
                        kind=Kind.OPTION, id=option.key, place=int(place) if place else None
                    )
                    self.option_slots[short] = name, request.record if place else None
                    labels[short] = self._safe(option.label)
                item = f"{self._short(Kind.RECORD, request.record)}.{int(place) + 1}" if place else None
                same = self._short(Kind.OPTION, walk.same_among(name, offered))
                options.append(filled(**self._named(request), slot=name, item=item, options=labels, original=same))
        return self._named(request) | filled(filled={slot.name: self._safe(slot.text) for slot in walk.slots})

    def _with_options_of(self, requests: Sequence[Request], options: list[JsonValue]) -> list[JsonValue]:
        for request in requests:
            self._request(request, options)
        return options

    def _guide(self) -> JsonValue:
        issue = self.turn.issue or next((one for one in self.issues if one.is_open and not one.is_task), None)
        if (diagnosis := Diagnosis.of(self.turn, issue)) is None:
            return None
        with suppress(FaultyExpression):
            diagnosis.stop()
        answers: JsonValue = {slot.name: self._safe(slot.text) for slot in diagnosis.walk.slots}
        return filled(id=self._short(Kind.ARTICLE, diagnosis.issue.article), answers=answers)
