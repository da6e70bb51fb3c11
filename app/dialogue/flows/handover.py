"""Bringing in a person, and telling the customer what to expect."""

from contextlib import suppress
from datetime import datetime

from babel.dates import get_timezone_name

from app.dialogue import commands as c
from app.dialogue.spoken.playback import CUT
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.terms import has
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from handover.queue.queue import Handover, Outcome, Prospect, Reason
from handover.routing.teams import BUILT_IN_MATTERS, Matter, mentions
from memory.conversations.events import Channel
from memory.identity.addresses import Address, parse_address
from memory.kit.errors import Refused

LIKE_AN_EXAMPLE = 0.85
FOR_A_CALLBACK = "callback"
FOR_NEWS = "news"
_SLIGHT = (c.Unclear, c.Remark, c.AskQuestion, c.Ambiguous, c.Social, c.Affirm, c.Deny)


def is_queued(turn: Turn) -> bool:
    """An approval waits for staff, but nobody is on their way to the customer."""
    handover = turn.memory.queue.current(turn.visit)
    return handover is not None and handover.reason is not Reason.APPROVAL


def heed(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> list[c.Command]:
    """Read a message in the light of the queue and of the operator's list of sensitive matters."""
    commands = _with_sensitive_matters(turn, _with_contact_taken(turn, commands, awaiting))
    if _goes_on_with_a_request(turn, commands):
        leave_queue(turn)
    if (handover := turn.memory.queue.current(turn.visit)) and handover.in_queue:
        # What they say while they wait may call for another team.
        turn.memory.queue.open(turn.visit, handover.reason, handover.source, language=turn.words.language)
    if handover and handover.reason is not Reason.APPROVAL:
        # "Hello?" from somebody who is waiting asks whether anybody is coming.
        calls_out = c.Social("greet") in commands and all(isinstance(one, c.Social | c.Unclear) for one in commands)
        return [c.AskPlace()] if calls_out else commands
    if commands == [c.NoPerson()]:
        turn.tell("all_right")
    return [c.AskQuestion(turn.quote(one)) if one == c.AskPlace() else one for one in commands if one != c.NoPerson()]


def accept_offer(turn: Turn, reason: Reason) -> None:
    words = plain(turn.said.text).split()
    if turn.spoken and len(words) == 1 and not has("an outright yes", words) and not is_queued(turn):
        turn.state.lead_in = turn.said.id
    hand_over(turn, reason)


def hand_over(turn: Turn, reason: Reason, matter: str | None = None) -> None:
    queue = turn.memory.queue
    if _was_just_handed_back(turn, reason, matter):
        offer_person(turn, Reason.SENSITIVE if matter else Reason.ASKED)
        return
    waiting = is_queued(turn)
    queue.open(turn.visit, reason, turn.said.id, matter=matter, language=turn.words.language)
    if turn.asks(Question.WANT_PERSON, Question.STEP, Question.PROBLEM):
        turn.question = None
    turn.to_advise, turn.missed, turn.complete = None, False, True
    if _has_told_standing(turn):
        return
    resumed = wait_again_if_any_can_come(turn)
    tell_standing(turn, again=waiting and not resumed)


def wait_again_if_any_can_come(turn: Turn) -> bool:
    """Return whether somebody who had left a message is now waiting in the queue."""
    queue = turn.memory.queue
    handover = queue.current(turn.visit)
    if (
        not handover
        or not handover.is_message
        or handover.callback
        or _nobody_can_come(turn, queue.prospect(turn.visit))
    ):
        return False
    queue.wait_again(turn.visit)
    return True


def offer_person(turn: Turn, reason: Reason) -> None:
    if not is_queued(turn):
        turn.ask(Awaiting(question=Question.WANT_PERSON, detail=reason), "offer_person")
        return
    if not _has_told_standing(turn):
        handover = turn.memory.queue.current(turn.visit)
        turn.tell("already_queued" if handover and handover.live and not handover.callback else "message_waits")
    turn.complete = True


def raise_sensitive(turn: Turn, command: c.RaiseSensitive) -> None:
    turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
    turn.tell(f"sensitive_{command.matter}" if command.matter in BUILT_IN_MATTERS else "sensitive_own")
    hand_over(turn, Reason.SENSITIVE, command.matter)


def await_approval(turn: Turn) -> None:
    """Put the conversation before staff with its brief, and say when and how the answer will come."""
    queue = turn.memory.queue
    queue.open(turn.visit, Reason.APPROVAL, turn.said.id, language=turn.words.language)
    _tell_hours(turn, queue.prospect(turn.visit))
    if address := reachable_at(turn):
        turn.tell("approval_follows", address=named(turn, address))


def call_back(turn: Turn) -> None:
    """Book a callback, or first ask for the number."""
    queue, callbacks = turn.memory.queue, turn.memory.callbacks
    turn.sources.append(queue.open(turn.visit, Reason.ASKED, turn.said.id, language=turn.words.language).id)
    given = turn.visit.claimed if turn.visit.claimed and turn.visit.claimed.kind == "phone" else None
    booked = callbacks.of(turn.visit)
    if turn.asks(Question.WANT_PERSON, Question.STEP, Question.PROBLEM):
        turn.question = None
    turn.to_advise, turn.missed, turn.complete = None, False, True
    if number := given or (booked.number if booked else callbacks.number_for(turn.visit)):
        _promise_callback(turn, number)
    else:
        queue.take_message(turn.visit)
        turn.ask(Awaiting(question=Question.CONTACT, detail=FOR_A_CALLBACK), "callback_number")


def tell_unheard_callback(turn: Turn) -> None:
    handover = turn.memory.queue.current(turn.visit) if turn.state.callback_unheard else None
    if handover and handover.callback and (number := turn.memory.callbacks.number_for(turn.visit)):
        _promise_callback(turn, number)
        turn.complete = True
    turn.state.callback_unheard = False


def _promise_callback(turn: Turn, number: Address) -> None:
    promise = turn.line("callback_promise")
    callback = turn.memory.callbacks.book(turn.visit, promise, number=number, source=turn.reply_id)
    _tell_hours(turn, turn.memory.queue.prospect(turn.visit))
    turn.tell("callback_booked", callback.commitment, address=named(turn, number))
    turn.state.callback_unheard = False


def leave_queue(turn: Turn) -> None:
    handover = turn.memory.queue.current(turn.visit)
    if handover and handover.in_queue and not handover.urgent:
        turn.memory.queue.withdraw(turn.visit)
        turn.tell("left_queue")
    else:
        turn.tell("stays_with_team")


def tell_standing(turn: Turn, *, again: bool = False) -> None:
    """Say what happens next: who comes and when, or else how they will hear."""
    queue = turn.memory.queue
    if (handover := queue.current(turn.visit)) is None:
        return
    prospect = queue.prospect(turn.visit)
    turn.sources.append(handover.id)
    turn.complete = True
    if handover.outside:
        _tell_outside(turn, handover)
    elif turn.visit.channel is Channel.EMAIL:
        turn.tell("already_queued" if again else "handing_over")
        _tell_hours(turn, prospect)
    elif handover.callback or (turn.spoken and (handover.is_message or _nobody_can_come(turn, prospect))):
        if not handover.callback and not _tell_hours(turn, prospect):
            turn.tell("nobody_free")
        call_back(turn)
    elif handover.is_message or prospect.nobody_there:
        queue.take_message(turn.visit)
        if not _tell_hours(turn, prospect):
            turn.tell("nobody_free")
        turn.tell("message_waits" if again else "message_taken")
        _tell_how_they_will_hear(turn)
    else:
        turn.tell("already_queued" if again else "handing_over")
        # On a call, the line itself speaks the place while they hold.
        if not turn.spoken:
            turn.tell("place_first" if prospect.place == 1 else "place", place=prospect.place)
            if not again and not turn.verified and not turn.visit.claimed:
                turn.tell("leave_contact")


def reachable_at(turn: Turn) -> Address | None:
    known = turn.memory.follow_ups.addresses(turn.scope, turn.visit.conversation)
    usable = (one for one in known if one.kind in turn.services.code_routes)
    return next((one for one in usable if not turn.memory.opt_outs.holds(turn.scope, one)), None)


def named(turn: Turn, address: Address) -> str:
    if address.kind == "phone":
        return turn.line("number_ending", digits=address.value[-4:])
    return turn.line("your_mail_address") if turn.spoken else address.masked


def _goes_on_with_a_request(turn: Turn, commands: list[c.Command]) -> bool:
    """In one breath, "okay, I do want the refund" asks for nobody. Nor does it with a pause that was answered into."""
    if turn.state.lead_in in (None, turn.said.id):
        return False
    turn.state.lead_in, last = None, turn.memory.log.last_reply(turn.visit)
    went_on = last is not None and (last.text.endswith(CUT) or last.seq > turn.said.seq)
    programs = turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent)
    can_serve = any(isinstance(one, c.RequestAction) and one.action in programs for one in commands)
    wants_one = any(isinstance(one, c.WantPerson | c.WantCallback | c.RaiseSensitive) for one in commands)
    return went_on and can_serve and not wants_one and is_queued(turn)


