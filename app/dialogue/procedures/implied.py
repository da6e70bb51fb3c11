"""Answers that a customer gives in words of their own, or before they are asked, as the procedure reader finds them."""

import re
from collections.abc import Sequence
from math import inf

from app.dialogue.procedures.said import Said
from app.dialogue.text.tokens import trimmed
from app.dialogue.turn import Turn
from memory.kit.words import stems
from memory.procedures.format import SlotType, in_language
from memory.procedures.program import Node

IF_ASKED, UNASKED, IN_OTHER_WORDS, IF_ONLY_IMPLIED, APART = 0.0, 1.0, 3.0, 5.0, 1.5
"""Log odds."""
MOST_TO_WEIGH = 6


def may_amend(said: Said) -> bool:
    """What is said at the read-back may be about any slot."""
    return said.saying.is_later and not said.saying.slot


def chosen_in(turn: Turn, said: Said, node: Node, choices: Sequence[str]) -> int | None:
    """Return the place of the choice that the words plainly give."""
    text, question, near = said.text, _question(node), [*range(len(choices))]
    if may_amend(said) and len(text.split()) < 2:
        # A word of agreement, such as "perfect", has too little to it to put a choice right.
        return None
    if len(choices) > MOST_TO_WEIGH:
        near = sorted(near, key=lambda at: -turn.matcher.likeness(text, choices[at]))[:MOST_TO_WEIGH]
    ranked = sorted(((turn.matcher.chooses(text, question, choices[at]), at) for at in near), reverse=True)
    if not ranked:
        return None
    if ranked[0][0] < _least_for(turn, said, node, choices[ranked[0][1]]):
        return None
    return ranked[0][1] if all(odds < ranked[0][0] - APART for odds, _ in ranked[1:]) else None


def value_in(turn: Turn, said: Said, node: Node) -> str:
    """Return the words that answer the slot's question, if any do."""
    finding = turn.matcher.value_in(said.text, _question(node))
    unasked = IN_OTHER_WORDS if node.step.type is SlotType.TEXT else UNASKED
    least = IF_ASKED if said.answers(node.slot) else IF_ONLY_IMPLIED if said.saying.slot else unasked
    return trimmed(said.text[slice(*finding.span)]) if finding.span and finding.odds >= least else ""


def _least_for(turn: Turn, said: Said, node: Node, choice: str) -> float:
    """A word that it shares with what a yes or a choice is about corroborates it."""
    question, is_yes_or_no = stems(_question(node)), node.step.type is SlotType.YES_NO
    about = question - stems("want need") if is_yes_or_no else stems(choice) - question
    if stems(said.text) & about:
        return IF_ASKED if said.answers(node.slot) else UNASKED
    if is_yes_or_no and said.saying.slot not in ("", node.slot):
        return inf
    if turn.words.language != "en":
        # Its examples of slots are all in English.
        return IF_ONLY_IMPLIED
    if said.answers(node.slot):
        return IF_ASKED
    return IF_ONLY_IMPLIED if is_yes_or_no else IN_OTHER_WORDS


def _question(node: Node) -> str:
    """What its braces stand for is the customer's own, and would only distract."""
    asks = in_language(node.step.ask, "en") if node.step.ask else node.slot.replace("_", " ")
    return re.sub(r"\{.*?\}", "it", asks)
