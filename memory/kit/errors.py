"""Errors whose message is written for the person who meets them."""


class Refused(Exception):
    """The request cannot be carried out. The message names the cause and, where there is one, the remedy."""


class NotFound(Refused):
    """Nothing of that id lies within the caller's scope."""


class TooMany(Refused):
    """A limit on rate or count was reached."""


class Conflict(Refused):
    """Somebody else got there first, or the thing is no longer in a state that allows this."""


class Changed(Conflict):
    """Somebody else changed it while it was being edited. An edit that names `now` as what it saw will replace that."""

    def __init__(self, message: str, now: str | tuple[str | None, ...]) -> None:
        super().__init__(message)
        self.now = now


class Unavailable(Exception):
    """The database is busy or out of reach just now, or gave the transaction up. The same request can succeed later."""
