"""`tellonce import tickets`: a helpdesk's past, as issues that the assistant recalls."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from app.dialogue.commands import ReportStep
from app.dialogue.reading import Context, Reader
from app.dialogue.resolution.matching import Matcher
from app.importing.columns import Values, bare, listed, vocabulary
from app.importing.comment_files import CommentFile, refuse_comments_alone
from app.importing.comments import comments_in, description_in, text_in, without_staff_as_author, words_in
from app.importing.customer_matching import MOVED, Owner, Owners, leave_out_if_deleted
from app.importing.dates import Dates
from app.importing.entries import Cell
from app.importing.files import Export
from app.importing.progress import read_through
from app.importing.reading import Options, read_export
from app.importing.report import LeftOut, Outcome, Report, quoted
from app.importing.saving import save
from app.importing.values import is_false, is_true, one_line, reference, refusal, short
from app.wiring import Models
from handover.store import Memory, Store
from memory.identity.scopes import CustomerScope, TenantScope
from memory.issues.status import StepStatus
from memory.issues.tickets import Comment, Commenter, Standing, Ticket, TicketStep, kept
from memory.kit.errors import Refused
from memory.kit.words import shortened, stems

STUDIED_CHARS = 1000
STUDIED_COMMENTS = 10
LEFT_OUT = {
    Standing.REMOVED: "the ticket was imported before and then erased",
    Standing.FORGOTTEN: "the customer had their memory erased since",
    Standing.MEMORY_OFF: "the customer has switched memory off",
    Standing.EXPIRED: "the ticket closed longer ago than the policy's closed_issues_days",
}

_REPLY_PREFIX = re.compile(r"^((re|fwd?|aw|wg)\s*:\s*)+|^\(?no subject\)?$", re.IGNORECASE)


@dataclass
class _Past:
    line: int
    owner: Owner
    ticket: Ticket
    order: str
    article: str | None = None
    steps: list[TicketStep] = field(default_factory=list)


def import_tickets(store: Store, tenant: TenantScope, path: Export, options: Options, models: Models) -> Report:
    with store.reading() as memory:
        company, now = memory.tenants.describe(tenant), memory.now
    entries, columns = read_export(path, vocabulary().tickets, options)
    refuse_comments_alone(entries, path)
    columns.require(str(path), "the ticket's number", "id")
    columns.require(str(path), "the subject or the description", "subject", "description", "comment")
    columns.require(str(path), "the date on which a ticket was opened", "opened_at")
    columns.keep_best("id", filled=True)
    region = options.region or company.region
    owners = Owners(columns, str(path), region)
    report = columns.report(str(path), "tickets")
    dates = Dates(columns.texts("opened_at", "updated_at", "closed_at"), options.date_order, company.timezone, region)
    reader = _Reader(dates, options.closed, now)
    apart = options.comments and CommentFile(options.comments, entries.rows, options, company.timezone, region)
    found: dict[str, _Past] = {}
    for entry in read_through(entries.rows, options.progress):
        with report.row(entry.line):
            leave_out_if_deleted(values := columns.values(without_staff_as_author(entry)))
            ticket = reader.ticket(values, apart.of(entry) if apart else ())
            dates.note(report, entry.line)
            if (owner := owners.of(values)) is None:
                raise Refused("It names no customer. Give their id, mail address or phone number.")
            past = _Past(entry.line, owner, ticket, reference(values.one("order")))
            if (first := found.setdefault(ticket.reference, past)) is not past:
                if (first.owner, replace(first.ticket, comments=ticket.comments)) != (owner, ticket):
                    raise Refused(
                        f"Ticket {quoted(ticket.reference)} is on line {first.line} too, with other values. "
                        "Export one row for each ticket, or for each of its comments."
                    )
                if more := tuple(one for one in ticket.comments if one not in first.ticket.comments):
                    first.ticket = replace(first.ticket, comments=first.ticket.comments + more)
                else:
                    report.notes["The row repeats an earlier one."].append(entry.line)
    matcher = Matcher(models.embedder, models.encoder)

    def whose(memory: Memory, past: _Past) -> CustomerScope:
        return past.owner.find(memory, tenant)

    def study(past: _Past) -> None:
        with store.reading() as memory, suppress(Refused, LeftOut):
            _study(memory, whose(memory, past), past, models.reader, matcher)

    def put(memory: Memory, past: _Past) -> None:
        scope = whose(memory, past)
        if memory.tickets.take_from_others(scope, past.ticket):
            report.notes[MOVED].append(past.line)
        report.outcomes[_put(memory, scope, past)] += 1

    save(store, report, options, list(found.values()), check=whose, prepare=study, put=put)
    return report


def _study(memory: Memory, scope: CustomerScope, past: _Past, reader: Reader, matcher: Matcher) -> None:
    """Find the help article that fits, and the steps already taken, so that they are not advised again."""
    if memory.tickets.standing(scope, past.ticket) is not Standing.NEW:
        return
    policy = memory.policies.current(scope)
    subject, told = (shortened(kept(t, policy), STUDIED_CHARS) for t in (past.ticket.subject, past.ticket.description))
    answers = (memory.articles.search(scope, text, None) for text in (subject, shortened(f"{subject}. {told}")) if text)
    answer = max(filter(None, answers), key=lambda answer: answer.score, default=None)
    past.article = answer.article.id if answer else None
    context = Context(policy, memory.day(scope, past.ticket.opened_at))
    later = [one.text for one in past.ticket.comments if one.by is not Commenter.OTHER][-STUDIED_COMMENTS:]
    texts = [told, *(shortened(kept(text, policy), STUDIED_CHARS) for text in later)]
    for command in (command for text in texts if text for command in reader.read(text, context)):
        if (
            isinstance(command, ReportStep)
            and command.text
            and command.status in (StepStatus.ATTEMPTED, StepStatus.FAILED)
        ):
            advice = matcher.steps.same_step(command.text, answer.article.steps) if answer else None
            if all(step.words != command.text and (not advice or step.advice != advice) for step in past.steps):
                past.steps.append(TicketStep(command.text, advice, command.status))


def _put(memory: Memory, scope: CustomerScope, past: _Past) -> Outcome:
    standing = memory.tickets.standing(scope, past.ticket)
    if standing is Standing.KEPT:
        return Outcome.UPDATED if memory.tickets.update(scope, past.ticket) else Outcome.UNCHANGED
    if standing is not Standing.NEW:
        raise LeftOut(LEFT_OUT[standing])
    words = re.findall(r"[\w-]+", f"{past.ticket.subject} {past.ticket.description[:STUDIED_CHARS]}")
    named = {bare(past.order.lstrip("#"))} if past.order else {bare(word) for word in words if len(word) > 3}
    records = [record.id for record in memory.records.of(scope) if bare(record.id.lstrip("#")) in named]
    record = records[0] if len(records) == 1 else None
    memory.tickets.add(scope, past.ticket, article=past.article, record=record, steps=past.steps)
    return Outcome.ADDED


class _Reader:
    def __init__(self, dates: Dates, closed: tuple[str, ...], now: datetime) -> None:
        words = vocabulary()
        self._dates = dates
        self._now = now
        self._open = {bare(status) for status in listed(words.open)}
        self._closed = {bare(status) for status in (*listed(words.closed), *closed)}
        self._open -= self._closed
        self._others_are_open = bool(closed)

    def ticket(self, row: Values, more: Sequence[Comment]) -> Ticket:
        if is_false(row.one("is_public")):
            raise LeftOut("the ticket holds only private notes")
        number, opened = reference(row.one("id")).removeprefix("#"), self._moment(row.one("opened_at"))
        subject = _REPLY_PREFIX.sub("", one_line(text_in(row.one("subject"))))
        description, comments = description_in(row), [*comments_in(row), *more]
        if not description and not subject:
            description = next((one.text for one in comments if one.by is not Commenter.OTHER), "")
        if not number:
            raise Refused("It has no ticket number. Add one, or delete the row.")
        if not opened:
            raise Refused("It has no date on which it was opened. Add one.")
        if not (subject or description) and any("." in cell.column for cell in row.all("comment")):
            raise LeftOut("the conversation holds no words of the customer's")
        if not (subject or description):
            raise Refused("It has neither a subject nor a description. Add one, or delete the row.")
        closing, status = row.one("closed_at"), row.one("status")
        # A report's "Closed" column is a tick, where another export's is a date.
        tick = row.one("is_closed") or closing
        ticked = is_true(tick)
        closed = None if is_true(closing) or is_false(closing) else self._moment(closing)
        if closing and closed and closed < opened - timedelta(days=1):
            raise refusal(closing, "is before the ticket was opened. Correct it, or check --date-order.")
        updated = max(filter(None, (opened, closed, self._moment(row.one("updated_at")))))
        is_closed = ticked if row.one("is_closed") else self._is_closed(status, dated=bool(closed or ticked))
        return Ticket(
            reference=number,
            # "Help" says less than the first words of the message do.
            subject=subject if len(stems(subject)) > 1 or not description else "",
            description=description,
            status=short(status) or ("closed" if is_closed else "open"),
            outcome=words_in(row.one("outcome")),
            opened_at=opened,
            updated_at=updated,
            closed_at=max(opened, closed or updated) if is_closed else None,
            comments=tuple(one for one in comments if one.text != description),
        )

    def _moment(self, cell: Cell | None) -> datetime | None:
        at = self._dates.moment(cell)
        if cell and at and at > self._now + timedelta(days=1):
            raise refusal(cell, "is in the future. Correct it, or check --date-order.")
        return min(at, self._now) if at else None

    def _is_closed(self, status: Cell | None, *, dated: bool) -> bool:
        if status is None:
            return dated
        name = bare(status.text)
        if name in self._closed or name in self._open or self._others_are_open:
            return name in self._closed
        if dated or name.startswith("closed"):
            return True
        raise refusal(status, "could be open or closed. Name each status that means closed with --closed STATUS.")
