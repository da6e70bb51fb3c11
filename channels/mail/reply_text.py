"""What the sender of a mail wrote this time, without the mail that they quote or forward.

History is known by its shape, which is the same in every language: a block of header lines, or a line with a date and
an address above quoting marks. What is not surely history is the sender's.
"""

import re
from dataclasses import dataclass

from channels.mail.signatures import unsigned

WRAPPED_FROM = 60
WRAPPED_UP_TO = 100
MAX_HEADER_LINES = 12
MAX_ATTRIBUTION_CHARS = 300

_ITEM = re.compile(r"([-*•]|\d+[.)])\s+\S")
_RULE = re.compile(r"[-_=*—]{3,}")
_LABELLED = re.compile(r"\*?([^\W\d_][^\d:：*@<>]{0,20}?) ?\*?[:：]\*?(?!//)")
_FROM = re.compile(r"from|de|von|da|van|od|fra|från|от|差出人|发件人|寄件者|보낸 ?사람|מאת", re.IGNORECASE)
_SENT = re.compile(r"sent|enviad[oa]( el| em)?|envoyé|gesendet|inviato|verzonden", re.IGNORECASE)
_SUBJECT = re.compile(r"subject|asunto|objet|betreff|oggetto|onderwerp|assunto", re.IGNORECASE)
_ADDRESS = re.compile(r"\w@\w")
_WHEN = re.compile(r"\d[:.h]\d\d|\b20\d\d(?!\d)")
_WROTE = re.compile(
    r"\b(wrote|writes|escribió|écrit|schrieb|scritto|schreef|escreveu|skrev|napisał|napsal|kirjoitti|написал|пишет)"
    r"|写道|寫道|작성|のメール|כתב",
    re.IGNORECASE,
)
_ORIGINAL = re.compile(
    r"-{2,} ?(original ?(message|mail|nachricht)|reply message|mensaje original|message d.origine|mensagem original"
    r"|ursprüngliche nachricht|messaggio originale|oorspronkelijk bericht|исходное сообщение|原始邮件) ?-{2,}"
    r"|-{2,} on [^@]{10,150}@\S+ wrote ?-{2,}",
    re.IGNORECASE,
)
_FORWARDED = re.compile(
    r"(-{2,} ?|begin |inicio del |début du |anfang der |inizio )(forwarded message|mensaje reenviado"
    r"|message (transféré|réexpédié)|weitergeleiteten? nachricht|messaggio inoltrato|doorgestuurd bericht"
    r"|mensagem encaminhada)[ :-]*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Words:
    text: str
    quotes: bool
    """It holds other mail."""
    forwards: bool
    unmarked: bool
    """Other mail follows without quoting marks, so answers that were typed into it cannot be told from it."""


def own_words(text: str, *, is_reply: bool, name: str = "") -> Words:
    """`name` is the sender's, with which a signature may begin."""
    lines = ["-- " if line == "-- " else " ".join(line.split()) for line in text.splitlines()]
    kept: list[str] = []
    at, introduced, quotes, unmarked = 0, False, False, False
    while at < len(lines) and not (unmarked := _starts_history(lines, at)):
        if length := _attribution(lines, at, is_reply=is_reply):
            following = next((line for line in lines[at + length : at + length + 5] if line), ">")
            if unmarked := not following.startswith(">"):
                break
            at, introduced = at + length, True
        elif lines[at].startswith(">"):
            end = next((end for end in range(at, len(lines)) if not lines[end].startswith(">")), len(lines))
            before = next((line for line in reversed(kept[-3:]) if line), "")
            # People mark what a screen says in the same way, and a first mail can quote nothing of ours.
            if introduced or _holds_history(lines[at:end]) or (is_reply and not before.endswith(":")):
                quotes = True
                kept.append("")
            else:
                kept += [line.lstrip("> ") for line in lines[at:end]]
            at = end
        else:
            kept.append(lines[at])
            at += 1
    forwards = any(_FORWARDED.fullmatch(line.lstrip("> ")) for line in lines[at : at + 2])
    own = [line for line in unsigned(_unwrapped(kept), name) if not _RULE.fullmatch(line)]
    return Words(re.sub(r"\n{3,}", "\n\n", "\n".join(own)).strip(), quotes or unmarked, forwards, unmarked)


def _holds_history(quoted: list[str]) -> bool:
    lines = [line.lstrip("> ") for line in quoted[: 2 * MAX_HEADER_LINES]]
    return any(_starts_history(lines, at) or _attribution(lines, at, is_reply=True) for at in range(len(lines)))


def _starts_history(lines: list[str], at: int) -> bool:
    first = lines[at]
    if _ORIGINAL.fullmatch(first) or _FORWARDED.fullmatch(first.lstrip("> ")):
        return True
    if not (label := _LABELLED.match(first)) or not (_FROM.fullmatch(label[1]) or _ADDRESS.search(first)):
        return False
    block = lines[at : at + MAX_HEADER_LINES]
    block = block[: block.index("")] if "" in block else block
    fields = [(found[1], line) for line in block[1:] if (found := _LABELLED.match(line))]
    dated = any(_WHEN.search(line) for _, line in fields)
    if not _FROM.fullmatch(label[1]):
        # A form lists an address and a date too, but only a mail has a second address and a time of day.
        timed = any(re.search(r"\d:\d\d", line) for _, line in fields[:1])
        return timed and len(fields) > 2 and any(_ADDRESS.search(line) for _, line in fields)
    # A journey has a From, a To and a Date as well, and a form a From and a Subject.
    of_a_mail = any(map(_ADDRESS.search, block)) or any(_SUBJECT.fullmatch(name) for name, _ in fields)
    return len(fields) > 1 and of_a_mail and (dated or any(_SENT.fullmatch(name) for name, _ in fields))


def _attribution(lines: list[str], at: int, *, is_reply: bool) -> int:
    """Return how many lines from here say "On …, … wrote:". Mail programs wrap it over up to three."""
    if not _WHEN.search(lines[at][:MAX_ATTRIBUTION_CHARS]) and not _WROTE.search(lines[at][:MAX_ATTRIBUTION_CHARS]):
        return 0
    for length in (1, 2, 3):
        part = lines[at : at + length]
        if len(part) < length or not part[-1] or part[-1].startswith(">"):
            break
        # A line that has a date of its own begins the attribution, and what stands above it is the sender's.
        if length > 1 and (re.search(r"\b20\d\d(?!\d)", part[-1]) or not _is_wrapped(part[-2])):
            break
        if (line := " ".join(part)).endswith((":", "：")) and len(line) <= MAX_ATTRIBUTION_CHARS:
            marked = next((one for one in lines[at + length : at + length + 5] if one), "").startswith(">")
            dated, addressed, wrote = (bool(sign.search(line)) for sign in (_WHEN, _ADDRESS, _WROTE))
            timed = bool(re.search(r"\d:\d\d", line))
            if marked:
                sure = (addressed and (dated or wrote)) or (wrote and (timed or (is_reply and length == 1)))
            else:
                sure = dated and wrote and ((addressed and "<" in line) or (is_reply and timed))
            return length if sure else 0
    return 0


def _is_wrapped(line: str) -> bool:
    return len(line) >= WRAPPED_FROM // 2 and not line.endswith((".", "?", "!"))


def _unwrapped(lines: list[str]) -> list[str]:
    """Mail programs break lines at some 72 characters, and a break would be read as the end of a sentence."""
    joined: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        full = line and before and WRAPPED_FROM - len(line.split()[0]) <= len(before) <= WRAPPED_UP_TO
        if full and not _ITEM.match(line) and line.strip("-_ "):
            joined[-1].append(line)
        else:
            joined.append([line])
    return [" ".join(parts) for parts in joined]
