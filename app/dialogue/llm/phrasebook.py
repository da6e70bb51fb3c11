"""Lines that are said outside a turn, where no model can be asked. They are translated ahead, with an earlier reply."""

from dataclasses import dataclass, replace

from app.dialogue.flows.mail_confirmation import LINK_LIFETIME
from app.dialogue.llm.reply_plan import may_be_sent
from app.dialogue.llm.translation import Masked, Translated
from app.dialogue.replies.actions import tell_status
from app.dialogue.state import CONSENTS, Question, State
from app.dialogue.turn import Turn
from handover.store import Memory
from memory.audit.reply_notes import Note, NoteKind
from memory.conversations.events import Channel
from memory.identity.visits import Visit
from memory.records.actions import ActionStatus

_OUTCOMES = (ActionStatus.COMPLETED, ActionStatus.WITH_STAFF, ActionStatus.REFUSED, ActionStatus.DECLINED)
_OF_A_MAIL = (
    "mail_greeting",
    "mail_link_to_keep",
    "link_title",
    "link_intro",
    "link_changes",
    "link_yes",
    "link_no",
    "link_confirmed_title",
    "link_confirmed",
)
_OF_A_LINK_TO_ACT = ("mail_link_to_act", "link_yes_do", "action_sent", "link_outcome_follows")


@dataclass(frozen=True)
class Phrasebook:
    translated: Translated | None = None

    @classmethod
    def of(cls, memory: Memory, visit: Visit) -> "Phrasebook":
        """Return a conversation's, in the language that it is now held in."""
        language = State.load(visit.state).language
        lines = _kept(memory, visit, language) if language else {}
        return cls(Translated(language, lines) if language and lines else None)

    def say(self, text: str) -> str:
        """A line that was not foreseen stays as it is."""
        return self.translated.of(text) if self.translated else text


def foreseen(turn: Turn, language: str | None) -> list[str]:
    """Return, masked, the lines that may follow this reply and that the conversation's phrasebook lacks."""
    lines = []
    if turn.visit.channel is Channel.EMAIL:
        name, company = turn.agent.name, turn.memory.tenants.describe(turn.scope).name
        keys = [*_OF_A_MAIL, "mail_signed_by_name" if name else "mail_signed"]
        keys += _OF_A_LINK_TO_ACT if turn.asks(*CONSENTS) else ()
        lines += [turn.line(key, name=name, company=company, days=LINK_LIFETIME.days) for key in keys]
    asked = turn.question[0].about if turn.question and turn.asks(Question.ACTION) else []
    # An action that a mail asks for is its thread's, and no customer's, until the link is pressed.
    if asked and (action := turn.memory.actions.get(turn.memory.tenants.with_id(turn.scope.tenant), asked[0])):
        lines += [tell_status(turn.words, replace(action, status=status)) for status in _OUTCOMES]
        lines.append(turn.line("anything_else"))
    known = _kept(turn.memory, turn.visit, language) if language and lines else {}
    masked = dict.fromkeys(Masked.of(line).text for text in lines for line in text.split("\n"))
    return [line for line in masked if line not in known and may_be_sent(line, turn.policy)]


def as_notes(translated: Translated, lines: list[str]) -> list[Note]:
    kept = (line for line in lines if line in translated.lines)
    return [Note(NoteKind.AHEAD, f"{line}\n{translated.lines[line]}", translated.language) for line in kept]


def _kept(memory: Memory, visit: Visit, language: str) -> dict[str, str]:
    pairs = (note.text.partition("\n") for note in memory.reply_notes.ahead(visit, language))
    return {line: translation for line, _, translation in pairs if translation}
