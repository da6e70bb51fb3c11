"""Cuts a message into clauses, typed with marks or spoken without them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.dialogue.understanding.lexicon import Lexicon
from app.dialogue.understanding.words import Phrase

MAX_CLAUSE_WORDS = 40
_LOOKAHEAD = 9
_QUOTED_MAIL = re.compile(r"^(?:>|On .{5,120} wrote:|-{2,} ?Original Message|-- ?$|Sent from my )", re.MULTILINE)
_FULL_STOP = re.compile(r"[!?;]|\.\S*\s|\.\.|…|\n")
_PAUSE = re.compile(r"[,:–—.]|\s-|-\s")


@dataclass(frozen=True)
class Clause:
    phrase: Phrase
    sentence: int
    link: str
    """The words that join it to the clause before, such as "and" or "even after"."""


class Splitter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def own_words(self, message: Phrase) -> Phrase:
        """Leave out quoted mail, the signature, and all from where the text starts to pose as an instruction."""
        end = len(message.message)
        if (quoted := _QUOTED_MAIL.search(message.message)) and quoted.start() > 0:
            end = quoted.start()
        message = Phrase(message.message[:end], tuple(word for word in message.words if word.end <= end))
        for index in range(len(message)):
            if self._signs_off(message, index) or self._poses(message, index):
                return message[:index]
        return message

    def split(self, message: Phrase) -> list[Clause]:
        return [
            Clause(phrase, number, link)
            for number, sentence in enumerate(self.sentences(message))
            for link, phrase in self._clauses(sentence)
        ]

    def _signs_off(self, message: Phrase, index: int) -> bool:
        if index and len(message) - index <= 2 and self._lexicon.covers("sign_off", message.words[index - 1].plain):
            # "Thanks, Pat".
            return message[index:].text.istitle() and not self._lexicon.has("no_name", message[index:].plain)
        if index == 0 or "\n" not in message.words[index].gap or len(message) - index > 25:
            return False
        line, _, below = message.message[message.words[index].start :].partition("\n")
        gap = message.words[index].gap
        is_letter = self._lexicon.opens("is greet", message[:1].plain) and len(line.split()) == 1
        is_name = (
            (line.istitle() or is_letter) and len(line.split()) <= 3 and not self._lexicon.has("no_name", line.lower())
        )
        if is_name and gap.count("\n") > 1 and "," not in gap and not re.search(r"\d", line) and len(below.split()) < 8:
            return True
        closing = " ".join(re.findall(r"\w+", line.split(",")[0].lower()))
        is_signature = "?" not in below and not self._lexicon.has("first_person", below.lower())
        return is_signature and self._lexicon.covers("sign_off", closing)

    def _poses(self, message: Phrase, index: int) -> bool:
        word, ahead = message.words[index], message[index : index + _LOOKAHEAD + 3]
        if self._lexicon.opens("instruction", ahead.plain):
            return True
        if not (speaker := self._lexicon["authority"].match(ahead.plain)):
            return False
        label = ahead.captured(speaker)
        is_labelled = re.match(r"\s?[:\]>|*#]", message.message[label.words[-1].end :]) is not None
        is_apart = index == 0 or bool(word.gap.strip(" ")) or label.text.isupper()
        return is_labelled and is_apart and not self._lexicon.opens("platform", ahead[len(label) :].plain)

    def sentences(self, message: Phrase) -> Iterator[Phrase]:
        start = 0
        for index, word in enumerate(message.words[1:], 1):
            before = message.words[index - 1].plain
            is_short_form = word.gap.strip() == "." and self._lexicon.covers("abbreviation", before)
            is_wrapped = word.gap.strip(" \r") == "\n" and self._lexicon.covers("dangling", before)
            if _FULL_STOP.search(word.gap) and not is_short_form and not is_wrapped:
                yield message[start:index]
                start = index
        if message.words:
            yield message[start:]

    def _clauses(self, sentence: Phrase) -> Iterator[tuple[str, Phrase]]:
        link = ""
        while sentence.words:
            if joined := self._lexicon["link"].match(sentence.plain):
                rest = sentence.between(joined.end())
                if rest.words:
                    link, sentence = f"{link} {joined[0]}".strip(), rest
                    continue
            length = self._first_clause(sentence[: MAX_CLAUSE_WORDS + _LOOKAHEAD])
            if self._lexicon.has("concession", link):
                # In "although I reset it the light stays on" nothing marks where the main clause begins.
                main = self._lexicon["main_clause"].search(sentence[2:length].plain)
                length = 2 + len(sentence[2:length].between(0, main.start())) if main else length
            yield link, sentence[:length]
            link, sentence = "", sentence[length:]

    def _first_clause(self, sentence: Phrase) -> int:
        """Return how many words the first clause has."""
        lexicon = self._lexicon
        if interjection := lexicon["interjection"].match(sentence.plain):
            length = len(sentence.captured(interjection))
            rest = sentence[length:]
            if not rest.words or _PAUSE.search(rest.words[0].gap):
                return length
            if not lexicon.opens("no_interjection", sentence.plain):
                return length
        limit = min(len(sentence), MAX_CLAUSE_WORDS)
        if lexicon.opens("owns_sentence", sentence.plain):
            return next((index for index in range(1, limit) if "," in sentence.words[index].gap), limit)
        return next((index for index in range(1, limit) if self._breaks(sentence, index)), limit)

    def _breaks(self, sentence: Phrase, index: int) -> bool:
        lexicon, word = self._lexicon, sentence.words[index]
        if not word.gap:
            return False
        before, ahead = sentence[:index].plain, sentence[index : index + _LOOKAHEAD].plain
        last = sentence.words[index - 1].plain
        if joined := lexicon["link"].match(ahead):
            rest = ahead[joined.end() :].strip()
            if _PAUSE.search(word.gap) or lexicon.opens("firm_link", ahead):
                return bool(rest) and not lexicon.opens("continuation", rest)
            is_idiom = lexicon.has("paired", f"{last} {ahead}"[: len(last) + 30]) and lexicon.opens("paired_end", rest)
            can_join = lexicon.opens("joining_link", ahead) and not lexicon.covers("auxiliary", last)
            return can_join and not is_idiom and lexicon.opens("clause_start", rest)
        if _PAUSE.search(word.gap) and not lexicon.covers("abbreviation", last):
            if lexicon.opens("continuation", ahead) or lexicon.covers("dangling", last):
                return lexicon.opens("run_on", ahead)
            if lexicon.covers("preamble", before):
                return False
            return lexicon.opens("clause_start", ahead) or lexicon.covers("heading", before)
        if index > 2 and lexicon.opens("deed_run_on", ahead) and not lexicon.has("leads_into_deed", before):
            return True
        return index > 1 and lexicon.opens("run_on", ahead) and not lexicon.has("binding_end", before)
