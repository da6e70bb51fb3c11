"""The text and the files among a mail's MIME parts."""

import re
from collections.abc import Iterator
from email.message import MIMEPart

from bs4.dammit import EncodingDetector

from channels.mail.auto_replies import header
from channels.mail.charsets import decoded
from channels.mail.html_text import text_of_html

MAX_HTML_CHARS = 1_000_000
# Signatures carry logos, which are smaller than any screenshot.
MAX_LOGO_BYTES = 10_000
CUT = "[…]"

_NO_FILES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
# Exchange turns the text that follows a picture into an attachment of such a name.
_REST_OF_BODY = re.compile(r"ATT\d{5}\.(txt|html?)", re.IGNORECASE)


def text_in(message: MIMEPart) -> str:
    """Return all its text parts in order, and then each mail that is attached, under a forwarding header."""
    texts = [_text(message)]
    for part in message.walk():
        if part.get_content_type() == "message/rfc822" and isinstance(inner := part.get_payload(0), MIMEPart):
            named = (f"{name}: {header(inner, name)}" for name in ("From", "Date", "Subject"))
            texts.append("\n".join(["----- Forwarded message -----", *named, "", _text(inner)]))
    return "\n\n".join(filter(None, texts))


def files_in(message: MIMEPart) -> Iterator[tuple[str, bytes]]:
    for part in message.walk():
        if part.is_multipart() or _is_body(part) or part.get_content_type() in _NO_FILES:
            continue
        name, content = part.get_filename(), part.get_payload(decode=True)
        # A second form of the body, such as the one for watches, is no file.
        if not isinstance(content, bytes) or (not name and part.get_content_type().endswith(("-html", "enriched"))):
            continue
        if not (part.get("Content-ID") and not part.is_attachment() and len(content) <= MAX_LOGO_BYTES):
            yield name or part.get_content_maintype(), content


def _is_body(part: MIMEPart) -> bool:
    name = part.get_filename()
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and bool(_REST_OF_BODY.fullmatch(name) if name else not part.is_attachment())


def _text(part: MIMEPart) -> str:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        texts = filter(None, map(_text, part.iter_parts()))
        return next(texts, "") if part.get_content_subtype() == "alternative" else "\n\n".join(texts)
    # A multipart whose boundary is missing holds its text as it is.
    readable = _is_body(part) or part.get_content_maintype() == "multipart"
    if not readable or not isinstance(content := part.get_payload(decode=True), bytes):
        return ""
    if part.get_content_subtype() == "html":
        label = part.get_content_charset() or EncodingDetector.find_declared_encoding(content[:4096], is_html=True)
        html = re.sub(r"(?<=;base64,)[\w+/=\s]+", "", decoded(content, label))
        return text_of_html(html[:MAX_HTML_CHARS]).strip() + f"\n{CUT}" * (len(html) > MAX_HTML_CHARS)
    text = decoded(content, part.get_content_charset()).replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{joint}", text)
    return text.strip()
