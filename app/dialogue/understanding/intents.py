"""Turns a labelled part into its commands. What has consequences needs a surer reading than what only answers."""

import re
from dataclasses import replace
from typing import Literal, cast

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.reading import Asked, Context
from app.dialogue.text.addresses import find_address
from app.dialogue.text.dates import find_date
from app.dialogue.text.lexicon import table
from app.dialogue.text.values import as_name, named
from app.dialogue.understanding.tagging import Part
from app.dialogue.understanding.wording import (
    asks_what_we_said,
    countermands,
    has_form_of_a_question,
    has_word_of_failure,
    is_a_symptom,
    is_inverted,
    offers_to_call,
    quotable,
    refused,
    retracts,
    subject_named,
    tells_of_danger,
    tells_of_harm,
)
from memory.issues.status import StepStatus
from memory.kit.words import content_words, stems

LIKELY, SURE, VERY_SURE = 0.5, 0.7, 0.9
WORTH_ASKING = 0.3
"""A wish for a person that is this likely is asked about, whatever else the words may mean."""
_MAY_BE_DANGER, _PLAINLY_DANGER = 0.95, 0.99
"""With no word of harm. The reader leans to danger in any fault that is told at length."""
_WORDS_OF_A_BRIEF_REPORT = 16
_MAY_HAVE_WORKED = _MAY_HAVE_FAILED = 0.2
NOT_RULED_OUT = 0.05
"""Danger is told like any other fault, and must not get a troubleshooting step. With a word of harm, this is enough."""

_WHOLE: dict[str, Command] = {
    "greet": c.Social("greet"),
    "thank": c.Social("thank"),
    "ok": c.Social("acknowledge"),
    "chat": c.Social("chat"),
    "complain": c.Social("complain"),
    "wait": c.Social("wait"),
    "help": c.Social("want_help"),
    "bot": c.AskAboutAssistant(),
    "repeat": c.AskRepeat(),
    "noise": c.Unclear(),
    "yes": c.Affirm(),
    "no": c.Deny(),
    "unsure": c.Unsure(),
    "value.all": c.Choose(None),
    "skip": c.DeclineStep(),
    "profile": c.AskProfile(),
    "others": c.AskAboutOther(),
    "queue": c.AskPlace(),
    "noperson": c.NoPerson(),
    "code": c.WantCode(),
    "code.elsewhere": c.WantCode(elsewhere=True),
    "callin": c.WantCallIn(),
    "callin.have": c.HaveCallInCode(),
    "stranger": c.NotCustomer(),
    "export": c.WantExport(),
    "pace.slow": c.SetPace(slow=True),
    "pace.usual": c.SetPace(slow=False),
}
# These act at once, with no question first.
_WEIGHTY: dict[str, Command] = {
    "bye": c.Social("goodbye"),
    "logout": c.SignOut(),
    "memory.off": c.SwitchMemory(on=False),
    "memory.on": c.SwitchMemory(on=True),
    **{
        f"{intent}.{way or 'all'}": c.OptOut(way, out=intent == "optout")
        for intent in ("optout", "optin")
        for way in cast(tuple[Literal["email", "phone"] | None, ...], ("email", "phone", None))
    },
}
_ACTIONS = {
    "refund": "refund",
    "label": "return_label",
    "move": "move_installation",
    "pause": "pause_subscription",
    "task": "open_task",
}
_KINDS: dict[str, c.RecordKind] = {"visit": "installation", "plan": "subscription"}
_DETAILS: dict[str, c.OrderDetail] = {
    "total": "total",
    "tracking": "tracking",
    "address": "ship_to",
    "placed": "placed_on",
    "items": "items",
}
_STATUSES = {
    "failed": StepStatus.FAILED,
    "worked": StepStatus.WORKED,
    "tried": StepStatus.ATTEMPTED,
    "plan": StepStatus.PLANNED,
}
_TAKE_OVER = (
    "bot",
    "repeat",
    "skip",
    "others",
    "queue",
    "noperson",
    "code",
    "callin",
    "stranger",
    "export",
    "pace",
    "cancel",
    "noise",
)
"""A wrong guess at one of these would leave what was really said unanswered."""
_TRAILING = re.compile(r"(?i),? (?:and|but|then|y|pero)$")
_OF_MONEY = stems("refund money cash credit reimburse return repay reembolso dinero devolver")
_TROUBLE = ("problem", "sensitive", "complain")
_OF_THEIR_OWN = ("issue", "promise", "said", "recall", "earlier", "record", "claim", "profile")
_QUESTIONS = ("ask", "explain", "do", "record", "recall", "earlier", "said")


