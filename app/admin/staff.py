"""Bringing staff in, and seeing them out."""

from datetime import timedelta

import structlog

from app.notifications.senders import MessageSender
from app.settings import Settings
from handover.queue.queue import Released
from handover.store import Memory
from memory.access.roster import PasswordLink
from memory.identity.addresses import Address
from memory.identity.scopes import Operator

log = structlog.get_logger()


def deactivate(memory: Memory, by: Operator, staff: str, *, to: str | None = None) -> Released:
    """Sign them out, and give their conversations and promises to a colleague, or else back to the queue."""
    memory.roster.set_active(by, staff, active=False)
    return memory.queue.release(by, staff, to=to)


def address_of(link: PasswordLink, settings: Settings) -> str:
    """Without a public address it is a path. The token follows a #, so that no server or proxy logs it."""
    return f"{(settings.public_url or '').rstrip('/')}/console#/password/{link.token}"


def can_mail(settings: Settings, sender: MessageSender) -> bool:
    """A mailed link needs the public address, since a request's own Host header is the sender's to choose."""
    return bool(settings.public_url) and sender.reaches("email")


async def mail(link: PasswordLink, company: str, settings: Settings, sender: MessageSender) -> bool:
    if not can_mail(settings, sender):
        return False
    subject, why = (
        (f"Join the support desk of {company}", f"You have been invited to the support desk of {company}.")
        if link.member.invited
        else (f"Your password at the support desk of {company}", "Somebody asked to reset your password.")
    )
    text = (
        f"Hello {link.member.name},\n\n{why} Choose a password here:\n\n{address_of(link, settings)}\n\n"
        f"The link works once, for {in_words(link.lasts)}. If you did not expect it, ignore this mail.\n"
    )
    try:
        await sender.send(Address(link.member.email), subject, text)
    except Exception as error:
        log.warning("password_link_not_mailed", staff=link.member.id, error=type(error).__name__)
        return False
    return True


def in_words(lasts: timedelta) -> str:
    return f"{lasts.days} days" if lasts.days else f"{lasts.seconds // 3600} hours"
