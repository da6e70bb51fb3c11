"""Whether what a customer did is a given piece of advice.

The encoder judges best, but is too sure of itself when it is wrong. The embeddings know what a step is done to and not
what is done, and shared words count only with a shared verb. The three are added as log odds.
"""

from collections.abc import Callable, Sequence

from memory.kit.words import content_words, stems
from memory.recall.embedding import Embedder

SAME, PLAINLY_THE_SAME = -0.2, 0.3
"""A step that may have been tried is not advised. It is put down as tried only if that is plain."""
SURELY_ANOTHER = 1.5
"""What was said in answer to one step must be this surely another, to be taken for it."""
JUDGE_WEIGHT, MOST_OF_A_VERDICT = 0.3, 6.0
LIKENESS_WEIGHT, USUAL_LIKENESS = 2.5, 0.42
WORDS_WEIGHT = 2.0
EXPECTED = 0.8
MOST_COMPARED = 8


class StepMatcher:
    def __init__(self, embedder: Embedder, judge: Callable[[str, str], float]) -> None:
        """The judge takes the advice and the customer's words, and returns the log odds that they are one step."""
        self._embedder = embedder
        self._judge = judge

    def same_step(
        self,
        done: str,
        advice: Sequence[str],
        advised: str | None = None,
        expected: Sequence[str] = (),
        least: float = SAME,
    ) -> str | None:
        """Return the piece of advice that was carried out.

        `advised` is the one that the words seem to answer, and `expected` are those that they were once asked to try.
        """
        if done in advice:
            return done
        vector = self._embedder.embed(done)
        likeness = {step: float(self._embedder.embed(step) @ vector) for step in advice}
        odds = {
            step: self._odds(step, done, likeness[step]) + EXPECTED * (step in expected)
            for step in sorted(advice, key=likeness.__getitem__)[-MOST_COMPARED:]
        }
        best = max(odds, key=odds.__getitem__, default=None)
        if advised and (best is None or odds[best] < max(SURELY_ANOTHER, odds.get(advised, 0) + 1)):
            return advised
        return best if best and odds[best] >= (SAME if best in expected else least) else None

    def same_advice(self, given: str, advice: Sequence[str]) -> str | None:
        """Two pieces of advice for one problem are alike in subject, so they must be surely one step."""
        step = self.same_step(given, advice)
        likeness = float(self._embedder.embed(step) @ self._embedder.embed(given)) if step else 0
        return step if step and self._odds(step, given, likeness) >= SAME + EXPECTED else None

    def same_action(self, done: str, other: str) -> bool:
        return self.same_step(done, [other]) is not None

    def _odds(self, step: str, done: str, likeness: float) -> float:
        verdict = min(max(self._judge(step, done), -MOST_OF_A_VERDICT), MOST_OF_A_VERDICT)
        words, theirs = stems(done), stems(step)
        shared = len(words & theirs) / len(words) if stems(" ".join(content_words(done)[:1])) & theirs else 0
        return JUDGE_WEIGHT * verdict + LIKENESS_WEIGHT * (likeness - USUAL_LIKENESS) + WORDS_WEIGHT * shared
