"""Asks a model for one answer from a plan's sources, and keeps those of its sentences that they bear out."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, JsonValue

from app.dialogue.llm.client import Prompt, as_data, list_of, object_of, one_of, text_of
from app.dialogue.llm.reply_plan import Plan
from app.dialogue.llm.sentence_checks import Fault, SentenceChecks, Source, most_chars
from memory.audit.llm_calls import Purpose

MOST_SENTENCES = 6
MOST_CITED = 3
_SHORTEST = 10
_VERDICT = re.compile(r"(?:yes|no)\s*[,.!:;–—]\s*", re.IGNORECASE)
"""To "can I return it after 90 days?", a "yes" before the true rule would be a claim of its own."""
_Cited = dict[str, list[Source]]
"""Sentences, each with its sources."""


class Sentence(BaseModel):
    sources: list[str]
    text: str


class Wording(BaseModel):
    sentences: list[Sentence]
    declined_by: str | None = None


@dataclass(frozen=True)
class Worded:
    text: str
    origins: frozenset[str]
    """The articles and records that it draws on."""
    refused: tuple[tuple[str, Fault], ...] = ()
    kept: int = 0
    """How many of the model's own sentences it holds."""
    declined_by: str = ""
    """The guidance that rules the topic out."""


def wording_prompt(instructions: str, plan: Plan) -> Prompt:
    operators = [f"\nPersona: {plan.persona}"] if plan.persona else []
    if plan.guidance:
        operators += ["\nGuidance:", *(f"{name}: {rule}" for name, rule in _numbered("g", plan.guidance).items())]
    sources: list[JsonValue] = [
        {"id": name, "article": one.title, "text": one.text}
        if one.title
        else {"id": name, "record": True, "text": one.text, "keep_exactly": [*one.exact]}
        for name, one in _sources(plan).items()
    ]
    data = as_data(
        sources=sources,
        earlier_messages=[*plan.earlier],
        question=plan.asked,
        rest_of_reply=[*plan.beside],
        preferred_detail=plan.detail,
        read_aloud=plan.spoken,
    )
    sentence = object_of(sources={"type": "array", "items": {"type": "string"}}, text={"type": "string"})
    schema = object_of(
        declined_by={"type": "string"}, sentences={"type": "array", "items": sentence, "maxItems": MOST_SENTENCES}
    )
    longest = most_chars(" ".join(sorted((one.text for one in plan.sources), key=len)[-MOST_CITED:]))
    sentence = object_of(
        sources=list_of(one_of(_sources(plan)), MOST_CITED) | {"minItems": 1},
        text=text_of(longest) | {"minLength": _SHORTEST},
    )
    narrow = object_of(
        declined_by=one_of(["", *_numbered("g", plan.guidance)]),
        sentences=list_of(sentence, min(MOST_SENTENCES, len(sources) + 1)),
    )
    return Prompt(Purpose.WORDING, instructions + "\n".join(operators), data, schema, narrow)


