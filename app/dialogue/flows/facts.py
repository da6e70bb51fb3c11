"""Keeping, recalling and confirming facts."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time

from app.dialogue.commands import AskFact, Cancel, Command, Deny, Inform, Remark, Social, StateFact, WithdrawFact
from app.dialogue.replies.languages import LANGUAGE_FIELD
from app.dialogue.resolution.answers import PRODUCT_FIELD
from app.dialogue.spoken.figures import bare, figures, values_in
from app.dialogue.spoken.phonetic_matching import as_on_record
from app.dialogue.spoken.vocabulary import vocabulary
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.language import detect_language
from app.dialogue.text.spelled_out import is_spelled
from app.dialogue.turn import Turn
from memory.conversations.events import Expecting
from memory.facts.facts import Fact, FactStatus, Writer
from memory.facts.policy import FieldType
from memory.identity.scopes import CustomerScope
from memory.kit.errors import Refused
from memory.kit.words import stems

SURE_OF_THE_WORDS = 0.7
"""Below this confidence of the recogniser's, a value is read back before it is kept. A number always is."""

_FORMS = {FieldType.NAME: Expecting.NAME, FieldType.DIGITS: Expecting.DIGITS, FieldType.DATE: Expecting.DATE}


def is_in_doubt(turn: Turn) -> bool:
    """A recogniser is sure of letters that it has wrong, so spellings and mail addresses are always in doubt."""
    confidence, text = turn.said.confidence, turn.said.text
    return confidence is not None and (confidence < SURE_OF_THE_WORDS or is_spelled(text) or "@" in text)


def state_fact(turn: Turn, command: StateFact) -> None:
    value, is_strange_name = _as_on_record(turn, command)
    may_say = _may_say(turn, command.field)
    may_be_misheard = is_in_doubt(turn) or (is_strange_name and may_say) or _is_a_new_figure(turn, command)
    if may_be_misheard and not may_say and _was_just_heard_alike(turn, command):
        may_be_misheard = False
    doubtful = command.doubtful or may_be_misheard
    if may_be_misheard:
        turn.memory.index.drop(turn.said.id)
    if doubtful and turn.silent:
        return
    # A remark must not change what every teammate is taken to have.
    theirs = [one for one in turn.memory.facts.history(turn.scope, command.field) if one.shared and one.value != value]
    try:
        fact = turn.memory.facts.replace(
            turn.scope,
            command.field,
            value,
            author=Writer.CUSTOMER,
            source=turn.said.id,
            reason=command.reason,
            doubtful=doubtful,
            own=command.about == "me" or bool(theirs),
        )
    except Refused:
        turn.tell("fact_refused", label=_label(turn, command.field))
        return
    if fact.status is not FactStatus.UNCONFIRMED:
        _acknowledge(turn, fact)
        if theirs and command.about == "us" and not fact.shared and _may_say(turn, fact.field):
            turn.ask(Awaiting(question=Question.SHARE, about=[fact.id]), "for_whole_account", **said_as(turn, fact))
        elif len([one for one in turn.commands if not isinstance(one, Social | Remark | Deny)]) == 1:
            turn.ask(_awaiting(fact), None)
    elif not may_say:
        turn.misheard = True
        turn.ask(_asking_for(turn, command.field), "fact_unspoken_unsure", label=_label(turn, command.field))
    elif not _read_back(turn, fact) and turn.question and turn.asks(Question.FACT):
        # One confirmation at a time: this one follows the answer to the first.
        turn.question[0].about.append(fact.id)


def _is_a_new_figure(turn: Turn, command: StateFact) -> bool:
    if turn.said.confidence is None or not figures(command.value):
        return False
    held = turn.memory.facts.current(turn.scope, command.field)
    return held is None or held.value != command.value


def _was_just_heard_alike(turn: Turn, command: StateFact) -> bool:
    """What may not be read back is confirmed by being heard the same twice. The first hearing is dropped either way."""
    found = (turn.memory.facts.get(turn.scope, one) for one in turn.memory.facts.ids_of(turn.scope, command.field))
    is_alike = False
    for first in [one for one in found if one and one.status is FactStatus.UNCONFIRMED]:
        said = turn.memory.log.message(turn.scope, first.source or "")
        if said and said.conversation == turn.visit.conversation and said.id != turn.said.id:
            heard = [values_in(value) or bare(value) for value in (first.value, command.value)]
            is_alike |= heard[0] == heard[1]
            turn.memory.facts.dispute(turn.scope, first.id)
    return is_alike


