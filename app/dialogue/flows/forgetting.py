"""The customer's control of their memory, in conversation. Nothing is erased without a yes."""

import re

from app.dialogue import commands as c
from app.dialogue.commands import Forget
from app.dialogue.flows import actions, mail_confirmation
from app.dialogue.flows.history import issue_on
from app.dialogue.flows.plain_answers import QUESTIONS
from app.dialogue.state import Awaiting, Question, State
from app.dialogue.text.own_words import own_words
from app.dialogue.text.terms import has, terms
from app.dialogue.turn import Turn
from memory.identity.scopes import CustomerScope
from memory.kit.errors import NotFound
from memory.kit.words import stems
from memory.privacy.erasure import Receipt
from memory.privacy.self_service import erase_own
from memory.recall.index import ItemKind

_SWITCHES = ("memory_off", "memory_on")
_BESIDE_THE_POINT = (*QUESTIONS, c.AskRepeat, c.Social, c.Unclear, c.Affirm)


def forget(turn: Turn, command: Forget) -> None:
    scope = turn.memory.visits.whole_scope(turn.visit)
    extent: str = command.target
    label = ""
    ids: list[str] = []
    if command.target == "everything":
        extent, ids = "everything" if turn.verified else "conversation", [turn.visit.conversation]
    elif command.target == "field" and command.about in (fields := turn.memory.policies.current(scope).fields):
        label, ids = turn.words.label(fields[command.about].label), _own_values(turn, command.about)
    elif topic := _topic(turn, command):
        extent, ids = "topic", _about(turn, topic)
    elif turn.state.last_told:
        extent, ids = "last", [turn.state.last_told]
    if ids:
        awaiting = Awaiting(question=Question.ERASURE, about=[turn.said.id, *ids], detail=extent, span=command.span)
        if turn.ask(awaiting, f"erase_{extent}", label=label) and extent == "everything":
            actions.warn_of_unfinished(turn)
    elif label and (fact := turn.memory.facts.current(scope, command.about or "")):
        turn.tell("fact_is_the_accounts", fact.id, label=label)
    elif not any(isinstance(one, Forget) and one.span > command.span for one in turn.commands) and not turn.asks(
        Question.ERASURE
    ):
        turn.tell("nothing_to_erase")


def still_stands(turn: Turn) -> bool:
    """An erasure waits through side questions. After anything else it must be asked for anew."""
    only_asks = all(isinstance(one, _BESIDE_THE_POINT) and one != c.Social("goodbye") for one in turn.commands)
    statements = "" if c.AskRepeat() in turn.commands else re.sub(r"[^.!?\n]*\?", "", own_words(turn.said.text))
    return only_asks and not has("negates", terms(statements))


def ask_again(turn: Turn, task: Awaiting) -> None:
    """After other talk, "that" and "the last thing" would point at the wrong words."""
    if task.detail in _SWITCHES:
        turn.ask(task, f"shall_i_switch_{task.detail}")
    elif task.detail not in ("everything", "conversation"):
        turn.ask(task, "erase_as_asked")
    elif turn.ask(task, f"erase_{task.detail}") and task.detail == "everything":
        actions.warn_of_unfinished(turn)


def confirm_erasure(turn: Turn, awaiting: Awaiting, *, yes: bool) -> None:
    turn.state.agenda = [task for task in turn.state.agenda if task.question is not Question.ERASURE]
    if not yes:
        turn.tell("all_right" if awaiting.detail in _SWITCHES else "not_erased")
    elif mail_confirmation.is_needed(turn):
        mail_confirmation.insist(turn, awaiting)
    elif awaiting.detail in _SWITCHES:
        switch_memory(turn, on=awaiting.detail == _SWITCHES[True])
    else:
        _erase_and_tell(turn, awaiting)


def switch_memory(turn: Turn, *, on: bool) -> None:
    if mail_confirmation.is_needed(turn):
        turn.ask(Awaiting(question=Question.ERASURE, detail=_SWITCHES[on]), f"shall_i_switch_{_SWITCHES[on]}")
    elif isinstance(turn.scope, CustomerScope):
        turn.memory.customers.switch_memory(turn.scope, on=on)
        turn.visit = turn.memory.visits.join(turn.visit)
        turn.tell("memory_on" if on else "memory_off")


def _erase_and_tell(turn: Turn, awaiting: Awaiting) -> None:
    try:
        receipt = _erase(turn, awaiting)
    except NotFound:
        turn.tell("nothing_to_erase")
        return
    turn.visit = turn.memory.visits.again(turn.visit)
    turn.state = State(issue=turn.state.issue, recapped=turn.state.recapped, not_customer=turn.state.not_customer)
    turn.tell("erased_everything" if awaiting.detail == "everything" else "erased")
    turn.tell("receipt", receipt=receipt.id, count=sum(receipt.removed.values()))


def _erase(turn: Turn, awaiting: Awaiting) -> Receipt:
    scope, (request, *ids) = turn.memory.visits.whole_scope(turn.visit), awaiting.about
    asked, commands = turn.reread(request) or (turn.said, [])
    if awaiting.detail == "everything" and isinstance(scope, CustomerScope):
        return erase_own(turn.memory, scope, asked.at)
    if awaiting.detail == "conversation":
        return turn.memory.erasure.conversation(scope, turn.visit.conversation)
    topic = turn.matcher.subject(turn.words_at(request, awaiting.span))
    topic = next((_topic(turn, command) for command in commands if isinstance(command, Forget)), topic)
    if awaiting.detail == "topic":
        messages = [found for found in ids if found.startswith("msg_")]
        items = [found for found in ids if found not in messages]
        return turn.memory.erasure.items(scope, items, topic=topic, request=[request, *messages], asked_at=asked.at)
    # The request may itself repeat the value, as in "forget what I said about the purple shed".
    return turn.memory.erasure.items(scope, ids, request=[request], asked_at=asked.at)


def _own_values(turn: Turn, field: str) -> list[str]:
    """What a teammate told of the account is not theirs to erase."""
    return list(turn.memory.facts.own_ids_of(turn.memory.visits.whole_scope(turn.visit), field))


def _topic(turn: Turn, command: Forget) -> str:
    return turn.matcher.subject(command.about) if command.target != "last" else ""


def _about(turn: Turn, topic: str) -> list[str]:
    """Likeness alone picks the issue. Anything else must share a word with the topic too."""
    issue = issue_on(turn, topic)
    found = turn.memory.recall.search(turn.memory.visits.whole_scope(turn.visit), topic, limit=50, budget=100_000)
    found = [item for item in found if stems(topic) & stems(item.text) and item.source != turn.said.id]
    ids = [*([issue.id] if issue else []), *(item.source for item in found)]
    for fact in (turn.memory.facts.get(turn.scope, item.source) for item in found if item.kind is ItemKind.FACT):
        ids += _own_values(turn, fact.field) if fact else []
    theirs = {
        item.source
        for item in found
        if (fact := turn.memory.facts.get(turn.scope, item.source)) and turn.memory.facts.is_the_teams(turn.scope, fact)
    }
    return [one for one in dict.fromkeys(ids) if one not in theirs]
