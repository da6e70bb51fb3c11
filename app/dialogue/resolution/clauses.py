"""Cuts a message where one request ends and another may begin, whatever parts the reader made of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.dialogue import commands as c
from app.dialogue.procedures.utterances import OF_THE_PERSON
from app.dialogue.resolution import records
from app.dialogue.resolution.items import items_of, named_in
from app.dialogue.text.own_words import own_words
from app.dialogue.text.postal import find_postal
from app.dialogue.text.terms import cues, has, place_of, terms
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import refused
from memory.kit.words import content_words
from memory.procedures.program import Program
from memory.records.records import Record

_SURE = 0.85
_MOST_CLAUSES = 20
"""Each may cost several runs of the encoder, while the turn holds the write lock. The last has all that remains."""
_SENTENCE_END = r"(?<!\b[A-Z])(?<!\b(?:St|Dr|Rd))(?<!\b(?:Ave|Apt|Ste))[.!?;]+\s+|\n+"
_JOINT = re.compile(rf"({_SENTENCE_END})|(?:,| [-–—]|(?=\s+(?i:and|but|so|then|plus|also|y)\b))\s+")
LINKS = terms("and but so then plus also oh um uh er y i second finally lastly next ,")
_POINTERS = frozenset(terms("it them that those these both ones extras"))


@dataclass(frozen=True)
class Clause:
    span: c.Span
    text: str
    read: Sequence[c.Command]
    """What the reader made of the parts that it overlaps."""


def start_of(turn: Turn, clause: Clause, clauses: Sequence[Clause], before: Sequence[c.RequestAction]) -> int:
    """In "I ordered the red lamp and meant the blue. Can you change it?", the first sentence has the details."""
    if named_records(turn, clause.text) or not _POINTERS & {*terms(clause.text)}:
        return clause.span[0]
    free = [one for one in clauses if max((r.span[1] for r in before), default=0) <= one.span[0] < clause.span[0]]
    return next((one.span[0] for one in reversed(free) if named_records(turn, one.text, loosely=True)), clause.span[0])


def clauses_of(turn: Turn, commands: Sequence[c.Command], programs: dict[str, Program]) -> Iterator[Clause]:
    """A request ends with its sentence, or where another begins. The details in between are its own."""
    text = own_words(turn.said.text)
    verbs = {verb for one in programs.values() for verb in _verbs_of(one)}
    own_starts = [one.span[0] for one in commands if _begins_anew(turn, one)]
    cuts = [0]
    for joint in _JOINT.finditer(text):
        if len(cuts) == _MOST_CLAUSES:
            break
        words = terms(text[joint.end() :][:80])
        words = words[next((at for at, term in enumerate(words) if term not in LINKS[:-1]), 0) :]
        asks = any(
            place_of(cue, ("i", *words)) in (0, 1) for kind in ("asks outright", "asks leave") for cue in cues(kind)
        )
        before, line = text[cuts[-1] : joint.start()], text[joint.end() :].partition("\n")[0]
        is_an_address = before.endswith(":") or (joint[0] == "\n" and (find_postal(before) or find_postal(line)))
        if is_an_address:
            continue
        is_a_courtesy = words[:1] == ("pleas",) and (len(words) < 2 or not words[1].isalpha())
        is_added = has("in addition", terms(text[joint.end() :][:9])[:2]) and not joint[0].startswith(",")
        if joint[1] or is_added or (asks and not is_a_courtesy) or {*words[:1]} & verbs or joint.end() in own_starts:
            cuts += [joint.end()] if len(terms(text[cuts[-1] : joint.start()])) > 1 or joint[1] else []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        read = [one for one in commands if one.span[0] < end - 1 and start < one.span[1]]
        yield Clause((start, end), text[start:end], read)


@lru_cache(maxsize=1024)
def _verbs_of(program: Program) -> set[str]:
    wordings = (program.procedure.description, *program.procedure.examples)
    return {verb for one in wordings for verb in terms(" ".join(content_words(one)))[:1]}


def _begins_anew(turn: Turn, command: c.Command) -> bool:
    if isinstance(command, c.AskQuestion | c.AskRecord):
        return command.confidence >= _SURE and has("asks how", terms(turn.quote(command))[:4])
    is_weighty = isinstance(command, c.RequestAction | c.WantPerson | c.Forget | c.ReportProblem)
    is_weighty |= isinstance(command, c.StateFact) and command.field in OF_THE_PERSON
    return is_weighty and command.confidence >= _SURE and not find_postal(turn.said.text)


def is_countermanded(turn: Turn, clause: Clause, program: Program) -> bool:
    """A later sentence takes it back: "we meant to cancel. Please do not cancel it."."""
    later = re.split(rf"{_SENTENCE_END}|, ", own_words(turn.said.text)[clause.span[1] :])
    verbs = _verbs_of(program)
    return any({*terms(refused(one))} & verbs and not named_records(turn, one) for one in later)


def kinds_named(turn: Turn, text: str) -> set[str]:
    """Return the kinds of record that it speaks of, by a word for the kind or by one of their own."""
    kinds, said = turn.memory.agents.current(turn.scope).kinds, terms(text)
    return {one.kind for one in named_records(turn, text)} | {
        name
        for name, kind in kinds.items()
        if any(place_of(terms(words), said) is not None for words in (name.replace("_", " "), *kind.words))
    }


def named_records(turn: Turn, text: str, *, loosely: bool = False) -> list[Record]:
    held = turn.records or []
    items = [item for one in held for item in items_of(one)]
    names = {one.name for one in named_in(text, items, turn.matcher.likeness if loosely else None)}
    return records.all_numbered(turn, text, held) or [
        one for one in held if names & {item.name for item in items_of(one)}
    ]
