"""The link in a reply. It went to the address on file, so pressing its button proves who wrote the thread.

No one-time code is offered by mail, since it would prove one address while the replies go to another.
"""

from dataclasses import dataclass, replace
from functools import partial

from app.dialogue import dispatch
from app.dialogue.commands import Affirm
from app.dialogue.flows import agenda, consent, mail_confirmation
from app.dialogue.flows.answers import take_answer
from app.dialogue.llm.phrasebook import Phrasebook
from app.dialogue.procedures.look_ups import Answers, with_look_ups
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.replies.languages import DEFAULT, LANGUAGE_FIELD
from app.dialogue.state import Question, State
from app.dialogue.turn import DialogueServices, Turn
from channels.mail.routes import Page
from handover.store import Memory, Store
from memory.conversations.events import Author, Channel, Event
from memory.conversations.mail.mail_log import Mail
from memory.db.outbox import JobKind
from memory.identity.senders import SenderScope
from memory.identity.visits import Visit
from memory.records.actions import ActionStatus
from memory.records.records import Record, RecordsDown, SystemOfRecord


@dataclass(frozen=True)
class Offer:
    """What a link confirms."""

    visit: Visit
    sender: SenderScope
    mails: list[Event]
    question: str | None
    has_lapsed: bool
    """Its mail may have said that the button does something, and it no longer does."""


def offer_in(memory: Memory, visit: Visit, mail: Mail) -> Offer | None:
    """A later mail spends the link, or it would vouch for words that were sent after it."""
    threads = memory.mail_threads
    thread, sender = threads.of(visit), threads.sender(visit)
    if (
        not thread
        or not sender
        or mail.seq <= thread.confirmed_seq
        or memory.now - mail.at > mail_confirmation.LINK_LIFETIME
    ):
        return None
    if any(one.status.incoming and one.seq > mail.seq for one in memory.mail_log.of(visit)):
        return None
    question = mail_confirmation.question_put(memory, visit, State.load(visit.state).awaiting)
    for_a_rep = not visit.proof and memory.queue.current(visit)
    if not (question or for_a_rep or threads.holds_anything(sender, but_field=LANGUAGE_FIELD)):
        return None
    actions = memory.actions.in_conversation(sender, visit.conversation)
    has_lapsed = not question and bool(visit.held_by or any(one.status is ActionStatus.PROPOSED for one in actions))
    return Offer(visit, sender, threads.unconfirmed(sender), question, has_lapsed)


