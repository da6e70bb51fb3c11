"""What a rep does in one conversation."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from channels.web.attachments import FileKey, FileName, FileNumber, download, received
from handover.brief.sources import Source
from handover.desk.articles import Suggestion, suggestions
from handover.desk.customers import make_customer
from handover.desk.notes import Note
from handover.desk.removals import Secrets, ask_about
from handover.desk.service import Desk
from handover.desk.wrap_up import WrapUp
from handover.queue.queue import Outcome
from handover.staff_sessions import Sessions
from handover.store import Memory
from memory.audit.access_log import AccessKind
from memory.conversations.attachments.uploads import inspect
from memory.conversations.events import Author, Channel, Event
from memory.identity.codes import CodeResult
from memory.identity.directory import MAX_QUERY_CHARS
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Refused
from memory.kit.ids import ConversationId, CustomerId, new_id

Text = Annotated[str, Body()]
Choice = Annotated[Secrets, Body()]
Short = Annotated[str, Body(max_length=320, pattern=r"^[^\x00-\x1f]*$")]
LastSeen = Annotated[int | None, Body(ge=0, lt=2**31)]
Key = Annotated[str, Body(pattern=r"^[^\x00-\x1f]{1,100}$")]


def add_to(api: APIRouter, desk: Desk, sessions: Sessions) -> None:
    """`api` has the path of one conversation as its prefix."""
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    @api.get("/events")
    async def transcript(rep: Rep, conversation: ConversationId) -> list[Event]:
        await desk.open(rep, conversation)
        return await desk.read(rep, conversation, lambda memory, visit: memory.log.events(visit))

    @api.get("/source")
    async def source(rep: Rep, conversation: ConversationId, id: str) -> Source:
        await desk.open(rep, conversation)
        return await desk.source(rep, conversation, id)

    @api.get("/articles")
    async def articles(
        rep: Rep, conversation: ConversationId, q: Annotated[str, Query(max_length=MAX_QUERY_CHARS)] = ""
    ) -> list[Suggestion]:
        return await desk.read(rep, conversation, lambda memory, visit: suggestions(memory, visit, q))

    @api.post("/claim")
    async def claim(rep: Rep, conversation: ConversationId) -> None:
        await desk.claim(rep, conversation)

    @api.post("/decline")
    async def decline(rep: Rep, conversation: ConversationId) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.queue.decline(rep, visit))

    @api.post("/messages")
    async def say(rep: Rep, conversation: ConversationId, text: Text, key: Key, secrets: Choice = Secrets.ASK) -> Event:
        return await desk.say(rep, conversation, text, key, secrets)

    @api.post("/typing")
    async def typing(rep: Rep, conversation: ConversationId, on: Annotated[bool, Body(embed=True)]) -> None:
        def write(memory: Memory, visit: Visit) -> None:
            memory.queue.require_held(rep, visit)
            memory.typing.set(visit, Author.REP, on=on)

        await desk.change(rep, conversation, write)

    @api.post("/read")
    async def read(rep: Rep, conversation: ConversationId, seq: Annotated[int, Body(embed=True, ge=0)]) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.read_marks.put(rep, visit, seq))

    @api.post("/notes")
    async def note(
        rep: Rep, conversation: ConversationId, text: Text, key: Key, secrets: Choice = Secrets.REMOVE
    ) -> Note:
        return await desk.change(
            rep, conversation, lambda m, visit: m.notes.add(rep, visit, text, key, secrets=secrets)
        )

    @api.delete("/notes/{note}")
    async def delete_note(rep: Rep, conversation: ConversationId, note: str) -> None:
        await desk.change(rep, conversation, lambda memory, visit: memory.notes.remove(rep, visit, note))

    @api.post("/files")
    async def attach(
        rep: Rep,
        conversation: ConversationId,
        request: Request,
        name: FileName,
        key: FileKey,
        secrets: Secrets = Secrets.ASK,
    ) -> Event:
        written = inspect(name, await request.body(), as_written=True)
        upload = written if secrets is Secrets.KEEP else await received(request, name)

        def write(memory: Memory, visit: Visit) -> Event:
            memory.queue.require_held(rep, visit)
            if visit.channel not in (Channel.CHAT, Channel.EMAIL):
                raise Refused("A file can be sent only in a chat or by mail.")
            if secrets is Secrets.ASK:
                allowed = memory.policies.current(visit.scope).without_forbidden
                ask_about(written.text, redacted=allowed(upload.text), kept=allowed(written.text), changes_only=True)
            memory.queue.touch(visit)
            return memory.attachments.add(visit, upload, key, rep)

        return await desk.change(rep, conversation, write)

    @api.get("/files/{seq}")
    async def file(rep: Rep, conversation: ConversationId, seq: FileNumber) -> Response:
        await desk.open(rep, conversation, AccessKind.FILE)
        return download(await desk.read(rep, conversation, lambda memory, visit: memory.attachments.open(visit, seq)))

    @api.get("/mails/{seq}")
    async def whole_mail(rep: Rep, conversation: ConversationId, seq: FileNumber) -> str:
        await desk.open(rep, conversation)
        return await desk.read(rep, conversation, lambda memory, visit: memory.mail_texts.open(visit, seq))

    @api.post("/transfer")
    async def transfer(
        rep: Rep,
        conversation: ConversationId,
        to: Short = "",
        team: Short = "",
        note: Text = "",
        secrets: Choice = Secrets.ASK,
    ) -> None:
        def write(memory: Memory, visit: Visit) -> None:
            if note.strip():
                memory.notes.add(rep, visit, note, new_id("key"), secrets=secrets)
            memory.queue.transfer(rep, visit, to=to or None, team=team or None)

        await desk.change(rep, conversation, write)

    @api.post("/hand-back")
    async def hand_back(
        rep: Rep, conversation: ConversationId, seen: LastSeen = None, answer: Annotated[bool, Body()] = False
    ) -> None:
        await desk.hand_back(rep, conversation, seen=seen, answer=answer)

    @api.post("/finish")
    async def finish(
        rep: Rep,
        conversation: ConversationId,
        outcome: Annotated[Outcome, Body()] = Outcome.UNRESOLVED,
        wrap_up: Annotated[WrapUp | None, Body()] = None,
        ask_rating: Annotated[bool, Body()] = False,
        seen: LastSeen = None,
        to_do: Text = "",
        due: Annotated[date | None, Body()] = None,
    ) -> None:
        await desk.finish(rep, conversation, outcome, wrap_up, ask_rating=ask_rating, seen=seen, to_do=to_do, due=due)

    @api.post("/code")
    async def send_code(rep: Rep, conversation: ConversationId, address: Annotated[str, Body(embed=True)]) -> None:
        await desk.change(
            rep, conversation, lambda memory, visit: memory.rep_verification.send_code(rep, visit, address)
        )

    @api.put("/code")
    async def enter_code(
        rep: Rep, conversation: ConversationId, digits: Annotated[str, Body(embed=True)]
    ) -> CodeResult:
        return await desk.change(
            rep, conversation, lambda memory, visit: memory.rep_verification.enter_code(rep, visit, digits)
        )

    @api.post("/checklist")
    async def complete_checklist(
        rep: Rep, conversation: ConversationId, customer: Short, passed: Annotated[list[str], Body(max_length=50)]
    ) -> None:
        await desk.change(
            rep, conversation, lambda m, v: m.rep_verification.complete(rep, v, CustomerId(customer), passed)
        )

    @api.post("/customer")
    async def new_customer(
        rep: Rep, conversation: ConversationId, name: Short, email: Short = "", phone: Short = ""
    ) -> None:
        await desk.change(rep, conversation, lambda m, visit: make_customer(m, rep, visit, name, [email, phone]))
