"""Gathers what a reader is told of the conversation, within its scope."""

import re
from dataclasses import replace
from datetime import datetime

from app.dialogue.commands import RecordKind
from app.dialogue.reading import Asked, Context
from app.dialogue.state import Awaiting, Question, State
from handover.store import Memory
from memory.conversations.events import Event, Expecting
from memory.identity.visits import Visit

_KINDS: tuple[RecordKind, ...] = ("order", "installation", "subscription")
_OPEN = (Question.PROBLEM, Question.ANYTHING_ELSE)
_SHORT_QUESTION_WORDS = 7


def bare_context(memory: Memory, visit: Visit, at: datetime) -> Context:
    """Return the context of a message that answers nothing."""
    region = memory.tenants.describe(visit.scope).region
    return Context(memory.policies.current(visit.scope), memory.day(visit.scope, at), region=region)


def context_of(memory: Memory, visit: Visit, at: datetime) -> Context:
    awaiting = State.load(visit.state).awaiting
    last = None if visit.held_by else memory.log.last_reply(visit)
    return _context(memory, visit, at, None if awaiting and awaiting.must_be_put_again else awaiting, last)


def context_before_a_read_back(memory: Memory, visit: Visit, at: datetime, awaiting: Awaiting | None) -> Context:
    """The last reply is the read-back, and the words that it held answer the one before."""
    asked = awaiting.prompted_by if awaiting else []
    replies = [event for event in memory.log.events(visit) if event.reply_to in asked] if asked else []
    return _context(memory, visit, at, awaiting, replies[-1] if replies else None)


def _context(memory: Memory, visit: Visit, at: datetime, awaiting: Awaiting | None, last: Event | None) -> Context:
    context = bare_context(memory, visit, at)
    if awaiting and awaiting.question is Question.STEP:
        steps = (step for issue in memory.issues.all(visit.scope) for step in issue.steps if step.id in awaiting.about)
        return replace(context, asked=Asked.STEP_OUTCOME, question=next((s.advice or s.text for s in steps), ""))
    told = last.text.partition("\n")[0] if last and last.reply_to else ""
    if awaiting is None or awaiting.question in _OPEN:
        return replace(context, question="" if awaiting else told)
    question, detail = awaiting.question, awaiting.detail
    context = replace(
        context,
        field=detail if question in (Question.FACT, Question.VALUE) else None,
        record=next((k for k in _KINDS if k == detail and question in (Question.RECORD, Question.RECORD_VALUE)), None),
    )
    if last and awaiting.form is Expecting.CHOICE:
        return replace(context, asked=Asked.CHOICE, choices=last.choices)
    # What was only shown is not answered by description, as a question that was put can be.
    if not awaiting.put and question.asked is Asked.YES_NO:
        return replace(context, question=told)
    return replace(context, asked=question.asked, question=question_in(last.text) if last else "")


def question_in(reply: str) -> str:
    """The question comes last. One as short as "Is that right?" needs the sentence before it."""
    sentences = re.split(r"(?<=[.!?]) (?=[A-Z¿])|\n+", reply)
    place = max((place for place, one in enumerate(sentences) if one.endswith("?")), default=len(sentences) - 1)
    is_short = len(sentences[place].split()) < _SHORT_QUESTION_WORDS and sentences[place].startswith(("Is ", "¿Es "))
    return " ".join(sentences[max(place - is_short, 0) : place + 1])
