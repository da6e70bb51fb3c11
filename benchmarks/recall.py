"""How much of the evidence for a question recall returns, beside two peers, and how well it returns nothing."""

from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from benchmarks.support.hybrid_search import HybridSearch
from benchmarks.support.memories import Mem0, default_embedder, embed_everything, rows, store_in, verified_visit
from handover.store import Store
from memory.identity.scopes import CustomerScope, TenantScope
from memory.kit.clock import SetClock

Peers = dict[str, Mem0 | HybridSearch]

TUNED_ON = {"conv-30", "conv-41"}
QUESTIONS = Path(__file__).with_name("fixtures").joinpath("recall_questions.yaml")


def run(data: Path) -> dict[str, float]:
    embedder, clock = default_embedder(), SetClock(datetime(2027, 3, 1, tzinfo=UTC))
    with (
        TemporaryDirectory() as folder,
        store_in(Path(folder), clock, embedder) as store,
        closing(Mem0(Path(folder, "mem0"), embedder, hybrid=True)) as mem0,
    ):
        with store.writing() as memory:
            tenant = memory.tenants.create("main", "Benchmark")
        peers: Peers = {"mem0": mem0, "bm25_embeddings": HybridSearch(embedder)}
        figures = _locomo(data / "locomo", store, clock, tenant, peers)
        return {
            **figures,
            "mem0_searches_with_keywords": mem0.scored_by["bm25_score"] / figures["questions"],
            "mem0_searches_with_entities": mem0.scored_by["entity_boost"] / figures["questions"],
            **_threshold(store, tenant),
        }


def _locomo(data: Path, store: Store, clock: SetClock, tenant: TenantScope, peers: Peers) -> dict[str, float]:
    questions = [q for q in rows(data / "questions.jsonl") if q["category"] != "adversarial" and q["evidence"]]
    shares: dict[str, list[float]] = defaultdict(list)
    for name, turns in groupby(rows(data / "turns.jsonl"), key=lambda turn: turn["conversation"]):
        customer, turn_ids = _write(store, clock, tenant, peers, list(turns))
        clock.advance(timedelta(days=1))
        for question in (q for q in questions if q["conversation"] == name):
            with store.reading() as memory:
                ours = {turn_ids[item.source] for item in memory.recall.search(customer, question["question"])}
            theirs = {f"{key}_": set(peer.search(name, question["question"])) for key, peer in peers.items()}
            evidence = set(question["evidence"])
            for part in ("", f"_{question['category']}", "_tuning" if name in TUNED_ON else "_held_out"):
                for whose, found in {"": ours, **theirs}.items():
                    shares[f"{whose}recall_at_10{part}"].append(len(found & evidence) / len(evidence))
    return {"questions": len(questions)} | {key: fmean(values) for key, values in shares.items()}


def _write(
    store: Store, clock: SetClock, tenant: TenantScope, peers: Peers, turns: list[dict[str, Any]]
) -> tuple[CustomerScope, dict[str, str]]:
    """Log each session as a conversation between a customer, who is whoever speaks first, and a rep."""
    name, first_speaker = turns[0]["conversation"], turns[0]["speaker"]
    turn_ids: dict[str, str] = {}
    for day, session in groupby(turns, key=lambda turn: turn["session_date"]):
        clock.at = datetime.fromisoformat(day).replace(tzinfo=UTC)
        with store.writing() as memory:
            customer = memory.customers.put(tenant, name, first_speaker)
            visit = verified_visit(memory, tenant, customer)
            for turn in session:
                key, speaker, caption = turn["turn_id"], turn["speaker"], turn["image_caption"]
                text = f"{turn['text']} [image: {caption}]" if caption else turn["text"]
                is_customer = speaker == first_speaker
                event = (
                    memory.log.hear(visit, text, key) if is_customer else memory.log.hear_rep(visit, speaker, text, key)
                )
                memory.log.make_searchable(visit, event)
                turn_ids[event.id] = key
                # The text is the only place where a peer's search can see who spoke.
                for peer in peers.values():
                    peer.add(name, f"{speaker}: {text}", key)
    embed_everything(store)
    return customer, turn_ids


def _threshold(store: Store, tenant: TenantScope) -> dict[str, float]:
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for part, customers in yaml.safe_load(QUESTIONS.read_text(encoding="utf-8")).items():
        for number, case in enumerate(customers):
            with store.writing() as memory:
                customer = memory.customers.put(tenant, f"{part}-{number}", "Ana Costa")
                visit = verified_visit(memory, tenant, customer)
                for key, text in enumerate(case["said"]):
                    memory.log.make_searchable(visit, memory.log.hear(visit, text, str(key)))
            embed_everything(store)
            with store.reading() as memory:
                for question, words in case["finds"].items():
                    found = memory.recall.search(customer, question)
                    outcomes[f"support_first_right_{part}"].append(bool(found) and words in found[0].text)
                for question in case["nothing"]:
                    outcomes[f"support_rightly_empty_{part}"].append(not memory.recall.search(customer, question))
    return {key: fmean(values) for key, values in outcomes.items()}
