"""What a model may word of the reply that the flows have planned: its passages of articles and its records.

Code words all else: steps, taught answers, facts, questions, read-backs, and whatever is said of verification, actions,
erasure and handover. The model gets no other source, so an answer never says more than the plan.
"""

import re
from dataclasses import dataclass

from app.dialogue.llm.entities import REFERENCE
from app.dialogue.llm.sentence_checks import Source, is_english
from app.dialogue.replies.languages import DEFAULT
from app.dialogue.state import CONSENTS, Question
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Told, Turn
from memory.facts.policy import Policy
from memory.kit.words import shortened
from memory.knowledge.markdown import take_apart
from memory.redaction.redact import redact

PASSAGES = ("passage", "passage_with_link")
RECORD_LINES = (
    "record_is",
    "record_field",
    "order_total",
    "order_tracking",
    "order_ship_to",
    "order_placed_on",
    "order_items",
)
MOST_RECORD_LINES = 4
"""More are a list, which is clearer as it is."""
_LINK_IN_BRACKETS = re.compile(r" \(https?://\S+\)")


@dataclass(frozen=True)
class Part:
    """A statement that the model's answer takes the place of."""

    statement: str
    sources: tuple[Source, ...]
    credit: str = ""
    """The line that names the article, which stays."""


@dataclass(frozen=True)
class Plan:
    parts: tuple[Part, ...]
    asked: str
    earlier: tuple[str, ...]
    """The customer's messages before this one, the oldest first."""
    beside: tuple[str, ...]
    """The rest of the reply, which code words, less its references: a new one differs each time the turn is taken."""
    tried: tuple[str, ...]
    persona: str
    guidance: tuple[str, ...]
    detail: str
    spoken: bool

    @property
    def sources(self) -> list[Source]:
        return [source for part in self.parts for source in part.sources]


def plan_of(turn: Turn) -> Plan | None:
    """Return None when there is nothing to word. Beside a request for consent, every word is the written one."""
    told = [(one, turn.told[one]) for one in turn.statements if one in turn.told]
    told = [(statement, line) for statement, line in told if line.key in (*PASSAGES, *RECORD_LINES)]
    if not told or turn.asks(*CONSENTS, Question.HEARD):
        return None
    policy = turn.policy
    tried = tuple(step.text for issue in turn.memory.issues.open_problems(turn.scope) for step in issue.tried)
    is_a_list = sum(line.key in RECORD_LINES for _, line in told) > MOST_RECORD_LINES
    parts = tuple(
        part
        for statement, line in told
        if (part := _passage(turn, statement, line) if line.key in PASSAGES else _record(turn, statement, line))
        and not (is_a_list and line.key in RECORD_LINES)
        and all(may_be_sent(f"{one.title}\n{one.text}", policy) for one in part.sources)
    )
    if not parts:
        return None
    worded = {part.statement for part in parts}
    beside = [one for one in (*turn.statements, turn.question[1] if turn.question else "") if one and one not in worded]
    waited = (turn.words_at(message, (0, 0)) for message in turn.taken_up[1:])
    asked = " ".join(filter(None, waited)) or own_words(turn.said.text)
    detail = turn.memory.facts.current(turn.scope, "detail_level")
    return Plan(
        parts,
        asked=_screened(asked, policy),
        earlier=tuple(_screened(one, policy) for one in reversed(turn.earlier[:2]) if one != asked),
        beside=tuple(_screened(REFERENCE.sub("…", one), policy) for one in beside),
        tried=tried,
        persona=turn.agent.persona,
        guidance=turn.agent.guidance,
        detail=detail.value if detail else "",
        spoken=turn.spoken,
    )


def may_be_sent(text: str, policy: Policy) -> bool:
    """No redaction has seen an article or a record."""
    return policy.without_forbidden(redact(text).text) == text


def _screened(text: str, policy: Policy) -> str:
    return shortened(policy.without_forbidden(redact(text).text), 1000)


def _record(turn: Turn, statement: str, line: Told) -> Part | None:
    record = next((one for one in turn.records or () if one.source in line.sources), None)
    if record is None or turn.words.language != DEFAULT:
        return None
    values = [str(line.values["value"])] if "value" in line.values else [record.status, record.plan]
    exact = tuple(value for value in values if value and value in statement)
    return Part(statement, (Source(statement, record.source, exact=exact),))


def _passage(turn: Turn, statement: str, line: Told) -> Part | None:
    passage, article = str(line.values["passage"]), turn.articles.get(line.sources[0])
    if article is None or not is_english(article.text):
        return None
    sentences = take_apart(article.text).sentences
    texts = [" ".join(_LINK_IN_BRACKETS.sub("", one.text).split()) if turn.spoken else one.text for one in sentences]
    planned = [place for place, text in enumerate(texts) if text and text in passage]
    # Steps are given in their own words.
    if not planned or any(sentences[place].step for place in planned):
        return None
    sources = []
    for place in planned:
        title = ": ".join(dict.fromkeys(filter(None, (article.title, sentences[place].heading))))
        sources.append(Source(texts[place], article.id, title, before=texts[place - 1] if place - 1 in planned else ""))
    return Part(statement, tuple(sources), statement.removeprefix(passage).strip())
