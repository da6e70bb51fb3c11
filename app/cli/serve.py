"""`tellonce demo`, `tellonce serve` and `tellonce worker`."""

import asyncio
import gc
import signal
import socket
import sys
import tempfile
from collections.abc import Coroutine
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from fastapi import FastAPI

from app.cli.options import DataDir, Port, existing
from app.demo.company import seed
from app.demo.inbox import Inbox
from app.demo.routes import demo_routes
from app.server.application import create_app
from app.server.shutdown import DrainingServer
from app.settings import Settings, load_settings
from app.wiring import Application, build
from channels.web.sockets import until_first
from memory.kit.errors import Refused

if TYPE_CHECKING:
    from channels.voice import Speech

LOOPBACK = "127.0.0.1"


def add_to(cli: typer.Typer) -> None:
    cli.command()(demo)
    cli.command()(serve)
    cli.command()(worker)


def demo(
    port: Port = 8000,
    data_dir: Annotated[Path | None, typer.Option(help="Keep the demo's data here.", metavar="DIR")] = None,
) -> None:
    """Run a sample company on this machine, with a shop, a softphone and a desk. No key is needed."""
    with ExitStack() as stack:
        listening = stack.enter_context(_listen(LOOPBACK, port))
        folder = data_dir or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tellonce-demo-")))
        # Anybody can be a rep in the demo, so it never opens a database or a mailbox that the settings name.
        settings = load_settings(folder).model_copy(update={"database_url": None, "imap_host": None})
        _say("Starting. The first start downloads about 700 MB of models.")
        inbox = Inbox()
        application = build(settings, sender=inbox)
        stack.callback(application.store.close)
        seed(application)
        _run(
            create_app(application, speech=_speech(settings), demo=demo_routes(application, inbox)),
            application,
            listening,
            "Open",
        )


def serve(
    data_dir: DataDir = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    port: Port = 8000,
    works: Annotated[
        bool, typer.Option("--worker/--no-worker", help="Do the background work too, or leave it to `tellonce worker`.")
    ] = True,
) -> None:
    """Run chat, the phone line, mail, the desk, the console and the API."""
    settings = existing(data_dir) if works else _shared(data_dir)
    with _listen(host, port) as listening:
        application = build(settings)
        with closing(application.store):
            _run(create_app(application, speech=_speech(settings), works=works), application, listening, "Serving at")


def worker(data_dir: DataDir = None) -> None:
    """Do the background work alone: actions, codes, mail, helpdesks and retention. It needs PostgreSQL."""

    async def work(application: Application) -> None:
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        for sign in (signal.SIGINT, signal.SIGTERM):
            # On Windows an event loop takes no signal handlers of its own.
            signal.signal(sign, lambda *_: loop.call_soon_threadsafe(stopped.set))
        _say("Working  (Ctrl+C stops it)")
        await until_first(application.worker.run(), stopped.wait())
        await application.assistant.settled()

    application = build(_shared(data_dir))
    with closing(application.store):
        _run_for_postgresql(work(application))


def _run_for_postgresql(work: Coroutine[None, None, None]) -> None:
    """psycopg cannot listen for notifications on the kind of event loop that Windows has by default."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(work)


def _shared(data_dir: Path | None) -> Settings:
    settings = existing(data_dir)
    if not settings.database_url or settings.database_url.get_secret_value().startswith("sqlite"):
        raise Refused("Several processes need PostgreSQL. Set TELLONCE_DATABASE_URL, after `tellonce migrate-data`.")
    return settings


def _listen(host: str, port: int) -> socket.socket:
    """Bind before the models load, so that a port in use is reported at once."""
    listening = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    # On Windows this option would let a second server take a port that is in use.
    if sys.platform != "win32":
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listening.bind((host, port))
    except OSError as error:
        listening.close()
        raise Refused(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port.") from error
    return listening


def _speech(settings: Settings) -> "Speech | None":
    if not settings.voice:
        return None
    from channels.voice import load_speech

    return load_speech(
        settings.model_files, settings.recognition_model, settings.speech_voice, settings.speech_providers
    )


def _run(app: FastAPI, application: Application, listening: socket.socket, verb: str) -> None:
    host, port = listening.getsockname()[:2]
    listening.listen(2048)
    _say(f"{verb} http://{host}:{port}  (Ctrl+C stops it)")
    # The models and modules stay for good, and looking through them for garbage would stall every turn in hand.
    gc.freeze()
    gc.set_threshold(10_000)
    server = DrainingServer(app, application, listening)
    if sys.platform == "win32" and not application.store.database.is_sqlite:
        _run_for_postgresql(server.serve([listening]))
    else:
        server.run([listening])


def _say(text: str) -> None:
    print(text, flush=True)
