"""Whether what a model wrote says what its source says. Each check returns the fault that it finds, or None."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.entities import figures
from app.dialogue.text.language import TOLD_APART, detect_language
from memory.recall.scripts import has_other_script

FOLLOWS = 0.9
KEEPS = 0.5
"""A source has small words that a good rewording drops, so less is asked in that direction."""
_A_MOOD, _TELLS_A_MOOD = "Somebody has a feeling.", 0.6
_MARKUP = re.compile(r"[<>\[\]{}*#`|\\?¿]")
_WE = r"\b(?:I|[Ww]e|[Oo]ur \w+)"
_PAST = r"(?:\w+(?<!e)ed|sent|paid|repaid|made|took|taken|gave|given|got|held|kept|did|done|told|wrote|written|had)\b"
_ADVERB = r"(?: (?:just|already|now|also|\w+ly))?"
_TENSES = (
    re.compile(rf"{_WE}(?:['’]ll|{_ADVERB} (?:will|shall)\b)"),
    re.compile(rf"{_WE}(?:['’](?:m|re)| am| are){_ADVERB} \w+ing\b|\b(?:is|are){_ADVERB} being\b"),
    re.compile(rf"\b(?:I|[Ww]e)(?:['’]ve|(?: have)?{_ADVERB} {_PAST})|{_WE} ha(?:s|ve){_ADVERB} {_PAST}|\bI have\b"),
    re.compile(r"\b(?:has|have) (?:\w+ )?been\b"),
    re.compile(rf"\b(?:was|were){_ADVERB} {_PAST}"),
)
"""The entailment model is deaf to tense: it takes "your refund has been sent" to follow from a rule about refunds."""


class Fault(StrEnum):
    NO_SOURCE = "It cites no source that the model was given."
    FORM = "It holds markup or a question, or is much longer than its source."
    FIGURE = "It gives a figure, date, link or reference that its source lacks."
    DEED = "It tells of something done or promised, where its source states a rule."
    NOT_ENTAILED = "It does not follow from its source."
    LEFT_OUT = "It leaves out a figure or a condition of its source."
    TRIED = "It advises a step that the customer has tried."
    MOOD = "It tells of a mood."


@dataclass(frozen=True)
class Source:
    """One sentence that a model may restate."""

    text: str
    origin: str
    """The id of its article or record."""
    title: str = ""
    """Its article's, with its heading. A record has none."""
    before: str = ""
    """The sentence before it, which says what its "it" is."""
    exact: tuple[str, ...] = ()
    """A record's values, which must be given letter for letter."""


class SentenceChecks:
    def __init__(self, entailment: Entailment) -> None:
        self._entailment = entailment

    def adds(self, sentence: str, sources: Sequence[Source]) -> Fault | None:
        """The customer's question is no source, or they could have any figure said back to them."""
        if not sources:
            return Fault.NO_SOURCE
        said = " ".join(source.text for source in sources)
        if _is_misshapen(sentence, said):
            return Fault.FORM
        titles = " ".join(dict.fromkeys(f"{source.title}." for source in sources if source.title))
        if figures(sentence) - figures(said) - figures(titles):
            return Fault.FIGURE
        if titles and any(tense.search(sentence) and not tense.search(said) for tense in _TENSES):
            return Fault.DEED
        premises = dict.fromkeys([said, f"{titles} {sources[0].before} {said}".strip()])
        follows = any(self._entailment.chance(premise, sentence) >= FOLLOWS for premise in premises)
        return None if follows else Fault.NOT_ENTAILED

    def drops(self, sentences: Sequence[str], source: Source) -> Fault | None:
        """ "Goods can be returned" follows from "unused goods can be returned", so the way back is checked too."""
        said = " ".join(sentences)
        if figures(source.text) - figures(said) or any(value.lower() not in said.lower() for value in source.exact):
            return Fault.LEFT_OUT
        if not source.title or source.text in said:
            return None
        premises = (said, f"{source.title}. {said}")
        return None if any(self._entailment.chance(one, source.text) >= KEEPS for one in premises) else Fault.LEFT_OUT

    def misreports(self, line: str, message: str) -> Fault | None:
        """A summary's line may leave things out, and speaks of the customer where the message says "I"."""
        if _is_misshapen(line, message):
            return Fault.FORM
        if figures(line) - figures(message):
            return Fault.FIGURE
        if self._entailment.chance(line, _A_MOOD) >= _TELLS_A_MOOD:
            return Fault.MOOD
        premises = (message, f'The customer said: "{message}"')
        return None if any(self._entailment.chance(one, line) >= FOLLOWS for one in premises) else Fault.NOT_ENTAILED


def is_english(text: str) -> bool:
    """Or too short to tell. The entailment model knows no other language."""
    return detect_language(text, TOLD_APART) in (None, "en") and not has_other_script(text)


def most_chars(source: str) -> int:
    return int(1.5 * len(source)) + 80


def _is_misshapen(text: str, source: str) -> bool:
    is_long = len(text) > most_chars(source)
    return is_long or not text.isprintable() or bool(set(_MARKUP.findall(text)) - (set(source) - set("?¿")))
