"""Writes a brief, or only as much of it as a list or a call needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from handover.brief.lines import Brief, BriefLine
from handover.brief.sections import Sections
from handover.brief.story import Story
from handover.brief.top import Top
from handover.queue.queue import Handover
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.records.records import Record


@dataclass(frozen=True)
class Headline:
    name: str | None
    verified: bool
    need: str
    sender: str | None
    """The name that a visitor has given, or else the address that their mail claims."""


def headline(memory: Memory, visit: Visit, handover: Handover) -> Headline:
    story = Story(memory, visit, handover)
    sender = visit.claimed_as if visit.channel is Channel.EMAIL else visit.claimed_name
    return Headline(story.name, isinstance(visit.scope, CustomerScope), Top(story).need().text, sender)


def top_lines(memory: Memory, visit: Visit, handover: Handover) -> tuple[BriefLine, BriefLine, BriefLine]:
    return Top(Story(memory, visit, handover)).lines()


def write_brief(memory: Memory, visit: Visit, handover: Handover, records: Sequence[Record] | None) -> Brief:
    story = Story(memory, visit, handover)
    top = Top(story).lines()
    return Brief(story.name, isinstance(visit.scope, CustomerScope), top, Sections(story).write(records, top[1]))
