"""What is never done on a model's word alone. The trained reader, a button or a key must agree.

In a language that the trained reader does not know it cannot agree. A step or a withdrawn fact then rests on the
model's quotation, and consent to an action or an erasure needs a button or a link.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.flows.answers import SURE_OF_CONSENT
from app.dialogue.llm.quotes import overlap
from app.dialogue.llm.validation import Validated
from app.dialogue.state import CONSENTS, GUIDE_QUESTIONS, Awaiting, Question
from app.dialogue.understanding.tagging import Part
from memory.audit.llm_readings import Proposed, Refusal

BEYOND_DOUBT = 0.95
NOT_RULED_OUT = 0.03

_CONFIRMATIONS = (Question.FACT, Question.SHARE, Question.MEANING)
_RESERVATIONS = (c.Deny, c.Cancel, c.Inform, c.Forget)
_AT_ONCE: dict[str, tuple[type, ...]] = {
    "person": (c.WantPerson, c.WantCallback, c.RaiseSensitive),
    "sensitive": (c.RaiseSensitive,),
    "callback": (c.WantCallback,),
    "no_person": (c.NoPerson,),
    "sign_out": (c.SignOut,),
}
_OF_A_STEP = ("failed", "worked", "tried", "fixed")
_NEWS = {
    "failed": (*_OF_A_STEP, "no", "problem.again"),
    "done": (*_OF_A_STEP, "yes"),
    "worked": ("worked", "fixed", "yes"),
    "fixed": ("worked", "fixed", "yes"),
    "withdraw_fact": ("withdraw", "forget", "correct", "cancel"),
    "not_done": ("untried", "correct", "no", "skip", "plan", "cancel"),
}
"""The trained reader's labels, of which one must be possible for what changes the record of a problem or a fact."""
_NEVER_MISSED = (c.WantPerson, c.RaiseSensitive, c.SignOut, c.OptOut)


@dataclass(frozen=True)
class Corroboration:
    local: Sequence[Command]
    parts: Sequence[Part]
    awaiting: Awaiting | None
    is_a_button: bool
    is_foreign: bool
    """Code finds the conversation to be in a language that the trained reader does not know."""
    may_be_foreign: bool
    """The model says so. That can tighten a guard, and never loosen one."""
    has_a_place_to_lose: bool
    """A cancellation may take them out of the queue, or withdraw an action that awaits approval."""

    def weigh(self, validated: Sequence[Validated]) -> None:
        """Mark what is refused, and what must be put to the customer first."""
        for one in (one for one in validated if not (one.proposed.refused or self.is_a_button)):
            proposed = one.proposed
            if proposed.act == "yes":
                proposed.refused = self._fault_of_a_yes(validated)
            elif proposed.act == "fact":
                self._weigh_fact(one)
            elif proposed.act == "pace":
                one.agreed = next((own for own in self._known if own == c.SetPace(proposed.name == "slow")), None)
            elif self._rules_out(proposed):
                proposed.refused = Refusal.NOT_AGREED
            else:
                proposed.put_to_customer = not self._agrees(proposed.act, proposed.name)

    def missed(self, commands: Sequence[Command]) -> list[Command]:
        """A model cannot keep a customer from a person, from signing out or from being left alone."""
        read = {type(c.likeliest(one)) for one in commands}
        read |= {c.WantPerson} if read & {c.WantCallback, c.NoPerson} else set()
        # "No smell of burning" answers a guide, and raises no danger.
        read |= {c.RaiseSensitive} if self.awaiting and self.awaiting.question in GUIDE_QUESTIONS else set()
        sure = [one for one in self._known if isinstance(one, _NEVER_MISSED) and one.confidence >= BEYOND_DOUBT]
        return [replace(one, grounded=True) for one in sure if type(one) not in read]

    def alone(self) -> list[Command]:
        """Return the trained reader's commands, less a yes that it is in no position to hear."""
        is_weighty = self.awaiting is not None and self.awaiting.question in CONSENTS
        if is_weighty and (self.is_foreign or self.may_be_foreign) and not self.is_a_button:
            return [one for one in self.local if one != c.Affirm()] or [c.Unclear()]
        return [*self.local]

    @property
    def _known(self) -> Sequence[Command]:
        return () if self.is_foreign else self.local

    def _rules_out(self, proposed: Proposed) -> bool:
        labels = _NEWS.get(proposed.name if proposed.act == "step" else proposed.act)
        if proposed.act in ("no", "cancel") and self.awaiting and self.awaiting.question is Question.FACT:
            labels = ("no", *_NEWS["withdraw_fact"])
        if not labels or self.is_foreign:
            return False
        here = [part.chance(*labels) for part in self.parts if overlap(part.span, proposed.span)]
        return max(here, default=0) < NOT_RULED_OUT

    def _fault_of_a_yes(self, validated: Sequence[Validated]) -> Refusal | None:
        question = self.awaiting.question if self.awaiting else None
        if question is Question.WANT_PERSON and c.Deny() in self._known:
            return Refusal.NOT_AGREED
        if question not in (*CONSENTS, *_CONFIRMATIONS):
            return None
        if self.is_foreign or self.may_be_foreign:
            return Refusal.NEEDS_A_BUTTON
        least = SURE_OF_CONSENT if question in CONSENTS else 0
        agrees = any(one == c.Affirm() and one.confidence >= least for one in self.local)
        if question in CONSENTS:
            # Whatever was said beside the yes may be its "but", and must not be lost.
            is_heeded = any(one.proposed.act in ("slot", "do", "forget", "cancel") for one in validated)
            agrees &= is_heeded or not any(isinstance(one, _RESERVATIONS) for one in self.local)
            agrees &= not any(one.proposed.refused for one in validated if one.proposed.act != "yes")
        return None if agrees else Refusal.NOT_AGREED

    def _weigh_fact(self, one: Validated) -> None:
        value = one.value.casefold()
        for local in self._known:
            told = local.may_state if isinstance(local, c.Remark) else local
            if isinstance(told, c.StateFact) and told.field == one.proposed.name and told.value:
                theirs, is_sure = told.value.casefold(), told is local and not told.doubtful
                if theirs == value or (is_sure and (theirs in value or value in theirs)):
                    one.agreed = replace(told, doubtful=told.doubtful and told is local, span=one.proposed.span)
        one.proposed.put_to_customer = not isinstance(one.agreed, c.StateFact) or one.agreed.doubtful

    def _agrees(self, act: str, name: str) -> bool:
        meanings = [one.options[0] if isinstance(one, c.Ambiguous) else one for one in self._known]
        if act == "cancel" and self.has_a_place_to_lose:
            return any(isinstance(one, c.Cancel | c.NoPerson) for one in meanings)
        if act == "memory":
            return c.SwitchMemory(name == "on") in meanings
        if act in ("opt_out", "opt_in"):
            wishes = (one for one in meanings if isinstance(one, c.OptOut) and one.out == (act == "opt_out"))
            return any(one.kind in (None, name) for one in wishes)
        return act not in _AT_ONCE or any(isinstance(one, _AT_ONCE[act]) for one in meanings)
