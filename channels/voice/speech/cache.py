"""Keeps the audio of sentences that are the same for every caller, in memory only."""

from collections import OrderedDict

from channels.voice.speech import Synthesiser

_MAX_BYTES = 24 * 2**20


class FixedAudio:
    def __init__(self, synthesiser: Synthesiser) -> None:
        self._synthesiser = synthesiser
        self._kept: OrderedDict[tuple[str, int], bytes] = OrderedDict()

    async def synthesise(self, sentence: str, rate: int) -> bytes:
        key = (sentence, rate)
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        audio = self._kept[key] = await self._synthesiser.synthesise(sentence, rate)
        while sum(map(len, self._kept.values())) > _MAX_BYTES:
            self._kept.popitem(last=False)
        return audio
