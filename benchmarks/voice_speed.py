"""Times recorded callers over the Twilio protocol, beside Pipecat's stock services. README.md here has the method.

`python -m benchmarks.voice_speed STAGE... --data DIR [--every N]` runs some stages alone, and prints each turn.
"""

import argparse
import asyncio
import audioop
import json
import sys
import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import psutil

from app.demo.company import TENANT
from benchmarks.support.carrier import RATE, Call, Carrier
from benchmarks.support.voice_clips import Clip, Script, scripts, voiced_span
from benchmarks.support.voice_servers import AUTH_TOKEN, PUBLIC_URL, prepare_models, running, tellonce

STAGES = ("one", "barge", "four", "growth", "stock")
PATIENCE_SECONDS = 6
BARGE_INS = 12
EARLY_CALLS, ALL_CALLS = 20, 200
_HURRIED = 20
_BETWEEN_TURNS_SECONDS = 0.8


@dataclass
class Turn:
    clip: Clip
    ms: float | None
    """From the last voiced sample to the first sound of the answer. None when there was no answer."""
    cut_off: bool
    reply: str = ""
    recalled: bool = False
    stalled_ms: float = 0
    """How long the answer, once begun, left the line without sound."""


def run(data: Path, stages: Collection[str] = STAGES, every: int = 1, verbose: bool = False) -> dict[str, float]:
    chosen, figures = scripts(data)[::every], dict[str, float]()
    prepare_models()
    with running(tellonce) as (url, process):
        turns = asyncio.run(Callers(url, process, verbose).play(chosen, stages, figures))
    if "stock" in stages:
        # Run as a script, this module is loaded by our server too, whose memory must not hold the baseline's code.
        from benchmarks.support.voice_stock import stock

        with running(stock) as (url, process):
            baseline = asyncio.run(Callers(url, process, verbose).play_to_stock(turns))
        # The turns that the baseline never answers are left out, which is in its favour.
        answered = [turn for turn in baseline if turn.ms is not None]
        if len(answered) < len(baseline) / 2:
            raise SystemExit(f"The baseline answered {len(answered)} turns of {len(baseline)}. Is the machine busy?")
        figures["stock_p50_ms"] = _percentile(answered, 50)
        figures["stock_p90_ms"] = _percentile(answered, 90)
        figures["stock_unanswered"] = len(baseline) - len(answered)
        figures["stock_cut_off_rate"] = sum(turn.cut_off for turn in baseline) / len(baseline)
        figures["p50_ratio_to_stock"] = figures["p50_ms"] / figures["stock_p50_ms"]
        figures["p90_ratio_to_stock"] = figures["p90_ms"] / figures["stock_p90_ms"]
    return figures


