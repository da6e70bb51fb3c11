"""How far a guide has got on one issue. It is kept with the issue, so it goes on in any conversation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from app.dialogue.procedures.interpreter import Ask, Stop, Walk
from app.dialogue.procedures.said import ASK_AGAIN
from app.dialogue.procedures.spent_advice import spent_advice
from app.dialogue.procedures.values import option_of
from app.dialogue.resolution import diagnostics
from app.dialogue.resolution.options import Option
from app.dialogue.state import Request, Role, Saying
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Turn
from memory.conversations.events import Author, Event
from memory.issues.issues import Issue
from memory.kit.ids import new_id
from memory.kit.words import stems
from memory.procedures.expressions import FaultyExpression
from memory.procedures.format import SlotType, in_language
from memory.procedures.guides import guide_named
from memory.procedures.program import Node, Program
from memory.procedures.runs import Origin, Run, RunStatus, Slot

_NO_WORDS = (1, 1)
"""The interpreter fills slots from any words that it is given, more readily than a diagnosis can afford."""
_MOST_RECALLED = 12


@dataclass(frozen=True)
class Answered:
    node: Node
    question: str
    slot: Slot
    saying: Saying | None
    """None for a default."""

    @property
    def was_asked(self) -> bool:
        return self.saying is not None and self.saying.role is Role.ANSWER

    @property
    def origin(self) -> Origin:
        return Origin.EARLIER if self.saying and self.saying.role is Role.BESIDE else self.slot.origin


class Diagnosis:
    def __init__(self, turn: Turn, issue: Issue, name: str, program: Program) -> None:
        self.turn, self.issue, self.program = turn, issue, program
        runs = [run for run in turn.memory.runs.all_of_issue(turn.scope, issue.id) if run.procedure == name]
        self.before = runs[-1] if runs else None
        self.request = Request(action=name, message=turn.said.id, run=new_id("run"))
        sayings = [Saying(message=turn.said.id, span=_NO_WORDS, role=Role.REQUEST)] * (not runs)
        # A visitor who turns out to have told it before has two runs.
        for run in runs:
            self.request = Request.model_validate_json(run.request)
            sayings = [*(one for one in sayings if one not in self.request.sayings), *self.request.sayings]
        self.request.sayings = sayings
        self.walk = Walk(turn, program, self.request, None)
        self._changed_at: datetime | None = None

    @classmethod
    def of(cls, turn: Turn, issue: Issue | None) -> "Diagnosis | None":
        """Return None if the issue has no guide, or no longer has."""
        name = guide_named(issue.article) if issue and issue.is_open else None
        program = turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent).get(name) if name else None
        if not (issue and name and program and program.procedure.guide):
            return None
        return cls(turn, turn.memory.issues.again(turn.scope, issue), name, program)

    def advance(self) -> Stop:
        """Walk to where the customer is needed, past what they have told already. Raise FaultyExpression."""
        while isinstance(stop := self.stop(), Ask) and not stop.because and self._recall(stop):
            pass
        return stop

    def stop(self) -> Stop:
        self._changed_at = None
        self.walk = Walk(self.turn, self.program, self.request, None, self._is_spent)
        return self.walk.run()

    def note(self, slot: str, pick: str | None) -> None:
        """Keep the message in hand as the answer. With no pick, its words are the answer."""
        saying = Saying(message=self.turn.said.id, role=Role.ANSWER, is_later=True, slot=slot)
        self.request.sayings.append(saying.model_copy(update={"span": _NO_WORDS, "picked": [pick]} if pick else {}))

    def reopen(self, slot: str) -> None:
        self.note(slot, ASK_AGAIN)

    def keep(self, status: RunStatus, step: str) -> None:
        turn, request = self.turn, self.request
        slots = [replace(one.slot, name=one.question, origin=one.origin) for one in self.answered]
        saved = request.model_dump_json(exclude_defaults=True)
        run = Run(request.run, request.action, turn.visit.conversation, status, step, saved, self.issue.id, slots)
        turn.memory.runs.keep(turn.visit, run, source=request.message)

    def fail(self, fault: FaultyExpression) -> None:
        self.keep(RunStatus.FAILED, str(fault))

    @property
    def answered(self) -> list[Answered]:
        """The questions on the way that was last walked."""
        nodes = {node.slot: node for node in self.program.slots()}
        last = {saying.slot: saying for saying in self.request.sayings}
        return [
            Answered(node, self.walk.text(node.step.ask), slot, last.get(slot.name) if slot.source else None)
            for slot in self.walk.slots
            if (node := nodes.get(slot.name))
        ]

    def told_in(self, text: str, node: Node, question: str, said_to: str = "") -> str | None:
        if node.step.type is not SlotType.YES_NO and not node.step.choices:
            return None
        return diagnostics.told(
            self.turn, question, options_of(node), text, self.program.procedure.description, said_to=said_to
        )

    def _recall(self, ask: Ask) -> bool:
        if any(one.slot == ask.slot and self._message(one.message) for one in self.request.sayings):
            return False
        asked = {one.slot.source: one.question for one in self.answered if one.was_asked}
        for said in self._messages():
            text = own_words(said.text)
            if pick := self.told_in(text, ask.node, ask.question, asked.get(said.id, "")) or self._implied(text, ask):
                is_later = said.id != self.issue.source
                role = Role.BESIDE if is_later else Role.REQUEST
                self.request.sayings.append(
                    Saying(message=said.id, span=_NO_WORDS, role=role, is_later=is_later, slot=ask.slot, picked=[pick])
                )
                return True
        return False

    def _implied(self, text: str, ask: Ask) -> str | None:
        """Only a question about the same thing, which a yes leads to and a no does not, can stand for that yes."""
        following = ask.node.next(diagnostics.YES) if ask.node.step.no else ask.node.branches.get(diagnostics.YES)
        if not (following and following.step.choices and following.step.ask):
            return None
        question = in_language(following.step.ask, self.turn.words.language)
        is_implied = stems(ask.question) - stems(self.program.procedure.description) <= stems(question) and any(
            self.told_in(clause, following, question) and diagnostics.implies_yes(ask.question, clause)
            for clause in diagnostics.statements(text)
        )
        return diagnostics.YES if is_implied else None

    def _messages(self) -> Iterator[Event]:
        """What they have said about the issue, the latest first. What was so before a step may not be so after it."""
        issue = self.issue
        ids = {issue.source, self.turn.said.id, *(one.source for one in issue.mentions)}
        ids |= {step.source for step in issue.tried} | {one.message for one in self.request.sayings}
        theirs = [said for said in map(self._message, ids) if said and said.author is Author.CUSTOMER]
        for said in sorted(theirs, key=lambda one: (one.at, one.seq), reverse=True)[:_MOST_RECALLED]:
            if self._changed_at is None or said.at >= self._changed_at:
                yield said

    def _message(self, message: str | None) -> Event | None:
        said = self.turn.memory.log.message(self.turn.scope, message) if message else None
        return said if said and said.text else None

    def _is_spent(self, advice: str) -> bool:
        known = self.turn.articles.get(self.issue.article)
        if advice not in spent_advice(
            self.turn, self.issue, [*dict.fromkeys([advice, *(known.steps if known else ())])]
        ):
            return False
        for step in self.issue.tried:
            if step.advice == advice and (said := self._message(step.source)):
                self._changed_at = max(said.at, self._changed_at or said.at)
        return True


def options_of(node: Node) -> list[Option]:
    return [replace(option_of(name, None), other_words=words) for name, words in node.step.choices.items()]
