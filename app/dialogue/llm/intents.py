"""The closed set of intents that a model may give a message, and the schema of its answer."""

from dataclasses import dataclass
from typing import get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, JsonValue, field_validator

from app.dialogue import commands as c
from app.dialogue.llm.client import list_of, object_of, one_of, text_of
from memory.audit.llm_readings import Kind

MAX_PROPOSALS = 14
"""So many still fit into an answer's tokens, since a small model repeats itself until the list is full."""


@dataclass(frozen=True)
class Intent:
    names: tuple[str, ...] = ()
    """What `name` may be, where that does not depend on the company."""
    kinds: tuple[Kind, ...] = ()
    """What its ids may stand for."""
    needs_words: bool = False
    """It stores or starts something, so it must quote the customer."""


_PLAIN = (
    *("yes", "no", "unsure", "choose", "cancel", "repeat", "about_assistant", "remark", "ask_step", "skip_step"),
    *("ask_fact", "ask_profile", "ask_said", "ask_other", "person", "callback", "no_person", "ask_wait", "sensitive"),
    *("call_in", "have_call_in_code", "not_customer", "sign_out", "export", "unclear", "declined"),
)
_RECORDS, _ARTICLES = (Kind.RECORD, Kind.ITEM), (Kind.ARTICLE, Kind.SENTENCE)
ACTS = {
    "question": Intent(kinds=(*_ARTICLES, Kind.TAUGHT)),
    "social": Intent(get_args(get_type_hints(c.Social)["kind"])),
    "problem": Intent(("", "returning", "separate"), (Kind.ISSUE, *_ARTICLES, *_RECORDS), needs_words=True),
    "step": Intent(("failed", "worked", "done", "planned"), (Kind.ISSUE, Kind.STEP, *_ARTICLES), needs_words=True),
    "not_done": Intent(kinds=(Kind.ISSUE, Kind.STEP, Kind.SENTENCE), needs_words=True),
    "fixed": Intent(kinds=(Kind.ISSUE,), needs_words=True),
    "fact": Intent(needs_words=True),
    "withdraw_fact": Intent(needs_words=True),
    "ask_record": Intent(kinds=_RECORDS),
    "claim_record": Intent(kinds=_RECORDS, needs_words=True),
    "ask_issue": Intent(("status", "tried", "fix", "start", "list"), (Kind.ISSUE,)),
    "ask_promise": Intent(kinds=(Kind.PROMISE,)),
    "do": Intent(kinds=_RECORDS, needs_words=True),
    "slot": Intent(kinds=(*_RECORDS, Kind.OPTION), needs_words=True),
    "introduce": Intent(needs_words=True),
    "contact": Intent(needs_words=True),
    "forget": Intent(needs_words=True),
    "want_code": Intent(("", "elsewhere")),
    "pace": Intent(("slow", "usual")),
    "memory": Intent(("on", "off")),
    "opt_out": Intent(("", "email", "phone")),
    "opt_in": Intent(("", "email", "phone")),
    **dict.fromkeys(_PLAIN, Intent()),
}
ANSWERS = ("yes", "no", "choose")
QUOTE_A_VALUE = ("step", "fact", "introduce", "ask_issue", "ask_promise", "ask_said", "forget")
VALUED = (*QUOTE_A_VALUE, "choose", "slot", "ask_record", "claim_record", "ask_fact")


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @field_validator("name", "quote", "value", "search", "language", mode="before", check_fields=False)
    @classmethod
    def _null_is_empty(cls, given: object) -> object:
        return "" if given is None else given


class Proposal(_Lenient):
    act: str
    name: str = ""
    quote: str = ""
    ids: list[str] | None = None
    value: str = ""


class Proposals(_Lenient):
    commands: list[Proposal]
    search: str = ""
    language: str = ""


def reading_of(command: JsonValue, most: int) -> dict[str, JsonValue]:
    return object_of(commands=list_of(command, most), search=text_of(120), language=text_of(2))


SCHEMA = reading_of(
    object_of(act=one_of(ACTS), name=text_of(64), quote=text_of(400), ids=list_of(text_of(12), 20), value=text_of(200)),
    MAX_PROPOSALS,
)
