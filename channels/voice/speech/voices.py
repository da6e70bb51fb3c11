"""Gets the first sound of a sentence to the caller soon: from the cache, or by making a short first clause."""

import re
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from dataclasses import dataclass

from channels.voice.speech.cache import FixedAudio
from channels.voice.speech.cpu_scheduler import Priority
from channels.voice.speech.interfaces import PiecewiseSynthesiser, Synthesiser, Voice
from channels.voice.speech.text_normalisation import sentences, spoken

# A phrase begins at these, so a break before one is the least noticed.
_LINKS = (
    "a|an|the|my|our|your|its|and|but|or|so|because|if|when|while|which|to|for|with|from|about|at|in|on|by|as|under"
    "|within|until|between"
)
_DANGLING = re.compile(rf"(?:,? (?:{_LINKS}|of))+$")
_BREAK = re.compile(rf"(?P<mark>[,;:] )|(?: (?:{_LINKS}|of))+ | (?=(?:that|is|are|was|has|you|we) )")
# In characters. Each piece must be made in less time than those before it take to say.
_SHORTEST_PHRASE, _OPENING, _SECOND_PIECE = 12, 28, 60
# A job cannot be paused, so a long one would hold up other calls.
_LATER_PIECE = 80


@dataclass(frozen=True)
class FixedWords:
    """What replies say to every caller alike. Any other words may be about one, and their sound must not be kept."""

    sentences: frozenset[str] = frozenset()
    openings: frozenset[str] = frozenset()
    """The words of a sentence before its first blank."""
    first: tuple[str, ...] = ()
    """Those of both that a reply begins with, and that a caller would therefore wait for."""

    @staticmethod
    def of(replies: Iterable[str]) -> "FixedWords":
        whole, openings, first = set(), set(), []
        for reply in replies:
            for place, sentence in enumerate(sentences(reply)):
                before, blank, _ = reply[sentence.start : sentence.end].partition("{")
                if not blank:
                    whole.add(words := sentence.spoken)
                elif " " in (words := _DANGLING.sub("", spoken(before).rstrip(":;"))) and words[0].isupper():
                    openings.add(words)
                    words += ","
                else:
                    continue
                if not place:
                    first.append(words)
        return FixedWords(frozenset(whole), frozenset(openings), tuple(dict.fromkeys(first)))

    def __or__(self, other: "FixedWords") -> "FixedWords":
        return FixedWords(self.sentences | other.sentences, self.openings | other.openings, self.first + other.first)


class ByClause:
    """A voice for a synthesiser that takes the longer to begin, the more it is given."""

    def __init__(self, synthesiser: Synthesiser, rate: int, fixed: FixedWords, kept: FixedAudio) -> None:
        self._synthesiser, self._rate, self._fixed, self._kept = synthesiser, rate, fixed, kept

    async def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        rest, sizes = sentence, [_OPENING, _SECOND_PIECE] if awaited else []
        known = [words for words in self._fixed.openings if awaited and _opens(sentence, words)]
        while rest:
            size, priority = (sizes.pop(0), Priority.ANSWERING) if sizes else (_LATER_PIECE, Priority.AHEAD)
            piece, source = (
                (max(known, key=len), self._kept) if known else (_first_piece(rest, size), self._synthesiser)
            )
            rest, known = rest[len(piece) :].lstrip(",;: "), []
            # The comma keeps the voice from falling as it does at the end of a sentence.
            words = f"{piece}," if rest else piece
            if isinstance(source, PiecewiseSynthesiser):
                async with aclosing(source.pieces(words, self._rate, speed, priority)) as sound:
                    async for audio in sound:
                        yield audio
            else:
                yield await source.synthesise(words, self._rate, speed, priority)


class Remembering:
    """A voice that makes each fixed sentence once."""

    def __init__(self, voice: Voice, rate: int, fixed: FixedWords, kept: FixedAudio) -> None:
        self._voice, self._rate, self._fixed, self._kept = voice, rate, fixed, kept

    async def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        fixed = sentence in self._fixed.sentences
        if fixed and (audio := await self._kept.kept(sentence, self._rate, speed)) is not None:
            yield audio
            return
        pieces = []
        async with aclosing(self._voice.stream(sentence, speed, awaited)) as sound:
            async for piece in sound:
                pieces.append(piece)
                yield piece
        if fixed:
            await self._kept.keep(sentence, self._rate, speed, b"".join(pieces))


def _opens(sentence: str, opening: str) -> bool:
    return sentence.startswith(opening) and bool(re.match(r"[,;:]? \S", sentence[len(opening) :]))


def _first_piece(text: str, size: int) -> str:
    """Return about this many characters: up to a mark where there is one, or else to the start of a phrase."""
    if len(text) <= size:
        return text
    breaks = [
        found
        for found in _BREAK.finditer(text, 0, len(text) - _SHORTEST_PHRASE // 2)
        if (found["mark"] and found.start()) or (found.start() >= _SHORTEST_PHRASE and not found[0].startswith(" of "))
    ]
    within = [found for found in breaks if found.start() <= size]
    best = [found for found in within if found["mark"]][-1:] or within[-1:] or breaks[:1]
    return text[: best[0].start()] if best else text
