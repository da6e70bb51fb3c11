"""Drafts an article for questions that found no answer, from what reps and other articles said."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from app.assist.client import StaffCalls
from app.assist.grounding import follows
from app.assist.prompts import instructions, language_name
from app.dialogue.llm.client import Prompt, as_data, object_of
from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.entities import missing_from
from handover.desk.assistance import DESK_LANGUAGE
from handover.desk.llm_context import excerpt
from handover.store import Memory, Store
from memory.audit.llm_calls import Purpose
from memory.identity.scopes import CustomerScope, StaffScope
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import ConversationId
from memory.knowledge.blanks import blank, blanks_in
from memory.knowledge.drafts import MAX_TITLE_CHARS, printable
from memory.knowledge.examples import same_wording
from memory.knowledge.gap_answers import Anonymiser, replies_after
from memory.knowledge.gaps import NO_ANSWER, unanswered
from memory.knowledge.retrieval import Query
from memory.privacy.quoted_copies import REMOVED
from memory.redaction.markers import MARKER

CONVERSATIONS_READ = 50
MAX_QUESTIONS = 8
MAX_REPLIES = 16
REPLY_CHARS = 1000
MAX_ARTICLES = 3
MAX_PARTS = 12
SUBJECT = "knowledge"
_CUT_OUT = re.compile(rf"{re.escape(REMOVED)}|{MARKER.pattern}")


@dataclass(frozen=True)
class Basis:
    kind: Literal["rep", "article"]
    id: str
    """Of the conversation, or of the article."""
    title: str
    text: str


@dataclass(frozen=True)
class DraftArticle:
    title: str
    text: str
    sources: list[Basis]
    blanks: list[str]


@dataclass(frozen=True)
class _Material:
    questions: list[str]
    shown: dict[str, Basis]
    owners: set[str]
    erasures: int


class _Part(BaseModel):
    about: str = ""
    text: str = ""
    is_step: bool = False
    sources: list[str] = []


class _Article(BaseModel):
    title: str = ""
    parts: list[_Part]


async def draft_article(
    store: Store, calls: StaffCalls, entailment: Entailment, by: StaffScope, wordings: Sequence[str], since: datetime
) -> DraftArticle:
    """It is only returned. Whoever asked for it reads it, and saves it into the draft."""
    material = await store.read(lambda memory: _material(memory, by, wordings, since))

    def is_sound(answer: _Article) -> bool:
        return all(_cited(part, material.shown) for part in answer.parts if part.text.strip())

    def supported(part: _Part) -> _Part:
        holds = follows(part.text, (one.text for one in _cited(part, material.shown)), entailment)
        return part if holds else part.model_copy(update={"text": ""})

    answer = await calls.ask(by, SUBJECT, _prompt(material), _Article, is_sound)
    answer.parts = await asyncio.to_thread(lambda: [*map(supported, answer.parts[:MAX_PARTS])])
    return await store.read(lambda memory: _checked(memory, by, material, answer))


def _material(memory: Memory, by: StaffScope, wordings: Sequence[str], since: datetime) -> _Material:
    wanted = set(map(same_wording, wordings))
    every = [one for one in unanswered(memory, by, NO_ANSWER, since) if same_wording(one.text) in wanted]
    if not (asked := [*{one.conversation: one for one in every}.values()][:CONVERSATIONS_READ]):
        raise NotFound("This question is no longer among the gaps. Reload the page.")
    scopes = {one.conversation: memory.visits.get(by, ConversationId(one.conversation)).scope for one in asked}
    owners = {*scopes, *(one for s in scopes.values() if isinstance(s, CustomerScope) for one in s.linked)}
    # With memory off, nothing of a conversation is to outlast it.
    off = {key for key, scope in scopes.items() if isinstance(scope, CustomerScope) and scope.confined_to}
    replies = replies_after(memory, by, [one for one in asked if one.conversation not in off])[:MAX_REPLIES]
    anonymiser = Anonymiser(memory, by, owners)
    questions = anonymiser.cleaned([*dict.fromkeys(one.text for one in asked)][:MAX_QUESTIONS])
    texts = anonymiser.cleaned([reply.text for reply in replies])
    sources = [
        Basis("rep", reply.conversation, "A rep's reply", text[:REPLY_CHARS])
        for reply, text in zip(replies, texts, strict=True)
    ]
    for near in memory.articles.find(by, Query(questions[0]), None)[:MAX_ARTICLES]:
        sources.append(Basis("article", near.article.id, near.article.title, excerpt(near.article, near.passage)))
    shown = {f"s{number}": one for number, one in enumerate(sources, 1)}
    return _Material(questions, shown, owners, memory.llm_calls.erasures(by))


def _prompt(material: _Material) -> Prompt:
    text = {"type": "string"}
    part = object_of(
        about={**text}, text={**text}, is_step={"type": "boolean"}, sources={"type": "array", "items": {**text}}
    )
    return Prompt(
        Purpose.ARTICLE,
        instructions().article,
        as_data(
            write_in=language_name(DESK_LANGUAGE),
            unanswered=[*material.questions],
            sources=[{"id": name, "title": one.title, "text": one.text} for name, one in material.shown.items()],
        ),
        object_of(title={**text}, parts={"type": "array", "items": part, "maxItems": MAX_PARTS}),
    )


def _cited(part: _Part, shown: Mapping[str, Basis]) -> list[Basis]:
    """Return the part's sources, or none unless they give all its figures and links."""
    cited = [shown[name] for name in part.sources if name in shown]
    said = "\n".join(f"{one.title}\n{one.text}" for one in cited)
    return cited if part.text.strip() and not missing_from(said, part.text, DESK_LANGUAGE) else []


def _checked(memory: Memory, by: StaffScope, material: _Material, answer: _Article) -> DraftArticle:
    if memory.llm_calls.erasures(by) != material.erasures:
        raise Conflict("Something was erased while the model was writing, so its draft was dropped. Try again.")
    anonymiser, parts = Anonymiser(memory, by, material.owners), answer.parts
    everything = "\n".join([*material.questions, *(one.text for one in material.shown.values())])

    def fit(texts: Sequence[str]) -> list[str]:
        """Give an empty text for one that points to a person or brings a figure of its own."""
        cleaned = anonymiser.cleaned([" ".join(printable(text).split()) for text in texts])
        return ["" if _CUT_OUT.search(text) or missing_from(everything, text) else text for text in cleaned]

    title = next(filter(None, fit([answer.title[:MAX_TITLE_CHARS], *material.questions])), blank("the title"))
    lines: list[tuple[bool, str]] = []
    # Every reply is shown, since one may hold what a blank asks for.
    sources = [one for one in material.shown.values() if one.kind == "rep"]
    for part, text, about in zip(parts, fit([p.text for p in parts]), fit([p.about for p in parts]), strict=True):
        cited = _cited(part, material.shown) if text else []
        lines.append((part.is_step, text if cited else blank(about or "what is missing here")))
        sources += cited
    body = "".join(_as_markdown(lines)).strip() or blank("the answer")
    return DraftArticle(title[:MAX_TITLE_CHARS], body, [*dict.fromkeys(sources)], blanks_in(title, body))


def _as_markdown(lines: Sequence[tuple[bool, str]]) -> Iterator[str]:
    step = 0
    for is_step, text in lines:
        step = step + 1 if is_step else 0
        yield ("\n" if step > 1 else "\n\n") + (f"{step}. {text}" if step else text)
