"""How often a question gets the right article or taught answer, and how often one with no answer gets none.

Each message goes to the real engine in an anonymous chat, and is judged by the sources that the reply cites. An offer
of choices counts as declining.
Thresholds were chosen on the even rows of each public set and on our own help centres. Each `untouched_` figure is for
the odd rows alone.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from app.settings import Settings
from app.wiring import Application, Models, build
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.identity.scopes import TenantScope
from memory.kit.words import shortened
from memory.knowledge.gaps import CHOICES, FAULT
from memory.knowledge.taught import TaughtAnswerDraft

BOTS = ("curekart", "powerplay11", "sofmattress")


@dataclass(frozen=True)
class Question:
    text: str
    wanted: frozenset[str]
    """The ids of what answers it, any one of which is right."""
    earlier: Sequence[str] = ()


@dataclass(frozen=True)
class Asked:
    text: str
    wanted: frozenset[str]
    cited: set[str]
    offered: set[str]
    reply: str

    @property
    def right(self) -> bool:
        return bool(self.cited) and self.cited <= self.wanted if self.wanted else not self.cited


def run(data: Path, models: Models) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        application = build(Settings(data_dir=Path(folder), database_url=None, llm_url=None), models=models)
        with closing(application.store):
            return asyncio.run(_measure(application, data))


async def _measure(application: Application, data: Path) -> dict[str, float]:
    faq, own = await stackfaq(application, data), await help_centres(application, "help_centres.yaml")
    bots = {bot: await live_chat(application, data, bot) for bot in BOTS}
    later, opened = await follow_ups(application, data), await openings(application, data)
    figures: dict[str, float] = {}
    for prefix, rows in (("", slice(None)), ("untouched_", slice(1, None, 2))):
        figures |= _rates(prefix, faq[rows])
        answerable = [one for one in later[rows] if one.wanted]
        figures |= {
            f"{prefix}follow_up_accuracy": mean(one.right for one in answerable),
            f"{prefix}follow_up_found": mean(one.right or bool(one.offered & one.wanted) for one in answerable),
            f"{prefix}follow_up_abstain": mean(one.right for one in later[rows] if not one.wanted),
            f"{prefix}opening_accuracy": mean(one.right for one in opened[rows]),
        }
        figures[f"{prefix}live_chat_accuracy"] = mean(mean(a.right for a in asked[rows]) for asked in bots.values())
    figures |= {f"live_chat_accuracy_{bot}": mean(one.right for one in asked) for bot, asked in bots.items()}
    spanish = await help_centres(application, "help_centre_spanish.yaml")
    half = len(spanish) // 2
    figures |= _rates("spanish_", spanish[:half]) | _rates("spanish_to_english_", spanish[half:])
    return figures | _rates("small_centre_", own)


async def stackfaq(application: Application, data: Path) -> list[Asked]:
    tenant = _company(application, "stackfaq")
    with application.store.writing() as memory:
        ids = {
            row["article_id"]: memory.articles.put(tenant, row["title"], row["text"]).id
            for row in _rows(data / "stackfaq/articles.jsonl")
        }
    questions = [
        _question(row["question"], ids.get(row["article_id"])) for row in _rows(data / "stackfaq/questions.jsonl")
    ]
    return await _ask(application, "stackfaq", questions, set(ids.values()))


async def follow_ups(application: Application, data: Path) -> list[Asked]:
    passages, rows = (_rows(data / f"mtrag_follow_ups/{name}.jsonl") for name in ("passages", "questions"))
    asked = []
    for collection in dict.fromkeys(row["collection"] for row in rows):
        tenant = _company(application, f"mtrag-{collection}")
        ids: dict[str, str] = {}
        with application.store.writing() as memory:
            for row in (row for row in passages if row["collection"] == collection):
                # An article needs a title, and each passage is a source of its own since titles repeat.
                title = row["title"] or shortened(row["text"], 60)
                ids[row["passage_id"]] = memory.articles.put(tenant, title, row["text"], str(len(ids))).id
        own = (row for row in rows if row["collection"] == collection)
        questions = [
            Question(r["question"], frozenset(map(ids.__getitem__, r["passage_ids"])), r["earlier"]) for r in own
        ]
        asked += await _ask(application, f"mtrag-{collection}", questions, set(ids.values()))
    return asked


async def openings(application: Application, data: Path) -> list[Asked]:
    """A guide becomes an article, with its problem as the title and its checks as the steps."""
    tenant, ids = _company(application, "flodial"), {}
    with application.store.writing() as memory:
        for row in _rows(data / "flodial/guides.jsonl"):
            checks = (node["text"] for node in row["nodes"].values() if "yes" in node)
            steps = "\n".join(f"{number}. {check}" for number, check in enumerate(checks, 1))
            ids[row["guide"]] = memory.articles.put(tenant, row["problem"], steps).id
    questions = [_question(row["text"], ids[row["guide"]]) for row in _rows(data / "flodial/openings.jsonl")]
    return await _ask(application, "flodial", questions, set(ids.values()))


async def live_chat(application: Application, data: Path, bot: str) -> list[Asked]:
    phrases = defaultdict(list)
    for row in _rows(data / "hint3_live_chat" / bot / "train.jsonl"):
        if any(letter.isalnum() for letter in row["text"]):
            phrases[row["label"]].append(row["text"])
    tenant = _company(application, bot)
    with application.store.writing() as memory:
        answer_drafts = [TaughtAnswerDraft.of(questions, label) for label, questions in phrases.items()]
        ids = {taught.answer: taught.id for taught in memory.taught.teach(tenant, answer_drafts, author="benchmark")}
    questions = [
        _question(row["text"], None if row["out_of_scope"] else ids.get(row["label"], "never taught"))
        for row in _rows(data / "hint3_live_chat" / bot / "test.jsonl")
    ]
    return await _ask(application, bot, questions, set(ids.values()))


async def help_centres(application: Application, file: str) -> list[Asked]:
    asked = []
    for number, centre in enumerate(yaml.safe_load((Path(__file__).parents[1] / "fixtures" / file).read_bytes())):
        name = f"{Path(file).stem.replace('_', '')}-{number}"
        tenant = _company(application, name)
        with application.store.writing() as memory:
            ids = {title: memory.articles.put(tenant, title, text).id for title, text in centre["articles"].items()}
        answered = [_question(text, ids[title]) for title, texts in centre["asks"].items() for text in texts]
        unanswered = [_question(text, None) for text in centre["unanswered"]]
        asked += await _ask(application, name, [*answered, *unanswered], set(ids.values()))
    return asked


async def _ask(application: Application, tenant: str, questions: Sequence[Question], answers: set[str]) -> list[Asked]:
    asked = []
    for question in questions:
        line = await application.assistant.open(Arrival(tenant, Channel.CHAT))
        for key, text in enumerate((*question.earlier, question.text)):
            said = await application.assistant.hear(line, text, str(key))
            await application.assistant.settled()
        with application.store.reading() as memory:
            [reply] = [e for e in memory.log.events(memory.visits.with_ticket(line.ticket)) if e.reply_to == said.id]
        if FAULT in reply.sources:
            raise RuntimeError(f"The turn failed on: {question.text}")
        named = answers & set(reply.sources)
        cited, offered = (set(), named) if CHOICES in reply.sources else (named, set())
        asked.append(Asked(question.text, question.wanted, cited, offered, reply.text))
    return asked


def _question(text: str, wanted: str | None) -> Question:
    return Question(text, frozenset([wanted] if wanted else []))


def _rates(prefix: str, asked: Sequence[Asked]) -> dict[str, float]:
    return {
        f"{prefix}answer_accuracy": mean(one.right for one in asked if one.wanted),
        f"{prefix}abstain_rate": mean(one.right for one in asked if not one.wanted),
    }


def _company(application: Application, name: str) -> TenantScope:
    with application.store.writing() as memory:
        return memory.tenants.create(name, "our company")


def _rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