def _tell_outside(turn: Turn, handover: Handover) -> None:
    """A helpdesk cannot pick up a call, and nobody here knows when it will answer a chat."""
    if (helpdesk := turn.memory.helpdesks.find(turn.scope, handover.outside or "")) and helpdesk.is_agent:
        turn.tell("handing_to_agent", name=helpdesk.label)
        return
    turn.tell("passed_outside")
    if turn.spoken:
        turn.memory.queue.take_message(turn.visit)
    if handover.channel is not Channel.EMAIL:
        _tell_how_they_will_hear(turn)


def _tell_how_they_will_hear(turn: Turn) -> None:
    if address := reachable_at(turn):
        turn.tell("reply_follows", address=named(turn, address))
    elif not turn.verified and not turn.visit.claimed:
        turn.ask(Awaiting(question=Question.CONTACT, detail=FOR_NEWS), "contact_for_reply")
    elif not turn.spoken:
        turn.tell("reply_comes_here")


def _tell_hours(turn: Turn, prospect: Prospect) -> bool:
    if prospect.closed:
        turn.tell("team_back" if prospect.back_at else "team_closed", when=_when(turn, prospect.back_at))
    return prospect.closed


def _when(turn: Turn, at: datetime | None) -> str:
    if at is None:
        return ""
    local = at.astimezone(turn.memory.timezone(turn.scope))
    key = {0: "at_time_today", 1: "at_time_tomorrow"}.get((local.date() - turn.today).days, "at_time_on_day")
    return turn.line(
        key,
        time=f"{local.hour}:{local.minute:02}",
        zone="UTC" if local.tzname() == "UTC" else get_timezone_name(local, locale=turn.words.language),
        weekday=turn.words.weekday(local.date()),
        day=turn.day(local.date()),
    )


