"""An agent on the A2A SDK's own server, which answers from a script."""

import asyncio

from a2a.helpers import new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface
from fastapi import FastAPI, Response

TOKEN = "a-token-for-the-agent"


class ScriptedAgent(AgentExecutor):
    """Each step of `script` is ("ask" | "complete" | "say" | "fail" | "ponder", text)."""

    def __init__(self):
        self.script, self.heard, self.answers_to_lose = [], [], 0
        self.card = AgentCard(
            name="Billing agent",
            description="Answers from a script.",
            version="1",
            capabilities=AgentCapabilities(),
            default_input_modes=["text/plain", "application/json"],
            default_output_modes=["text/plain"],
        )
        handler = DefaultRequestHandler(self, InMemoryTaskStore(), self.card)
        self.app = FastAPI(routes=[*create_agent_card_routes(self.card), *create_jsonrpc_routes(handler, "/rpc")])

        @self.app.middleware("http")
        async def guarded(request, serve):
            if request.method == "POST" and request.headers.get("authorization") != f"Bearer {TOKEN}":
                return Response(status_code=401)
            response = await serve(request)
            if request.method == "POST" and self.answers_to_lose:
                self.answers_to_lose -= 1
                return Response(status_code=504)
            return response

    def serve_at(self, url):
        del self.card.supported_interfaces[:]
        self.card.supported_interfaces.append(
            AgentInterface(url=f"{url}/rpc", protocol_binding="JSONRPC", protocol_version="1.0")
        )

    async def execute(self, context, event_queue):
        self.heard.append(context.message)
        move, text = self.script.pop(0)
        if move == "say":
            return await event_queue.enqueue_event(new_text_message(text, context_id=context.context_id))
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        await task.start_work()
        if move == "ponder":
            await asyncio.Event().wait()
        if move == "complete":
            await task.add_artifact([new_text_part(text)])
            return await task.complete()
        return await (task.requires_input if move == "ask" else task.failed)(
            task.new_agent_message([new_text_part(text)])
        )

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()
