# ruff: noqa: F811
import asyncio
import signal
import socket

import httpx

from app.server.application import create_app
from app.server.shutdown import DrainingServer
from benchmarks.support.carrier import Carrier
from tests.channels.voice.phone import PUBLIC_URL, SPEED, Caller, speech  # noqa: F401
from tests.doubles.twilio_sms import AUTH_TOKEN


async def test_a_server_that_is_told_to_stop_serves_its_call_to_the_end(new_company, speech, cleanup):
    application = new_company(settings={"public_url": PUBLIC_URL, "twilio_auth_token": AUTH_TOKEN}).application
    listening = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    url = f"http://127.0.0.1:{listening.getsockname()[1]}"
    server = DrainingServer(create_app(application, speech=speech), application, listening)
    serving = asyncio.create_task(server.serve([listening]))

    async with Carrier(url, PUBLIC_URL, AUTH_TOKEN, "main").call(speed=SPEED) as call, httpx.AsyncClient() as client:
        await (caller := Caller(call, speech)).hears("can i help")
        server.handle_exit(signal.SIGTERM, None)
        await application.draining.wait()

        assert (await client.get(f"{url}/readyz")).status_code == 503
        await caller.say("What is your returns policy?")
        await caller.hears("days")
        assert not serving.done()

    await asyncio.wait_for(serving, 60)
