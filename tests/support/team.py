"""A company's reps and queue, driven as the desk drives them."""

from datetime import timedelta

from handover.brief.service import Briefs
from handover.routing.reps import Presence, Profile

PERSON = "I'd like to talk to a person"


class SentMessages(list):
    """A sender that keeps what it is given, and raises what it is told to."""

    def __init__(self):
        self.faults = []

    def __bool__(self):
        return True

    def reaches(self, kind):
        return True

    async def send(self, to, subject, text):
        if self.faults and (fault := self.faults.pop(0)):
            raise fault
        self.append((to.value, text))


class SupportTeam:
    def __init__(self, company):
        self.company, self.store, self.tenant = company, company.store, company.tenant
        self.at_their_desks = []
        self.briefs = Briefs(company.store, company.application.records)

    def configure(self, text):
        with self.store.writing() as memory:
            memory.teams.publish(self.tenant, text, author="test")

    def rep(self, name="Sam Rivera", presence=Presence.AVAILABLE, **profile):
        rep = self.company.rep(name)
        with self.store.writing() as memory:
            memory.reps.set_profile(self.tenant, rep.staff, Profile(**profile))
            memory.reps.set_presence(rep, presence)
        self.at_their_desks.append(rep)
        return rep

    async def after(self, **time):
        """Let time pass, with the desks that are open beating all the while."""
        self.company.clock.advance(timedelta(**time))
        with self.store.writing() as memory:
            for rep in self.at_their_desks:
                memory.reps.heartbeat(rep)
        await self.company.application.worker.catch_up()

    async def waiting(self, person=None, *said):
        talk = await self.company.chat(person)
        for text in (*said, PERSON):
            await talk.say(text)
        await self.after()
        return talk

    def do(self, talk, work):
        with self.store.writing() as memory:
            return work(memory, memory.visits.with_ticket(talk.line.ticket))

    async def act(self, verb, by, talk, *values, **options):
        self.do(talk, lambda memory, visit: getattr(memory.queue, verb)(by, visit, *values, **options))
        self.company.application.assistant.wake(self.tenant.tenant, talk.line.conversation)
        await self.after()

    def handover(self, talk):
        return self.do(talk, lambda memory, visit: memory.queue.of(visit))

    def failed(self, by):
        with self.store.reading() as memory:
            return memory.follow_ups.failed(by)

    async def brief(self, talk):
        return await self.briefs.read(self.tenant, talk.line.conversation)
