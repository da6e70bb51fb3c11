"""The model's part in a reply. No call runs in a transaction: a turn that needs one is rolled back and retaken."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import structlog

from app.dialogue.llm import phrasebook, reply_language
from app.dialogue.llm.client import LanguageModel
from app.dialogue.llm.early_speech import Arriving, Frame, Listeners
from app.dialogue.llm.prompts import load_instructions
from app.dialogue.llm.providers import LanguageModels
from app.dialogue.llm.rephrasing import Answer, Worded, with_answer, wording_prompt
from app.dialogue.llm.reply_language import Target
from app.dialogue.llm.reply_plan import Plan, plan_of
from app.dialogue.llm.sentence_checks import SentenceChecks
from app.dialogue.llm.translation import Translated, Translation, faults_in, language_name, translation_prompt
from app.dialogue.procedures.look_ups import Answers
from app.dialogue.turn import DialogueServices, Turn
from channels.voice_port import Revision
from handover.store import Memory, Store
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.audit.reply_notes import Note, NoteKind
from memory.conversations.events import Event
from memory.identity.visits import Visit

log = structlog.get_logger()


@dataclass(frozen=True)
class ToTranslate:
    target: Target
    lines: list[str]
    choices: list[str]
    later: list[str]
    """Lines for the phrasebook, without which the reply can still go."""


class WordsNeeded(Exception):
    """Rolls a turn back."""

    def __init__(self, wanted: Plan | ToTranslate) -> None:
        self.wanted = wanted


@dataclass(frozen=True)
class _Rest:
    """Of an answer whose turn commits before all of it has arrived."""

    answer: Answer
    arriving: Arriving
    revisions: asyncio.Queue[Revision | None]


@dataclass
class Draft:
    """What the model has written for one turn so far. Each purpose is asked for once at most."""

    visit: Visit
    said: Event
    model: LanguageModel
    is_english: Callable[[str], bool]
    read_as: str = ""
    """The language that the model took the message to be in, when it read it."""
    answers: Answers = field(default_factory=dict)
    """Those of the turn's look-ups, which are not made again."""
    plan: Plan | None = None
    worded: Worded | None = None
    rest: _Rest | None = None
    frame: Frame | None = None
    asked: ToTranslate | None = None
    language: str | None = None
    """The customer's, if the model was asked to tell it."""
    translated: Translated | None = None
    refused: list[Note] = field(default_factory=list)
    calls: dict[Purpose, Call] = field(default_factory=dict)
    used: set[Purpose] = field(default_factory=set)

    def put_into(self, turn: Turn) -> list[Note]:
        """Raise WordsNeeded, or else return what the audit log keeps. What was written for another plan is dropped."""
        self.used, self.frame = set(), None
        is_said_again = not turn.told and turn.text == turn.memory.log.last_words(turn.visit)
        if turn.silent or not turn.text or is_said_again:
            return []
        return [*self._word(turn), *self._translate(turn), *self.refused]

    def _word(self, turn: Turn) -> list[Note]:
        if (plan := plan_of(turn)) and self.plan is None and self.asked is None:
            raise WordsNeeded(plan)
        if plan is None or plan != self.plan or (worded := self.worded) is None:
            return []
        turn.statements = with_answer(turn.statements, plan, worded, turn.line("topic_declined"))
        still_told = {source for one in turn.statements if one in turn.told for source in turn.told[one].sources}
        left_out = {source.origin for source in plan.sources} - worded.origins - still_told
        turn.sources = [source for source in turn.sources if source not in left_out]
        if turn.state.topic.article in left_out:
            turn.speak_of(None)
        self.used.add(Purpose.WORDING)
        if self.rest:
            before, _, after = turn.text.partition(worded.text)
            self.frame = Frame(turn.reply_id, before, after, turn.memory.llm_calls.erasures(turn.scope))
        given = [Note(NoteKind.GIVEN, source.text) for source in plan.sources]
        return [*given, *([Note(NoteKind.DECLINED, worded.declined_by)] if worded.declined_by else [])]

    def _translate(self, turn: Turn) -> list[Note]:
        if (target := reply_language.target_of(turn, self.is_english, self.read_as)) is None:
            return []
        catalogues, written = turn.services.languages.catalogues, list(turn.statements)
        if target.language not in catalogues:
            reply_language.ask_for_a_button(turn)
        lines = reply_language.lines_of(turn, target)
        if lines and self.asked is None:
            later = [] if target.language in catalogues else phrasebook.foreseen(turn, target.language)
            raise WordsNeeded(ToTranslate(target, lines, reply_language.choices_of(turn), later))
        language = target.language or self.language
        if target.language is None and language:
            turn.state.language = None if language == turn.words.language else language
        if language is None or language in catalogues:
            turn.statements = written
        translated = self.translated
        if not lines or self.asked is None or translated is None or translated.language != language:
            return []
        # The model may have named the language that the reply is in, and must not reword it unchecked.
        lines = reply_language.lines_of(turn, Target(language))
        # Half a reply in each language is worse than the whole in one.
        if not lines or not {*lines} <= translated.lines.keys():
            return []
        original = turn.text
        reply_language.put_into(turn, replace(translated, lines={line: translated.lines[line] for line in lines}))
        self.used.add(Purpose.REPLY_TRANSLATION)
        return [Note(NoteKind.ORIGINAL, original), *phrasebook.as_notes(translated, self.asked.later)]


