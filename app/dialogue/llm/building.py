"""Builds commands from the proposals that were let through. Their texts are cut from the message."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any, get_args

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.llm.validation import Validated
from app.dialogue.text.tokens import trimmed
from memory.audit.llm_readings import Kind, Reading
from memory.issues.status import StepStatus
from memory.procedures.guides import guide_named

MOST_SENTENCES = 5

_BARE: dict[str, Command] = {
    "yes": c.Affirm(),
    "no": c.Deny(),
    "unsure": c.Unsure(),
    "repeat": c.AskRepeat(),
    "about_assistant": c.AskAboutAssistant(),
    "skip_step": c.DeclineStep(),
    "ask_profile": c.AskProfile(),
    "ask_other": c.AskAboutOther(),
    "person": c.WantPerson(),
    "callback": c.WantCallback(),
    "no_person": c.NoPerson(),
    "ask_wait": c.AskPlace(),
    "call_in": c.WantCallIn(),
    "have_call_in_code": c.HaveCallInCode(),
    "not_customer": c.NotCustomer(),
    "sign_out": c.SignOut(),
    "export": c.WantExport(),
    "unclear": c.Unclear(),
}
_STATUSES = {
    "failed": StepStatus.FAILED,
    "worked": StepStatus.WORKED,
    "done": StepStatus.ATTEMPTED,
    "planned": StepStatus.PLANNED,
}
_NEED_THEIR_VALUE = ("slot", "fact", "contact", "choose")


def commands_of(validated: Sequence[Validated], words: str, *, with_slots: bool) -> list[Command]:
    """Without `with_slots`, the records were not to be seen, so a request's words are read for them later."""
    kept, commands = [one for one in validated if not one.proposed.refused], list[Command]()
    for one in kept:
        if one.proposed.act == "do":
            made = _requests(one, [other for other in kept if other.owner is one], words, with_slots=with_slots)
        else:
            made = _made(one, words) if one.owner is None else iter(())
        for command in (replace(command, span=one.proposed.span, grounded=True) for command in made):
            is_asked = one.proposed.put_to_customer and not isinstance(command, c.StateFact)
            commands.append(
                c.Ambiguous((command, c.Unclear()), span=command.span, grounded=True) if is_asked else command
            )
    return commands


def commands_kept(reading: Reading, words: str) -> list[Command]:
    """The audit log holds no values, so slots and steps are worked out again from the words."""
    validated = [Validated(one) for one in reading.proposed if one.act not in _NEED_THEIR_VALUE]
    for one in validated:
        one.records = one.ids(Kind.RECORD, Kind.ITEM)
    commands = commands_of(validated, words, with_slots=False)
    return [replace(one, grounded=False) if isinstance(one, c.ReportStep) else one for one in commands]


def _requests(one: Validated, given: Sequence[Validated], words: str, *, with_slots: bool) -> Iterator[Command]:
    text = trimmed(words[slice(*one.proposed.span)])
    own = [slot for slot in one.slots if all(other.proposed.name != slot.slot for other in given)]
    slots = (*own, *(slot for other in given for slot in other.slots))
    of_items = [record for other in given for record in other.records] or [slot.record for slot in own if slot.record]
    if one.amends:
        yield c.Inform(text, records=tuple(of_items or one.records), slots=slots)
    elif not with_slots:
        yield c.RequestAction(one.proposed.name, text)
    else:
        for records in [[record] for record in dict.fromkeys(of_items)] or [one.records]:
            yield c.RequestAction(one.proposed.name, text, records=tuple(records), slots=slots)


def _made(one: Validated, words: str) -> Iterator[Command]:
    proposed = one.proposed
    text = trimmed(words[slice(*proposed.span)])
    part = trimmed(words[slice(*proposed.value)]) if proposed.value else None
    if proposed.act == "question":
        yield from _questions(one, text)
    else:
        yield (
            _BARE.get(proposed.act)
            or _of_a_problem(one, text, part)
            or _asked(one, text, part)
            or _told(one, text, part)
        )


