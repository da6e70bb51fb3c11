"""Varies a message between epochs, so that the reader learns what it says and not how it was typed."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from app.dialogue.understanding.inputs import Head, Prompt
from training.examples import Message, Part

_QUESTIONS = ("ask", "explain", "record", "recall", "earlier", "said", "profile", "bot", "queue")
# These mean the same whatever the assistant has just said.
_SELF_CONTAINED = (
    *("record", "do", "fact", "withdraw", "recall", "earlier", "forget", "promise", "said", "profile", "others"),
    *("callback", "sensitive", "callin", "logout", "memory", "export", "optout", "optin", "pace", "bot", "chat"),
)
_MOST_WORDS_JOINED = 36
_FEWEST_WORDS_LEFT = 4


class Augmenter:
    def __init__(self, messages: Sequence[Message], dice: random.Random) -> None:
        self._dice = dice
        self._prompts = [one.prompt for one in messages if one.prompt.kind not in ("open", "rep")]
        self._movable: dict[bool, list[Message]] = {False: [], True: []}
        for one in filter(_stands_alone, messages):
            self._movable[_is_spanish(one)].append(one)

    def varied(self, message: Message) -> Message:
        dice, prompt, parts = self._dice, message.prompt, message.parts
        if _stands_alone(message) and dice.random() < 0.25:
            prompt = dice.choice(self._prompts)
        elif prompt.kind == "told" and dice.random() < 0.15:
            prompt = Prompt("told")
        if prompt.kind != "rep" and parts[-1].label not in ("bye", "aside", "noise") and dice.random() < 0.12:
            other = dice.choice(self._movable[_is_spanish(message)])
            if len(f"{message.text} {other.text}".split()) <= _MOST_WORDS_JOINED:
                parts += tuple(part for part in other.parts if part.label != "greet")
        return replace(message, prompt=prompt, parts=retyped(parts, dice))

    def unfamiliar(self, message: Message) -> Message:
        """Return it with words left out, and perhaps after another prompt. Its labels no longer hold."""
        dice, words = self._dice, message.text.split()
        spare = max(len(words) - _FEWEST_WORDS_LEFT, 0)
        length = dice.randint(0, min(spare, len(words) // 3))
        start = dice.randint(0, len(words) - length)
        left = (*words[:start], *words[start + length :])
        prompt = dice.choice(self._prompts) if spare and dice.random() < 0.3 else message.prompt
        return replace(
            message, prompt=prompt, parts=retyped([Part("remark", left, (Head.OUTSIDE_SPAN,) * len(left))], dice)
        )


def retyped(parts: Sequence[Part], dice: random.Random) -> tuple[Part, ...]:
    style = dice.choices((_as_written, _unpunctuated, _tidy), (5, 2, 3))[0]
    return tuple(_with_slips(style(part), dice) for part in parts)


def _with_slips(part: Part, dice: random.Random) -> Part:
    def slip(word: str) -> str:
        if len(word) < 5 or not word.isalpha() or dice.random() > 0.025:
            return word
        at = dice.randrange(1, len(word) - 1)
        return word[:at] + dice.choice(("", word[at] * 2, word[at - 1])) + word[at + 1 :]

    return replace(part, words=tuple(map(slip, part.words)))


def _stands_alone(message: Message) -> bool:
    labels = [part.label for part in message.parts if part.label not in ("greet", "thank", "ok")]
    alone = (label in ("ask", "person") or label.partition(".")[0] in _SELF_CONTAINED for label in labels)
    return message.prompt.kind == "open" and bool(labels) and all(alone) and len(message.text.split()) > 3


def _is_spanish(message: Message) -> bool:
    return message.file.startswith("spanish")


def _as_written(part: Part) -> Part:
    return part


def _unpunctuated(part: Part) -> Part:
    return replace(part, words=tuple(word.lower().strip(".,!?¿¡;:") or word for word in part.words))


def _tidy(part: Part) -> Part:
    """A recogniser writes capitals and marks, however the caller ran on."""
    words = [re.sub(r"^i\b", "I", word) for word in part.words]
    words[0] = words[0][0].upper() + words[0][1:]
    if words[-1][-1].isalnum():
        words[-1] += "?" if part.label.startswith(_QUESTIONS) else "," if part.label == "ok" else "."
    return replace(part, words=tuple(words))
