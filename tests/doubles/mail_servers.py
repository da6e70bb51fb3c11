"""A throwaway Dovecot, and an SMTP server that keeps what it is given."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from email import message_from_bytes, policy
from pathlib import Path
from uuid import uuid4

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

PASSWORD = "a password for the mailbox"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@contextmanager
def dovecot():
    """Yield its port. Its users are box0 to box199."""
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("Dovecot is not installed")
    if not subprocess.check_output([program, "--version"], text=True).startswith("2.3"):
        pytest.skip("The configuration here is written for Dovecot 2.3")
    # Dovecot refuses to handle mail as root.
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    group, port = grp.getgrgid(user.pw_gid).gr_name, free_port()
    with tempfile.TemporaryDirectory(prefix="imap-") as folder:
        shutil.chown(folder, user.pw_uid, user.pw_gid)
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text("".join(f"box{n}:{{PLAIN}}{PASSWORD}\n" for n in range(200)))
        Path(folder, "conf").write_text(f"""mail_location = maildir:{folder}/mail/%u
            passdb {{\ndriver = passwd-file\nargs = {folder}/users\n}}
            userdb {{\ndriver = static\n}}
            base_dir = {folder}/run\nstate_dir = {folder}/state\nlog_path = {folder}/log
            protocols = imap\nlisten = 127.0.0.1\nssl = no\nmail_fsync = never\nauth_failure_delay = 0
            mail_uid = {user.pw_uid}\nmail_gid = {user.pw_gid}\nfirst_valid_uid = 1
            default_login_user = {user.pw_name}\ndefault_internal_user = {user.pw_name}
            default_internal_group = {group}
            service anvil {{\nchroot =\nunix_listener anvil-auth-penalty {{\nmode = 0\n}}\n}}
            service imap-login {{\nchroot =\ninet_listener imap {{\nport = {port}\n}}\n}}
        """)
        # It returns once it listens.
        subprocess.run([program, "-c", f"{folder}/conf"], check=True, stdout=subprocess.DEVNULL)
        try:
            yield port
        finally:
            subprocess.run([program, "-c", f"{folder}/conf", "stop"], check=True)


class Sent:
    """`refusals` are given to the next recipients, one each. With `as_ses` it treats Message-ID as Amazon does."""

    def __init__(self):
        self.mails, self.refusals, self.as_ses = [], [], False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients, mail.text = envelope.rcpt_tos, mail.get_body().get_content().replace("\r\n", "\n")
        self.mails.append(mail)
        if not self.as_ses:
            return "250 OK"
        own = f"0102019a2b3c4d5e-{uuid4()}-000000"
        mail.replace_header("Message-ID", f"<{own}@eu-west-1.amazonses.com>")
        return f"250 Ok {own}"


@contextmanager
def smtp_server():
    """Yield its port and what it has accepted."""
    sent = Sent()

    def authenticate(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password.decode() == PASSWORD, handled=False)

    server = Controller(sent, "127.0.0.1", free_port(), authenticator=authenticate, auth_require_tls=False)
    server.start()
    try:
        yield server.port, sent
    finally:
        server.stop()