class Links:
    def __init__(self, store: Store, services: DialogueServices, records: SystemOfRecord) -> None:
        self._store = store
        self._services = services
        self._records = records

    async def show(self, token: str) -> Page:
        return await self._store.read(partial(self._show, token=token))

    async def confirm(self, token: str) -> Page:
        offer, records = await self._store.read(partial(_offer, token=token)), None
        if offer and offer.question:
            records = await self._store.in_thread(partial(self._records_of, offer.sender))

        def attempt(answers: Answers) -> Page:
            with self._store.writing() as memory:
                return self._confirm(memory, token, records, answers)

        return await self._store.in_thread(partial(with_look_ups, self._records, attempt))

    async def deny(self, token: str) -> Page:
        return await self._store.write(partial(self._deny, token=token))

    def _show(self, memory: Memory, token: str) -> Page:
        if (offer := _offer(memory, token)) is None:
            return self._spent()
        words, threads = self._words(memory, offer.visit), memory.mail_threads
        policy = memory.policies.current(offer.sender)
        line = partial(words.line, channel=Channel.EMAIL)
        changes = [
            f"{words.label(fact.label).capitalize()}: {words.value(fact.field, policy.rule(fact.field), fact.value)}"
            for fact in threads.facts_told(offer.sender)
        ]
        company = memory.tenants.describe(offer.sender).name
        page = Page(
            language=words.language,
            title=line("link_title"),
            paragraphs=[line("link_intro", company=company), *[line("link_does_nothing")] * offer.has_lapsed],
            quoted=[mail.text for mail in offer.mails],
            changes=(line("link_changes"), changes),
            question=offer.question,
            buttons=(line("link_yes_do" if offer.question else "link_yes"), line("link_no")),
        )
        return _translated(page, Phrasebook.of(memory, offer.visit))

    def _confirm(self, memory: Memory, token: str, records: list[Record] | None, answers: Answers) -> Page:
        if (offer := _offer(memory, token)) is None:
            return self._spent()
        words, threads = self._words(memory, offer.visit), memory.mail_threads
        phrasebook = Phrasebook.of(memory, offer.visit)
        visit = threads.confirm(offer.visit, offer.sender)
        said = [words.line("link_confirmed", Channel.EMAIL)]
        said += [words.line("link_does_nothing", Channel.EMAIL)] * offer.has_lapsed
        # The link of a mail's second request comes after that mail has been confirmed.
        mails = offer.mails or [one for one in memory.log.events(visit) if one.author is Author.CUSTOMER]
        if offer.question and mails:
            said = self._say_yes(memory, visit, mails[-1], records, answers) or said
        if visit.ended_at:
            memory.outbox.add(visit.scope, JobKind.CLOSE_CONVERSATION, visit.conversation)
        memory.queue.touch(visit)
        return _translated(Page(words.language, words.line("link_confirmed_title", Channel.EMAIL), said), phrasebook)

    def _say_yes(
        self, memory: Memory, visit: Visit, asked: Event, records: list[Record] | None, answers: Answers
    ) -> list[str]:
        """The reply is shown and mailed as well, except that an action's result speaks for itself."""
        turn = Turn(self._services, memory, visit, asked, State.load(visit.state), records, answers)
        awaiting, turn.state.awaiting = turn.state.awaiting, None
        if awaiting:
            turn.taken_up.append(asked.id)
            if awaiting.question is Question.ACTION:
                # The button is a bare yes. The words of the mail are no part of it, and amend nothing.
                consent.confirm_action(turn, awaiting)
            else:
                take_answer(turn, awaiting, [Affirm()])
        said = [*turn.statements]
        if awaiting and awaiting.question is Question.ACTION and turn.complete and not turn.question:
            said, turn.statements = [*said, turn.line("link_outcome_follows")], []
        if turn.state.requests:
            # The mail asked for more, and each request has a link of its own.
            agenda.resume(turn)
        dispatch.close_turn(turn)
        memory.visits.save_state(visit, turn.state.saved())
        if turn.text:
            to = asked.id if turn.question else None
            memory.log.reply(turn.visit, turn.reply_id, turn.text, to=to, sources=turn.sources)
        if memory.mail_threads.of(visit) is None:
            # The erasure took the thread's address, so nothing more could be mailed.
            memory.queue.withdraw(turn.visit)
            memory.log.end(turn.visit)
        return said

    def _deny(self, memory: Memory, token: str) -> Page:
        if (offer := _offer(memory, token)) is None:
            return self._spent()
        words = self._words(memory, offer.visit)
        memory.mail_threads.disown(offer.visit)
        memory.queue.touch(offer.visit)
        line = partial(words.line, channel=Channel.EMAIL)
        return Page(words.language, line("link_denied_title"), [line("link_denied")])

    def _spent(self) -> Page:
        line = partial(self._services.languages.catalogues[DEFAULT].line, channel=Channel.EMAIL)
        return Page(DEFAULT, line("link_spent_title"), [line("link_spent")], spent=True)

    def _words(self, memory: Memory, visit: Visit) -> Catalogue:
        return self._services.languages.of(memory, memory.mail_threads.as_sender(visit))

    def _records_of(self, sender: SenderScope) -> list[Record] | None:
        try:
            return self._records.of(sender)
        except RecordsDown:
            return None


def _translated(page: Page, phrasebook: Phrasebook) -> Page:
    if phrasebook.translated is None:
        return page
    say = phrasebook.say
    return replace(
        page,
        language=phrasebook.translated.language,
        title=say(page.title),
        paragraphs=[say(paragraph) for paragraph in page.paragraphs],
        changes=(say(page.changes[0]), page.changes[1]),
        buttons=page.buttons and (say(page.buttons[0]), say(page.buttons[1])),
    )


def _offer(memory: Memory, token: str) -> Offer | None:
    if (mail := memory.mail_log.with_token(token)) is None:
        return None
    visit = memory.visits.get(memory.tenants.with_id(mail.tenant), mail.conversation)
    return None if memory.log.next_pending(visit) else offer_in(memory, visit, mail)