class Callers:
    def __init__(self, url: str, process: psutil.Process, verbose: bool) -> None:
        self._process, self._verbose = process, verbose
        self._carrier = Carrier(url, PUBLIC_URL, AUTH_TOKEN, TENANT)
        self._http = httpx.AsyncClient(base_url=url, timeout=600, trust_env=False)
        self._numbers = (f"+1202{number}" for number in count(2_000_000))

    async def play(self, chosen: list[Script], stages: Collection[str], figures: dict[str, float]) -> list[Turn]:
        """Fill in the figures of these stages, and return the turns of the calls that had the server to themselves."""
        alone, together = list[Turn](), list[Turn]()
        async with self._started():
            await self._scene("articles", "", *{task for script in chosen for task in script.tasks})
            if "one" in stages or "stock" in stages:
                alone = [turn for script in chosen async for turn in self._turns(script, _HURRIED)]
                recalled = [turn for turn in alone if turn.recalled]
                figures["p50_ms"], figures["p90_ms"] = _percentile(alone, 50), _percentile(alone, 90)
                figures["recalled_share"] = len(recalled) / len(alone)
                figures["p50_recalled_ms"] = _percentile(recalled, 50)
            if "barge" in stages:
                clips = [clip for script in chosen for clip in script.clips]
                waits = [await self._barge_in(clip) for clip in clips[:: max(1, len(clips) // BARGE_INS)]]
                figures["barge_in_ms"], figures["barge_in_slowest_ms"] = float(np.median(waits)), max(waits)
            if "four" in stages:
                together, figures["rss_mb_4_calls"] = await self._four_at_once(chosen)
                figures["p50_4_calls_ms"] = _percentile(together, 50)
                figures["p90_4_calls_ms"] = _percentile(together, 90)
                figures["p90_stall_4_calls_ms"] = float(np.percentile([turn.stalled_ms for turn in together], 90))
            if "growth" in stages:
                figures["rss_growth_mb"] = await self._growth(chosen)
        if alone and together:
            figures["p90_4_calls_over_p50_1_call"] = figures["p90_4_calls_ms"] / figures["p50_ms"]
        if turns := alone + together:
            figures["turns"] = len(turns)
            figures["unanswered"] = sum(turn.ms is None for turn in turns)
            figures["cut_off_rate"] = sum(turn.cut_off for turn in turns) / len(turns)
        return alone

    async def play_to_stock(self, ours: list[Turn]) -> list[Turn]:
        turns = []
        async with self._started(), self._carrier.call() as call:
            await call.say(bytes(2 * RATE))
            for turn in ours:
                await self._scene("reply", "", turn.reply)
                ended, early = await _speak(call, turn.clip)
                turns.append(Turn(turn.clip, await _wait_for_answer(call, ended), early))
                self._show(turns[-1])
                await call.press("1")
                await call.say(bytes(RATE // 2))
        return turns

    async def _turns(self, script: Script, listening_speed: float) -> AsyncGenerator[Turn, None]:
        left = list(script.clips)
        # A caller who has more to say after a goodbye or a handover rings again.
        while left:
            number = next(self._numbers)
            if script.earlier is not None:
                await self._scene("customer", number, *script.earlier)
            async with self._carrier.call(number) as call:
                call.listening_speed = listening_speed
                await self._hear_out(call, number, 0)
                while left and not call.closed:
                    turn, handed_over = await self._turn(call, number, left.pop(0))
                    yield turn
                    if handed_over:
                        break

    async def _turn(self, call: Call, number: str, clip: Clip) -> tuple[Turn, bool]:
        if clip.lead_in:
            played = len(call.played)
            await self._scene("type", number, clip.lead_in)
            await self._hear_out(call, number, played)
        before = await self._scene("log", number)
        ended, early = await _speak(call, clip)
        played = len(call.played)
        ms = await _wait_for_answer(call, ended)
        after = await self._hear_out(call, number, played)
        passed_on = after["heard_at"][len(before["heard_at"]) :]
        # With no words passed on, what was heard is the line's own apology, and no answer.
        turn = Turn(clip, ms if passed_on else None, early or any(at < ended for at in passed_on), after["reply"])
        turn.recalled = bool(passed_on) and any(not source.startswith("fallback:") for source in after["sources"])
        turn.stalled_ms = _stalled_ms([arrival for arrival in call.arrivals if arrival[0] > ended])
        waited = f"{1000 * (passed_on[-1] - ended):.0f}" if passed_on else "-"
        self._show(turn, f"{waited} {after['heard'][len(before['heard']) :]} -> {turn.reply[:90]!r}")
        return turn, after["handed_over"]

    async def _hear_out(self, call: Call, number: str, played: int) -> Any:
        """Listen to the end of the last reply, and return the log. Words that follow at once would continue a turn."""
        log = await self._scene("log", number)
        soonest, began = max(log["heard_at"], default=0) + _BETWEEN_TURNS_SECONDS, time.monotonic()

        def over() -> bool:
            # A reply that never comes, or the line's own apology in its place, must not stop the run.
            given_up = time.monotonic() > max([began, *(at for at, _ in call.arrivals[-1:])]) + PATIENCE_SECONDS
            whole = len(call.played) >= played + log["sentences"]
            return call.quiet and time.monotonic() > soonest and (whole or given_up)

        with suppress(ConnectionResetError):
            await call.until(over)
        return log

    async def _barge_in(self, clip: Clip) -> float:
        async with self._carrier.call() as call:
            await call.until(lambda: call.seconds_into_sentence > 0.2)
            began = call.begin_saying(clip.audio) + clip.first_voiced
            with suppress(TimeoutError):
                await call.until(lambda: call.clears, PATIENCE_SECONDS)
            return 1000 * (call.cleared_at - began if call.clears else PATIENCE_SECONDS)

    async def _four_at_once(self, chosen: list[Script]) -> tuple[list[Turn], float]:
        """Callers listen in real time. A line that is done rings again, until every script has been played once."""
        queue, unplayed, turns, peak = enumerate(cycle(chosen)), set(range(len(chosen))), [], 0.0

        async def line() -> None:
            while unplayed:
                place, script = next(queue)
                async with aclosing(self._turns(script, 1)) as spoken:
                    async for turn in spoken:
                        turns.append(turn)
                        if not unplayed:
                            break
                unplayed.discard(place)

        lines = asyncio.gather(*(line() for _ in range(4)))
        while not lines.done():
            peak = max(peak, self._rss_mb())
            await asyncio.wait([lines], timeout=0.1)
        await lines
        return turns, peak

    async def _growth(self, chosen: list[Script]) -> float:
        """Each call is one spoken turn and the start of its answer, three times as fast as life."""
        clips = cycle([clip for script in chosen for clip in script.clips if clip.last_voiced < 3])

        async def line(calls: int) -> None:
            for _ in range(calls):
                async with self._carrier.call(next(self._numbers), 3) as call:
                    await call.say(next(clips).audio)
                    call.arrivals.clear()
                    with suppress(TimeoutError):
                        await call.until(lambda: call.arrivals, PATIENCE_SECONDS)

        async def after(calls: int) -> float:
            await asyncio.gather(*(line(calls // 4) for _ in range(4)))
            await self._idle()
            return self._rss_mb()

        early = await after(EARLY_CALLS)
        return await after(ALL_CALLS - EARLY_CALLS) - early

    @asynccontextmanager
    async def _started(self) -> AsyncIterator[None]:
        async with self._http:
            (await self._http.get("/healthz")).raise_for_status()
            # On its first start the server goes on to make the sound of its fixed sentences.
            await self._idle()
            yield

    async def _idle(self) -> None:
        while await asyncio.to_thread(self._process.cpu_percent, 1) > 8:
            pass

    async def _scene(self, step: str, number: str, *texts: str) -> Any:
        response = await self._http.post(f"/scene/{step}", json={"number": number, "texts": texts})
        return response.raise_for_status().json()

    def _rss_mb(self) -> float:
        return float(self._process.memory_info().rss) / 2**20

    def _show(self, turn: Turn, more: str = "") -> None:
        if self._verbose:
            marks = "C" * turn.cut_off + "R" * turn.recalled
            print(f"{turn.ms or 0:5.0f} {marks:2} {turn.clip.name[-12:]} {more}", file=sys.stderr, flush=True)


async def _speak(call: Call, clip: Clip) -> tuple[float, bool]:
    """Return the time of the last voiced sample once it has come, and whether the caller was spoken over before."""
    began = call.begin_saying(clip.audio)
    ended, early = began + clip.last_voiced, False
    while time.monotonic() < ended:
        early = early or any(began < at < ended for at, _ in call.arrivals[-1:])
        await asyncio.sleep(0.02)
    return ended, early


async def _wait_for_answer(call: Call, ended: float) -> float | None:
    with suppress(TimeoutError, ConnectionResetError):
        await call.until(
            lambda: sum(len(sound) for at, sound in call.arrivals if at > ended) > RATE / 4, PATIENCE_SECONDS
        )
        answer = [(at, sound) for at, sound in call.arrivals if at > ended]
        samples = np.frombuffer(audioop.ulaw2lin(b"".join(sound for _, sound in answer), 2), np.int16)
        # Silence at the start of the audio is not yet the answer.
        return 1000 * (answer[0][0] + voiced_span(samples)[0] / RATE - ended)
    return None


def _stalled_ms(arrivals: list[tuple[float, bytes]]) -> float:
    stalled, plays_until = 0.0, arrivals[0][0] if arrivals else 0
    for at, sound in arrivals:
        stalled += max(0, at - plays_until)
        plays_until = max(at, plays_until) + len(sound) / RATE
    return 1000 * stalled


def _percentile(turns: list[Turn], share: int) -> float:
    """A turn with no answer counts as the longest wait."""
    return float(np.percentile([1000 * PATIENCE_SECONDS if t.ms is None else t.ms for t in turns] or [0], share))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("stages", nargs="+", choices=STAGES)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--every", type=int, default=1, help="play only every Nth call")
    arguments = parser.parse_args()
    print(json.dumps(run(arguments.data, arguments.stages, arguments.every, verbose=True)))