def intents(part: Part, context: Context) -> list[Command]:
    """Return nothing for a part that is only a remark, or too doubtful to act on."""
    if part.intent in (*_STATUSES, "untried"):
        return _steps(part)
    if part.intent == "skip" and part.chance("explain") >= WORTH_ASKING / 2 and len(content_words(part.text)) < 4:
        # With no reason given, "I can't find it" may want the step explained, after which it can still be skipped.
        return [c.AskAboutStep(part.text)]
    if (wish := _for_a_person(part)) and part.intent == "callback" and (number := find_address(part.text)):
        return [c.GiveAddress(number), wish]
    command = wish or _WHOLE.get(part.label) or _weighty(part) or _detail(part, context) or _request(part, context)
    # To want to ring us is also to prefer the phone.
    alike = ("callin", "fact.phone") if part.label == "callin" else (part.intent,)
    if command is None or (part.intent in _TAKE_OVER and part.chance(*alike) < LIKELY):
        return []
    if isinstance(command, c.Social) and part.has_question_mark and part.chance("ask") >= WORTH_ASKING:
        return []
    if part.intent in _OF_THEIR_OWN and part.chance(*_OF_THEIR_OWN) < LIKELY:
        return []
    # Which kind of record is meant is as much in doubt as whether any is.
    is_by_label = isinstance(command, c.AskRecord) and command.kind != "order"
    return [replace(command, confidence=part.chance(part.label if is_by_label else part.intent))]


def left_open(part: Part) -> Command:
    """Words that are not acted on are still answered or kept."""
    if (
        part.has_question_mark
        or (has_form_of_a_question(part.text) and part.chance("ask") >= WORTH_ASKING)
        or is_inverted(part.text)
        or part.chance(*_QUESTIONS) > part.chance("remark", "fact", "problem")
    ):
        leans = part.chance("ask.more", "explain") >= LIKELY
        return c.AskQuestion(part.text, leans=leans, may_request=part.chance("do"), confidence=part.chance("ask"))
    return c.Remark(part.text)


def as_a_fault(part: Part, message: str) -> Part:
    """What falls short of a danger is still a problem."""
    danger = part.chance("sensitive.safety")
    least = SURE if len(message.split()) <= _WORDS_OF_A_BRIEF_REPORT else _MAY_BE_DANGER
    if part.label not in ("problem", "sensitive.safety") or danger >= least or tells_of_harm(part.text):
        return part
    chances = {**part.chances, "problem": part.chances["problem"] + danger, "sensitive.safety": 0.0}
    return replace(part, label="problem", chances=chances)


def _for_a_person(part: Part) -> Command | None:
    wish: Command
    if part.intent == "callback" and offers_to_call(part.text):
        return None
    if part.intent == "sensitive":
        wish, chance = c.RaiseSensitive(part.qualifier, part.text), part.chance("sensitive")
    else:
        wish, chance = (
            c.WantCallback() if part.intent == "callback" else c.WantPerson(),
            part.chance("person", "callback"),
        )
    may_be_harm = part.chance("sensitive.safety") >= NOT_RULED_OUT and tells_of_harm(part.text)
    if part.intent in _TROUBLE and (may_be_harm or tells_of_danger(part.text)):
        return c.RaiseSensitive("safety", part.text)
    if part.label == "sensitive.safety" and chance < _PLAINLY_DANGER:
        return c.Ambiguous((wish, c.ReportProblem(part.text)))
    if chance >= (SURE if part.intent == "sensitive" else LIKELY):
        return wish
    other = c.ReportProblem(part.text) if part.chance("problem") > part.chance("ask") else c.AskQuestion(part.text)
    return c.Ambiguous((wish, other)) if chance - part.chance("noperson") >= WORTH_ASKING else None


def _weighty(part: Part) -> Command | None:
    least = {"bye": LIKELY, "memory": VERY_SURE}.get(part.intent, SURE)
    stops = part.label == "memory.off" or part.intent == "optout"
    if part.label in _WEIGHTY and part.chance(part.intent) >= least and not (stops and countermands(part.text)):
        return _WEIGHTY[part.label]
    return c.Social("acknowledge") if part.intent == "bye" else None


