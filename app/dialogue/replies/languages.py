"""Which catalogue a conversation is answered from."""

from importlib.resources import files

from app.dialogue.replies.catalogue import Catalogue
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.scopes import Scope
from memory.identity.visits import Visit

DEFAULT = "en"
LANGUAGE_FIELD = "language"


class Languages:
    def __init__(self) -> None:
        names = sorted(path.name for path in files("app.dialogue.replies").iterdir() if path.name.endswith(".yaml"))
        self.catalogues = {language: Catalogue(language) for language in (name.removesuffix(".yaml") for name in names)}

    def of(self, memory: Memory, visit: Visit) -> Catalogue:
        # The phone line hears and speaks English only.
        return self.catalogues[DEFAULT] if visit.channel is Channel.PHONE else self.for_letters(memory, visit.scope)

    def for_letters(self, memory: Memory, scope: Scope) -> Catalogue:
        fact = memory.facts.current(scope, LANGUAGE_FIELD)
        return self.catalogues.get(fact.value if fact else DEFAULT, self.catalogues[DEFAULT])