def ask_again(turn: Turn, awaiting: Awaiting) -> bool:
    """Put a question about a fact once more. False means that the fact has gone."""
    if (fact := turn.memory.facts.get(turn.scope, awaiting.about[0])) is None:
        return False
    if fact.status is FactStatus.UNCONFIRMED:
        return _read_back(turn, fact, then=awaiting.about[1:])
    recall_fact(turn, fact)
    return True


def follow_language(turn: Turn, commands: list[Command]) -> None:
    """Answer in the language that the customer writes. A wish stated now, or one that we cannot meet, stands."""
    catalogues, field = turn.services.languages.catalogues, LANGUAGE_FIELD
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
    if not _may_say(turn, command.field) and facts.history(turn.scope, command.field):
        turn.tell("fact_unspoken", label=label)
    elif command.on and command.on < turn.today:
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
    if not _may_say(turn, fact.field):
        turn.tell("fact_unspoken", fact.id, label=words["label"])
        return
    if fact.stale:
        day = turn.day(fact.confirmed_at or fact.since)
        if not turn.ask(_awaiting(fact), "fact_stale", fact.id, day=day, **words):
            turn.tell("profile_stale_fact", fact.id, day=day, **words)
    elif not (turn.spoken and turn.ask(_awaiting(fact), "fact_check", fact.id, **words)):
        turn.tell("fact_is", fact.id, **words)
        turn.ask(_awaiting(fact), None)
    if fact.reason and fact.owner in turn.scope.owners:
        turn.tell("fact_reason", fact.id, reason=fact.reason)


def withdraw_fact(turn: Turn, command: WithdrawFact) -> None:
    """A value that is named goes only if it is the one held: "not the porch" leaves "the garage" alone."""
    fact = turn.memory.facts.current(turn.scope, command.field)
    if fact and _is_a_teammates(turn, fact):
        turn.tell("fact_is_the_accounts", fact.id, label=turn.words.label(fact.label))
    elif fact and (not command.value or command.value == fact.value or stems(command.value) & stems(fact.value)):
        turn.memory.facts.dispute(turn.scope, fact.id)
        turn.tell("fact_withdrawn", label=turn.words.label(fact.label))
    else:
        turn.tell("all_right")


def share(turn: Turn, awaiting: Awaiting, *, yes: bool) -> None:
    if yes and (fact := turn.memory.facts.get(turn.scope, awaiting.about[0])):
        turn.memory.facts.share_with_account(turn.scope, fact.id)
        turn.tell("kept_for_account", fact.id)
    else:
        turn.tell("kept_for_you")


def take_back(turn: Turn, awaiting: Awaiting) -> bool:
    """Undo what the last message had noted, so that the earlier value holds again."""
    fact = turn.memory.facts.get(turn.scope, awaiting.about[0])
    if fact is None or fact.source not in awaiting.prompted_by or fact.status is FactStatus.UNCONFIRMED:
        return False
    turn.memory.facts.take_back(turn.scope, fact.id)
    turn.tell("fact_taken_back", label=turn.words.label(fact.label))
    return True


def confirm_fact(turn: Turn, awaiting: Awaiting, rest: list[Command], *, yes: bool) -> list[Command]:
    """Return the commands that remain. "Yes, email" repeats the value, and "yes, but text me" corrects it."""
    fact = turn.memory.facts.get(turn.scope, awaiting.about[0])
    told = [one for one in rest if isinstance(one, StateFact) and one.field == awaiting.detail]
    corrected = any(fact is None or one.value.casefold() != fact.value.casefold() for one in told)
    if not awaiting.put and (rest or not yes) and not corrected:
        # What was only shown or noted is taken back by a bare no, and left alone by anything else.
        if not all(isinstance(one, Cancel) for one in rest):
            return rest
        if take_back(turn, awaiting):
            return []
    _confirm(turn, awaiting, fact, yes=yes and not corrected, corrected=corrected)
    return [one for one in rest if (corrected or one not in told) and not isinstance(one, Cancel | Inform)]


def _confirm(turn: Turn, awaiting: Awaiting, fact: Fact | None, *, yes: bool, corrected: bool) -> None:
    if fact is None:
        turn.tell("all_right")
    elif yes and fact.status is FactStatus.UNCONFIRMED:
        _acknowledge(turn, turn.memory.facts.reconfirm(turn.scope, fact.id))
        if said := turn.memory.log.message(turn.scope, fact.source or ""):
            turn.memory.log.make_searchable(turn.visit, said)
    elif yes:
        turn.memory.facts.reconfirm(turn.scope, fact.id)
        turn.tell("fact_confirmed", fact.id)
    else:
        if (not corrected and not _is_a_teammates(turn, fact)) or fact.status is FactStatus.UNCONFIRMED:
            turn.memory.facts.dispute(turn.scope, fact.id)
        turn.misheard = fact.status is FactStatus.UNCONFIRMED
        if not corrected:
            asking = _asking_for(turn, fact.field)
            is_name = turn.spoken and turn.misheard and asking.form is Expecting.NAME
            turn.ask(asking, "spell_name" if is_name else "which_value", label=turn.words.label(fact.label))
    waiting = (turn.memory.facts.get(turn.scope, other) for other in awaiting.about[1:])
    if (queue := [other for other in waiting if other]) and not turn.question:
        _read_back(turn, queue[0], then=[other.id for other in queue[1:]])


