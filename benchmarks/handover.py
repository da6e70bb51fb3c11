"""Hands conversations over, and reads each brief as the desk does.

The cases are those of `cases/`, and of a folder `cases` beside DATA. Of the many under `natural/` in either, only those
that end in a handover are played. The other conversations are DATA/twitter_care/conversations.jsonl.
"""

import asyncio
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from rich.console import Console

from app.evaluation.cases import Case, Cast, Checks, Conversation, Person
from app.evaluation.sandbox import Sandbox
from app.evaluation.suite import Cases, choose
from app.settings import Settings
from app.wiring import Models, load_models
from benchmarks.support.memories import rows
from channels.port import Arrival
from handover.brief.lines import Brief
from handover.brief.service import Briefs
from handover.brief.sources import GONE
from handover.queue.queue import Outcome, Reason
from memory.conversations.events import Author, Channel, Kind
from memory.identity.scopes import TenantScope
from memory.kit.errors import Refused
from memory.kit.ids import ConversationId

REQUESTS: dict[str, dict[int, list[str]]] = yaml.safe_load(
    Path(__file__).with_name("fixtures").joinpath("handover_requests.yaml").read_text(encoding="utf-8")
)
ASK_FOR_A_PERSON = "Can I talk to a person, please?"
# Written apart from the product's own rule, so that it can find what the product misses.
CODES = re.compile(
    r"""(?:\b(?:order|error|code|ref|reference|case|ticket)\b(?:\W{1,3}(?:number|code|no|id|is)\b)*\W{0,3}|\#)
        (\w*\d\w*(?:-\w+)*)
      | \b(0x[0-9a-f]+ | [a-z]{1,4}-?\d{2,}(?:-\w+)* | \d{5,})\b""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Tally:
    expected: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    top_words: list[int] = field(default_factory=list)
    needs: list[bool] = field(default_factory=list)
    lines: int = 0
    unsourced: int = 0

    async def read(self, sandbox: Sandbox, tenant: TenantScope, conversation: ConversationId) -> Brief:
        briefs = Briefs(sandbox.application.store, sandbox.application.records)
        brief = await briefs.read(tenant, conversation)
        self.top_words.append(sum(len(line.text.split()) for line in brief.top))
        for source, count in Counter(line.source for line in brief.lines).items():
            opened = await briefs.source(tenant, conversation, source)
            self.lines += count
            if opened == GONE or not (opened.details or opened.events):
                self.unsourced += count
                Console(stderr=True).print(f"No source opens for {source}", markup=False)
        return brief

    def expect(self, kind: str, patterns: Iterable[str], text: str, where: str) -> None:
        for pattern in patterns:
            self.expected[kind] += 1
            if re.search(pattern, text, re.IGNORECASE):
                self.found[kind] += 1
            else:
                Console(stderr=True).print(f"Not in the brief of {where}: {pattern}", markup=False)

    def expect_need(self, patterns: list[str] | None, brief: Brief, where: str) -> None:
        top = " | ".join(line.text for line in brief.top)
        if patterns is None:
            Console(stderr=True).print(f"No request is labelled for {where}", markup=False)
        elif patterns:
            self.needs.append(all(re.search(pattern, top, re.IGNORECASE) for pattern in patterns))
            if not self.needs[-1]:
                Console(stderr=True).print(f"The request is not at the top for {where}: {top}", markup=False)


def run(data: Path) -> dict[str, float]:
    folders = {(Path(__file__).parents[1] / "cases").resolve(), (data.resolve().parent / "cases").resolve()}
    cases = choose(sorted(path for folder in folders for path in folder.glob("*.yaml")), ())
    natural = choose(sorted(path for folder in folders for path in folder.glob("natural/*.yaml")), ())
    cases = [*cases, *((cast, case) for cast, case in natural if any(map(_is_handed_over, case.conversations)))]
    return asyncio.run(_run(cases, rows(data / "twitter_care" / "conversations.jsonl")))


def _is_handed_over(conversation: Conversation) -> bool:
    return bool(conversation.then.handover) or any(turn.rep for turn in conversation.turns)


async def _run(cases: Cases, threads: list[dict[str, Any]]) -> dict[str, float]:
    settings, tally = Settings(), Tally()
    models = load_models(settings)
    for cast, case in cases:
        await _play_case(tally, cast, case, settings, models)
    of_cases = len(tally.top_words)
    await _play_threads(tally, threads, settings, models)
    return {
        "coverage": tally.found.total() / tally.expected.total(),
        "unsourced_lines": tally.unsourced,
        "top_words_p95": float(np.percentile(tally.top_words, 95)),
        "need_in_top_lines": sum(tally.needs) / len(tally.needs),
        "needs_expected": len(tally.needs),
        **{f"{kind}_coverage": tally.found[kind] / count for kind, count in tally.expected.items()},
        **{f"{kind}_expected": count for kind, count in tally.expected.items()},
        "case_briefs": of_cases,
        "twitter_briefs": len(tally.top_words) - of_cases,
        "lines": tally.lines,
    }


async def _play_case(tally: Tally, cast: Cast, case: Case, settings: Settings, models: Models) -> None:
    with _sandbox(cast, settings, models) as sandbox:
        for number, conversation in enumerate(case.conversations):
            simulator = await sandbox.begin(conversation)
            for turn in conversation.turns:
                await simulator.take(turn)
            # Asking in words would add a turn to the series, and change what its later conversations expect.
            with sandbox.application.store.writing() as memory:
                visit = memory.visits.again(simulator.visit())
                tenant = memory.tenants.with_id(visit.scope.tenant)
                its_own = memory.queue.current(visit)
                memory.queue.open(visit, Reason.ASKED, None)
                # The log, and not the case: what the customer had erased, and any secret, must not reach a brief.
                said = [
                    e.text for e in memory.log.events(visit) if e.author is Author.CUSTOMER and e.kind is Kind.MESSAGE
                ]
            brief = await tally.read(sandbox, tenant, visit.conversation)
            tally.expect("codes", _codes(said), brief.text, case.name)
            if _is_handed_over(conversation):
                tally.expect_need(REQUESTS.get(case.name, {}).get(number), brief, case.name)
            if brief.verified:
                _expect_memory(tally, conversation.then, brief, case.name)
            if not its_own:
                with sandbox.application.store.writing() as memory:
                    memory.queue.withdraw(memory.visits.again(visit))
            await simulator.finish()


def _expect_memory(tally: Tally, checks: Checks, brief: Brief, where: str) -> None:
    """A step counts only where it is shown as tried, and a fact only where it is shown as a fact's value."""
    sections = {section.title: section.lines for section in brief.sections}
    tally.expect(
        "steps", checks.tried, "\n".join(x.text for x in sections.get("Tried", ()) if not x.unconfirmed), where
    )
    values = [re.sub(r"^[^:]*: | \([^(]*\)$", "", line.text) for line in sections.get("Known", ())]
    for pattern in filter(None, checks.facts.values()):
        value = next((value for value in values if re.search(pattern, value, re.IGNORECASE)), "")
        tally.expect("facts", [pattern], value, where)


async def _play_threads(tally: Tally, threads: list[dict[str, Any]], settings: Settings, models: Models) -> None:
    """The customer speaks until the rep's first turn, and asks for a person. Every other one is signed in."""
    with _sandbox(Cast(customers={"nobody": Person(name="Nobody")}), settings, models) as sandbox:
        store, assistant = sandbox.application.store, sandbox.application.assistant
        with store.writing() as memory:
            tenant = memory.tenants.create("threads", "our company")
            key, rep = memory.site_tokens.new_key(tenant), memory.staff.add(tenant, "rep@example.com", "Sam", None)
        for number, row in enumerate(threads):
            sandbox.clock.advance(timedelta(minutes=1))
            with store.writing() as memory:
                memory.customers.put(tenant, str(number), "Alex Morgan")
            token = key.sign(str(number), sandbox.clock.now() + timedelta(hours=1)) if number % 2 else None
            line = await assistant.open(Arrival("threads", Channel.CHAT, site_token=token))
            turns = [(turn["role"], turn["text"]) for turn in row["turns"]]
            first_rep = next((at for at, (role, _) in enumerate(turns) if role != "customer"), len(turns))
            turns.insert(first_rep, ("customer", ASK_FOR_A_PERSON))
            for position, (role, text) in enumerate(turns):
                sandbox.clock.advance(timedelta(seconds=5))
                with suppress(Refused):
                    if role == "customer":
                        await assistant.hear(line, text, str(position))
                    else:
                        with store.writing() as memory:
                            memory.queue.claim(rep, memory.visits.get(rep, line.conversation))
                            memory.queue.say(rep, memory.visits.get(rep, line.conversation), text, str(position))
                        assistant.wake(tenant.tenant, line.conversation)
                await assistant.settled()
            brief = await tally.read(sandbox, tenant, line.conversation)
            said = [text for role, text in turns if role == "customer"]
            tally.expect("codes", _codes(said), brief.text, row["conversation"])
            with store.writing() as memory:
                memory.queue.resolve(tenant, memory.visits.get(tenant, line.conversation), Outcome.UNRESOLVED)


def _codes(messages: list[str]) -> list[str]:
    found = (match[1] or match[2] for text in messages for match in CODES.finditer(re.sub(r"\S+@\S+", " ", text)))
    return [rf"(?<![^\W_]){re.escape(code)}(?![^\W_])" for code in dict.fromkeys(code.lower() for code in found)]


@contextmanager
def _sandbox(cast: Cast, settings: Settings, models: Models) -> Iterator[Sandbox]:
    with (
        tempfile.TemporaryDirectory(prefix="tellonce-") as folder,
        closing(Sandbox(cast, Path(folder), settings, models)) as sandbox,
    ):
        yield sandbox
