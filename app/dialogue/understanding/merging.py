"""Makes one reading of a message out of the commands of its parts."""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.reading import Asked, Context
from app.dialogue.text.tokens import plain, trimmed
from app.dialogue.understanding.facts import FIELDS
from app.dialogue.understanding.facts import SURE as SURE_OF_A_FACT
from app.dialogue.understanding.intents import LIKELY, SURE
from app.dialogue.understanding.wording import (
    changes_their_mind,
    consents,
    gives_an_alternative,
    goes_on_about_another,
    goes_on_asking,
    has_form_of_a_question,
    has_word_of_success,
    has_word_of_yes,
    is_unreal,
    names_somebody,
    opens_with_a_yes,
    retracts,
    speaks_of_deliveries,
    supposes,
    tells_of_persistence,
    tells_of_success,
)
from memory.issues.status import StepStatus
from memory.kit.words import content_words

_SHORT_OF_CONSENT = 0.75
_A_TOSS_UP = 0.6
"""Below this, a yes that has no word of yes is wrong as often as right."""
_BEYOND_DOUBT, _CERTAIN = 0.9, 0.99
_POINTS_BACK = re.compile(r"(?i)\b(?:it|that|those|them|they)\b")
_SIGNATURE = re.compile(r"\n-- ?\n|\n(?:[A-Z][\w'-]*\.? ?){1,3}\s*\Z")
_LASTING = (c.StateFact, c.WithdrawFact, c.Forget, c.OptOut)
"""Nothing in a signature sets these. It stands below two dashes, or is a name on the last line."""


def merged(commands: list[Command], words: str, context: Context) -> list[Command]:
    commands = _with_lead_ins(_with_suppositions(_with_details(_with_one_problem(commands)), words), words)
    if signature := _SIGNATURE.search(words):
        commands = [one for one in commands if one.span[1] <= signature.start() or _stands_in_a_signature(one)]
    commands = [
        c.Remark(trimmed(words[slice(*one.span)]), span=one.span)
        if isinstance(one, c.StateFact) and not one.about and goes_on_about_another(words, one.span[0])
        else one
        for one in commands
    ]
    is_a_fragment = context.question and [*map(type, commands)] == [c.Remark] and goes_on_asking(words)
    if is_a_fragment and context.asked is not Asked.STEP_OUTCOME:
        return [c.AskQuestion(trimmed(words), leans=True, span=commands[0].span)]
    if not tells_of_success(words):
        persists = tells_of_persistence(words) and not has_word_of_success(words)
        # An issue is closed on "worked", so the customer is asked whether it helped.
        commands = [
            replace(one, status=StepStatus.FAILED if persists else StepStatus.ATTEMPTED)
            if isinstance(one, c.ReportStep) and one.status is StepStatus.WORKED and not _tells_outcome(one, words)
            else one
            for one in commands
        ]
    if context.asked is Asked.YES_NO:
        if set(commands) == {c.Deny()} and not context.field and gives_an_alternative(words):
            commands = [*commands, c.Remark(trimmed(words), span=(0, len(words)))]
        elif c.Affirm() not in commands and c.RequestAction in map(type, commands) and changes_their_mind(words):
            commands = [c.Deny(), *commands]
        if not has_word_of_yes(words):
            commands = [
                c.Unclear(span=one.span) if isinstance(one, c.Affirm) and one.confidence < _A_TOSS_UP else one
                for one in commands
            ]
        most = 1.0 if consents(words) else _SHORT_OF_CONSENT
        commands = [
            replace(one, confidence=min(one.confidence, most)) if isinstance(one, c.Affirm) else one
            for one in _as_an_answer(commands, context)
        ]
    elif context.asked is Asked.STEP_OUTCOME:
        commands = _as_an_outcome(commands)
    elif context.asked is Asked.CODE and [*map(type, commands)] == [c.ReportProblem] and _names_no_thing(words):
        commands = [c.WantCode()]
    elif context.asked is Asked.CHOICE and commands == [c.Social("acknowledge")]:
        commands = [c.Affirm()]
    elif not context.question and commands == [c.Social("acknowledge")] and opens_with_a_yes(words):
        # A greeting can end on a question that the reader is not shown.
        commands = [c.Affirm(span=commands[0].span)] if len(words.split()) == 1 else commands
    if c.ReportProblem in map(type, commands) and not names_somebody(words):
        # Beside a problem, "I need your help with this" asks for nobody else.
        commands = [one for one in commands if not isinstance(one, c.WantPerson)]
    commands = _without_goodbye(_without_guessed_steps(commands, words))
    if c.AskAboutStep in map(type, commands):
        # Whoever asks how a step is done has not turned it down.
        commands = [one for one in commands if not isinstance(one, c.DeclineStep)]
    if any(isinstance(one, c.AskQuestion | c.ReportProblem | c.RequestAction) for one in commands):
        # A guess at what was said in passing is not worth a question of its own.
        commands = [
            c.Remark(trimmed(words[slice(*one.span)]), one, span=one.span)
            if isinstance(one, c.StateFact) and _is_a_guess(one, words)
            else one
            for one in commands
        ]
    if any(isinstance(one, c.RequestAction) and one.confidence >= LIKELY for one in commands):
        commands = [one for one in commands if not isinstance(one, c.RequestAction) or one.confidence >= LIKELY]
    if any(not isinstance(one, c.Unclear | c.Social) for one in commands):
        commands = [one for one in commands if not isinstance(one, c.Unclear)]
    # Of two values for a field the surer holds, unless they correct themselves.
    facts = [one for one in commands if isinstance(one, c.StateFact)]
    facts.sort(key=lambda one: not one.doubtful if retracts(words) else round(one.confidence, 1))
    stated = {one.field: one for one in facts}
    commands = [one for one in commands if not isinstance(one, c.StateFact) or one is stated[one.field]]
    return list(dict.fromkeys(one for one in commands if not (isinstance(one, c.WithdrawFact) and one.field in stated)))


