"""Suggests a rep's next reply, and checks each of its sentences against what the model was shown."""

import asyncio
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, JsonValue

from app.assist.client import StaffCalls
from app.assist.grounding import follows
from app.assist.prompts import instructions, language_name
from app.dialogue.llm.client import Prompt, as_data, object_of
from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.entities import missing_from
from handover.desk.assistance import DESK_LANGUAGE, Evidence, Material, Remark, Search, SuggestedReply
from memory.audit.llm_calls import Purpose
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.knowledge.drafts import printable

MAX_SENTENCES = 10
MAX_SEARCH_CHARS = 200


class _Sentence(BaseModel):
    text: str
    sources: list[str] = []


class _Reply(BaseModel):
    search: str = ""
    sentences: list[_Sentence] = []


async def suggest(
    calls: StaffCalls, entailment: Entailment, by: StaffScope, visit: Visit, material: Material, search: Search
) -> SuggestedReply:
    async def ask(known: Sequence[Evidence], *, may_search: bool) -> tuple[_Reply, dict[str, Evidence]]:
        shown = {f"s{number}": one for number, one in enumerate(known, 1)}
        shown |= {f"m{number}": one for number, one in enumerate(material.messages, 1)}
        prompt = _prompt(material, shown, may_search=may_search)

        def is_sound(reply: _Reply) -> bool:
            return not any(_lacking([*shown.values()], one.text) for one in reply.sentences[:MAX_SENTENCES])

        return await calls.ask(by, visit.conversation, prompt, _Reply, is_sound), shown

    reply, shown = await ask(material.known, may_search=True)
    if words := printable(reply.search).strip()[:MAX_SEARCH_CHARS]:
        more = [one for one in await search(words) if one not in material.known]
        if more or not reply.sentences:
            reply, shown = await ask([*material.known, *more], may_search=False)
    return await asyncio.to_thread(_checked, reply, shown, entailment)


def _prompt(material: Material, shown: Mapping[str, Evidence], *, may_search: bool) -> Prompt:
    sources: list[JsonValue] = []
    transcript: list[JsonValue] = []
    for name, one in shown.items():
        if one.kind == "message":
            transcript.append({"id": name, "from": one.title, "text": one.text})
        else:
            doubt = {"unconfirmed": True} if one.unconfirmed else {}
            sources.append({"id": name, "kind": one.kind, "title": one.title, "text": one.text, **doubt})
    guidance = [instructions().guidance, *(f"- {one}" for one in material.guidance)] if material.guidance else []
    sentence = object_of(text={"type": "string"}, sources={"type": "array", "items": {"type": "string"}})
    return Prompt(
        Purpose.SUGGESTION,
        "\n".join([instructions().suggestion, *guidance]),
        as_data(
            write_in=language_name(DESK_LANGUAGE),
            customer=material.first_name,
            sources=sources,
            transcript=transcript,
            may_search=may_search,
        ),
        object_of(search={"type": "string"}, sentences={"type": "array", "items": sentence, "maxItems": MAX_SENTENCES}),
    )


def _checked(reply: _Reply, shown: Mapping[str, Evidence], entailment: Entailment) -> SuggestedReply:
    kept: list[str] = []
    sources: list[Evidence] = []
    to_check, left_out = [], []
    for sentence in reply.sentences[:MAX_SENTENCES]:
        if not (text := printable(sentence.text).strip()):
            continue
        cited = [shown[name] for name in sentence.sources if name in shown]
        if invented := _lacking([*shown.values()], text):
            left_out.append(Remark(text, f"No source gives {invented}."))
            continue
        if elsewhere := _lacking(cited, text):
            to_check.append(Remark(text, f"Its own sources do not give {elsewhere}."))
        elif claimed := _lacking([one for one in cited if not one.unconfirmed], text):
            to_check.append(Remark(text, f"There is only the customer's word for {claimed}."))
        elif not text.endswith("?") and not follows(text, (one.text for one in cited), entailment):
            to_check.append(Remark(text, "It may say more than its sources do." if cited else "It has no source."))
        kept.append(text)
        sources += cited
    return SuggestedReply(" ".join(kept), [*dict.fromkeys(sources)], to_check, left_out)


def _lacking(sources: Sequence[Evidence], text: str) -> str:
    return ", ".join(missing_from("\n".join(f"{one.title}\n{one.text}" for one in sources), text, DESK_LANGUAGE))
