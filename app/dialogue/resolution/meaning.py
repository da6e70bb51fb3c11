"""What the procedure reader finds in each clause of a message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import inf
from statistics import fmean

from app.dialogue import commands as c
from app.dialogue.resolution.clauses import Clause, named_records
from app.dialogue.resolution.items import items_of, named_in
from app.dialogue.text.terms import terms
from app.dialogue.text.tokens import plain, trimmed
from app.dialogue.turn import Turn
from app.dialogue.understanding.procedure_reader import MOST_CANDIDATES, Candidate
from memory.procedures.format import SlotType
from memory.procedures.program import Program

CONCEIVABLE, _WORD_FOR_WORD = -2.5, 12.0
"""Log odds."""
_NEAR, _BEHIND_THE_NEAREST = 0.1, 0.2
"""Cosines."""
_WORDS_AT_ONCE, _MOST_READINGS = 60, 16


@dataclass(frozen=True)
class Meant:
    name: str
    odds: float
    span: c.Span
    """Its clause, or all the clauses of a story that asks only as a whole."""


def meant_by(
    turn: Turn, clauses: Sequence[Clause], programs: Mapping[str, Program], sought: Mapping[str, float]
) -> dict[c.Span, list[Meant]]:
    """Return for each clause the procedures that it may ask for, the likeliest first.

    Only those in `sought` are read for, each from the cosine that it has there.
    """

    def is_sought(candidate: Candidate) -> bool:
        return candidate.cosine >= sought.get(candidate.name, inf)

    wordings = {name: (one.procedure.description, *one.procedure.examples) for name, one in programs.items()}
    groups = _groups(clauses)
    # A long tail of details can drown a request, so a clause that names an item, or else the first that asks, is
    # also read alone.
    general = [replace(one, text=_items_in_general(turn, one.text)) for one in clauses]
    of_items = {name: wordings[name] for name, one in programs.items() if any(one.slots(SlotType.ITEMS))}
    pairs = [(group, one) for group in groups for one in _candidates(turn, group, wordings)]
    pairs += [([own], one) for own in general if own not in clauses for one in _candidates(turn, [own], of_items)]
    found: dict[c.Span, list[Meant]] = {clause.span: [] for clause in clauses}
    nearest = sorted(pairs, key=lambda pair: -pair[1].cosine)[:_MOST_READINGS]
    pairs = [(group, candidate) for group, candidate in nearest if is_sought(candidate)]
    turn.matcher.read_ahead([(_text_of(group), candidate.wordings) for group, candidate in pairs])
    for group, candidate in pairs:
        for clause, meant in _read(turn, group, candidate):
            found[clause.span].append(meant)
    if len(clauses) > 1 and all(one.odds < 0 for own in found.values() for one in own):
        asked = [one for one in clauses if any(isinstance(read, c.RequestAction | c.AskQuestion) for read in one.read)]
        for first in asked[:1]:
            near = [one for one in _candidates(turn, [first], wordings) if is_sought(one)]
            turn.matcher.read_ahead([(first.text, candidate.wordings) for candidate in near])
            found[first.span] += [one for candidate in near for _, one in _read(turn, [first], candidate)]
    return {span: _best_of_each(own) for span, own in found.items()}


def _groups(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """Clauses are read together, as many as fit, since one may give the reason for the next or take it back."""
    groups: list[list[Clause]] = []
    for clause in clauses:
        if not groups or sum(len(one.text.split()) for one in (*groups[-1], clause)) > _WORDS_AT_ONCE:
            groups.append([])
        groups[-1].append(clause)
    return groups


def _items_in_general(turn: Turn, text: str) -> str:
    """Only the records know that in "change my fleece" something that was ordered is to change."""
    items = [item for record in turn.records or () if record.kind == "order" for item in items_of(record)]
    named = {term for one in named_in(text, items)[:1] if not one.only_locates for term in one.word}
    if not named:
        return text
    marked = re.sub(r"[^\W\d_][\w-]*", lambda word: "\0" if {*terms(word[0])} <= named else word[0], text)
    return re.sub("\0(?: \0)*", "ordered item", marked)


def _candidates(turn: Turn, group: Sequence[Clause], wordings: Mapping[str, Sequence[str]]) -> list[Candidate]:
    texts = [*dict.fromkeys([_text_of(group), *(one.text for one in group)])]
    near = turn.matcher.nearest_procedures(texts, wordings)[:MOST_CANDIDATES]
    least = _NEAR if len(group) > 1 or not near else max(_NEAR, near[0].cosine - _BEHIND_THE_NEAREST)
    return [one for one in near if one.cosine >= least]


def _read(turn: Turn, group: Sequence[Clause], candidate: Candidate) -> Iterator[tuple[Clause, Meant]]:
    """Of the clauses that belong to a request, those that ask by themselves are the request, and the rest details."""
    if quoted := [one for one in group if plain(trimmed(one.text)) in map(plain, map(trimmed, candidate.wordings))]:
        yield quoted[0], Meant(candidate.name, _WORD_FOR_WORD, quoted[0].span)
        return
    finding = turn.matcher.request_in(_text_of(group), candidate.wordings)
    if finding.odds <= CONCEIVABLE:
        return
    ends = accumulate(len(one.text) for one in group)
    belonging = [
        fmean([odds for (at, _), odds in finding.words if end - len(clause.text) <= at < end] or [CONCEIVABLE])
        for clause, end in zip(group, ends, strict=True)
    ]
    own = [clause for clause, odds in zip(group, belonging, strict=True) if odds >= min(0, max(belonging))]
    asking = [one for one in own if len(own) > 1 and turn.matcher.request_in(one.text, candidate.wordings).odds > 0]
    if sum(bool(named_records(turn, one.text)) for one in asking) > 1:
        # Each may be about another record, with details of its own.
        yield from ((one, Meant(candidate.name, finding.odds, one.span)) for one in asking)
    else:
        own = asking or own
        yield from ((one, Meant(candidate.name, finding.odds, (own[0].span[0], own[-1].span[1]))) for one in own)


def _best_of_each(found: Sequence[Meant]) -> list[Meant]:
    best = {one.name: one for one in sorted(found, key=lambda one: one.odds)}
    return sorted(best.values(), key=lambda one: -one.odds)


def _text_of(clauses: Sequence[Clause]) -> str:
    return "".join(one.text for one in clauses)
