"""A small real model behind Ollama, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from memory.kit.model_files import ModelFiles

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NAME = "smollm2-135m"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
START_SECONDS = 120
MISSING = (
    "Neither ollama nor micromamba, which could install it, is on the PATH. Install one of them, "
    "or name an endpoint with TELLONCE_LLM_URL and TELLONCE_LLM_MODEL."
)


@contextmanager
def ollama(files: ModelFiles) -> Iterator[str]:
    """Yield the base URL. The server has a port and a folder of its own, so one that is running is left alone."""
    program = _program(files.cache / "ollama")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    with tempfile.TemporaryDirectory(prefix="tellonce-") as home, tempfile.TemporaryFile() as log:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "OLLAMA_HOST": host,
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_KEEP_ALIVE": "-1",
            "OLLAMA_CONTEXT_LENGTH": "8192",
            # A slot for each kind of prompt, so that each one's instructions are read only once.
            "OLLAMA_NUM_PARALLEL": "4",
            "OLLAMA_MULTIUSER_CACHE": "1",
            # The older engine aborts when it shares a prefix between slots.
            "OLLAMA_NEW_ENGINE": "1",
            # On a CPU it reads a long prompt several times slower.
            "OLLAMA_FLASH_ATTENTION": "false",
        }
        server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
        try:
            create = [program, "create", NAME, "--quantize", "q8_0", "--file", _modelfile(files, Path(home))]
            is_up = _comes_up(server, f"http://{host}")
            if not is_up or subprocess.run(create, env=environment, stdout=log, stderr=log, check=False).returncode:
                log.seek(0)
                raise SystemExit(f"Ollama did not start:\n{log.read()[-2000:].decode(errors='replace')}")
            yield f"http://{host}/v1"
        finally:
            # Killed outright, it would leave its runner behind.
            server.terminate()
            server.wait()


def _program(prefix: Path) -> str:
    if program := shutil.which("ollama") or shutil.which("ollama", path=prefix / "bin"):
        return program
    if (micromamba := shutil.which("micromamba")) is None:
        raise SystemExit(MISSING)
    install = [micromamba, "create", "--yes", "--prefix", str(prefix), "--channel", "conda-forge", "ollama=0.24=cpu*"]
    subprocess.run(install, stdout=sys.stderr, check=True)
    return str(prefix / "bin" / "ollama")


def _modelfile(files: ModelFiles, home: Path) -> str:
    (folder := home / "model").mkdir()
    for name, path in zip(FILES, files.fetch(MODEL, FILES), strict=True):
        shutil.copy(path, folder / name)
    # Threads wait for each other by spinning, which is very slow beside other work.
    (home / "Modelfile").write_text("FROM ./model\nPARAMETER num_thread 1\n", encoding="utf-8")
    return str(home / "Modelfile")


def _comes_up(server: subprocess.Popen[bytes], url: str) -> bool:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return True
        time.sleep(0.2)
    return False
