"""Finds the promises in what a rep writes outside any conversation, by the rules for those in a reply."""

from app.dialogue.flows.promises import is_plain
from app.dialogue.reading import Context, Reader
from handover.desk.outreach import NoticedPromise
from handover.store import Memory
from memory.identity.scopes import CustomerScope, Scope
from memory.kit.words import shortened


def promises_in(reader: Reader, memory: Memory, scope: Scope, text: str) -> list[NoticedPromise]:
    if not isinstance(scope, CustomerScope) or not memory.customers.remembers(scope):
        return []
    today, region = memory.day(scope, memory.now), memory.tenants.describe(scope).region
    words = reader.read_rep(text, Context(memory.policies.current(scope), today, region=region))
    return [NoticedPromise(shortened(one.text), one.due, not is_plain(one)) for one in words.promises]
