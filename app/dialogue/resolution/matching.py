"""Whether two wordings mean the same problem or the same record."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache, partial

import numpy as np
from pydantic import BaseModel

from app.dialogue.commands import Command
from app.dialogue.resolution.step_matching import StepMatcher
from app.dialogue.understanding.encoder import Encoder
from app.dialogue.understanding.inputs import choice_of, request_for, value_for
from app.dialogue.understanding.procedure_reader import Candidate, Finding, nearest_procedures, search
from memory.config.yaml_reading import packaged_yaml
from memory.issues.issues import Issue
from memory.kit.words import content_words, identifiers, stems
from memory.knowledge.ranking import Judge
from memory.recall.embedding import Embedder, Vectors
from memory.records.records import Record

Embed = Callable[[str], Vectors]

SAME_PROBLEM = 0.62
SAME_PROBLEM_RETURNING = 0.45
RELATED = 0.3
ON_TOPIC = 0.45
LIKE_AN_ITEM, APART, ANOTHER_THING = 0.33, 0.07, 0.25
"""Cosines between the words for an item and its name on an order."""
NEAREST_ISSUES, LATEST_ISSUES = 8, 4
"""Of a long history, only these are compared in full."""
_WORDINGS_KEPT = 4096


class _Lexicon(BaseModel):
    vague: str
    order: str
    failing: str
    pointing: str


class Matcher:
    def __init__(self, embedder: Embedder, encoder: Encoder) -> None:
        lexicon = packaged_yaml("app.dialogue.resolution", "matching.yaml", _Lexicon)
        self._embedder = embedder
        self._lexicon = lexicon
        self._vague = stems(lexicon.vague)
        self._order = stems(lexicon.order)
        self._pointing = self._order | stems(lexicon.pointing)
        self.encoder = encoder
        self._embed: Embed = embedder.embed
        self._stored: Callable[[], Mapping[str, Vectors]] = dict
        self.titles: dict[str, list[Command]] = {}
        """How the articles' titles were read."""
        self.answers: Judge = encoder.answers
        self.steps = StepMatcher(embedder, encoder.same_step)
        self.search: Callable[[str, str], Finding] = partial(search, encoder)
        self._embed_wording = partial(_embed_wording, embedder)

    def for_one_turn(self, searches: Callable[[str, str], Finding]) -> "Matcher":
        """Return one that makes no comparison twice. It holds a customer's words, so it must go with the turn."""
        own = copy(self)
        own.titles, own._embed = {}, cache(self._embedder.embed)
        own.answers = cache(self.encoder.answers)
        own.steps = StepMatcher(self._embedder, cache(self.encoder.same_step))
        own.search = searches
        return own

    def knowing(self, stored: Callable[[], Mapping[str, Vectors]]) -> "Matcher":
        """Return one that can fetch the embeddings of a customer's issues and messages, by id."""
        own = copy(self)
        own._stored = stored
        return own

    def nearest_procedures(self, texts: Sequence[str], procedures: Mapping[str, Sequence[str]]) -> list[Candidate]:
        return nearest_procedures(self._embed_wording, [self._embed(text) for text in texts], procedures)

    def request_in(self, text: str, wordings: Sequence[str]) -> Finding:
        """`wordings` are a procedure's description and examples."""
        return self.search(text, request_for(wordings))

    def read_ahead(self, requests: Sequence[tuple[str, Sequence[str]]]) -> None:
        """For a caller, run the procedure reader on these side by side, so that `request_in` finds them done."""
        if self.encoder.is_in_haste:
            self.encoder.each(lambda one: search(self.encoder, one[0], request_for(one[1])), requests)

    def value_in(self, text: str, question: str) -> Finding:
        return self.search(text, value_for(question))

    def chooses(self, text: str, question: str, choice: str) -> float:
        """Return the log odds that the text gives this answer to the question, whether or not it was put."""
        return self.search(text, choice_of(question, choice)).odds

    def subject(self, text: str | None) -> str:
        """Return the words that say what a text is about, which is none for "my problem from last week"."""
        return " ".join(word for word in content_words(text or "") if not stems(word) <= self._vague)

    def closeness(self, text: str, others: Sequence[str]) -> float:
        """Return how much `text` is about the nearest of `others`: 0 for not at all, 1 and more for wholly."""
        return self._closeness(text, stems(self.subject(text)), others, cache(self._embedder.embed))

    def _closeness(self, text: str, words: set[str], others: Sequence[str], embed: Embed) -> float:
        shared = (len(words & stems(other)) / max(1, len(words)) for other in others)
        cosines = (float(embed(other) @ embed(text)) for other in others)
        return max((cosine + 0.4 * share for cosine, share in zip(cosines, shared, strict=True)), default=0.0)

    def same_problem(
        self, text: str, issues: Sequence[Issue], *, article: str | None, record: str | None, returning: bool
    ) -> Issue | None:
        words, codes = stems(self.subject(text)), identifiers(text)

        def score(issue: Issue, embed: Embed) -> float:
            if _differs(codes, issue, record):
                return 0
            closeness = self._closeness(text, words, issue.told, embed) + (0.05 if issue.is_open else 0)
            if article and issue.article:
                return closeness + (0.5 if article == issue.article else -0.45)
            same_code = codes and codes & identifiers(" ".join(issue.told))
            return closeness + (0.3 if same_code or (record and record == issue.record) else 0)

        return self._best(text, issues, score, SAME_PROBLEM_RETURNING if returning else SAME_PROBLEM)

    def differs(self, text: str, issue: Issue, record: str | None) -> bool:
        """Identifiers one character apart are two things, however alike the sentences around them."""
        return _differs(identifiers(text), issue, record)

    def on_topic(self, topic: str, issues: Sequence[Issue], titles: dict[str, str]) -> Issue | None:
        """`titles` holds the articles' titles, which often name a problem as the customer later does."""
        words, codes = stems(self.subject(topic)), identifiers(topic)

        def score(issue: Issue, embed: Embed) -> float:
            if _differs(codes, issue, None):
                return 0
            told = [*issue.told, *([titles[issue.article]] if issue.article in titles else [])]
            an_order = 0.5 if issue.record and stems(topic) <= self._order else 0
            a_word_shared = 0.1 if words & stems(" ".join(told)) else 0
            return (
                self._closeness(topic, words, told, embed) + a_word_shared + an_order + (0.05 if issue.is_open else 0)
            )

        return self._best(topic, issues, score, ON_TOPIC)

    def _best(
        self, text: str, issues: Sequence[Issue], score: Callable[[Issue, Embed], float], threshold: float
    ) -> Issue | None:
        embed = cache(self._embedder.embed)
        if len(issues) > NEAREST_ISSUES + LATEST_ISSUES:
            stored, sought = self._stored(), embed(text)
            unknown = np.zeros_like(sought)

            def roughly(issue: Issue) -> float:
                """A mention's embedding is taken to be that of the message that it came in."""
                title = stored.get(issue.id, unknown)
                known = {one.text: stored.get(one.source or "", title) for one in issue.mentions}
                known |= {issue.title: title, text: sought}
                return score(issue, lambda told: known[told] if told in known else embed(told))

            nearest = {issue.id for issue in sorted(issues, key=roughly, reverse=True)[:NEAREST_ISSUES]}
            issues = [issue for place, issue in enumerate(issues) if place < LATEST_ISSUES or issue.id in nearest]
        top = max(((score(issue, embed), issue) for issue in issues), key=lambda pair: pair[0], default=None)
        return top[1] if top and top[0] >= threshold else None

    def named_record(self, text: str, records: Sequence[Record]) -> Record | None:
        """Match the whole reference, or its number alone: callers seldom say the prefix."""
        said = {_bare(word) for word in content_words(text)}
        whole = [record for record in records if _bare(record.id) in said]
        by_number = [r for r in records if len(number := re.sub(r"\D", "", r.id)) >= 3 and number in said]
        return whole[0] if whole else by_number[0] if len(by_number) == 1 else None

    def records_of_item(self, text: str, records: Sequence[Record], *, loosely: bool = False) -> list[Record]:
        """Match by the words in common. A few words that only name an item may `loosely` do so in other words."""
        words = stems(text) - self._pointing
        shared = [len(words & stems(_name(record))) for record in records]
        found = [record for record, count in zip(records, shared, strict=True) if count and count == max(shared)]
        if len(found) == 1 or not (loosely and words and records) or identifiers(text):
            return found
        likeness = self._likeness(text, among := found or records)
        near = [record for record, one in zip(among, likeness, strict=True) if one > max(likeness) - APART]
        return near if max(likeness) >= LIKE_AN_ITEM else found

    def likeness(self, words: str, other: str) -> float:
        return float(self._embed(words.lower()) @ self._embed(other.lower()))

    def names_a_thing(self, words: str) -> bool:
        return bool(stems(self.subject(words)) - self._pointing - stems("refund money")) and not identifiers(words)

    def names_another_item(self, words: str, records: Sequence[Record]) -> bool:
        """In "refund my printer" a customer who only ever bought a router does not mean the router."""
        is_a_thing = bool(stems(self.subject(words)) - self._pointing) and all(map(_name, records))
        return is_a_thing and max(self._likeness(words, records), default=1) < ANOTHER_THING

    def _likeness(self, words: str, records: Sequence[Record]) -> list[float]:
        vector = self._embedder.embed(" ".join(content_words(words)))
        return [float(self._embedder.embed(_name(record)) @ vector) for record in records]

    def speaks_of_an_order(self, text: str) -> bool:
        return bool(stems(text) & self._order)

    def names_a_plan(self, text: str) -> bool:
        return bool(stems(self.subject(text)) - self._pointing)

    def names_what_fails(self, text: str) -> bool:
        """ "It's doing it again" and "the error is 502" lean on a problem that is already known."""
        words = stems(self.subject(text)) - stems(self._lexicon.failing) - identifiers(text)
        return bool(words) and not re.match(r"(and |but |also |now )*(it|they|this|that)\b", text, re.IGNORECASE)

    def adds_to(self, text: str, told: Sequence[str]) -> bool:
        known = " ".join(told)
        new = stems(self.subject(text)) - stems(self._lexicon.failing) - stems(known)
        return bool(identifiers(text) - identifiers(known)) or len(new) >= 2


@lru_cache(_WORDINGS_KEPT)
def _embed_wording(embedder: Embedder, text: str) -> Vectors:
    """Only for what operators wrote, which no erasure concerns. Cases and previews share these with the server."""
    return embedder.embed(text)


def _differs(ours: set[str], issue: Issue, record: str | None) -> bool:
    if record and issue.record:
        return record != issue.record
    theirs = identifiers(" ".join(issue.told)) if ours else set()
    return any(_shape(a) == _shape(b) for a in ours for b in theirs) and not ours & theirs


def _name(record: Record) -> str:
    return " ".join(filter(None, (record.item, record.plan, *(item.name for item in record.items))))


def _bare(reference: str) -> str:
    return re.sub(r"[\W_]", "", reference.lower())


def _shape(identifier: str) -> str:
    return re.sub(r"\d+", "#", identifier)
