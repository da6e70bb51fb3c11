"""Tools of an MCP server, against the SDK's own."""

import asyncio
from typing import Any

import pytest
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.responses import Response

from memory.records.actions import ActionStatus
from memory.records.records import RecordsDown
from memory.records.tools import LookUp
from tests.doubles.hotel import KEY
from tests.support.hotel import CHANGE, PROCEDURE, ROOMS, booking, statuses, with_secret
from tests.support.procedures import declare, done
from tests.support.serving import serving

TOOLS = """
tools:
  list_bookings: &server
    mcp: URL/mcp
    headers: {Authorization: "Bearer {secret}"}
    reads: true
    pick: result
    timeout_seconds: 2
  free_rooms: {<<: *server, pick: "rooms[?free]"}
  set_room: {<<: *server, tool: assign_room, reads: false, refusal: "@"}
"""


class McpHotel:
    def __init__(self, *, is_older, **options):
        self.writes, self.paths, self.mishap, self.is_older = [], [], None, is_older
        server = MCPServer("hotel")

        @server.tool()
        def list_bookings(customer: str) -> list[dict[str, Any]]:
            return [booking()] if customer == "ana.costa" else []

        @server.tool()
        def free_rooms(customer: str, booking: str) -> dict[str, Any]:
            return {"rooms": ROOMS, "padding": "x" * 2_100_000 * (self.mishap == "large")}

        @server.tool()
        async def assign_room(customer: str, booking: str, room: str, context: Context) -> str:
            self.writes.append((customer, booking, room, context.request_context.meta["tellonce/idempotencyKey"]))
            if self.mishap == "refuse":
                raise ToolError("That room has just been taken.")
            if self.mishap == "slow":
                await asyncio.sleep(2.5)
            return "Done"

        self._app = server.streamable_http_app(**options)

    async def __call__(self, scope, receive, send):
        app, headers = self._app, dict(scope.get("headers", ()))
        if scope["type"] == "http":
            self.paths.append(scope["path"])
            if headers.get(b"authorization") != f"Bearer {KEY}".encode():
                app = Response(status_code=401)
            elif self.mishap == "moved":
                app = Response(status_code=307, headers={"Location": "/elsewhere"})
            elif self.is_older and headers.get(b"mcp-method") == b"server/discover":
                app = Response(status_code=400)
        await app(scope, receive, send)


@pytest.fixture(params=[{"is_older": False, "json_response": True}, {"is_older": True}], ids=["json", "handshake"])
def hotel(request, cleanup):
    hotel = McpHotel(**request.param)
    hotel.url = cleanup.enter_context(serving(hotel))
    return hotel


@pytest.fixture
def company(new_company, hotel):
    company = with_secret(new_company, hotel.url.removeprefix("http://"))
    declare(company, PROCEDURE + TOOLS.replace("URL", hotel.url))
    return company


async def rooms(company, person):
    scope = company.read(person, lambda _, scope: scope)
    return await asyncio.to_thread(
        company.application.records.read, scope, LookUp.of("free_rooms", {"booking": "B-310"})
    )


async def test_a_procedure_lists_looks_up_and_writes_through_the_server(company, hotel, ana):
    assert "has been carried out" in await company.told(ana, CHANGE, "yes")
    assert hotel.writes == [("ana.costa", "B-310", "garden", done(company, ana)[0].key)]


async def test_a_tools_error_is_a_refusal(company, hotel, ana):
    hotel.mishap = "refuse"

    assert "That room has just been taken" in await company.told(ana, CHANGE, "yes")
    assert statuses(company, ana) == [ActionStatus.REFUSED]


async def test_a_write_that_times_out_is_not_sent_again(company, hotel, ana):
    hotel.mishap = "slow"

    await company.told(ana, CHANGE, "yes")
    await company.later(minutes=5)

    assert (len(hotel.writes), statuses(company, ana)) == (1, [ActionStatus.HELD])


async def test_a_write_whose_session_could_not_be_opened_is_tried_again(company, hotel, ana):
    chat = await company.chat(ana)
    await chat.say(CHANGE)
    await chat.assistant.hear(chat.line, "yes", "last")
    await chat.assistant.settled()
    hotel.mishap = "moved"
    await company.later(seconds=1)
    assert statuses(company, ana) == [ActionStatus.QUEUED]

    hotel.mishap = None
    await company.later(seconds=10)

    assert (len(hotel.writes), statuses(company, ana)) == (1, [ActionStatus.COMPLETED])


@pytest.mark.parametrize(("mishap", "cause"), [("large", "too large"), ("moved", "status 307")])
async def test_the_limits_of_any_request_apply(company, hotel, ana, mishap, cause):
    hotel.mishap = mishap

    with pytest.raises(RecordsDown, match=cause):
        await rooms(company, ana)
    assert set(hotel.paths) == {"/mcp"}


async def test_a_server_on_a_network_that_is_not_allowed_is_not_reached(new_company, hotel):
    secret = f"main@{hotel.url.removeprefix('http://')}={KEY}"
    company = new_company(settings={"allowed_networks": (), "tool_secrets": secret})
    declare(company, PROCEDURE + TOOLS.replace("URL", hotel.url))

    with pytest.raises(RecordsDown, match="TELLONCE_ALLOWED_NETWORKS"):
        await rooms(company, company.customer())
    assert hotel.paths == []
