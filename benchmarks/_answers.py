"""How often a question gets the right article or taught answer, and how often one with no answer gets none.

Each message opens an anonymous chat with the real engine, and is judged by the sources that the reply cites.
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
from app.wiring import Product, build, load_models
from channels.port import Arrival
from memory.conversations.events import Channel
from memory.identity.scopes import TenantScope
from memory.knowledge.taught import Lesson

BOTS = ("curekart", "powerplay11", "sofmattress")


@dataclass(frozen=True)
class Asked:
    text: str
    wanted: str | None
    """The id of what answers it."""
    cited: set[str]
    reply: str

    @property
    def right(self) -> bool:
        return self.cited == ({self.wanted} if self.wanted else set())


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), database_url=None)
        product = build(settings, models=load_models(settings))
        with closing(product.store):
            return asyncio.run(_measure(product, data))


async def _measure(product: Product, data: Path) -> dict[str, float]:
    faq, own = await stackfaq(product, data), await help_centres(product, "_help_centres.yaml")
    bots = {bot: await live_chat(product, data, bot) for bot in BOTS}
    figures: dict[str, float] = {}
    for prefix, rows in (("", slice(None)), ("untouched_", slice(1, None, 2))):
        figures |= _rates(prefix, faq[rows])
        figures[f"{prefix}live_chat_accuracy"] = mean(mean(a.right for a in asked[rows]) for asked in bots.values())
    figures |= {f"live_chat_accuracy_{bot}": mean(one.right for one in asked) for bot, asked in bots.items()}
    spanish = await help_centres(product, "_help_centre_spanish.yaml")
    half = len(spanish) // 2
    figures |= _rates("spanish_", spanish[:half]) | _rates("spanish_to_english_", spanish[half:])
    return figures | _rates("small_centre_", own)


async def stackfaq(product: Product, data: Path) -> list[Asked]:
    tenant = _company(product, "stackfaq")
    with product.store.writing() as memory:
        ids = {
            row["article_id"]: memory.articles.put(tenant, row["title"], row["text"]).id
            for row in _rows(data / "stackfaq/articles.jsonl")
        }
    questions = [(row["question"], ids.get(row["article_id"])) for row in _rows(data / "stackfaq/questions.jsonl")]
    return await _ask(product, "stackfaq", questions, set(ids.values()))


async def live_chat(product: Product, data: Path, bot: str) -> list[Asked]:
    phrases = defaultdict(list)
    for row in _rows(data / "hint3_live_chat" / bot / "train.jsonl"):
        if any(letter.isalnum() for letter in row["text"]):
            phrases[row["label"]].append(row["text"])
    tenant = _company(product, bot)
    with product.store.writing() as memory:
        lessons = [Lesson.of(questions, label) for label, questions in phrases.items()]
        ids = {taught.answer: taught.id for taught in memory.taught.teach(tenant, lessons, author="benchmark")}
    questions = [
        (row["text"], None if row["out_of_scope"] else ids.get(row["label"], "never taught"))
        for row in _rows(data / "hint3_live_chat" / bot / "test.jsonl")
    ]
    return await _ask(product, bot, questions, set(ids.values()))


async def help_centres(product: Product, file: str) -> list[Asked]:
    asked = []
    for number, centre in enumerate(yaml.safe_load(Path(__file__).with_name(file).read_bytes())):
        name = f"{Path(file).stem.replace('_', '')}-{number}"
        tenant = _company(product, name)
        with product.store.writing() as memory:
            ids = {title: memory.articles.put(tenant, title, text).id for title, text in centre["articles"].items()}
        answered = [(text, ids[title]) for title, texts in centre["asks"].items() for text in texts]
        unanswered = [(text, None) for text in centre["unanswered"]]
        asked += await _ask(product, name, [*answered, *unanswered], set(ids.values()))
    return asked


async def _ask(
    product: Product, tenant: str, questions: Sequence[tuple[str, str | None]], answers: set[str]
) -> list[Asked]:
    asked = []
    for text, wanted in questions:
        line = await product.assistant.open(Arrival(tenant, Channel.CHAT))
        said = await product.assistant.hear(line, text, "1")
        await product.assistant.settled()
        with product.store.reading() as memory:
            [reply] = [e for e in memory.log.events(memory.visits.with_ticket(line.ticket)) if e.reply_to == said.id]
        if "fallback:fault" in reply.sources:
            raise RuntimeError(f"The turn failed on: {text}")
        asked.append(Asked(text, wanted, answers & set(reply.sources), reply.text))
    return asked


def _rates(prefix: str, asked: Sequence[Asked]) -> dict[str, float]:
    return {
        f"{prefix}answer_accuracy": mean(one.right for one in asked if one.wanted),
        f"{prefix}abstain_rate": mean(one.right for one in asked if not one.wanted),
    }


def _company(product: Product, name: str) -> TenantScope:
    with product.store.writing() as memory:
        return memory.tenants.create(name, "our company")


def _rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
