"""The Caddyfile that is shipped, in a real Caddy, before two servers."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import yaml
from fastapi import FastAPI, Request, Response

from app.server.application import server_config
from tests.support.serving import serving

DEPLOY = Path(__file__).parents[3] / "deploy"
CADDYFILE = (DEPLOY / "Caddyfile").read_text()
UPSTREAMS = re.findall(r"\b(server-\d+):8000", CADDYFILE)


class Upstream:
    def __init__(self, name):
        self.app, self.ready, self.refusals = FastAPI(), True, 0

        @self.app.get("/readyz")
        def readyz():
            self.refusals += not self.ready
            return Response(status_code=200 if self.ready else 503)

        @self.app.post("/voice/twilio")
        async def webhook(request: Request):
            return Response(f"{name} {(await request.body()).decode()}")

    def drain(self):
        """Return once the proxy has had its refusal, and has come to ask again."""
        self.ready = False
        until(lambda: self.refusals > 1)


def until(holds):
    for _ in range(1500):
        with suppress(httpx.TransportError):
            if holds():
                return
        time.sleep(0.02)
    raise AssertionError("It never came about.")


def test_a_stopping_server_gets_no_calls_unless_no_other_is_ready(tmp_path, cleanup):
    if not (caddy := shutil.which("caddy")):
        pytest.skip("Caddy is not installed.")
    servers = {name: Upstream(name) for name in UPSTREAMS}
    config = CADDYFILE.replace("{\n", "{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1)
    for name, server in servers.items():
        config = config.replace(f"{name}:8000", cleanup.enter_context(serving(server.app)).removeprefix("http://"))
    (tmp_path / "Caddyfile").write_text(config)
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    environment = {"DOMAIN": url, "HOME": str(tmp_path), "PATH": os.defpath}
    proxy = cleanup.enter_context(subprocess.Popen([caddy, "run"], cwd=tmp_path, env=environment))
    cleanup.callback(proxy.kill)
    client = cleanup.enter_context(httpx.Client(base_url=url, timeout=30))
    until(lambda: client.get("/readyz").is_success)

    def answers():
        return {client.post("/voice/twilio", content="CallSid=CA1").text for _ in range(20)}

    servers["server-1"].drain()
    assert answers() == {"server-2 CallSid=CA1"}
    servers["server-2"].drain()
    assert answers() <= {"server-1 CallSid=CA1", "server-2 CallSid=CA1"}


def test_the_proxy_knows_every_server_and_closes_an_idle_connection_before_they_do():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    minutes = int(re.search(r"keepalive (\d+)m", CADDYFILE)[1])

    assert [name for name, service in services.items() if "serve" in service.get("command", ())] == UPSTREAMS
    assert server_config(FastAPI(), "127.0.0.1", 0).timeout_keep_alive > 60 * minutes
