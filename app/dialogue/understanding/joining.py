"""Makes one message of its clauses' commands: a problem told in two clauses is one problem."""

from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.commands import Asked, Command, Situation
from app.dialogue.understanding.acts import Reading
from app.dialogue.understanding.answers import Said
from app.dialogue.understanding.dates import find_date
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import REDACTED, Phrase

_ASIDES = (c.Social("acknowledge"), c.Social("want_help"), c.Social("wait"), c.Unclear(), c.AskRepeat())


class Joiner:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def join(self, said: Said, readings: list[Reading], situation: Situation) -> list[Command]:
        said = self._problems(said, readings, situation)
        commands = list(dict.fromkeys(self._requests(said, situation)))
        commands = self._last_words(commands, readings)
        if any(not isinstance(command, c.Social | c.Unclear | c.AskRepeat) for command in commands):
            commands = [command for command in commands if command not in _ASIDES]
            if not all(isinstance(command, c.Social | c.Deny | c.ReportStep | c.ReportFixed) for command in commands):
                commands = [command for command in commands if command != c.Social("goodbye")]
        elif c.Unclear() in commands:
            meant = [command for command in commands if command not in (c.Unclear(), c.Social("acknowledge"))]
            commands = meant if meant and all(r.act != "misheard" for r in readings) else [c.Unclear()]
        return commands

    def _problems(self, said: Said, readings: list[Reading], situation: Situation) -> Said:
        """Gather each problem's clauses, with the remarks that stand beside them."""
        lexicon = self._lexicon
        told = [reading for reading, command in said if isinstance(command, c.ReportProblem)]
        if not told:
            return said
        if any(reading.act != "failed" for reading in told):
            # Beside the problem itself, "it's still the same" is only a verdict and describes nothing.
            verdicts = [r for r in told if r.act == "failed" and not any(map(str.isdigit, r.plain))]
            said = [pair for pair in said if not (pair[0] in verdicts and isinstance(pair[1], c.ReportProblem))]
        groups: list[list[Reading]] = [[]]
        for reading, command in said:
            has_problem = any(member in told for member in groups[-1])
            if has_problem and (reading.act == "other_problem" or (reading in told and self._is_separate(reading))):
                groups.append([])
            is_apart = reading.act == "not_done" or reading.act.startswith("fact_") or REDACTED in reading.plain
            is_detail = isinstance(command, c.Remark) and not is_apart and not lexicon.has("personal", reading.plain)
            if isinstance(command, c.ReportProblem) or is_detail:
                groups[-1].append(reading)
        groups = [group for group in groups if any(member in told for member in group)]
        is_announced = any(reading.act == "other_problem" for reading in readings)
        is_relapse = any(lexicon.has("relapse", reading.plain) for reading in readings)
        has_deed = any(isinstance(command, c.ReportStep) and command.text for _, command in said)
        joined: Said = []
        for reading, command in said:
            group = next((group for group in groups if reading in group), None)
            if group is None or not isinstance(command, c.ReportProblem | c.Remark):
                joined.append((reading, command))
            elif reading is group[0]:
                text = self._quote(group, readings)
                separate = group is not groups[0] or (is_announced and len(groups) == 1) or self._is_separate(reading)
                # After a step, "still" only says that the step failed.
                telling = group[:1] if has_deed else group
                returning = is_relapse or any(lexicon.has("persists", member.plain) for member in telling)
                dated = [member.phrase.text for member in group if not lexicon.has("other_date", member.plain)]
                started = (
                    None if returning and "since" not in text else find_date(". ".join(dated), situation.today, "past")
                )
                started = started if started and started <= situation.today else None
                joined.append((reading, c.ReportProblem(text, returning and not separate, separate, started)))
        if situation.asked is Asked.STEP_OUTCOME and any(isinstance(command, c.ReportStep) for _, command in joined):
            # "It still happens" is only the step's outcome; it describes nothing.
            return [pair for pair in joined if not isinstance(pair[1], c.ReportProblem) or pair[0].act != "failed"]
        return joined

    def _is_separate(self, reading: Reading) -> bool:
        return self._lexicon.has("separate", f"{reading.link} {reading.plain}".strip())

    def _quote(self, group: list[Reading], readings: list[Reading]) -> str:
        """Quote neighbouring clauses with what joins them, and skip whatever lies between the others."""
        runs: list[Phrase] = []
        for before, reading in zip([None, *group], group, strict=False):
            if before and readings.index(reading) == readings.index(before) + 1:
                runs[-1] = Phrase(reading.phrase.message, runs[-1].words + reading.phrase.words)
            else:
                runs.append(reading.phrase)
        return ". ".join(self._without_mood(run.without(self._lexicon["problem_edge"]) or run) for run in runs)

    def _without_mood(self, phrase: Phrase) -> str:
        text, position = "", phrase.words[0].start
        for found in self._lexicon["mood"].finditer(phrase.plain):
            mood = phrase.captured(found)
            text += phrase.message[position : mood.words[0].start]
            position = mood.words[-1].end
        text = " ".join((text + phrase.message[position : phrase.words[-1].end]).split()).strip(" ,") or phrase.text
        return text + '"' * (text.count('"') % 2) + ")" * (text.count("(") > text.count(")"))

    def _requests(self, said: Said, situation: Situation) -> list[Command]:
        """Give a question or an action the clauses that it leans on, and drop questions that only ask for help."""
        has_matter = any(isinstance(command, c.ReportProblem | c.RaiseSensitive | c.ReportStep) for _, command in said)
        commands: list[Command] = []
        before: Reading | None = None
        for reading, command in said:
            last = commands[-1] if commands else None
            leans = self._lexicon.has("leans_back", reading.plain)
            if (
                has_matter
                and isinstance(command, c.AskQuestion)
                and self._lexicon.covers("asks_for_fix", reading.plain)
            ):
                continue
            if reading.act == "not_done" and isinstance(command, c.Remark) and len(said) > 1:
                continue
            is_recall = isinstance(last, c.AskPromise | c.AskRecord | c.AskIssue)
            if is_recall and isinstance(command, c.AskQuestion) and self._lexicon.has("asks_progress", reading.plain):
                # "Where is my order, and when will it come?" is one question.
                continue
            is_near = before is not None and (before.sentence == reading.sentence or leans)
            is_near = is_near or c.Remark in (type(command), type(last))
            if is_near and isinstance(command, c.AskQuestion | c.Remark) and isinstance(last, c.AskQuestion | c.Remark):
                kind = c.Remark if type(command) is type(last) is c.Remark else c.AskQuestion
                commands[-1], before = kind(f"{last.text}, {command.text}"), reading
                continue
            if isinstance(command, c.RequestAction):
                command = self._in_context(command, reading, said)
            commands.append(command)
            before = reading
        return commands

    def _in_context(self, action: c.RequestAction, reading: Reading, said: Said) -> c.RequestAction:
        """In "the kettle leaks, refund it" the order is named in another clause."""
        context = [
            other.phrase.text if other is reading else command.text
            for other, command in said
            if isinstance(command, c.Remark | c.ReportProblem | c.AskRecord | c.RequestAction)
            and (other is reading or not isinstance(command, c.RequestAction))
        ]
        is_whole = self._lexicon.has("names_object", reading.plain) and action.action != "move_installation"
        return action if is_whole else replace(action, text=", ".join(context))

    def _last_words(self, commands: list[Command], readings: list[Reading]) -> list[Command]:
        """Where a message says one kind of thing twice, keep the fuller or the later."""
        kept: list[Command] = []
        for command in commands:
            match command:
                case c.StateFact(field):
                    kept = [other for other in kept if not (isinstance(other, c.StateFact) and other.field == field)]
                case c.RequestAction(action) if any(
                    isinstance(other, c.RequestAction) and other.action == action for other in kept
                ):
                    continue
                case c.AskIssue(aspect, None) if any(
                    isinstance(o, c.AskIssue) and o.aspect == aspect and o.topic for o in commands
                ):
                    continue
                case c.AskIssue(aspect) if any(isinstance(o, c.AskIssue) and o.aspect == aspect for o in kept):
                    continue
                case c.AskIssue("status", None) if any(isinstance(o, c.AskPromise | c.AskRecord) for o in commands):
                    continue
                case c.RaiseSensitive(matter, text) if kept and isinstance(last := kept[-1], c.RaiseSensitive):
                    if last.matter == matter:
                        command = replace(last, text=f"{last.text}, {text}")
                        kept.pop()
                case c.Ambiguous(options) if any(
                    isinstance(other, type(options[0]) | c.ReportProblem) for other in commands
                ) or any(isinstance(other, c.Ambiguous) for other in kept):
                    continue
                case c.AskPromise(None) if any(isinstance(o, c.AskPromise) and o.topic for o in commands):
                    continue
                case c.Forget("last") if any(isinstance(o, c.Forget) and o != command for o in commands):
                    continue
            kept.append(command)
        return kept
