"""Telling a customer of a known fault, so that they are spared looking for it at their own end."""

import re

from app.dialogue.flows.handover import FOR_NEWS, named, reachable_at
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.resolution.matching import RELATED, Matcher
from app.dialogue.state import Awaiting, Question
from app.dialogue.turn import Turn
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.scopes import Scope
from memory.identity.visits import Visit
from memory.issues.incidents import Incident
from memory.issues.issues import Issue

ABOUT_THE_INCIDENT = 0.5
_CODE = re.compile(r"\b[45]\d\d\b")


def is_explained_by(matcher: Matcher, incident: Incident, told: list[str], *, affected: bool | None) -> bool:
    """Somebody who is known to be affected need not name the fault as the incident does."""
    if affected is False:
        return False
    closeness = max(matcher.closeness(text, told) for text in (incident.title, incident.message) if text)
    if affected and not any(map(matcher.names_what_fails, told)):
        return True
    if closeness < (RELATED if affected else ABOUT_THE_INCIDENT):
        return False
    # Many faults share a status code, so what is said beside it must be alike too.
    about, bare = _CODE.sub("", f"{incident.title} {incident.message or ''}"), [_CODE.sub("", text) for text in told]
    shares_a_code = {*_CODE.findall(incident.title)} & {*_CODE.findall(" ".join(told))}
    return bool(affected) or not shares_a_code or matcher.closeness(about, bare) >= ABOUT_THE_INCIDENT


def behind(turn: Turn, issue: Issue) -> Incident | None:
    incidents = turn.memory.incidents
    for incident in [] if issue.is_task else incidents.open(turn.scope):
        if is_explained_by(turn.matcher, incident, issue.told, affected=incidents.affects(turn.scope, incident)):
            return incident
    return None


def notice(words: Catalogue, channel: Channel, incident: Incident) -> str:
    if incident.closed_at:
        key, more = "incident_over", incident.closing_message
    else:
        key, more = "incident", incident.message
    return " ".join(filter(None, (words.line(key, channel, incident=incident.title.rstrip(".")), more)))


def news_on_arrival(memory: Memory, visit: Visit, words: Catalogue) -> dict[str, str]:
    """Return the notices, by their incidents' ids, that this customer is due without having asked."""
    return {
        incident.id: notice(words, visit.channel, incident)
        for incident in _sure_to_affect(memory, visit.scope)
        if memory.incidents.note_told(visit, incident)
    }


def tell_affected(turn: Turn) -> None:
    news = news_on_arrival(turn.memory, turn.visit, turn.words)
    turn.statements += news.values()
    turn.sources += news


def tell_known_fault(turn: Turn, incident: Incident) -> None:
    """It stands in the place of advice."""
    if turn.memory.incidents.note_told(turn.visit, incident):
        turn.statements.append(notice(turn.words, turn.visit.channel, incident))
    elif incident.id not in turn.sources:
        turn.tell("incident_goes_on", incident=incident.title.rstrip("."))
    turn.tell("nothing_to_try", incident.id)
    if address := reachable_at(turn):
        turn.tell("will_tell_end", address=named(turn, address))
    elif not turn.verified and not turn.visit.claimed and turn.services.code_routes:
        turn.ask(Awaiting(question=Question.CONTACT, detail=FOR_NEWS), "contact_for_end")


def _sure_to_affect(memory: Memory, scope: Scope) -> list[Incident]:
    return [incident for incident in memory.incidents.open(scope) if memory.incidents.affects(scope, incident)]
