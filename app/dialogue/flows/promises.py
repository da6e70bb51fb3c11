"""Keeping what a rep promises in writing: plainly, doubtfully, or in the place of an earlier promise."""

import re
from collections.abc import Sequence

from app.dialogue.reading import Promise
from app.dialogue.text.dates import find_date
from app.dialogue.turn import Turn
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus
from memory.kit.words import shortened

_HEDGE = re.compile(
    r"\b(?:try|maybe|might|perhaps|probably|hope\w*|fingers|my best|see what|intentar\w*|quizás?|ojalá)\b",
    re.IGNORECASE,
)
_SERVICE = re.compile(
    r"""\b(?:(?:re)?sen[dt]|ship|post|dispatch|deliver|call|ring|phone|e?-?mail|text|writ|contact|refund|credit|waiv
      |replac|repair|fix|book|(?:re)?schedul|arrang|cancel|chang|mov|updat|upgrad|extend|issu|check|look|investigat
      |escalat|chas|follow|confirm|collect|pay|reimburs|remov|add|appl|(?:re)?set|process|forward|pass|rais|ask|order
      |get\sback|let\syou\sknow|be\sin\stouch|keep\syou\s(?:posted|updated|informed)|promis|sort|receiv|engineer|technician
      |envi|mand|llam|escrib|reembols|devol|cambi|repar|revis|avis|confirm|abon)""",
    re.IGNORECASE | re.VERBOSE,
)
_CORRECTION = re.compile(r"(?P<new>.+?)\W+(?:not|instead of|rather than|no el|en vez del?) (?P<old>.+)", re.IGNORECASE)


def note_promises(turn: Turn, promises: Sequence[Promise], staff: str | None, issue: Issue | None) -> None:
    if _moves_a_day(turn, staff, issue):
        promises = [promise for promise in promises if not _CORRECTION.match(promise.text)]
    for promise in promises:
        turn.memory.commitments.make(
            turn.scope,
            shortened(promise.text),
            owed_by=turn.said.name,
            due=promise.due,
            staff=staff,
            issue=issue.id if issue else None,
            source=turn.said.id,
            doubtful=not is_plain(promise),
        )
    turn.memory.notify(turn.visit.conversation)


def is_plain(promise: Promise) -> bool:
    return not _HEDGE.search(promise.text) and bool(promise.due or _SERVICE.search(promise.text))


def _moves_a_day(turn: Turn, staff: str | None, issue: Issue | None) -> bool:
    """After "Monday, not Friday", the latest promise for Friday is one for Monday, and quotes both messages."""
    commitments = turn.memory.commitments
    for said in filter(None, map(_CORRECTION.match, re.split(r"(?<=[.!?])\s+", turn.said.text))):
        new, old = (find_date(said[part], turn.today, "future", turn.region) for part in ("new", "old"))
        earlier = [one for one in commitments.all(turn.scope) if one.status is CommitmentStatus.OPEN and one.due == old]
        if new and old and new != old and earlier:
            commitments.take_back(turn.scope, earlier[-1].id)
            commitments.make(
                turn.scope,
                shortened(f"{earlier[-1].text.rstrip('.')} … {said[0]}"),
                owed_by=turn.said.name,
                due=new,
                staff=staff,
                issue=earlier[-1].issue or (issue.id if issue else None),
                source=turn.said.id,
            )
            return True
    return False
