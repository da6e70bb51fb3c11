"""A rep's promises and advice."""

from datetime import date

from app.dialogue.commands import Promise, RepWords
from app.dialogue.understanding.clauses import Splitter
from app.dialogue.understanding.dates import find_date
from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import Phrase


class RepReader:
    def __init__(self, lexicon: Lexicon, splitter: Splitter) -> None:
        self._lexicon = lexicon
        self._splitter = splitter

    def read(self, message: Phrase, today: date) -> RepWords:
        lexicon = self._lexicon
        promises, advice = [], []
        for sentence in self._splitter.sentences(message):
            promise = lexicon["rep_promise"].search(sentence.plain)
            if promise and not lexicon.has("no_promise", sentence.plain) and not sentence.has_question_mark:
                due = find_date(sentence.text, today, "future")
                if due or not lexicon.has("momentary", sentence.plain):
                    promises.append(Promise(self._promised(sentence, promise.start()).text, due))
                sentence = sentence.between(0, promise.start())
            for clause in self._splitter.split(sentence):
                found = lexicon["rep_advice"].search(clause.phrase.plain)
                if found and not lexicon.has("no_advice", clause.phrase.plain):
                    step = clause.phrase.captured(found).without(lexicon["advice_edge"])
                    if not lexicon.covers("pointer", step.plain) and step.words:
                        advice.append(step.text)
        return RepWords(tuple(promises), tuple(advice))

    def _promised(self, sentence: Phrase, start: int) -> Phrase:
        """Keep a condition or a subject that comes before the promise, and leave out advice and apologies."""
        before = sentence.between(0, start).plain
        is_apart = self._lexicon.has("promise_lead", before) and not self._lexicon.has("promise_condition", before)
        return sentence.between(start) if is_apart else sentence
