"""Sets a model's reading of a message beside the trained reader's. It holds no company's data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.flows.actions import last_confirmed
from app.dialogue.flows.handover import is_queued
from app.dialogue.llm.corroboration import Corroboration
from app.dialogue.llm.intents import Proposals
from app.dialogue.llm.validation import Validated, Validation
from app.dialogue.llm.view import View
from app.dialogue.reading import Context
from app.dialogue.text.language import TOLD_APART, detect_language
from app.dialogue.text.own_words import own_words
from app.dialogue.text.values import Values
from app.dialogue.understanding.tagging import Part
from app.dialogue.understanding.trained import TrainedReader, is_a_button
from app.dialogue.understanding.wording import poses_as_an_instruction
from memory.audit.llm_readings import Refusal
from memory.conversations.events import Author, Event
from memory.recall.scripts import has_other_script
from memory.records.actions import ActionStatus

TRAINED_LANGUAGES = ("en", "es")


@dataclass(frozen=True)
class Heard:
    """A message with what is known of it before the model has answered."""

    said: Event
    words: str
    """Its own words, with blanks in place of any that pose as an instruction, so that every span still holds."""
    parts: list[Part]
    local: list[Command]
    context: Context

    @property
    def shown(self) -> str:
        return re.sub(" {2,}", " ", self.words).strip()

    @property
    def is_a_button(self) -> bool:
        return is_a_button(self.said.text, self.context)


class ReadingComparison:
    def __init__(self, trained: TrainedReader) -> None:
        self._trained = trained
        self._values = Values()

    def heard(self, said: Event, local: list[Command], context: Context) -> Heard:
        parts = self._trained.parts(words := own_words(said.text), context)
        for start, end in (part.span for part in parts if poses_as_an_instruction(part.text)):
            words = words[:start] + " " * (end - start) + words[end:]
        return Heard(said, words, parts, local, context)

    def weigh(self, heard: Heard, view: View, answer: Proposals) -> tuple[list[Validated], Corroboration]:
        validated = Validation(view, heard.words, heard.context, self._values).of(answer.commands)
        theirs = [heard.words, *(one.text for one in reversed(view.earlier) if one.author is Author.CUSTOMER)]
        state = view.turn.state
        # The language that replies are translated into was told by a model too.
        may_be_foreign = bool({answer.language.lower()[:2], state.language or ""} - {"", *TRAINED_LANGUAGES})
        corroboration = Corroboration(
            heard.local,
            heard.parts,
            state.awaiting,
            heard.is_a_button,
            _is_foreign(theirs),
            may_be_foreign,
            _has_a_place(view),
        )
        corroboration.weigh(validated)
        return validated, corroboration

    def settled(
        self, heard: Heard, validated: Sequence[Validated], commands: list[Command], corroboration: Corroboration
    ) -> list[Command]:
        """Return the commands to act on, or none if they are to be the trained reader's."""
        if heard.is_a_button:
            if commands == heard.local:
                return heard.local
            for one in validated:
                one.proposed.refused = one.proposed.refused or Refusal.OVERRULED
            return []
        if not commands:
            return []
        # The day on which a problem began is stored, so it is parsed from their words and not taken from a model.
        started = next((one.started for one in heard.local if isinstance(one, c.ReportProblem)), None)
        commands = [replace(one, started=started) if isinstance(one, c.ReportProblem) else one for one in commands]
        return [*commands, *corroboration.missed(commands)]


def _has_a_place(view: View) -> bool:
    """With a request in hand, it is that which a cancellation drops."""
    action = last_confirmed(view.turn)
    awaits_approval = action is not None and action.status is ActionStatus.AWAITING_APPROVAL
    return awaits_approval or (view.request is None and is_queued(view.turn))


def _is_foreign(messages: Sequence[str]) -> bool:
    """The latest message whose language can be told decides, since a yes is too short for that."""
    for text in messages:
        if has_other_script(text):
            return True
        if language := detect_language(text, TOLD_APART):
            return language not in TRAINED_LANGUAGES
    return False
