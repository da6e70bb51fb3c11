"""Keeps the values of fields that the policy marks `spoken: false` out of whatever is said aloud."""

import re

from memory.facts.facts import Fact, Facts
from memory.facts.policies import Policies
from memory.identity.scopes import Scope
from memory.kit.words import identifiers

WITHHELD = "(withheld)"


class SpeechMask:
    def __init__(self, policies: Policies, facts: Facts) -> None:
        self._policies = policies
        self._facts = facts

    def facts(self, scope: Scope) -> list[Fact]:
        """Return every value that such a field has had or been offered."""
        fields = [field for field, rule in self._policies.current(scope).fields.items() if not rule.spoken]
        found = (self._facts.get(scope, fact) for field in fields for fact in self._facts.ids_of(scope, field))
        return [fact for fact in found if fact]

    def masked(self, scope: Scope, text: str) -> str:
        """Withhold each value, and each number in one, however it is spaced."""
        values = {part for fact in self.facts(scope) for part in (fact.value, *identifiers(fact.value))}
        for value in sorted(values, key=len, reverse=True):
            if characters := re.findall(r"[^\W_]", value):
                spaced = r"[\W_]{0,3}".join(characters)
                text = re.sub(rf"(?<![^\W_]){spaced}(?![^\W_])", WITHHELD, text, flags=re.IGNORECASE)
        return text
