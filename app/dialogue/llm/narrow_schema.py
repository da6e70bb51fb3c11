"""The form of one reading, with only the names, ids and quotations that it can have. A small model needs that help.

Only Ollama and llama.cpp's server get it, since they turn a schema into a grammar. Any other server gets one fixed
schema, because a hosted provider caches the schema with the prompt.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from pydantic import JsonValue

from app.dialogue.commands import Span
from app.dialogue.llm.client import list_of, object_of, one_of, text_of
from app.dialogue.llm.company import programs_of
from app.dialogue.llm.comparison import Heard
from app.dialogue.llm.intents import ACTS, ANSWERS, MAX_PROPOSALS, VALUED, reading_of
from app.dialogue.llm.validation import declared_names
from app.dialogue.llm.view import View
from app.dialogue.text.tokens import trimmed
from memory.audit.llm_readings import Kind
from memory.conversations.events import Author

MOST_PARTS_JOINED = 6
_MOST_COUNTED = 10
_MOST_IDS, _MOST_RECORD_IDS = 3, 20
_ROOM_FOR_A_VALUE = 40
"""That of a date, a time zone or a choice, which need not be in their words."""


def narrow_schema(heard: Heard, view: View) -> dict[str, JsonValue]:
    """It is no guard: the answer is vetted like any other."""
    theirs = [view.message, *(one.text for one in view.earlier if one.author is Author.CUSTOMER)]
    words = text_of(min(max(_ROOM_FOR_A_VALUE, *map(len, theirs)), 400))
    quote = one_of(quotes) if (quotes := _quotes(heard, view)) else words
    forms: list[JsonValue] = []
    for act, rule in ACTS.items():
        names = _slots(view) if act == "slot" else rule.names or declared_names(view, act)
        is_unasked = act in ANSWERS and not (view.turn.state.awaiting or view.turn.state.agenda)
        if is_unasked or (names is not None and not names) or (act == "choose" and not heard.context.choices):
            continue
        form: dict[str, JsonValue] = {"act": one_of([act])}
        if names:
            form["name"] = one_of(names)
        # A slot quotes its value alone, which may stand in an earlier message.
        form["quote"] = words if act == "slot" else quote
        if ids := [*_ids(view, rule.kinds)]:
            form["ids"] = list_of(
                one_of(ids), min(len(ids), _MOST_RECORD_IDS if act in ("do", "slot", "ask_record") else _MOST_IDS)
            )
        if act == "choose":
            form["value"] = one_of([*map(str, range(1, len(heard.context.choices) + 1)), "all"])
        elif act in VALUED:
            form["value"] = words
        forms.append(object_of(**form))
    return reading_of({"anyOf": forms}, min(MAX_PROPOSALS, 2 + len(heard.shown) // 12))


def _quotes(heard: Heard, view: View) -> list[str]:
    """The message, its parts, and runs of them. None holds what was kept from the model."""
    spans: list[Span] = [(0, len(heard.words))]
    for first, last in combinations_with_replacement(range(len(heard.parts)), 2):
        if first == last or len(heard.parts) <= MOST_PARTS_JOINED:
            spans.append((heard.parts[first].span[0], heard.parts[last].span[1]))
    texts = (trimmed(heard.words[slice(*span)]) for span in spans)
    return [text for text in texts if text and text in view.message]


def _slots(view: View) -> list[str]:
    return [node.slot for program in programs_of(view.turn).values() for node in program.slots()]


def _ids(view: View, kinds: Sequence[Kind]) -> Iterator[str]:
    for short, ref in view.ids.items():
        if ref.kind in kinds:
            yield short
            yield from (f"{short}x{count}" for count in range(1, min(view.quantities.get(short, 0), _MOST_COUNTED) + 1))
