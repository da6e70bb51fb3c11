"""The reader that needs no language model."""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.reading import Asked, Context, Promise, RepWords
from app.dialogue.text.addresses import find_address, typed_mail
from app.dialogue.text.dates import find_date
from app.dialogue.text.language import TOLD_APART, detect_language
from app.dialogue.text.own_words import own_words
from app.dialogue.text.tokens import plain, trimmed
from app.dialogue.understanding.encoder import Encoder
from app.dialogue.understanding.facts import FactReader
from app.dialogue.understanding.inputs import Prompt
from app.dialogue.understanding.intents import as_a_fault, intents, left_open
from app.dialogue.understanding.merging import merged
from app.dialogue.understanding.second_opinion import SecondOpinion
from app.dialogue.understanding.tagging import Part, Tagger
from app.dialogue.understanding.wording import poses_as_an_instruction, quotable
from memory.conversations.events import MAX_MESSAGE_CHARS
from memory.kit.model_files import ModelFiles
from memory.recall.embedding import DEFAULT_MODEL, Embedder

SURE_OF_A_PROMISE = 0.7

_PROMPTS = {Asked.YES_NO: "confirm", Asked.STEP_OUTCOME: "step", Asked.CHOICE: "choose", Asked.NOTHING: "told"}


class TrainedReader:
    """Built once and shared between threads."""

    def __init__(self, encoder: Encoder, embedder: Embedder, files: ModelFiles) -> None:
        default = embedder if embedder.model == DEFAULT_MODEL else Embedder(files)
        self._tagger = Tagger(encoder, SecondOpinion(default))
        self._facts = FactReader(embedder)

    def read(self, text: str, context: Context) -> list[Command]:
        if key := _keyed(text, context):
            return [key]
        text = own_words(text)
        if answer := _bare_answer(text, context):
            return merged([replace(answer, span=(0, len(text)))], text, context)
        if dictated := self._dictated(text, context):
            return [replace(dictated, span=(0, len(text)))]
        commands = [
            replace(command, span=part.span)
            for part in self.parts(text, context)
            for command in self._commands(as_a_fault(part, text), context)
        ]
        asks_for_one = context.asked in (Asked.ADDRESS, Asked.CODE)
        if asks_for_one and c.GiveAddress not in map(type, commands) and (address := typed_mail(text)):
            commands = [c.GiveAddress(address), *(one for one in commands if not isinstance(one, c.Remark | c.Inform))]
        return merged(commands, text, context) or [c.Unclear()]

    def read_rep(self, text: str, context: Context) -> RepWords:
        # In a translated reply it would take any word for a step.
        if detect_language(text, TOLD_APART) not in (None, "en", "es"):
            return RepWords((), ())
        parts = self._tagger.parts(text[:MAX_MESSAGE_CHARS], Prompt("rep"))
        return RepWords(
            promises=tuple(
                Promise(quotable(part.text), find_date(part.text, context.today, "future", context.region))
                for part in parts
                if part.chance("commit") >= SURE_OF_A_PROMISE
            ),
            advice=tuple(step for part in parts if part.intent == "advise" for step in part.marked),
        )

    def parts(self, words: str, context: Context) -> list[Part]:
        """Cut `own_words` of a message into its parts."""
        question = "; ".join(context.choices) if context.asked is Asked.CHOICE else context.question
        is_open = context.asked is Asked.NOTHING and not question
        return self._tagger.parts(
            words, Prompt() if is_open else Prompt(_PROMPTS.get(context.asked, "value"), question)
        )

    def _commands(self, part: Part, context: Context) -> list[Command]:
        if part.intent == "aside" or poses_as_an_instruction(part.text):
            return []
        own = self._facts.read(part, context)
        if not own and part.intent == "value" and context.field and context.asked is Asked.VALUE:
            return [c.Unclear()]
        if commands := [own] if own else intents(part, context):
            return commands
        command = left_open(part)
        is_remark = isinstance(command, c.Remark)
        return [
            c.Remark(part.text, self._facts.conceivable(part, context), part.chance("do")) if is_remark else command
        ]

    def _dictated(self, text: str, context: Context) -> Command | None:
        """An address, a date or a number that was asked for is not cut into parts at its pauses."""
        if context.asked is Asked.ADDRESS and "?" not in text and (address := find_address(text)):
            # Whatever else a longer message says must be read too.
            is_all = len(text.replace(address, "").split()) < 6 or not typed_mail(text)
            return c.GiveAddress(address) if is_all and "order" not in text.lower() else None
        return self._facts.dictated(text, context) if context.asked is Asked.VALUE else None


def is_a_button(text: str, context: Context) -> bool:
    """Whether it is what a button or a key sends, which no reader can take for anything else."""
    return bool(_keyed(text, context) or _bare_answer(own_words(text), context))


def _keyed(text: str, context: Context) -> Command | None:
    """Read a key of the phone, or a button."""
    key = text.strip(" \n#.")
    if key == "0":
        return c.WantPerson()
    for number, choice in enumerate(context.choices, 1):
        if plain(trimmed(text)) == plain(choice):
            return c.Choose(number)
    if context.asked is Asked.VALUE or not re.fullmatch("[1-9]", key):
        return None
    return c.Choose(int(key)) if context.asked is Asked.CHOICE else c.Unclear()


def _bare_answer(text: str, context: Context) -> Command | None:
    """Read what the widget's two buttons send, which must never depend on a guess."""
    is_yes = {"yes": True, "y": True, "si": True, "no": False, "n": False}.get(plain(trimmed(text)))
    if is_yes is None or context.asked not in (Asked.YES_NO, Asked.STEP_OUTCOME):
        return None
    return c.Affirm() if is_yes else c.Deny()
