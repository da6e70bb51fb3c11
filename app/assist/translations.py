"""Translates messages and drafts, and points out each figure or link that did not come through."""

import re
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from app.assist.client import UNUSABLE, StaffCalls
from app.assist.prompts import instructions, language_name
from app.dialogue.llm.client import Prompt, as_data, object_of
from app.dialogue.llm.entities import bare_figures
from app.dialogue.text.language import detect_language
from handover.desk.assistance import Translation
from memory.audit.llm_calls import Purpose
from memory.facts.language_names import language_code
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Refused
from memory.knowledge.drafts import printable

CALL_CHARS = 1200
"""So that a translation fits into one answer, also in a script that takes a token for each letter."""
_PIECE = re.compile(
    rf".{{1,{CALL_CHARS}}}\Z|.{{1,{CALL_CHARS}}}(?:\n|[.!?]\s|。)|.{{1,{CALL_CHARS}}}\s|.{{{CALL_CHARS}}}", re.S
)


class _Item(BaseModel):
    number: int
    language: str = ""
    text: str


class _Items(BaseModel):
    translations: list[_Item]


async def translate(
    calls: StaffCalls, by: StaffScope, visit: Visit, texts: Sequence[str], into: str
) -> list[Translation]:
    pieces = {text: _PIECE.findall(text) for text in texts if detect_language(text, [into]) is None}
    done: dict[str, _Item] = {}
    for batch in _batches([*dict.fromkeys(piece.strip() for some in pieces.values() for piece in some)]):
        done |= await _translated(calls, by, visit, batch, into)
    return [
        _joined(text, pieces[text], done, into) if text in pieces else Translation(text, into, []) for text in texts
    ]


def _batches(pieces: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for piece in filter(None, pieces):
        if batch and sum(map(len, batch)) + len(piece) > CALL_CHARS:
            yield batch
            batch = []
        batch.append(piece)
    if batch:
        yield batch


async def _translated(calls: StaffCalls, by: StaffScope, visit: Visit, batch: list[str], into: str) -> dict[str, _Item]:
    numbered = dict(enumerate(batch, 1))

    def is_whole(answer: _Items) -> bool:
        return sorted(item.number for item in answer.translations if printable(item.text).strip()) == [*numbered]

    item = object_of(number={"type": "integer"}, language={"type": "string"}, text={"type": "string"})
    prompt = Prompt(
        Purpose.TRANSLATION,
        instructions().translation,
        as_data(into=language_name(into), to_translate=[{"number": n, "text": text} for n, text in numbered.items()]),
        object_of(translations={"type": "array", "items": item}),
    )
    answer = await calls.ask(by, visit.conversation, prompt, _Items, is_whole)
    if not is_whole(answer):
        raise Refused(UNUSABLE)
    return {numbered[item.number]: item for item in answer.translations if printable(item.text).strip()}


def _joined(original: str, pieces: Sequence[str], done: dict[str, _Item], into: str) -> Translation:
    parts = [(done[piece.strip()], piece[len(piece.rstrip()) :]) for piece in pieces if piece.strip()]
    text = "".join(printable(item.text).strip() + gap for item, gap in parts).strip()
    language = language_code(parts[0][0].language[:2]) if parts else None
    before, after = bare_figures(original), bare_figures(text)
    # "Two" may become "2", and the other way round.
    added = [after[one] for one in after if one not in before | bare_figures(original, language)]
    lost = [before[one] for one in before if one not in after | bare_figures(text, into)]
    warnings = [f"The original does not have {', '.join(added)}."] * bool(added)
    warnings += [f"The translation lacks {', '.join(lost)}."] * bool(lost)
    return Translation(text, language, warnings)
