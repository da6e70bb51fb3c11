"""How fast the assistant speaks on calls."""

import re
from contextlib import suppress

from app.dialogue.turn import Turn
from handover.store import Memory
from memory.conversations.events import Channel, Kind
from memory.facts.facts import FactStatus, Writer
from memory.identity.visits import Visit
from memory.kit.errors import Refused

FIELD = "speaking_pace"


def set_pace(turn: Turn, *, slow: bool, remember: bool = True) -> None:
    """It holds for this call whatever the policy says, and is remembered if the policy declares the field."""
    sources = []
    if remember:
        with suppress(Refused):
            value = "slow" if slow else "usual"
            fact = turn.memory.facts.replace(turn.scope, FIELD, value, author=Writer.CUSTOMER, source=turn.said.id)
            sources = [fact.id] if fact.status is FactStatus.KEPT else []
    if turn.spoken:
        turn.memory.log.mark(turn.visit, Kind.SLOWER if slow else Kind.USUAL_PACE)
    turn.tell("pace_slow" if slow else "pace_usual", *sources)


def recall_pace(memory: Memory, visit: Visit) -> None:
    """A caller who has just been verified is spoken to as they once asked."""
    if visit.channel is Channel.PHONE and (fact := memory.facts.current(visit.scope, FIELD)) and fact.value == "slow":
        memory.log.mark(visit, Kind.SLOWER)


def say_again(turn: Turn, last: str, *, whole: bool) -> None:
    for key in ("pace_slow", "pace_usual", "not_finished"):
        last = last.removeprefix(turn.line(key)).strip()
    turn.statements.append(last if whole else re.split(r"(?<=[.!?”]) (?=[A-Z])", last)[-1])