def _has_told_standing(turn: Turn) -> bool:
    return any(source.startswith("hnd_") for source in turn.sources)


def _nobody_can_come(turn: Turn, prospect: Prospect) -> bool:
    return prospect.nobody_there or (turn.spoken and turn.memory.queue.nobody_left(turn.visit))


def _was_just_handed_back(turn: Turn, reason: Reason, matter: str | None) -> bool:
    """A rep has seen this very cause and handed back, so only the customer's own yes sends it round again."""
    if not (reason is Reason.NOT_UNDERSTOOD or matter):
        return False
    last = turn.memory.queue.of(turn.visit)
    return last is not None and last.outcome is Outcome.HANDED_BACK and matter in (None, last.matter)


def _with_contact_taken(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> list[c.Command]:
    """An address given for a callback or for news is no attempt to prove anything."""
    purpose = awaiting.detail if awaiting and awaiting.question is Question.CONTACT else ""
    purpose = FOR_A_CALLBACK if c.WantCallback() in commands else purpose
    given = next((one for one in commands if isinstance(one, c.GiveAddress)), None)
    if given is None or purpose not in (FOR_A_CALLBACK, FOR_NEWS) or turn.visit.channel is Channel.EMAIL:
        return commands
    rest: list[c.Command] = [
        one for one in commands if one is not given and not isinstance(one, (*_SLIGHT, c.WantCallback))
    ]
    with suppress(Refused):
        address = parse_address(given.address, turn.memory.tenants.describe(turn.scope).region)
        if purpose == FOR_A_CALLBACK and address.kind == "phone":
            turn.visit = turn.memory.visits.claim(turn.visit, address=address)
            return [*rest, c.WantCallback()]
        if not turn.verified:
            turn.visit, turn.complete = turn.memory.visits.claim(turn.visit, address=address), True
            turn.tell("contact_kept", address=named(turn, address))
            return rest
    turn.ask(Awaiting(question=Question.CONTACT, detail=purpose), "address_unclear")
    return rest


def _with_sensitive_matters(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    listed, text = turn.memory.teams.current(turn.scope).sensitive, turn.said.text
    raised = [one for one in commands if isinstance(one, c.RaiseSensitive)]
    kept = [one for one in commands if not isinstance(one, c.RaiseSensitive) or one.matter in listed]
    if any(one.matter in listed for one in raised):
        # Whatever else they ask is for the person too. This is no moment to say that no article covers it.
        for question in (one for one in kept if isinstance(one, c.AskQuestion)):
            turn.memory.requests.note(turn.visit, question.text, turn.said, met=False)
        return [one for one in kept if not isinstance(one, c.AskQuestion)]
    if own := next((name for name, matter in listed.items() if _is_about(turn, matter)), None):
        return [*(one for one in kept if not isinstance(one, _SLIGHT)), c.RaiseSensitive(own, text)]
    return kept or [c.ReportProblem(one.text) for one in raised[:1]]


def _is_about(turn: Turn, matter: Matter) -> bool:
    if mentions([turn.said.text], matter.words):
        return True
    # Both ways round, or a short message would match any example that shares its one word.
    text, closeness = turn.said.text, turn.matcher.closeness
    return any(min(closeness(text, [one]), closeness(one, [text])) >= LIKE_AN_EXAMPLE for one in matter.examples)
