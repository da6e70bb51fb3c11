"""Asks a question again, apart from any customer, to show what a taught answer has changed."""

from typing import Annotated

from fastapi import APIRouter, Depends

from app.admin.draft import published
from app.console.access import Console
from app.console.setup.schemas import Given, Id
from app.evaluation.cases import Case, Cast, Conversation, Person, Said, Turn
from app.evaluation.preview_runner import PreviewRunner
from memory.identity.scopes import CustomerScope, StaffScope
from memory.kit.ids import ConversationId


class Asked(Given):
    question: Said
    conversation: Id | None = None
    """A made-up customer stands in for its own, with their proof, agent and records."""


def add_to(api: APIRouter, console: Console, previews: PreviewRunner) -> None:
    store = console.store
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.post("/trail/replay")
    async def replay(by: Supervisor, asked: Asked) -> str:
        where = ConversationId(asked.conversation) if asked.conversation else None
        visit = await store.read(lambda memory: memory.visits.get(by, where)) if where else None
        records = await console.application.desk.records(visit.scope) if visit else []
        stand_in = Person(
            name="Alex Example",
            email="alex@example.com",
            records=[record.model_copy(update={"ship_to": None}) for record in records],
        )
        conversation = Conversation(
            customer="customer",
            verified=bool(visit and isinstance(visit.scope, CustomerScope)),
            agent=visit.agent if visit else None,
            turns=[Turn(say=asked.question)],
        )
        cast, case = Cast(customers={"customer": stand_in}), Case(name="Replay", conversations=[conversation])
        _, result = await previews.run(by, cast, case, on=await store.read(lambda memory: published(memory, by)))
        said = (message for played in result.conversations for message in played.messages)
        return " ".join(message.text for message in said if message.author == "assistant" and message.turn == 0)
