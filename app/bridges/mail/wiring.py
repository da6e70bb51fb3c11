"""Builds the mail channel from the settings."""

from dataclasses import dataclass

from app.bridges.mail.intake import Intake, Wake
from app.bridges.mail.links import Links
from app.bridges.mail.outgoing import Dispatch
from app.dialogue.turn import DialogueServices
from app.notifications.senders import smtp_of
from app.server.backlog import Backlog
from app.settings import Settings
from channels.mail.servers import Imap, Server
from handover.store import Store
from memory.kit.errors import Refused
from memory.records.records import SystemOfRecord


@dataclass(frozen=True)
class MailChannel:
    intake: Intake
    dispatch: Dispatch
    links: Links


def imap_of(s: Settings) -> Imap | None:
    if not s.imap_host:
        return None
    password = s.imap_password.get_secret_value() if s.imap_password else None
    return Imap(Server(s.imap_host, s.imap_port, s.imap_security, s.imap_username, password), s.imap_folder)


def build_mail_channel(
    settings: Settings,
    store: Store,
    services: DialogueServices,
    records: SystemOfRecord,
    wake: Wake,
    backlog: Backlog,
) -> MailChannel | None:
    if (imap := imap_of(settings)) is None:
        return None
    if not ((smtp := smtp_of(settings)) and settings.smtp_from and settings.public_url):
        raise Refused(
            "Mail that is read must be answered, with links to this server. "
            "With TELLONCE_IMAP_HOST, set TELLONCE_SMTP_HOST, TELLONCE_SMTP_FROM and TELLONCE_PUBLIC_URL too."
        )
    dispatch = Dispatch(store, smtp, settings.smtp_from, settings.public_url, services.languages)
    intake = Intake(store, imap, settings.imap_tenant, records, services.languages, dispatch, wake, backlog)
    return MailChannel(intake, dispatch, Links(store, services, records))
