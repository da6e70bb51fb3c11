"""Which catalogue a conversation is answered from."""

from importlib.resources import files

from app.dialogue.replies.catalogue import Catalogue
from memory.conversations.events import Channel
from memory.identity.visits import Visit
from memory.store import Memory

DEFAULT = "en"
LANGUAGE_FIELD = "language"


class Languages:
    def __init__(self) -> None:
        names = sorted(path.name for path in files("app.dialogue.replies").iterdir() if path.name.endswith(".yaml"))
        self.catalogues = {language: Catalogue(language) for language in (name.removesuffix(".yaml") for name in names)}

    def of(self, memory: Memory, visit: Visit) -> Catalogue:
        # The phone line hears and speaks English only.
        fact = memory.facts.current(visit.scope, LANGUAGE_FIELD) if visit.channel is not Channel.PHONE else None
        return self.catalogues.get(fact.value if fact else DEFAULT, self.catalogues[DEFAULT])