def _stands_in_a_signature(command: Command) -> bool:
    return command.confidence >= LIKELY if isinstance(command, c.AskQuestion) else not isinstance(command, _LASTING)


def _tells_outcome(step: c.ReportStep, words: str) -> bool:
    """Success can be told by what the thing now does: "reseated it and it has charged ever since"."""
    after = words[slice(*step.span)].rpartition(step.text)[2] if step.text else ""
    least = 1 if step.confidence >= _CERTAIN else 2
    return step.confidence >= _BEYOND_DOUBT and len(content_words(after)) >= least and not tells_of_persistence(words)


def _with_suppositions(commands: list[Command], words: str) -> list[Command]:
    """An "if" that was cut off from its question belongs to it. What would be so if it held is no fact."""
    kept: list[Command] = []
    for command in commands:
        own = words[slice(*command.span)]
        before = kept[-1] if kept else None
        is_if = before is not None and supposes(words[slice(*before.span)]) and words[before.span[1] - 1] not in ".?!"
        if isinstance(command, c.StateFact) and (is_if or supposes(own)) and is_unreal(own):
            kept.append(c.Remark(trimmed(own), span=command.span))
        elif not (isinstance(command, c.RequestAction | c.AskQuestion) and supposes(own)):
            kept.append(command)
        elif isinstance(before, c.AskQuestion | c.AskRecord | c.AskPlace) and words[before.span[1] - 1] not in ".?!":
            span = (before.span[0], command.span[1])
            kept[-1] = c.AskQuestion(trimmed(words[slice(*span)]), span=span)
        elif isinstance(before, c.Remark) and command.confidence < _BEYOND_DOUBT and "?" not in own:
            kept.append(c.Remark(trimmed(own), span=command.span))
        else:
            kept.append(command)
    return kept


def _with_lead_ins(commands: list[Command], words: str) -> list[Command]:
    """What only leads up to a question wants no answer of its own: "the small one then, what does that cost"."""
    kept: list[Command] = []
    for command in commands:
        before = kept[-1] if kept else None
        lead_in = words[slice(*before.span)] if before else ""
        is_pair = isinstance(command, c.AskQuestion) and not has_form_of_a_question(lead_in)
        if is_pair and isinstance(before, c.AskQuestion):
            span = (before.span[0], command.span[1])
            if lead_in.endswith((".", "!")) and before.confidence < _BEYOND_DOUBT:
                kept[-1] = c.Remark(before.text, span=before.span)
            elif _POINTS_BACK.search(words[slice(*command.span)]):
                kept[-1] = replace(before, text=trimmed(words[slice(*span)]), span=span)
                continue
        kept.append(command)
    return kept


def _without_guessed_steps(commands: list[Command], words: str) -> list[Command]:
    """In "no wipes here, I'll do it tomorrow", words that name no step must not mark the advised one as tried."""
    is_put_off = any(isinstance(one, c.ReportStep) and one.status is StepStatus.PLANNED for one in commands)
    if not is_put_off and not any(isinstance(one, c.AskQuestion | c.AskAboutStep | c.WantPerson) for one in commands):
        return commands
    return [
        c.Remark(trimmed(words[slice(*one.span)]), span=one.span)
        if isinstance(one, c.ReportStep) and one.status.tried and not one.text and one.confidence < SURE
        else one
        for one in commands
    ]


