"""A call whose words are given as a recogniser would pass them on."""

from memory.conversations.events import Author, Channel, Hearing, Kind

SURE, FAINT, KEYED = Hearing(0.95), Hearing(0.3), Hearing()
GOES_ON = Hearing(0.95, continues=True)


class Call:
    def __init__(self, talk):
        self.talk, self._turns = talk, 0

    async def say(self, text, hearing=SURE):
        self._turns += 1
        said = await self.talk.assistant.hear(self.talk.line, text, f"spoken-{self._turns}", hearing)
        await self.talk.assistant.settled()
        await self.talk.company.application.worker.run_jobs()
        await self.talk.company.application.worker.embed()
        return " ".join(reply.text for reply in self.talk.replies if reply.seq > said.seq)

    async def cut_off(self):
        await self.talk.assistant.cut_short(self.talk.line, self.talk.replies[-1].seq, "Ju")

    @property
    def expecting(self):
        return self.talk.replies[-1].expecting

    @property
    def said(self):
        return [event.text for event in self.talk.events if event.author is Author.CUSTOMER]

    @property
    def paces(self):
        return [event.kind for event in self.talk.events if event.kind in (Kind.SLOWER, Kind.USUAL_PACE)]


async def call_as(company, person):
    return Call(await company.chat(person, Channel.PHONE))
