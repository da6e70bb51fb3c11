"""Counts the wrong rewordings that the sentence checks pass, and the right ones that they refuse."""

import time
from pathlib import Path

import yaml

from app.dialogue.llm.entailment import Entailment
from app.dialogue.llm.sentence_checks import SentenceChecks, Source
from app.settings import Settings

PAIRS = Path(__file__).with_name("fixtures").joinpath("worded_sentences.yaml")
HALVES = {"": slice(1, None, 2), "tuning_": slice(0, None, 2)}


def run(_: Path) -> dict[str, float]:
    (entailment := Entailment(Settings().model_files)).load()
    checks, groups = SentenceChecks(entailment), yaml.safe_load(PAIRS.read_text(encoding="utf-8"))

    def passes(sentence: str, group: dict[str, str]) -> bool:
        source = Source(group["source"], "", group.get("title", ""))
        return not (checks.adds(sentence, [source]) or checks.drops([sentence], source))

    figures: dict[str, float] = {}
    began, count = time.process_time(), 0
    for prefix, half in HALVES.items():
        for sort in ("same", "wrong"):
            passed = [passes(sentence, group) for group in groups[half] for sentence in group[sort]]
            figures |= {f"{prefix}{sort}": len(passed), f"{prefix}{sort}_passed": sum(passed)}
            count += len(passed)
    return figures | {"ms_a_sentence": 1000 * (time.process_time() - began) / count}