def _without_goodbye(commands: list[Command]) -> list[Command]:
    """Whoever goes on to ask for something has not left: "that's all, oh wait, how long is delivery"."""
    asked = [one.span for one in commands if isinstance(one, c.AskQuestion | c.AskRecord | c.RequestAction)]
    return [one for one in commands if one != c.Social("goodbye") or all(span < one.span for span in asked)]


def _is_a_guess(fact: c.StateFact, words: str) -> bool:
    """Any place can sound like one for parcels."""
    is_any_place = fact.field == FIELDS["delivery"] and not speaks_of_deliveries(words[slice(*fact.span)])
    return is_any_place or (fact.doubtful and fact.confidence < SURE_OF_A_FACT)


def _names_no_thing(words: str) -> bool:
    """With a code on its way, such a complaint is about the code."""
    said = set(plain(words).split())
    return bool(said & {"nothing", "anything", "it", "nada"}) and not said & {"my", "our", "the", "mi", "el", "la"}


def _with_one_problem(commands: list[Command]) -> list[Command]:
    """A problem told in two parts is one, and a step that is told beside it has not fixed it."""
    kept: list[Command] = []
    place: int | None = None
    for command in commands:
        first = kept[place] if place is not None else None
        if not isinstance(command, c.ReportProblem):
            kept.append(command)
        elif place is not None and isinstance(first, c.ReportProblem) and not command.separate:
            kept[place] = replace(
                first,
                text=command.text if first.separate else f"{first.text}, {command.text}",
                span=(command.span[0] if first.separate else first.span[0], command.span[1]),
                returning=first.returning or command.returning,
                started=first.started or command.started,
                confidence=max(first.confidence, command.confidence),
            )
        else:
            place = len(kept)
            kept.append(command)
    return [
        replace(one, status=StepStatus.FAILED)
        if place is not None and isinstance(one, c.ReportStep) and one.status is StepStatus.ATTEMPTED
        else one
        for one in kept
    ]


def _with_details(commands: list[Command]) -> list[Command]:
    """A detail that follows a request in the same message belongs to it: "refund the lamp, no sorry, the rug"."""
    kept: list[Command] = []
    for command in commands:
        places = [place for place, one in enumerate(kept) if isinstance(one, c.RequestAction)]
        if isinstance(command, c.Inform) and places and isinstance(request := kept[places[-1]], c.RequestAction):
            kept[places[-1]] = replace(request, details=(*(() if command.corrects else request.details), command.text))
        elif isinstance(command, c.RequestAction) and places and _is_bare(earlier := kept[places[-1]], command.action):
            assert isinstance(earlier, c.RequestAction)
            both = f"{earlier.text}, {command.text}"
            kept[places[-1]] = replace(command, text=both, span=(earlier.span[0], command.span[1]))
        else:
            kept.append(command)
    return kept


def _is_bare(request: Command, action: str) -> bool:
    """In "I need to move my visit, can you make it Friday", the second request only completes the first."""
    return isinstance(request, c.RequestAction) and request.action == action and not request.details


def _as_an_answer(commands: list[Command], context: Context) -> list[Command]:
    """Whatever changes a detail of the question is no yes to it, and neither is a yes that is taken back."""
    changes = any(
        isinstance(one, c.Inform | c.Cancel)
        or (isinstance(one, c.AskRecord) and one.stated and one.kind == context.record)
        for one in commands
    )
    if changes or c.Deny() in commands:
        return [c.Deny(), *(one for one in commands if not isinstance(one, c.Affirm | c.Deny))]
    if c.Social("wait") in commands or c.Unsure() in commands:
        return [one for one in commands if not isinstance(one, c.Affirm)]
    return commands


def _as_an_outcome(commands: list[Command]) -> list[Command]:
    if any(not isinstance(one, c.Affirm | c.Deny | c.Social) for one in commands):
        return [one for one in commands if not isinstance(one, c.Affirm | c.Deny)]
    outcomes: dict[Command, StepStatus] = {c.Affirm(): StepStatus.WORKED, c.Deny(): StepStatus.FAILED}
    return [c.ReportStep(outcomes[one], advised=True, span=one.span) if one in outcomes else one for one in commands]
