import json
import os
import re
import signal
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

from websockets.sync.client import connect


def test_init_then_serve_answers_a_chat_and_offers_no_demo_shortcut(tellonce):
    status, out, _ = tellonce("init", "--company", "Acme")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from app.cli import main; main()", "serve", "--port", str(port)]

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={**os.environ, "TELLONCE_VOICE": "false"}
    ) as server:
        try:
            assert f"http://127.0.0.1:{port}" in server.stdout.readline()
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz") as health:
                assert json.load(health) == {"status": "ok"}
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/") as front:
                assert front.url.rstrip("/").endswith("/desk")
            with connect(f"ws://127.0.0.1:{port}/chat/main") as chat:
                chat.send(json.dumps({"type": "hello"}))
                frames = [json.loads(chat.recv(30)) for _ in range(2)]
        finally:
            server.send_signal(signal.SIGINT)

    assert status == 0 and re.search(r"password.*: \S{20}", out)
    assert "the AI assistant for Acme" in frames[1]["text"]
    assert Path("tellonce-data/secret.key").stat().st_mode & 0o077 == 0


def test_serving_a_folder_without_an_installation_is_refused(tellonce):
    status, _, err = tellonce("serve", "--data-dir", "typo")

    assert status == 2 and "tellonce init" in err
    assert not Path("typo").exists()


def test_a_port_in_use_is_reported(tellonce):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = tellonce("demo", "--port", taken.getsockname()[1])

    assert status == 2 and "--port" in err


def test_a_missing_model_is_reported_with_how_to_fetch_it(tellonce, monkeypatch, tmp_path):
    monkeypatch.setenv("TELLONCE_MODELS_DIR", str(tmp_path))

    status, _, err = tellonce("init")

    assert status == 2 and "hf download Xenova/all-MiniLM-L6-v2" in err


def test_a_policy_that_would_delete_facts_needs_saying_so(tellonce):
    tellonce("init")
    before = tellonce("policy", "show")[1]
    Path("policy.yaml").write_text("fields: {size: {label: size, purpose: To fit.}}")

    status, _, err = tellonce("policy", "set", "policy.yaml")

    assert status == 2 and "leaves out preferred_name" in err
    assert tellonce("policy", "show")[1] == before
    assert tellonce("policy", "set", "policy.yaml", "--drop-fields")[0] == 0
    assert "To fit." in tellonce("policy", "show")[1]


def test_the_manuals_agents_file_is_accepted(tellonce):
    manual = (Path(__file__).parents[3] / "docs/setup/agents.md").read_text(encoding="utf-8")
    tellonce("init")
    assert "refund: {approval: true}" in tellonce("agents", "show")[1]
    Path("agents.yaml").write_text(re.search(r"```yaml\n(.*?)```", manual, re.S)[1], encoding="utf-8")

    assert tellonce("agents", "set", "agents.yaml")[:2] == (0, "Published version 2.\n")


def test_an_admin_who_is_locked_out_gets_a_link_and_cannot_be_removed(tellonce):
    tellonce("init", "--admin", "mira@example.com")

    assert "/console#/password/" in tellonce("staff", "reset", "mira@example.com")[1]
    assert "last admin" in tellonce("staff", "deactivate", "mira@example.com")[2]
    tellonce("staff", "add", "sam@example.com", "--name", "Sam", "--role", "admin")
    assert tellonce("staff", "deactivate", "mira@example.com", "--to", "sam@example.com")[0] == 0
    assert "Mira  admin  deactivated" in tellonce("staff", "list")[1]