def _steps(part: Part) -> list[Command]:
    # "Did that" names no step, and only points at one.
    named_steps: list[str | None] = [_TRAILING.sub("", words) for words in part.marked if content_words(words)]
    if any(is_a_symptom(words, part.text) for words in part.marked):
        return []
    named_steps = named_steps or [None]
    if part.intent == "untried" and part.chance("untried") < SURE and part.chance("failed") >= WORTH_ASKING:
        # To advise again what has failed is worse than to ask how it went.
        return [c.ReportStep(StepStatus.ATTEMPTED, words, advised=words is None) for words in named_steps]
    if part.intent == "untried":
        return [c.DenyStep(words, retracts(part.text)) for words in named_steps]
    status, done = _STATUSES[part.intent], part.chance("failed", "worked", "tried", "fixed")
    if status.tried and done < LIKELY:
        return []
    # An issue is closed on "worked", so in doubt the customer is asked whether it helped.
    if status is StepStatus.WORKED and part.chance("worked", "fixed") < SURE:
        status = StepStatus.ATTEMPTED
    if status is StepStatus.FAILED and part.chance("worked") >= _MAY_HAVE_WORKED and not has_word_of_failure(part.text):
        status = StepStatus.ATTEMPTED
    advised = part.chance(*(f"{intent}.this" for intent in _STATUSES)) >= WORTH_ASKING * part.chance(*_STATUSES)
    return [c.ReportStep(status, words, advised, confidence=done) for words in named_steps]


def _detail(part: Part, context: Context) -> Command | None:
    words = part.value or part.text
    if part.intent == "address" or (part.intent == "value" and context.asked in (Asked.ADDRESS, Asked.CODE)):
        address = find_address(words) or find_address(part.text)
        return c.GiveAddress(address) if address else None
    if part.intent == "introduce" or (part.label in ("value", "fact.name") and context.asked is Asked.NAME):
        return c.Introduce(name) if (name := as_name(words)) else None
    if part.intent not in ("value", "correct"):
        return None
    if context.record:
        return c.AskRecord(context.record, words, stated=True, item=words)
    place = named(words, table("places in a list")) or next(iter(re.findall(r"(?<!\S)[1-9]$", words)), None)
    if context.choices and place and int(place) <= len(context.choices):
        return c.Choose(int(place) if int(place) > 0 else len(context.choices))
    return c.Inform(words, corrects=part.intent == "correct")


def _request(part: Part, context: Context) -> Command | None:
    qualifier, topic = part.qualifier, " ".join(part.marked) or None
    match part.intent:
        case "problem":
            started = find_date(part.text, context.today, "past", context.region)
            is_past = started is not None and started <= context.today and qualifier != "again"
            told = quotable(part.text)
            problem = c.ReportProblem(told, qualifier == "again", qualifier == "other", started if is_past else None)
            return replace(problem, may_be_a_step=bool(part.marked) and part.chance("failed") >= _MAY_HAVE_FAILED)
        case "fixed":
            return c.ReportFixed(part.text) if part.chance("fixed", "worked") >= SURE else None
        case "explain":
            return c.AskAboutStep(part.text)
        case "cancel" if context.asked is Asked.NOTHING and part.chance("forget") >= WORTH_ASKING / 2:
            # Taking back less than was meant would leave their words stored, and an erasure is confirmed anyway.
            return c.Forget("last")
        case "cancel":
            return c.Cancel(part.text)
        case "record" | "claim":
            kind, detail = _KINDS.get(qualifier, "order"), _DETAILS.get(qualifier)
            return c.AskRecord(kind, part.text, part.intent == "claim", topic, detail, every=qualifier == "list")
        case "do" if qualifier in _ACTIONS:
            action = _ACTIONS[qualifier]
            is_refused = stems(refused(part.text)) & stems(action.partition("_")[0])
            # Any "can I get … for my order?" sounds a little like a refund.
            is_a_guess = action == "refund" and part.chance(part.label) < SURE and not stems(part.text) & _OF_MONEY
            return None if is_refused or is_a_guess else c.RequestAction(action, part.text, part.marked)
        case "issue":
            return c.AskIssue(cast(Literal["status", "tried", "fix", "start", "list"], qualifier), topic)
        case "promise":
            return c.AskPromise(topic)
        case "said" if asks_what_we_said(part.text):
            return c.AskQuestion(part.text, leans=True)
        case "said" | "recall" | "earlier":
            return c.AskSaid(topic or part.text)
        case "forget" if qualifier == "last" and (subject := subject_named(part.text)):
            return c.Forget("topic", subject)
        case "forget" if qualifier in ("all", "last"):
            return c.Forget("everything" if qualifier == "all" else "last")
        case "forget":
            return c.Forget("topic", topic or part.text)
    return None