class Answer:
    """A model's sentences, checked all at once or as they arrive. One that fails gives way to its sources' own."""

    def __init__(self, plan: Plan, checks: SentenceChecks, is_tried: Callable[[str], bool]) -> None:
        self._plan, self._checks, self._is_tried = plan, checks, is_tried
        self._settled: _Cited = {}
        """The first sentences, which have passed without the help of later ones."""
        self._taken = 0

    @property
    def settled(self) -> str:
        return _run_on([*self._settled])

    @property
    def can_begin(self) -> bool:
        """Whether it is certain which articles the reply cites, so that the turn can commit."""
        passages, restated = {one for one in self._plan.sources if one.title}, _sources_of(self._settled)
        # A sentence that guidance may yet leave out must not stand in the log meanwhile.
        if self._plan.guidance and not passages <= restated:
            return False
        return bool(restated) and {one.origin for one in passages} <= {one.origin for one in restated}

    def settle(self, so_far: Wording) -> bool:
        """Return False if the new sentences must wait for the rest, which may complete them or decline the topic."""
        if self._plan.guidance and so_far.declined_by != "":
            return False
        cited, faults = self._judged(so_far)
        if not cited or any(faults.values()):
            return False
        self._settled, self._taken = self._settled | cited, len(so_far.sentences)
        return True

    def as_it_stands(self) -> Worded:
        """The sources that no settled sentence restates follow in their own words."""
        restated = _sources_of(self._settled)
        return _worded(
            self._settled | _own(one for one in self._plan.sources if one not in restated), len(self._settled)
        )

    def whole(self, wording: Wording) -> Worded | None:
        """Return None if the model had nothing to say."""
        plan = self._plan
        if not self._settled and (guidance := _numbered("g", plan.guidance).get(wording.declined_by or "")):
            return replace(_worded(_own(one for one in plan.sources if not one.title), 0), declined_by=guidance)
        cited, faults = self._judged(wording)
        if not cited and not self._settled:
            return None
        kept = self._settled | {text: sources for text, sources in cited.items() if not faults[text]}
        restated, said = _sources_of(kept), _Cited()
        for text, sources in cited.items():
            said |= _own(one for one in sources if one not in restated) if faults[text] else {text: sources}
        used = _sources_of(self._settled | said)
        # A record is never left out. Nor is an article that a sentence without a source may have stood for.
        is_lost, drawn_on = Fault.NO_SOURCE in faults.values(), {source.origin for source in used}
        owed = (one for one in plan.sources if not one.title or (is_lost and one.origin not in drawn_on))
        worded = _worded(self._settled | _own(one for one in owed if one not in used) | said, len(kept))
        return replace(worded, refused=tuple((text, fault) for text, fault in faults.items() if fault))

    def _judged(self, wording: Wording) -> tuple[_Cited, dict[str, Fault | None]]:
        given, checks = _sources(self._plan), self._checks
        cited = {
            text: [given[name] for name in dict.fromkeys(one.sources) if name in given][:MOST_CITED]
            for one in wording.sentences[self._taken : MOST_SENTENCES]
            if (text := _tidied(one.text)) and text not in self._settled
        }
        faults = {text: Fault.TRIED if self._is_tried(text) else checks.adds(text, of) for text, of in cited.items()}
        # Sentences that share a source answer for it together, and one that falls may take another with it.
        unchecked, restated = [*dict.fromkeys(one for of in cited.values() for one in of)], _sources_of(self._settled)
        while unchecked:
            source = unchecked.pop()
            standing = [text for text, sources in cited.items() if source in sources and not faults[text]]
            if standing and source not in restated and (fault := checks.drops(standing, source)):
                faults |= dict.fromkeys(standing, fault)
                unchecked += [other for text in standing for other in cited[text] if other not in unchecked]
        return cited, faults


def with_answer(statements: Sequence[str], plan: Plan, worded: Worded, declining: str) -> list[str]:
    """The answer stands where the first statement that it replaces did, over the names of its articles."""
    parts = {part.statement: part for part in plan.parts}
    credits = (part.credit for part in plan.parts if part.sources[0].origin in worded.origins)
    lines = dict.fromkeys([worded.text, *credits, declining if worded.declined_by else ""])
    first = min(place for place, statement in enumerate(statements) if statement in parts)
    rest = [statement for statement in statements[first:] if statement not in parts]
    return [*statements[:first], "\n".join(filter(None, lines)), *rest]


def _worded(said: _Cited, kept: int) -> Worded:
    return Worded(_run_on([*said]), frozenset(source.origin for source in _sources_of(said)), kept=kept)


def _own(sources: Iterable[Source]) -> _Cited:
    return {source.text: [source] for source in sources}


def _sources_of(said: _Cited) -> set[Source]:
    return {source for sources in said.values() for source in sources}


def _tidied(text: str) -> str:
    text = " ".join(text.split())
    if verdict := _VERDICT.match(text):
        text = text[verdict.end() :]
        return text[:1].upper() + text[1:]
    return text


def _run_on(sentences: Sequence[str]) -> str:
    """A table's row or a list keeps a line of its own."""
    return "".join(one + (" " if one.endswith((".", "!", "?", "”")) else "\n") for one in sentences).strip()


def _sources(plan: Plan) -> dict[str, Source]:
    return {f"s{number}": source for number, source in enumerate(dict.fromkeys(plan.sources), 1)}


def _numbered(letter: str, texts: Sequence[str]) -> dict[str, str]:
    return {f"{letter}{number}": text for number, text in enumerate(texts, 1)}
