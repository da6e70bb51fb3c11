"""Keeping, recalling and confirming facts."""

from datetime import datetime, time

from app.dialogue.commands import AskFact, Command, StateFact
from app.dialogue.replies.languages import LANGUAGE_FIELD
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from app.dialogue.understanding.language import detect_language
from memory.errors import Refused
from memory.facts.facts import Fact, FactStatus, Writer
from memory.facts.policy import FieldType
from memory.identity.scopes import CustomerScope


def state_fact(turn: Turn, command: StateFact) -> None:
    if command.doubtful and turn.silent:
        return
    try:
        fact = turn.memory.facts.replace(
            turn.scope,
            command.field,
            command.value,
            author=Writer.CUSTOMER,
            source=turn.said.id,
            reason=command.reason,
            doubtful=command.doubtful,
        )
    except Refused:
        turn.tell("fact_refused", label=_label(turn, command.field))
        return
    if fact.status is FactStatus.UNCONFIRMED:
        turn.ask(_awaiting(fact), "fact_heard", fact.id, **said_as(turn, fact))
    else:
        _acknowledge(turn, fact)


def follow_language(turn: Turn, commands: list[Command]) -> None:
    """Answer in the language that the customer writes. A wish stated now, or one that we cannot meet, stands."""
    catalogues, field = turn.skills.languages.catalogues, LANGUAGE_FIELD
    if turn.spoken or field not in turn.memory.policies.current(turn.scope).fields:
        return
    if any(isinstance(command, StateFact) and command.field == field for command in commands):
        return
    stored = turn.memory.facts.current(turn.scope, field)
    written = detect_language(turn.said.text, catalogues) if not stored or stored.value in catalogues else None
    if written and written != turn.words.language:
        turn.memory.facts.replace(turn.scope, field, written, author=Writer.CUSTOMER, source=turn.said.id)
        turn.choose_language()


def ask_fact(turn: Turn, command: AskFact) -> None:
    facts, label = turn.memory.facts, _label(turn, command.field)
    if command.on and command.on < turn.today:
        evening = datetime.combine(command.on, time.max, turn.memory.timezone(turn.scope))
        if fact := facts.as_of(turn.scope, command.field, evening):
            turn.tell("fact_was_on", fact.id, day=turn.day(command.on), **said_as(turn, fact))
        else:
            turn.tell("no_fact_then", label=label, day=turn.day(command.on))
    elif command.earlier:
        earlier = [(fact, fact.until) for fact in facts.history(turn.scope, command.field) if fact.until]
        for fact, until in earlier[-1:]:
            turn.tell("fact_was", fact.id, day=turn.day(until), **said_as(turn, fact))
        if not earlier:
            turn.tell("no_earlier_fact", label=label)
        if fact := facts.current(turn.scope, command.field):
            recall_fact(turn, fact)
    elif fact := facts.current(turn.scope, command.field):
        recall_fact(turn, fact)
    else:
        turn.tell("no_fact", label=label)


def recall_fact(turn: Turn, fact: Fact) -> None:
    """A value is put as a question on the phone, and anywhere once it is stale."""
    words = said_as(turn, fact)
    if fact.stale:
        day = turn.day(fact.confirmed_at or fact.since)
        if not turn.ask(_awaiting(fact), "fact_stale", fact.id, day=day, **words):
            turn.tell("profile_stale_fact", fact.id, day=day, **words)
    elif not (turn.spoken and turn.ask(_awaiting(fact), "fact_check", fact.id, **words)):
        turn.tell("fact_is", fact.id, **words)
        turn.ask(_awaiting(fact), None)
    if fact.reason and fact.owner in turn.scope.owners:
        turn.tell("fact_reason", fact.id, reason=fact.reason)


def confirm_fact(turn: Turn, awaiting: Awaiting, *, yes: bool, corrected: bool) -> None:
    if (fact := turn.memory.facts.get(turn.scope, awaiting.about[0])) is None:
        turn.tell("all_right")
    elif yes and fact.status is FactStatus.UNCONFIRMED:
        _acknowledge(turn, turn.memory.facts.reconfirm(turn.scope, fact.id))
    elif yes:
        turn.memory.facts.reconfirm(turn.scope, fact.id)
        turn.tell("fact_confirmed", fact.id)
    else:
        if not corrected or fact.status is FactStatus.UNCONFIRMED:
            turn.memory.facts.dispute(turn.scope, fact.id)
        if not corrected:
            turn.ask(
                Awaiting(question=Question.VALUE, detail=fact.field), "which_value", label=turn.words.label(fact.label)
            )


def said_as(turn: Turn, fact: Fact) -> dict[str, str]:
    rule = turn.memory.policies.current(turn.scope).rule(fact.field)
    return {"label": turn.words.label(fact.label), "value": turn.words.value(fact.field, rule, fact.value)}


def _acknowledge(turn: Turn, fact: Fact) -> None:
    if fact.status is FactStatus.AWAITING_APPROVAL:
        turn.tell("fact_awaits_approval", fact.id, label=turn.words.label(fact.label))
        return
    turn.choose_language()
    turn.tell(own if turn.words.has(own := f"kept_{fact.field}") else "kept", fact.id, **said_as(turn, fact))
    rule = turn.memory.policies.current(turn.scope).rule(fact.field)
    if rule.type is FieldType.LANGUAGE and fact.value != turn.words.language:
        turn.tell("only_this_language")
    if not isinstance(turn.scope, CustomerScope):
        turn.tell("kept_for_now")
    elif not turn.memory.customers.describe(turn.scope).memory_on:
        turn.tell("kept_memory_off")


def _awaiting(fact: Fact) -> Awaiting:
    return Awaiting(question=Question.FACT, about=[fact.id], detail=fact.field)


def _label(turn: Turn, field: str) -> str:
    rule = turn.memory.policies.current(turn.scope).fields.get(field)
    return turn.words.label(rule.label) if rule else field.replace("_", " ")
