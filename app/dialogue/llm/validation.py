"""Validates each proposal against what the model was shown: declared names, given ids, and the customer's words."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from app.dialogue import commands as c
from app.dialogue.commands import SlotValue, Span
from app.dialogue.llm import slot_values
from app.dialogue.llm.company import FORMS, guidance_of, matters_of, programs_of
from app.dialogue.llm.intents import ACTS, ANSWERS, MAX_PROPOSALS, QUOTE_A_VALUE, Proposal
from app.dialogue.llm.quotes import find, find_nearly
from app.dialogue.llm.view import View
from app.dialogue.reading import Asked, Context
from app.dialogue.text.addresses import find_address
from app.dialogue.text.own_words import own_words
from app.dialogue.text.values import Values
from memory.audit.llm_readings import Kind, Proposed, Ref, Refusal
from memory.conversations.events import Author
from memory.facts.policy import FieldRule
from memory.kit.errors import Refused
from memory.knowledge.markdown import take_apart
from memory.procedures.format import SlotType
from memory.procedures.guides import guide_named
from memory.procedures.program import Program

_SOME_OF_AN_ITEM = re.compile(r"(r\d+\.\d+) ?x ?([1-9]\d{0,5})")


@dataclass
class Validated:
    """What the audit log keeps of a proposal, and what is worked out from it for this turn alone."""

    proposed: Proposed
    value: str = ""
    issue: str | None = None
    advice: str | None = None
    records: list[str] = field(default_factory=list)
    slots: list[SlotValue] = field(default_factory=list)
    owner: "Validated | None" = None
    """Of a slot, the new request that it is for."""
    amends: bool = False
    """It asks again for the request in hand."""
    agreed: c.Command | None = None
    """The trained reader's command of the same meaning."""

    def ids(self, *kinds: Kind) -> list[str]:
        return [*dict.fromkeys(ref.id for ref in self.proposed.refs if ref.kind in kinds)]


def declared_names(view: View, act: str) -> Collection[str] | None:
    """Return what `name` may be, if that depends on the company."""
    turn = view.turn
    match act:
        case "do":
            return ["", *(name for name, one in programs_of(turn).items() if not one.procedure.guide)]
        case "fact" | "withdraw_fact" | "ask_fact":
            return [*turn.policy.fields]
        case "forget":
            return ["everything", "last", "topic", *turn.policy.fields]
        case "ask_record" | "claim_record":
            return [*turn.memory.agents.current(turn.scope).kinds, *(one.kind for one in view.records.values())]
        case "sensitive":
            return matters_of(turn)
        case "declined":
            return [*guidance_of(turn)]
    return None


class _Refused(Exception):
    def __init__(self, why: Refusal) -> None:
        self.why = why


