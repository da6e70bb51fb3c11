"""Which sentences of an article make the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memory.kit.words import stems
from memory.knowledge.markdown import PASSAGE_CHARS, Parts, joined
from memory.knowledge.ranking import Found
from memory.knowledge.retrieval import Query

MOST_SENTENCES = 3
WORTH_ADDING = 0.1
"""A sentence that is this likely to be the one that answers is quoted too, where there is room."""
WORTH_LEADING_WITH = 0.02
"""The sentence before the best one needs less, since it often states the rule that the best one qualifies."""
SHORT_ANSWER_CHARS = 220
"""An answer shorter than this takes in a neighbour that belongs with it."""
ITS_OWN_STEP = 0.7
_GOES_ON = re.compile(
    r"(?:It|Its|They|This|That|These|Those|But|However|Otherwise|Then|After that|Pero|Esto|Eso|Si no|Sin embargo)\b"
)


@dataclass(frozen=True)
class Quotation:
    text: str
    gist: str
    """Its best sentence."""
    sentences: tuple[int, ...]
    """The best first."""
    is_the_steps: bool
    """What answers is the article's one numbered list, to be gone through in turn."""


def quotation(parts: Parts, found: Found, query: Query) -> Quotation:
    sentences, best = parts.sentences, next(iter(found.sentences))
    if parts.steps and (query.is_problem or sentences[best].step or _leads_in(parts, best)):
        return _of_steps(parts, found, query)
    chosen = [best]
    likely = [number for number, chance in found.sentences.items() if chance >= WORTH_ADDING]
    if found.entry.id == query.article and best in query.told:
        # They have just heard it and are still asking, so what they have not heard may be what they want.
        likely += [number for number in found.sentences if number not in (*query.told, *likely)][:1]
    # "It costs $14" needs the sentence before it, and adds the price or the exception to that one.
    beside = [n for n in (best + 1, best - 1) if n in found.sentences and _GOES_ON.match(sentences[max(n, best)].text)]
    if found.sentences.get(best - 1, 0) >= WORTH_LEADING_WITH and sentences[best - 1].text.endswith("."):
        beside.append(best - 1)
    for number in (*likely, *beside):
        length = sum(len(sentences[one].text) for one in (*chosen, number))
        is_near = sentences[number].block == sentences[best].block and length <= SHORT_ANSWER_CHARS
        is_new = not (found.entry.id == query.article and number in query.told)
        fits = length <= PASSAGE_CHARS if number in likely else is_near and is_new
        if fits and number not in chosen and not sentences[number].step and len(chosen) < MOST_SENTENCES:
            chosen.append(number)
    return Quotation(
        joined([sentences[number] for number in sorted(chosen)]),
        sentences[best].text,
        tuple(chosen),
        is_the_steps=False,
    )


def quotation_of(parts: Parts, numbers: Sequence[int]) -> Quotation | None:
    """Quote the sentences that a reader chose. Several steps stand for their list, if the article has only one."""
    sentences = parts.sentences
    if not (chosen := [number for number in dict.fromkeys(numbers) if number < len(sentences)]):
        return None
    steps = [number for number in chosen if sentences[number].step]
    is_the_steps = len(steps) > 1 and sum(sentence.step == 1 for sentence in sentences) <= 1
    gist = sentences[chosen[0]].text
    text = gist if len(chosen) == 1 else joined([sentences[number] for number in sorted(chosen)])
    return Quotation(text, gist, tuple(chosen), is_the_steps)


def _of_steps(parts: Parts, found: Found, query: Query) -> Quotation:
    sentences = parts.sentences
    # Of several lists, the one whose heading has most of the question's words is meant.
    best = max(
        (number for number in found.sentences if sentences[number].step),
        key=lambda number: len(stems(sentences[number].heading) & stems(query.text)),
    )
    if not query.is_problem and found.sentences[best] >= ITS_OWN_STEP and sentences[best].step != 1:
        return Quotation(sentences[best].text, sentences[best].text, (best,), is_the_steps=False)
    # Lists that each start at one are different ways to the same end, so only one of them is given.
    firsts = [number for number, sentence in enumerate(sentences) if sentence.step == 1]
    start = max((first for first in firsts if first <= best), default=0)
    end = min((first for first in firsts if first > best), default=len(sentences))
    steps = [number for number in range(start, end) if sentences[number].step]
    heading = f"{sentences[best].heading}:\n" if sentences[best].heading and len(firsts) > 1 else ""
    text = heading + joined([sentences[number] for number in steps])
    return Quotation(
        text,
        heading.rstrip(":\n") or sentences[best].text,
        tuple(steps),
        is_the_steps=query.is_problem or len(firsts) <= 1,
    )


def _leads_in(parts: Parts, number: int) -> bool:
    """Whether the sentence only announces the steps that follow it."""
    following = parts.sentences[number + 1 :][:1]
    is_bare = parts.sentences[number].text.endswith(":") or number == 0
    return bool(following and following[0].step) and is_bare
