"""Which language a reply is to be translated into, and which of its lines need that."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from app.dialogue.commands import StateFact
from app.dialogue.flows import mail_confirmation
from app.dialogue.llm.reply_plan import may_be_sent
from app.dialogue.llm.translation import Masked, Translated, language_name
from app.dialogue.replies.languages import DEFAULT, LANGUAGE_FIELD
from app.dialogue.state import CONSENTS, State
from app.dialogue.text.language import TOLD_APART, detect_language
from app.dialogue.text.own_words import own_words
from app.dialogue.turn import Turn
from memory.conversations.events import Channel, Expecting
from memory.kit.words import shortened
from memory.recall.scripts import has_other_script

_FEWEST_WORDS = 3
_NOT_WORDS = re.compile(r"\[[^\]]*\]|\S*[\d@/]\S*")


@dataclass(frozen=True)
class Target:
    language: str | None
    """None when it is for the model to tell from `sample`."""
    sample: str = ""


def target_of(turn: Turn, is_english: Callable[[str], bool], read_as: str) -> Target | None:
    """A stated wish comes first, then the language of the message, then that of the conversation so far."""
    if turn.visit.channel not in (Channel.CHAT, Channel.EMAIL):
        return None
    catalogues, state = turn.services.languages.catalogues, turn.state
    wish = turn.memory.facts.current(turn.scope, LANGUAGE_FIELD)
    if wish and wish.value not in catalogues and language_name(wish.value):
        state.language = wish.value
        return Target(wish.value)
    text = turn.policy.without_forbidden(own_words(turn.said.text))
    written = detect_language(text, TOLD_APART)
    is_wished = any(isinstance(one, StateFact) and one.field == LANGUAGE_FIELD for one in turn.commands)
    if written in catalogues or is_wished:
        state.language = None
    elif (written and written != state.language) or (not state.language and _looks_foreign(text, is_english, turn)):
        return Target(None, shortened(text, 300))
    elif not written and _is_read_as_another(turn, read_as, text):
        # The reading alone does not change the language: the model must find the same when it translates.
        return Target(None, shortened(text, 300))
    return Target(state.language or turn.words.language)


def _is_read_as_another(turn: Turn, read_as: str, text: str) -> bool:
    usual = [turn.state.language] if turn.state.language else turn.services.languages.catalogues
    is_long_enough = has_other_script(text) or len(_NOT_WORDS.sub(" ", text).split()) >= _FEWEST_WORDS
    return is_long_enough and read_as not in usual and language_name(read_as) is not None


def _looks_foreign(text: str, is_english: Callable[[str], bool], turn: Turn) -> bool:
    """A name or an address says nothing of the language, and a wrong guess costs one call."""
    awaiting = State.load(turn.visit.state).awaiting
    if awaiting and awaiting.expecting in (Expecting.NAME, Expecting.ADDRESS):
        return False
    words = re.findall(r"[^\W\d_]+", _NOT_WORDS.sub(" ", text))
    if has_other_script(text):
        return 4 * sum(len(word) for word in words if has_other_script(word)) > sum(map(len, words))
    words = [word.lower() for place, word in enumerate(words) if not place or word.islower()]
    return (
        turn.words.language == DEFAULT and len(words) >= _FEWEST_WORDS and 2 * sum(map(is_english, words)) <= len(words)
    )


def ask_for_a_button(turn: Turn) -> None:
    """The trained reader must agree to a yes, and cannot in a language that it does not know."""
    if turn.asks(*CONSENTS) and not _is_asked_again(turn):
        turn.tell("yes_needs_link" if mail_confirmation.is_needed(turn) else "yes_needs_button")


def lines_of(turn: Turn, target: Target) -> list[str]:
    """Return the reply's lines, masked. In the catalogue's own language, only what it quotes in another needs it."""
    lines = [line for text in _texts(turn) for line in text.split("\n")]
    if target.language == turn.words.language:
        lines = [line for line in lines if detect_language(line, TOLD_APART) not in (None, target.language)]
    masked, policy = dict.fromkeys(Masked.of(line).text for line in lines), turn.policy
    return [
        line for line in masked if re.search(r"[^\W\d_]", re.sub(r"\{\w*\}", "", line)) and may_be_sent(line, policy)
    ]


def choices_of(turn: Turn) -> list[str]:
    if turn.question is None or turn.question[0].expecting is not Expecting.CHOICE:
        return []
    return [one.text for one in map(Masked.of, turn.question[1].split("\n")) if one.number]


def put_into(turn: Turn, translated: Translated) -> None:
    """Code cannot check what a translation means, so what a yes would consent to is also given as code wrote it."""
    turn.statements = [translated.of(statement) for statement in _statements(turn)]
    if turn.question and turn.question[1] and not _is_asked_again(turn):
        awaiting, original = turn.question
        question = translated.of(original)
        is_doubled = turn.asks(*CONSENTS) and question != original
        turn.question = (awaiting, f"{question}\n{original}" if is_doubled else question)


def _texts(turn: Turn) -> list[str]:
    return [*_statements(turn), *([turn.question[1]] if turn.question and not _is_asked_again(turn) else [])]


def _statements(turn: Turn) -> list[str]:
    return [statement for statement in turn.statements if statement != turn.line("only_this_language")]


def _is_asked_again(turn: Turn) -> bool:
    """The question is then copied from the mail that put it."""
    return turn.line("mail_yes_needs_link") in turn.statements
