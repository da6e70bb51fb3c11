import os
import subprocess
import sys

from tests.doubles.mail_servers import free_port


def test_the_demo_takes_up_no_mailbox_that_the_environment_names():
    command = [sys.executable, "-c", "from app.cli import main; main()", "demo", "--port", str(free_port())]
    # A mailbox that is taken up with no SMTP server to answer by stops the start.
    settings = {"TELLONCE_VOICE": "false", "TELLONCE_IMAP_HOST": "127.0.0.1", "TELLONCE_IMAP_PORT": str(free_port())}

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, **settings}) as demo:
        try:
            assert any(line.startswith("Open http://") for line in demo.stdout)
        finally:
            demo.terminate()