def said_as(turn: Turn, fact: Fact) -> dict[str, str]:
    rule = turn.memory.policies.current(turn.scope).rule(fact.field)
    value = turn.words.value(fact.field, rule, fact.value)
    if rule.type is FieldType.DATE:
        # A value that was kept before the field had this type is said as it stands.
        with suppress(ValueError):
            value = turn.words.day(date.fromisoformat(fact.value), date.min)
    return {"label": turn.words.label(fact.label), "value": value}


def _is_a_teammates(turn: Turn, fact: Fact) -> bool:
    return turn.memory.facts.is_the_teams(turn.scope, fact)


def _may_say(turn: Turn, field: str) -> bool:
    rule = turn.memory.policies.current(turn.scope).fields.get(field)
    return not turn.spoken or rule is None or rule.spoken


def _read_back(turn: Turn, fact: Fact, then: Sequence[str] = ()) -> bool:
    awaiting = Awaiting(question=Question.FACT, about=[fact.id, *then], detail=fact.field)
    said = turn.memory.log.message(turn.scope, fact.source or "") if turn.spoken else None
    key = "fact_heard_spelled" if said and is_spelled(said.text) and fact.value.isalpha() else "fact_heard"
    return turn.ask(awaiting, key, fact.id, letters=", ".join(fact.value.upper()), **said_as(turn, fact))


def _asking_for(turn: Turn, field: str) -> Awaiting:
    rule = turn.memory.policies.current(turn.scope).fields.get(field)
    return Awaiting(question=Question.VALUE, detail=field, form=_FORMS.get(rule.type) if rule else None)


def _as_on_record(turn: Turn, command: StateFact) -> tuple[str, bool]:
    """Return the value, and whether it is a spoken name that neither their record nor the company's words bear out.

    A recogniser writes "Jeffrey" for Geoffrey, and is as sure of that as of anything.
    """
    rule = turn.memory.policies.current(turn.scope).fields.get(command.field)
    if command.field == PRODUCT_FIELD and turn.said.confidence is not None and not is_spelled(turn.said.text):
        known = " ".join(vocabulary(turn.memory, turn.visit))
        value, held = as_on_record(command.value, known), turn.memory.facts.current(turn.scope, command.field)
        return value, not stems(value) <= stems(f"{known} {held.value if held else ''}")
    if not (turn.spoken and rule and rule.type is FieldType.NAME) or is_spelled(turn.said.text):
        return command.value, False
    own = turn.memory.customers.describe(turn.scope).name if isinstance(turn.scope, CustomerScope) else ""
    value = as_on_record(command.value, own)
    return value, turn.said.confidence is not None and not set(value.split()) <= set(own.split())


def _acknowledge(turn: Turn, fact: Fact) -> None:
    if fact.status is FactStatus.AWAITING_APPROVAL:
        turn.tell("fact_awaits_approval", fact.id, label=turn.words.label(fact.label))
        return
    rule = turn.memory.policies.current(turn.scope).rule(fact.field)
    if fact.field == LANGUAGE_FIELD:
        turn.choose_language()
    key = own if turn.words.has(own := f"kept_{fact.field}") else "kept"
    turn.tell(key if _may_say(turn, fact.field) else "fact_unspoken_kept", fact.id, **said_as(turn, fact))
    if rule.type is FieldType.LANGUAGE and fact.value != turn.words.language:
        turn.tell("only_this_language")
    if not isinstance(turn.scope, CustomerScope):
        turn.tell("kept_for_now")
    elif not turn.memory.customers.remembers(turn.scope):
        turn.tell("kept_memory_off")


def _awaiting(fact: Fact) -> Awaiting:
    return Awaiting(question=Question.FACT, about=[fact.id], detail=fact.field)


def _label(turn: Turn, field: str) -> str:
    rule = turn.memory.policies.current(turn.scope).fields.get(field)
    return turn.words.label(rule.label) if rule else field.replace("_", " ")