def _questions(one: Validated, text: str) -> Iterator[Command]:
    articles, taught = one.ids(Kind.ARTICLE, Kind.SENTENCE), one.ids(Kind.TAUGHT)
    if taught or not articles:
        yield c.AskQuestion(text, taught=next(iter(taught), None))
        return
    places = [(ref.id, ref.place) for ref in one.proposed.refs if ref.place is not None][:MOST_SENTENCES]
    for article in articles[:2]:
        own = tuple(place for of, place in places if of == article and not guide_named(article))
        yield c.AskQuestion(text, article=article, sentences=own)


def _of_a_problem(one: Validated, text: str, part: str | None) -> Command | None:
    name, issue, step = one.proposed.name, next(iter(one.ids(Kind.ISSUE)), None), next(iter(one.ids(Kind.STEP)), None)
    match one.proposed.act:
        case "problem":
            return c.ReportProblem(
                text,
                returning=name == "returning",
                separate=name == "separate",
                article=next(iter(one.ids(Kind.ARTICLE, Kind.SENTENCE)), None),
                issue=issue,
                record=next(iter(one.records), None),
            )
        case "step":
            return c.ReportStep(_STATUSES[name], part, step is not None, one.issue, step, one.advice)
        case "not_done":
            return c.DenyStep(one.advice, step=step)
        case "fixed":
            return c.ReportFixed(text, issue)
        case "ask_step":
            return c.AskAboutStep(text)
    return None


def _asked(one: Validated, text: str, part: str | None) -> Command | None:
    act, name, value = one.proposed.act, one.proposed.name, one.value
    # Both have been checked against their closed lists, or are checked here.
    aspect: Any = name
    detail: Any = value if value in get_args(c.OrderDetail) else None
    match act:
        case "ask_record" | "claim_record":
            field = value.replace("_", " ") if value and not detail and value != "all" else None
            records = tuple(one.records)
            return c.AskRecord(name, text, act == "claim_record", None, detail, value == "all", records, field)
        case "ask_issue":
            return c.AskIssue(aspect, part, next(iter(one.ids(Kind.ISSUE)), None))
        case "ask_promise":
            return c.AskPromise(part, tuple(one.ids(Kind.PROMISE)))
        case "ask_said":
            return c.AskSaid(part or text)
        case "ask_fact":
            with suppress(ValueError):
                return c.AskFact(name, on=date.fromisoformat(value))
            return c.AskFact(name, earlier=value == "earlier")
    return None


def _told(one: Validated, text: str, part: str | None) -> Command:
    act, value = one.proposed.act, one.value
    name: Any = one.proposed.name
    if act == "choose":
        return c.Choose(None if value == "all" else int(value))
    is_a_field = name not in ("everything", "last", "topic")
    commands: dict[str, Command] = {
        "social": c.Social(name),
        "slot": c.Inform(text, records=tuple(one.records), slots=tuple(one.slots)),
        "cancel": c.Cancel(text),
        "declined": c.AskQuestion(text, is_declined=True),
        "remark": c.Remark(text),
        "fact": one.agreed or c.StateFact(name, value, doubtful=True),
        "withdraw_fact": c.WithdrawFact(name),
        "sensitive": c.RaiseSensitive(name, text),
        "introduce": c.Introduce(part or ""),
        "contact": c.GiveAddress(value),
        "want_code": c.WantCode(elsewhere=name == "elsewhere"),
        "pace": one.agreed or c.SetPace(slow=name == "slow", doubtful=True),
        "forget": c.Forget("field", name) if is_a_field else c.Forget(name, part if name == "topic" else None),
        "memory": c.SwitchMemory(on=name == "on"),
        "opt_out": c.OptOut(name or None),
        "opt_in": c.OptOut(name or None, out=False),
    }
    return commands[act]
