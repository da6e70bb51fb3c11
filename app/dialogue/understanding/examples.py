"""The model-written examples under examples/, with their templates filled in."""

import random
import re

from app.dialogue.understanding.lexicon import read_sections

_SLOT = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"\(([^()]*)\)")
MAX_FILLINGS = 10


def load_examples(english_only: bool = False) -> list[tuple[str, str]]:
    """Return (act, text) pairs, the same ones on every run."""
    sections = read_sections("examples", skip="other_languages.txt" if english_only else "")
    slots = {
        heading.removeprefix("slot "): [value for line in lines for value in line.split(", ")]
        for heading, lines in sections.items()
        if heading.startswith("slot ")
    }
    examples: dict[tuple[str, str], None] = {}
    for act, lines in sections.items():
        for line in () if act.startswith("slot ") else lines:
            for template in line.split(" ; "):
                dice = random.Random(template)
                fillings = min(2 * (1 + template.count("|") + 2 * template.count("{")), MAX_FILLINGS)
                examples |= {(act, _fill(template, slots, dice)): None for _ in range(fillings)}
                # Words that people add to anything must not become the mark of one act.
                padded = dice.choice(("{opener} %s", "%s {closer}")) % template
                examples[act, _fill(padded, slots, dice)] = None
    return list(examples)


def _fill(template: str, slots: dict[str, list[str]], dice: random.Random) -> str:
    text = template
    # Choices may nest, and a slot's value may hold another slot.
    while _CHOICE.search(text) or _SLOT.search(text):
        text = _CHOICE.sub(lambda choice: dice.choice(choice[1].split("|")), text)
        text = _SLOT.sub(lambda slot: dice.choice(slots[slot[1]]), text)
    return " ".join(text.split())
