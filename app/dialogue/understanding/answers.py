"""Reads a message as the answer to what the assistant has just asked."""

import re

from app.dialogue import commands as c
from app.dialogue.commands import Asked, Command, Situation
from app.dialogue.understanding.acts import Reading
from app.dialogue.understanding.dates import find_date
from app.dialogue.understanding.facts import FactReader
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.values import mentions, with_digits
from memory.issues.status import StepStatus

Said = list[tuple[Reading, Command]]
"""Commands, each with the clause that it came from."""

_POLAR = (c.Affirm, c.Deny, c.Unsure)
_LOOSE = (c.Remark, c.AskQuestion, c.Unclear)


class AnswerReader:
    def __init__(self, lexicon: Lexicon, facts: FactReader) -> None:
        self._lexicon = lexicon
        self._facts = facts

    def settle(self, said: Said, readings: list[Reading], situation: Situation) -> Said:
        """Leave at most one yes or no, and put it first."""
        if situation.asked in (Asked.YES_NO, Asked.VALUE):
            said = [(reading, self._as_value(reading, command, said, situation)) for reading, command in said]
        rest: Said = [(reading, command) for reading, command in said if not isinstance(command, _POLAR)]
        verdict: Command | None
        if situation.asked is Asked.YES_NO:
            verdict = self._yes_or_no(said, readings, situation)
            rest = [pair for pair in rest if not verdict or pair[1] not in (c.Unclear(), c.Social("acknowledge"))]
            if verdict == c.Deny():
                rest = [pair for pair in rest if pair[1] not in (c.DeclineStep(), c.ReportStep(StepStatus.PLANNED))]
            if verdict == c.Affirm():
                rest = [pair for pair in rest if not self._repeats(*pair, situation)]
        elif situation.asked is Asked.STEP_OUTCOME:
            verdict = self._step_outcome(said, readings)
        elif all(isinstance(command, c.Social) for _, command in rest):
            verdict = next((command for _, command in reversed(said) if isinstance(command, _POLAR)), None)
        else:
            verdict = None
        return [(readings[0], verdict), *rest] if verdict else rest

    def _as_value(self, reading: Reading, command: Command, said: Said, situation: Situation) -> Command:
        if self._lexicon.has("question_form", reading.plain) or self._lexicon.has("about_other", reading.plain):
            return command
        is_loose = isinstance(command, _LOOSE)
        if situation.record and (is_loose or reading.act == "deny") and not reading.asks:
            is_denied = any(isinstance(other, c.Deny) for _, other in said) and reading.act != "deny"
            if find_date(reading.phrase.text, situation.today, "future") or (is_denied and command != c.Unclear()):
                return c.AskRecord(situation.record, reading.phrase.text, stated=True)
        if any(isinstance(other, c.StateFact) and other.field == situation.field for _, other in said):
            return command
        rule = situation.policy.fields.get(situation.field or "")
        if not rule or not (fact := self._facts.bare(reading.phrase, situation)):
            return command
        if rule.type not in ("text", "name"):
            is_aside = isinstance(command, c.ReportProblem | c.RequestAction | c.Forget) and len(reading.phrase) > 3
            return command if is_aside or isinstance(command, c.WantPerson) else fact
        # Any words could be a text value, so only those that mean nothing else are taken for one.
        is_wanted = situation.asked is Asked.VALUE or any(isinstance(other, c.Deny) for _, other in said)
        is_free = is_loose or isinstance(command, c.Introduce | c.StateFact) or reading.chance(reading.act) < 0.5
        is_noise = command == c.Unclear() and self._lexicon.has("broken_off", reading.plain)
        return fact if is_wanted and is_free and not is_noise else command

    def _yes_or_no(self, said: Said, readings: list[Reading], situation: Situation) -> Command | None:
        acts = {reading.act for reading in readings}
        commands = [command for _, command in said]
        is_leaving = c.Social("goodbye") in commands
        agrees = c.Affirm() in commands or ("acknowledge" in acts and not is_leaving)
        agrees = agrees or self._lexicon.opens("approval", readings[0].plain)
        if any(self._corrects(reading, command, situation, agrees) for reading, command in said):
            return c.Deny()
        if c.Deny() in commands or "misheard" in acts or self._lexicon.opens("refusal", readings[0].plain):
            return c.Deny()
        if c.Unsure() in commands and commands[0] != c.Affirm():
            return c.Unsure()
        if "wait" in acts and commands[0] != c.Affirm():
            return None
        if agrees or any(
            isinstance(command, c.StateFact) and self._repeats(r, command, situation) for r, command in said
        ):
            is_conditional = any(self._lexicon.has("condition", f"{r.link} {r.plain}".strip()) for r in readings)
            return c.Unsure() if is_conditional else c.Affirm()
        return c.Deny() if "no_person" in acts or "decline" in acts else None

    def _corrects(self, reading: Reading, command: Command, situation: Situation, agrees: bool) -> bool:
        if isinstance(command, c.StateFact):
            return command.field == situation.field and not self._repeats(reading, command, situation)
        if isinstance(command, (*_POLAR, c.Social, c.WantPerson, c.ReportStep, c.AskRepeat)):
            return False
        is_claim = situation.record and isinstance(command, c.AskRecord | c.RequestAction) and not reading.asks
        if is_claim and (day := find_date(reading.phrase.text, situation.today, "future")):
            return day != find_date(situation.question, situation.today, "future")
        if isinstance(command, c.ReportProblem) and agrees:
            return False
        told = f"{reading.link} {reading.plain}".strip()
        if self._lexicon.has("correction", told) and not self._lexicon.opens("open_question", reading.plain):
            return True
        is_request = self._lexicon.opens("polite_request", reading.plain) and not agrees
        if self._lexicon.has("wants_to_know", reading.plain) or (reading.asks and not is_request):
            return False
        if not agrees:
            is_amendment = isinstance(command, c.Remark | c.AskQuestion | c.AskRecord)
            return is_amendment and self._lexicon.has("amendment", with_digits(reading.plain))
        return "but" in reading.link and isinstance(command, (*_LOOSE, c.AskRecord))

    def _repeats(self, reading: Reading, command: Command, situation: Situation) -> bool:
        """Says again what the question held, as in "yes, email"."""
        if isinstance(command, c.StateFact) and command.field == situation.field:
            question = " ".join(re.findall(r"\w+(?:[./]\w+)*", situation.question.lower()))
            value = command.value.lower()
            spoken = self._facts.mentioned(situation.question, situation)
            return (
                spoken == command.value or bool(mentions(question, {value: value})) or f" {value} " in f" {question} "
            )
        return isinstance(command, c.AskRecord) and command.stated and command.kind == situation.record

    def _step_outcome(self, said: Said, readings: list[Reading]) -> Command | None:
        commands = [command for _, command in said]
        if any(isinstance(command, c.ReportFixed | c.DeclineStep) for command in commands):
            return None
        steps = [command for command in commands if isinstance(command, c.ReportStep)]
        if any(self._lexicon.opens("undone", reading.plain) and reading.act == "not_done" for reading in readings):
            return None if steps else c.ReportStep(StepStatus.PLANNED)
        if steps:
            return None
        if any(
            reading.act in ("problem", "remark") and self._lexicon.has("persists", reading.plain)
            for reading in readings
        ):
            return c.ReportStep(StepStatus.FAILED)
        if c.Unsure() in commands:
            return c.Unsure()
        if any(isinstance(command, c.Unclear | c.StateFact) for command in commands) or c.Social("wait") in commands:
            return None
        if c.Deny() in commands:
            is_thanks = any(self._lexicon.covers("polite_refusal", reading.plain) for reading in readings)
            return c.DeclineStep() if is_thanks else c.ReportStep(StepStatus.FAILED)
        if c.Affirm() not in commands:
            return None
        is_yes = any(self._lexicon.has("plain_yes", reading.plain) for reading in readings)
        if is_yes and all(isinstance(command, c.Affirm | c.Social) for command in commands):
            return c.ReportStep(StepStatus.WORKED)
        return c.Social("acknowledge")
