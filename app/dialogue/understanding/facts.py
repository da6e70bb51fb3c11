"""What customers say of themselves, ask about themselves, and take back."""

import re
from typing import Literal

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.reading import Asked, Context
from app.dialogue.text.dates import find_date
from app.dialogue.text.tokens import plain
from app.dialogue.text.values import Values
from app.dialogue.understanding.custom_fields import CustomFields
from app.dialogue.understanding.tagging import Part
from app.dialogue.understanding.wording import intends, may_be_a_wish, may_be_their_name, names_a_channel, refused
from memory.facts.policy import FieldType
from memory.kit.words import stems
from memory.recall.embedding import Embedder

SURE, POSSIBLE = 0.68, 0.5
"""A fact that is only possible is read back before it is kept."""
CONCEIVABLE = 0.2
_OWNS_IT, _IF_CORROBORATED = 0.95, 0.4
_I_AM = r"(?:and )?(?:i'?m|i am) (?:an?|the) "

FIELDS = {
    "name": "preferred_name",
    "language": "language",
    "timezone": "timezone",
    "role": "role",
    "version": "product_version",
    "product": "product",
    "delivery": "delivery_note",
    "contact": "contact_preference",
    "detail": "detail_level",
    "billing": "bill_to",
}
"""The default policy's field for each qualifier of a label."""
_CHOICES = {
    **dict.fromkeys(("email", "phone", "sms", "chat"), "contact_preference"),
    **dict.fromkeys(("brief", "technical"), "detail_level"),
    **dict.fromkeys(("company", "personal"), "bill_to"),
}
_US = frozenset({"we", "our", "us", "weve", "everyone", "nosotros", "nuestro", "nuestra"})
_ME = frozenset({"i", "im", "ive", "me", "my", "mine", "personally", "yo", "mi"})
_HEDGE = re.compile(
    r"(?i)\b(?:i (?:think|guess|believe)|maybe|probably|perhaps|might be|not sure|creo que|quiz[aá]s?)\b"
)


