"""A language model's draft of an article, for questions that found no answer."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from app.assist.articles import DraftArticle, draft_article
from app.assist.client import StaffCalls
from app.console.access import Console
from app.console.oversight.schemas import period_of
from app.console.setup.schemas import Given, Text
from memory.identity.scopes import StaffScope


class Asked(Given):
    wordings: list[Text] = Field(min_length=1, max_length=200)


def add_to(api: APIRouter, console: Console) -> None:
    store, calls = console.store, StaffCalls(console.store, console.application.llms)
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.get("/insights/gaps/article")
    async def is_offered(by: Supervisor) -> bool:
        return await calls.is_offered(by)

    @api.post("/insights/gaps/article")
    async def draft(by: Supervisor, given: Asked) -> DraftArticle:
        period = await store.read(lambda memory: period_of(memory, by, None, None))
        return await draft_article(
            store, calls, console.application.models.entailment, by, given.wordings, period.start
        )
