"""Puts a mail together."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime

from memory.conversations.attachments.uploads import Upload
from memory.identity.addresses import Address

# Long lines keep a Message-ID in one piece, and seven bits pass any server.
_POLICY = policy.SMTP.clone(max_line_length=998, cte_type="7bit")


@dataclass(frozen=True)
class Outgoing:
    to: Address
    subject: str
    text: str
    header_id: str
    at: datetime
    references: Sequence[str] = ()
    automatic: bool = True
    file: Upload | None = None

    def message(self, sender: str) -> EmailMessage:
        message = EmailMessage()
        message.set_content(self.text, cte="quoted-printable")
        if self.file:
            maintype, _, subtype = self.file.media_type.partition(";")[0].partition("/")
            message.add_attachment(self.file.content, maintype=maintype, subtype=subtype, filename=self.file.name)
        message.policy = _POLICY
        message["From"], message["To"], message["Subject"] = sender, self.to.value, self.subject
        message["Date"], message["Message-ID"] = format_datetime(self.at), self.header_id
        if self.references:
            message["In-Reply-To"], message["References"] = self.references[-1], " ".join(self.references)
        if self.automatic:
            message["Auto-Submitted"] = "auto-replied" if self.references else "auto-generated"
            message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        return message