class FactReader:
    def __init__(self, embedder: Embedder) -> None:
        self._values = Values()
        self._custom = CustomFields(embedder, frozenset({*FIELDS.values(), "speaking_pace"}))

    def read(self, part: Part, context: Context) -> Command | None:
        if context.field and (
            part.intent == "correct" or (part.intent == "value" and context.asked is not Asked.NOTHING)
        ):
            return self._stated(context.field, part.value or part.text, part, context, sure=True)
        if part.intent in ("fact", "claim") and context.asked is not Asked.NAME:
            return self._fact(part, context)
        if part.intent not in ("withdraw", "recall", "earlier", "forget", "said") or part.qualifier in ("all", "last"):
            return None
        if (field := self._field(part, context)) is None:
            return None
        chance = part.chance(*(f"{intent}.{part.qualifier}" for intent in ("recall", "earlier", "forget")), "said")
        if part.intent == "withdraw":
            rule = context.policy.fields[field]
            value = self._values.stored(rule, part.value or "", context.today, context.region)
            # In "stop billing the company, bill me", another choice takes its place.
            old, _, new = (
                self._values.stored(rule, one, context.today, context.region) for one in part.text.partition(",")
            )
            if rule.choices and old and new and new != old:
                return c.StateFact(field, new, doubtful=True)
            chance = part.chance("withdraw", "forget")
            return c.WithdrawFact(field, value, confidence=chance) if chance >= POSSIBLE else None
        if part.intent == "forget":
            return c.Forget("field", field, confidence=chance)
        on = find_date(part.text, context.today, "past", context.region) if part.intent == "earlier" else None
        on = on if on and on < context.today else None
        return c.AskFact(field, earlier=part.intent == "earlier" and not on, on=on, confidence=chance)

    def conceivable(self, part: Part, context: Context) -> c.StateFact | None:
        """Return the product that a remark may say they have."""
        chance, field = part.chance("fact.product"), FIELDS["product"]
        if chance < CONCEIVABLE or field not in context.policy.fields or _HEDGE.search(part.text) or intends(part.text):
            return None
        about = _about(part.text)
        return c.StateFact(field, " ".join(part.marked), about=about, confidence=chance) if about else None

    def dictated(self, text: str, context: Context) -> c.StateFact | None:
        rule = context.policy.fields.get(context.field or "")
        if not context.field or not rule or rule.type not in (FieldType.DATE, FieldType.DIGITS) or "?" in text:
            return None
        value = self._values.stored(rule, text, context.today, context.region)
        return c.StateFact(context.field, value, bool(_HEDGE.search(text))) if value else None

    def _fact(self, part: Part, context: Context) -> c.StateFact | None:
        if part.label == "fact.role" and part.value and part.chance(part.label) >= _IF_CORROBORATED:
            is_introduction = re.match(rf"{_I_AM}{re.escape(plain(part.value))}\b", plain(part.text))
            if is_introduction and not self._custom.nearest(context.policy, part):
                return self._stated(FIELDS["role"], part.value, part, context, sure=True)
        if part.chance("fact", "claim") < POSSIBLE:
            return None
        # An operator's field is the more particular reading: "my meter is the AX-5" names no product.
        if own := self._custom.nearest(context.policy, part):
            field, is_sure = own
            # The label is no part of the value: a diet is "kosher", not "kosher diet".
            words = (part.value or part.text).split()
            label = stems(f"{context.policy.rule(field).label} {field.replace('_', ' ')}")
            value = [word for word in words if not stems(word) & label] if part.value else words
            return self._stated(field, " ".join(value or words), part, context, sure=is_sure)
        chance = part.chance(part.label)
        if part.intent != "fact" or chance < POSSIBLE or part.qualifier == "other":
            return None
        if part.qualifier in _CHOICES:
            field, choice = _CHOICES[part.qualifier], part.qualifier
            if field == FIELDS["contact"] and not may_be_a_wish(part.text):
                return None
            if choice in refused(part.text).split():
                others = [other for other, own in _CHOICES.items() if own == field and other != choice]
                return self._stated(field, others[0], part, context, sure=False) if len(others) == 1 else None
            is_corroborated = field != FIELDS["contact"] or context.field == field or names_a_channel(part.text)
            return self._stated(field, choice, part, context, sure=chance >= SURE and is_corroborated)
        if part.qualifier == "name" and context.field != FIELDS["name"] and not may_be_their_name(part.text):
            return None
        if part.qualifier == "product" and chance < _OWNS_IT and intends(part.text):
            return None
        return self._stated(FIELDS[part.qualifier], part.value or "", part, context, sure=chance >= SURE)

    def _stated(self, field: str, words: str, part: Part, context: Context, *, sure: bool) -> c.StateFact | None:
        if (rule := context.policy.fields.get(field)) is None:
            return None
        # A value of these types is known wherever it stands, so a span that missed it does no harm.
        is_free = rule.type in (FieldType.TEXT, FieldType.NAME)
        found = (
            self._values.stored(rule, one, context.today, context.region) for one in (words, part.text)[: 2 - is_free]
        )
        if (value := next(filter(None, found), None)) is None:
            return None
        return c.StateFact(
            field,
            value,
            doubtful=not sure or bool(_HEDGE.search(part.text)),
            about=_about(part.text),
            confidence=part.chance(part.intent if sure else part.label),
        )

    def _field(self, part: Part, context: Context) -> str | None:
        if own := self._custom.nearest(context.policy, part):
            return own[0]
        field = FIELDS.get(part.qualifier)
        return field if field in context.policy.fields else None


def _about(text: str) -> Literal["me", "us"] | None:
    words = set(plain(text).replace("'", " ").split())
    return "us" if words & _US else "me" if words & _ME else None
