"""Reads one mail as it came from the mailbox."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import getaddresses

from channels.mail.auto_replies import (
    Source,
    bounced_ids,
    group_addresses,
    header,
    header_ids,
    is_unattended,
    source_of,
)
from channels.mail.bodies import CUT, files_in, text_in
from channels.mail.charsets import decoded, with_known_labels
from channels.mail.reply_text import Words, own_words
from memory.conversations.events import MAX_MESSAGE_CHARS
from memory.identity.addresses import Address, parse_address
from memory.kit.errors import Refused
from memory.kit.words import content_words, printable_line

MAX_HEADER_BYTES = 64_000
MAX_REFERENCES = 50
MAX_SUBJECT_CHARS = 200
MAX_FILES = 30
MAX_TEXT_CHARS = 100_000
COVERING_NOTE_WORDS = 3

_PREFIXES = re.compile(r"((re|fwd?|rv|aw|sv|wg|tr)(\[\d+\])?\s*:\s*|\[(ext|external)\]:?\s*)+", re.IGNORECASE)
_FORWARD_PREFIX = re.compile(r"(\[\w+\]:?\s*)?(fwd?|rv|wg|tr)\s*:", re.IGNORECASE)
_POINTS_BELOW = re.compile(
    r"\b(below|in-?line|in (red|blue|green|bold|caps|capitals)|abajo|a continuación|entre líneas|en (rojo|azul|negrita)"
    r"|ci-dessous|unten)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Incoming:
    sender: Address | None
    """Who wrote it, by its own claim. None when it names no address, or several."""
    name: str
    """What the From line calls that sender, or nothing."""
    header_id: str
    references: tuple[str, ...]
    fingerprint: str
    """The same for a second delivery, and different for another mail under a Message-ID that was used before."""
    subject: str
    """Without Re: and the like."""
    text: str
    """What they wrote this time."""
    whole: str
    """With all that is quoted or forwarded, signatures and footers."""
    quotes: bool
    files: tuple[tuple[str, bytes], ...]
    more_files: tuple[str, ...]
    """The names of those beyond the limit, which are not opened."""
    automatic: bool
    """No person wrote it."""
    for_a_person: bool
    """It is unsure who wrote it or what they ask, so it gets no automatic answer."""
    bounced: tuple[str, ...]


def read_mail(raw: bytes, ours: Address) -> Incoming:
    """`ours` is the address from which the company answers."""
    # Parsing a header takes time that grows with the square of its length.
    if not re.search(rb"\n\r?\n", raw[:MAX_HEADER_BYTES] + b"\n\n" * (len(raw) < MAX_HEADER_BYTES)):
        raise Refused("Its header is too long.")
    message = message_from_bytes(with_known_labels(raw), EmailMessage, policy=policy.default)
    subject, whole = _subject(message), text_in(message)
    if len(whole) > MAX_TEXT_CHARS:
        whole = f"{whole[:MAX_TEXT_CHARS]}\n{CUT}"
    references = header_ids(f"{header(message, 'References')} {header(message, 'In-Reply-To')}")
    prefix, (written_by, name) = _PREFIXES.match(subject), _author(message)
    words = own_words(whole, is_reply=bool(references or (prefix and ":" in prefix[0])), name=name)
    forwards = words.forwards or (words.quotes and bool(_FORWARD_PREFIX.match(subject)))

    groups = group_addresses(message)
    own_group = any(_same_company(group, ours) for group in groups)
    if written_by and written_by.value in groups:
        # A group puts its own address in the From line when the writer's domain would fail DMARC.
        written_by = _address_in(message, "X-Original-From", "X-Original-Sender", "Reply-To") or written_by
    behind_form = _behind_form(message, written_by, words.text, ours)
    address = written_by.value if written_by else header(message, "From")[:300]
    source = source_of(message, address, subject, own_group=own_group, passed_on=forwards or bool(behind_form))
    automatic = source is Source.MACHINE
    from_a_colleague = forwards and _same_company(address, ours)

    attached = () if automatic else tuple(files_in(message))
    files = attached[:MAX_FILES]
    named = [header(message, name) for name in ("From", "Message-ID", "Date", "Reply-To")]
    return Incoming(
        sender=behind_form or written_by,
        name=name if not (behind_form or groups or "@" in name) else "",
        header_id=next(iter(header_ids(header(message, "Message-ID"))), ""),
        references=tuple(references[-MAX_REFERENCES:]),
        fingerprint=hashlib.sha256(repr([*named, subject, words.text or whole, len(files)]).encode()).hexdigest(),
        subject=subject[prefix.end() if prefix else 0 :],
        text=words.text,
        whole=whole,
        quotes=words.quotes,
        files=files,
        more_files=tuple(name for name, _ in attached[MAX_FILES:]),
        automatic=automatic,
        for_a_person=source is Source.UNSURE
        or bool(behind_form)
        or from_a_colleague
        or _is_partly_read(words, whole, forwards=forwards, with_files=bool(files)),
        bounced=tuple(bounced_ids(message)) if automatic else (),
    )


def _is_partly_read(words: Words, whole: str, *, forwards: bool, with_files: bool) -> bool:
    """Whether what they ask may lie in text that the assistant is not given, or that is garbled."""
    return (
        len(words.text) > MAX_MESSAGE_CHARS
        or (whole.endswith(CUT) and not words.quotes)
        or (words.quotes and not words.text and not with_files)
        or (words.unmarked and bool(_POINTS_BELOW.search(words.text)))
        or (forwards and len(content_words(words.text)) <= COVERING_NOTE_WORDS and "?" not in words.text)
        or words.text.count("\ufffd") > max(2, len(words.text) // 20)
    )


def _author(message: EmailMessage) -> tuple[Address | None, str]:
    # Outlook leaves the comma in `Costa, Ana <…>` unquoted, which reads as one more address without a domain.
    given = [one for line in message.get_all("From", []) for one in line.addresses if one.domain]
    return (_parsed(given[0].addr_spec), given[0].display_name) if len(given) == 1 else (None, "")


def _address_in(message: EmailMessage, *names: str) -> Address | None:
    """Return the address in the first of these headers that names exactly one."""
    named = ([address for _, address in getaddresses([header(message, name)]) if "@" in address] for name in names)
    return next((_parsed(given[0]) for given in named if len(given) == 1), None)


def _parsed(address: str) -> Address | None:
    with suppress(Refused):
        return parse_address(address.encode(errors="surrogateescape").decode(errors="replace"), "US")
    return None


def _behind_form(message: EmailMessage, sender: Address | None, text: str, ours: Address) -> Address | None:
    """A contact form writes from an address of its own, and puts that of whoever filled it in into Reply-To."""
    reply_to = _address_in(message, "Reply-To")
    if reply_to is None or reply_to in (sender, ours) or reply_to.value in group_addresses(message):
        return None
    if sender is None or sender.value.partition("@")[2] == ours.value.partition("@")[2]:
        return reply_to
    elsewhere = not _same_company(sender.value, reply_to) and not is_unattended(reply_to.value)
    return reply_to if elsewhere and (is_unattended(sender.value) or reply_to.value in text.lower()) else None


def _same_company(address: str, other: Address) -> bool:
    one, two = (f".{value.rpartition('@')[2].lower()}" for value in (address, other.value))
    return one.endswith(two) or two.endswith(one)


def _subject(message: EmailMessage) -> str:
    subject = str(message.get("Subject", ""))
    if "\ufffd" in subject and "=?" not in (unparsed := header(message, "Subject")):
        # Old programs write a header in the body's charset, without saying so.
        label = next(filter(None, message.get_charsets()), None)
        subject = decoded(unparsed.encode(errors="surrogateescape"), label)
    return printable_line(subject)[:MAX_SUBJECT_CHARS]