class Writer:
    def __init__(
        self,
        store: Store,
        services: DialogueServices,
        models: LanguageModels,
        checks: SentenceChecks,
        is_english: Callable[[str], bool],
    ) -> None:
        self._is_english = is_english
        self._instructions = load_instructions()
        self._store = store
        self._steps = services.matcher.steps
        self._models = models
        self._checks = checks
        self.listeners = Listeners()

    def draft(self, visit: Visit, said: Event, model: LanguageModel | None, read_as: str = "") -> Draft | None:
        return Draft(visit, said, model, self._is_english, read_as) if model else None

    async def draft_unread(self, visit: Visit, said: Event) -> Draft | None:
        """No model reads a one-time code, but the reply to one answers what was waiting for it."""
        return self.draft(visit, said, await self._models.for_turn(visit))

    async def write(self, draft: Draft, wanted: Plan | ToTranslate) -> None:
        """Whatever goes wrong here, the catalogue's words go out."""
        try:
            await (self._word(draft, wanted) if isinstance(wanted, Plan) else self._translate(draft, wanted))
        except Exception:
            log.exception("model_wording_failed", conversation=draft.visit.conversation, message=draft.said.id)

    async def conclude(self, draft: Draft) -> None:
        """Word what is left of a reply that a caller has begun to hear, and account for the calls.

        That has a transaction of its own, so that tokens are counted even when the turn is not taken.
        """
        if rest := draft.rest:
            try:
                await self._word_the_rest(draft, rest)
            except Exception:
                log.exception("model_wording_failed", conversation=draft.visit.conversation, message=draft.said.id)
            finally:
                rest.revisions.put_nowait(None)
                rest.arriving.give_up()
            _, call = await rest.arriving.whole()
            is_sound = call.outcome in (Outcome.UNUSED, Outcome.LATE)
            draft.calls[Purpose.WORDING] = replace(call, outcome=Outcome.USED) if is_sound else call
        calls = [
            replace(call, outcome=Outcome.LATE) if call.outcome is Outcome.USED and purpose not in draft.used else call
            for purpose, call in draft.calls.items()
        ]
        if calls:
            await self._store.write(lambda memory: memory.llm_calls.note(draft.visit.scope, draft.said.id, calls))

    async def _word(self, draft: Draft, plan: Plan) -> None:
        def is_tried(sentence: str) -> bool:
            return any(self._steps.same_step(step, [sentence]) for step in plan.tried)

        draft.plan, answer = plan, Answer(plan, self._checks, is_tried)
        arriving = Arriving(draft.model, wording_prompt(self._instructions.wording, plan))
        try:
            while self.listeners.of(draft.visit.conversation) and (so_far := await arriving.one_more()):
                await self._store.in_thread(partial(answer.settle, so_far))
                if answer.can_begin and (listener := self.listeners.of(draft.visit.conversation)):
                    draft.worded = answer.as_it_stands()
                    draft.rest = _Rest(answer, arriving, listener.expect(draft.said.id, arriving))
                    return
            wording, call = await arriving.whole()
        except BaseException:
            arriving.give_up()
            raise
        draft.calls[Purpose.WORDING] = call
        if wording and (worded := await self._store.in_thread(partial(answer.whole, wording))):
            draft.worded = worded
            draft.refused += _refusals(worded)
            outcome = Outcome.USED if worded.kept or worded.declined_by else Outcome.REFUSED
            draft.calls[Purpose.WORDING] = replace(call, outcome=outcome)

    async def _word_the_rest(self, draft: Draft, rest: _Rest) -> None:
        answer, frame = rest.answer, draft.frame
        if frame is None:
            return

        def revise(worded: Worded, before: Revision | None, memory: Memory) -> Revision | None:
            """Return None if the reply did not commit, or has been cut short, erased or taken over since."""
            visit = memory.visits.again(draft.visit)
            revision = frame.around(memory, visit, worded.text, answer.settled)
            reply, before = memory.log.message(visit.scope, frame.reply), before or revision
            if visit.held_by or visit.ended_at or memory.llm_calls.erasures(visit.scope) != frame.erasures:
                return None
            if reply is None or reply.text != before.text or rest.arriving.is_given_up:
                return None
            if not revision.text.startswith(before.text[: before.settled]):
                return None
            if revision.text != before.text:
                memory.log.reword(visit, reply, revision.text)
            if notes := _refusals(worded):
                memory.reply_notes.keep(reply.id, notes, memory.policies.current(visit.scope))
            return revision

        logged = await self._store.read(partial(revise, answer.as_it_stands(), None))
        while logged:
            rest.revisions.put_nowait(logged)
            if (so_far := await rest.arriving.one_more()) is None:
                break
            if await self._store.in_thread(partial(answer.settle, so_far)):
                logged = await self._store.write(partial(revise, answer.as_it_stands(), logged))
        if logged and (wording := (await rest.arriving.whole())[0]):
            worded = await self._store.in_thread(partial(answer.whole, wording))
            if worded and (logged := await self._store.write(partial(revise, worded, logged))):
                rest.revisions.put_nowait(logged)

    async def _translate(self, draft: Draft, asked: ToTranslate) -> None:
        draft.asked, target = asked, asked.target
        wanted = [*dict.fromkeys([*asked.lines, *asked.later])]
        prompt = translation_prompt(self._instructions.translation, wanted, target.language, target.sample)
        translation, call = await draft.model.ask(prompt, Translation)
        draft.calls[Purpose.REPLY_TRANSLATION] = call
        if translation is None:
            return
        named = translation.language.strip().lower().partition("-")[0]
        if (language := target.language or (named if language_name(named) else None)) is None:
            return
        draft.language = language
        if translation.lines:
            lines, faults = faults_in(wanted, asked.choices, translation, language)
            draft.refused += [Note(NoteKind.REFUSED, line, fault) for line, fault in faults]
            if not {*asked.lines} <= lines.keys():
                draft.calls[Purpose.REPLY_TRANSLATION] = replace(call, outcome=Outcome.REFUSED)
            elif any(line != text for line, text in lines.items()):
                draft.translated = Translated(language, lines)
                draft.calls[Purpose.REPLY_TRANSLATION] = replace(call, outcome=Outcome.USED)


def _refusals(worded: Worded) -> list[Note]:
    return [Note(NoteKind.REFUSED, sentence, fault) for sentence, fault in worded.refused]
