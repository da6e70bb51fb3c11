"""Columns that a policy declares become facts. An import never overrules a person, nor undoes an erasure."""

import re
from functools import cached_property
from zoneinfo import available_timezones

from babel import Locale, localedata

from app.importing.columns import Values, bare
from app.importing.report import Report
from app.importing.values import one_line, plain
from handover.store import Memory
from memory.facts.facts import Writer
from memory.facts.policy import FieldRule, FieldType, Policy
from memory.identity.customers import Customer
from memory.identity.scopes import CustomerScope
from memory.kit.errors import Refused
from memory.privacy.tombstones import TombstoneKind

# A "Title" column often holds a form of address, and a helpdesk's "Role" is the same for every customer.
_NO_ROLE = re.compile(
    r"(mr|mrs|ms|miss|mx|dr|prof|herr|frau|sra?|mme|end.?user|customer|user|contact|lead|visitor)\.?",
    re.IGNORECASE,
)
_CHOICE_WORDS = {"text": "sms", "textmessage": "sms", "call": "phone", "telephone": "phone", "mobile": "phone"}


def fact_names(policy: Policy, other_names: dict[str, str]) -> dict[str, str]:
    return {
        field: ", ".join(filter(None, (field, rule.label.replace(",", " "), other_names.get(field))))
        for field, rule in policy.fields.items()
    }


class FactImport:
    def __init__(self, policy: Policy, fields: dict[str, str], report: Report, source: str) -> None:
        """`fields` gives the policy's field for each name that `--map` takes."""
        self._policy = policy
        self._fields = fields
        self._report = report
        self._source = source
        self._shared: dict[tuple[str, str], str] = {}

    def read(self, line: int, values: Values) -> dict[str, str]:
        """A value that does not fit its field is left out with a note: the customer matters more."""
        facts = {}
        for name, field in self._fields.items():
            if (cell := values.one(name)) and not (field == "role" and _NO_ROLE.fullmatch(plain(cell.text))):
                rule = self._policy.rule(field)
                try:
                    facts[field] = rule.normalise(self._as_stored(rule, one_line(cell.text)))
                except Refused as refusal:
                    self._note(line, f"{cell.column} was not kept. {refusal}")
        return facts

    def write(
        self, memory: Memory, scope: CustomerScope, line: int, facts: dict[str, str], before: Customer | None
    ) -> int:
        """Return how many were written. `before` is their card, or None if they had no record of any kind."""
        if facts and before and not before.memory_on:
            self._note(line, "No facts were kept, because the customer has switched memory off.")
        elif (
            facts
            and before
            and any(memory.tombstones.since(scope, TombstoneKind.FORGOTTEN, customer) for customer in scope.linked)
        ):
            self._note(line, "No facts were kept, because the customer had their memory erased.")
        else:
            return sum(self._write(memory, scope, line, field, value, new=not before) for field, value in facts.items())
        return 0

    def _write(self, memory: Memory, scope: CustomerScope, line: int, field: str, value: str, *, new: bool) -> bool:
        rule = self._policy.rule(field)
        account = scope.account if rule.belongs_to == "account" else None
        if account and (account, field) in self._shared:
            if self._shared[account, field] != value:
                self._note(line, f"The {rule.label} was not kept, because an earlier row gave this account another.")
            return False
        if account:
            self._shared[account, field] = value
        rows = [fact for row in memory.facts.ids_of(scope, field) if (fact := memory.facts.get(scope, row))]
        subject, unmarked = f"{account or scope.customer}/{field}", new and not account
        if rows and rows[-1].value == value:
            return False
        if rows and rows[-1].author in (Writer.CUSTOMER, Writer.STAFF):
            self._note(line, f"The {rule.label} was not changed, because the customer or a rep gave the present one.")
            return False
        if not rows and not unmarked and memory.tombstones.since(scope, TombstoneKind.IMPORTED_FACT, subject):
            self._note(line, f"The {rule.label} was not kept, because it was imported before and then removed.")
            return False
        try:
            memory.facts.replace(scope, field, value, author=Writer.IMPORT, author_name=self._source)
        except Refused as refusal:
            self._note(line, str(refusal))
            return False
        (memory.tombstones.put_first if unmarked else memory.tombstones.put)(
            scope, TombstoneKind.IMPORTED_FACT, subject
        )
        return True

    def _note(self, line: int, note: str) -> None:
        self._report.notes[note].append(line)

    def _as_stored(self, rule: FieldRule, text: str) -> str:
        match rule.type:
            case FieldType.LANGUAGE:
                code = re.match(r"([A-Za-z]{2})([-_]|\.?$)", plain(text))
                return code[1] if code else self._languages.get(bare(text.partition("(")[0]), text)
            case FieldType.TIMEZONE:
                return self._zones.get(bare(text.replace("_slash_", "/")), text)
            case FieldType.CHOICE:
                choices = {bare(choice): choice for choice in rule.choices}
                return choices.get(bare(text)) or choices.get(_CHOICE_WORDS.get(bare(text), ""), text)
        return text

    @cached_property
    def _languages(self) -> dict[str, str]:
        english = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
        own = {bare(Locale(code).language_name or code): code for code in english if localedata.exists(code)}
        return own | {bare(name): code for code, name in english.items()}

    @cached_property
    def _zones(self) -> dict[str, str]:
        """Without its sign, Etc/GMT+5 would be Etc/GMT-5."""
        zones = sorted(zone for zone in available_timezones() if not re.search(r"\d", zone))
        return {bare(zone.rpartition("/")[2]): zone for zone in zones} | {bare(zone): zone for zone in zones}