class Validation:
    def __init__(self, view: View, words: str, context: Context, values: Values) -> None:
        """`words` are the message's own, with blanks in place of any that pose as an instruction."""
        self._view, self._turn = view, view.turn
        self._words = words
        self._context = context
        self._values = values
        self._programs = programs_of(view.turn)
        self._done: list[Validated] = []

    def of(self, proposals: Sequence[Proposal]) -> list[Validated]:
        seen: list[Proposal] = []
        for proposal in proposals[:MAX_PROPOSALS]:
            if proposal not in seen:
                one = Validated(Proposed())
                try:
                    self._vet(proposal, one)
                except _Refused as refused:
                    one.proposed.refused = refused.why
                self._done.append(one)
                seen.append(proposal)
        return self._done

    def _vet(self, proposal: Proposal, one: Validated) -> None:
        if (act := ACTS.get(proposal.act)) is None:
            raise _Refused(Refusal.UNKNOWN_ACT)
        proposed, one.value = one.proposed, proposal.value.strip()
        proposed.act = proposal.act
        proposed.refs = [self._ref(short, act.kinds) for short in proposal.ids or ()] if act.kinds else []
        one.records = one.ids(Kind.RECORD, Kind.ITEM)
        if proposal.act == "slot":
            self._slot(proposal, one)
            return
        if (names := act.names or declared_names(self._view, proposal.act)) is not None:
            is_of_records = proposal.act.endswith("_record") and one.records
            name = self._view.records[one.records[0]].kind if is_of_records else proposal.name
            proposed.name = self._among(name, names)
        is_whole = not proposal.quote.strip() and not act.needs_words
        proposed.span = (0, len(self._words)) if is_whole else self._span(find_nearly(proposal.quote, self._words))
        if proposal.act in QUOTE_A_VALUE:
            proposed.value = self._within(one.value, proposed.span)
        self._check(one)

    def _check(self, one: Validated) -> None:
        proposed, awaiting = one.proposed, self._turn.state.awaiting
        quoted = self._words[slice(*proposed.span)]
        if proposed.act in ANSWERS and not (awaiting or self._turn.state.agenda):
            raise _Refused(Refusal.NOT_ASKED)
        match proposed.act:
            case "yes" | "no" if self._context.asked is Asked.STEP_OUTCOME:
                raise _Refused(Refusal.NOT_ASKED)
            case "choose":
                self._among(one.value, ["all", *map(str, range(1, len(self._context.choices) + 1))], Refusal.NOT_ASKED)
            case "fact":
                one.value = self._stored(self._turn.policy.rule(proposed.name), one)
            case "introduce":
                self._span(proposed.value)
            case "forget" if proposed.name == "topic":
                self._span(proposed.value)
            case "contact":
                one.value = find_address(quoted) or ""
                if not one.value:
                    raise _Refused(Refusal.BAD_VALUE)
            case "step" | "not_done":
                self._step(one)
            case "do":
                self._request(one)

    def _stored(self, rule: FieldRule, one: Validated) -> str:
        """A value from a closed list may be the model's word for theirs. Any other is copied from the message."""
        if rule.choices or rule.type in FORMS:
            try:
                return rule.normalise(one.value)
            except Refused:
                raise _Refused(Refusal.BAD_VALUE) from None
        words = self._words[slice(*self._span(one.proposed.value))]
        value = self._values.stored(rule, words, self._context.today, self._context.region)
        if not value or self._turn.policy.without_forbidden(value) != value:
            raise _Refused(Refusal.BAD_VALUE)
        return value

    def _step(self, one: Validated) -> None:
        # A step with no text is taken for the advised one, so a text that they never wrote must not pass for none.
        if one.proposed.act == "step" and one.value and not one.ids(Kind.STEP, Kind.SENTENCE):
            self._span(one.proposed.value)
        steps, articles = one.ids(Kind.STEP), one.ids(Kind.ARTICLE, Kind.SENTENCE)
        for ref in (ref for ref in one.proposed.refs if ref.kind is Kind.SENTENCE):
            if (article := self._turn.articles.get(ref.id)) and ref.place is not None:
                texts = article.steps if guide_named(ref.id) else [s.text for s in take_apart(article.text).sentences]
                one.advice = next((text for text in texts[ref.place :][:1] if text in article.steps), one.advice)
        of_step = [issue.id for issue in self._view.issues if any(step.id in steps for step in issue.steps)]
        is_new = any(other.proposed.act == "problem" and not other.proposed.refused for other in self._done)
        of_article = [i.id for i in self._view.issues if i.is_open and i.article in articles and not is_new]
        one.issue = next(iter([*of_step, *one.ids(Kind.ISSUE), *of_article]), None)

    def _request(self, one: Validated) -> None:
        if (program := self._programs.get(one.proposed.name)) is None or not program.kind:
            one.records = []
        elif any(self._view.records[record].kind != program.kind for record in one.records):
            raise _Refused(Refusal.UNKNOWN_ID)
        elif (items := next(program.slots(SlotType.ITEMS), None)) and one.ids(Kind.ITEM):
            said = SlotValue(items.slot, self._turn.said.id, one.proposed.span)
            one.slots = slot_values.items(said, [r for r in one.proposed.refs if r.kind is Kind.ITEM], self._view)
        in_hand = self._view.request
        if in_hand and in_hand.action == one.proposed.name and all(o.proposed.act != "cancel" for o in self._done):
            one.amends = in_hand.record is None or one.records in ([], [in_hand.record])

    def _slot(self, proposal: Proposal, one: Validated) -> None:
        found = ((owner, program, node) for owner, program in self._owners() for node in program.slots())
        owner, program, node = next((each for each in found if each[2].slot == proposal.name), (None, None, None))
        if program is None or node is None:
            raise _Refused(Refusal.UNKNOWN_NAME)
        one.proposed.name, one.owner = node.slot, owner
        if owner and owner.proposed.refused:
            raise _Refused(owner.proposed.refused)
        options = [self._view.option_slots[short] for short in proposal.ids or () if short in self._view.option_slots]
        kinds = {self._view.records[record].kind for record in one.records}
        if any(slot != node.slot for slot, _ in options) or kinds - {program.kind}:
            raise _Refused(Refusal.UNKNOWN_ID)
        is_copied = node.step.type in (SlotType.TEXT, SlotType.ADDRESS)
        message, span = self._in_their_messages([one.value] * is_copied + [proposal.quote])
        if message == self._turn.said.id:
            one.proposed.span = span
        record = next(iter([*one.records, *(record for _, record in options)]), None)
        said = SlotValue(node.slot, message, span, record=record if node.step.each else None)
        if (slots := slot_values.of(node, said, one.value, one.proposed.refs, self._view)) is None:
            raise _Refused(Refusal.BAD_VALUE)
        one.slots = slots
        if node.step.type not in (SlotType.RECORD, SlotType.ITEMS):
            one.records = []

    def _owners(self) -> list[tuple[Validated | None, Program]]:
        """A slot is of the last request or problem of the message that has one by that name, or of the one in hand."""
        view, named = self._view, list[tuple[Validated | None, str | None]]()
        for one in reversed(self._done):
            if one.proposed.act == "do":
                named.append((one, one.proposed.name))
            elif one.proposed.act == "problem":
                named += [(None, guide_named(article)) for article in one.ids(Kind.ARTICLE, Kind.SENTENCE)]
        named.append((None, view.request.action if view.request else None))
        named += [(None, guide_named(one.article)) for one in (self._turn.issue, *view.issues) if one and one.is_open]
        return [(owner, self._programs[name]) for owner, name in named if name in self._programs]

    def _in_their_messages(self, quotes: Sequence[str]) -> tuple[str, Span]:
        earlier = [(one.id, own_words(one.text)) for one in self._view.earlier if one.author is Author.CUSTOMER]
        for quote in quotes:
            for message, words in [(self._turn.said.id, self._words), *reversed(earlier)]:
                if span := find_nearly(quote, words):
                    return message, span
        raise _Refused(Refusal.NOT_THEIR_WORDS)

    def _within(self, value: str, quote: Span) -> Span | None:
        span = find(value, self._words[slice(*quote)])
        return (quote[0] + span[0], quote[0] + span[1]) if span else find(value, self._words)

    def _ref(self, short: str, kinds: Sequence[Kind]) -> Ref:
        some = _SOME_OF_AN_ITEM.fullmatch(short)
        if (ref := self._view.ids.get(some[1] if some else short)) is None or ref.kind not in kinds:
            raise _Refused(Refusal.UNKNOWN_ID)
        return ref.model_copy(update={"count": int(some[2])}) if some else ref

    @staticmethod
    def _among(name: str, names: Collection[str], why: Refusal = Refusal.UNKNOWN_NAME) -> str:
        if name not in names:
            raise _Refused(why)
        return name

    @staticmethod
    def _span(span: Span | None) -> Span:
        if span is None:
            raise _Refused(Refusal.NOT_THEIR_WORDS)
        return span
