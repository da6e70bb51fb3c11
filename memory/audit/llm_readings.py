"""What a model was given with a message, what it proposed, and what was refused. Ids and places, and no words."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

Span = tuple[int, int]


class Kind(StrEnum):
    MESSAGE = "message"
    FACT = "fact"
    ISSUE = "issue"
    STEP = "step"
    PROMISE = "promise"
    RECORD = "record"
    ITEM = "item"
    ARTICLE = "article"
    SENTENCE = "sentence"
    TAUGHT = "taught"
    OPTION = "option"


class Refusal(StrEnum):
    UNKNOWN_ACT = "unknown_act"
    UNKNOWN_NAME = "unknown_name"
    """No such procedure, slot, field or matter is declared."""
    UNKNOWN_ID = "unknown_id"
    """It named something that it was not shown, or of the wrong kind."""
    NOT_THEIR_WORDS = "not_their_words"
    BAD_VALUE = "bad_value"
    """The policy, or the slot's type, does not allow it."""
    NOT_ASKED = "not_asked"
    """It answers a question that is not pending."""
    NOT_AGREED = "not_agreed"
    """The trained reader does not find it there."""
    NEEDS_A_BUTTON = "needs_a_button"
    """A yes in a language that the trained reader does not know."""
    OVERRULED = "overruled"
    """The message is a button or a key, which means one thing only."""


class Ref(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Kind
    id: str
    """Of an item its record's, of a sentence its article's, and of an option its key."""
    place: int | None = None
    """Of an item, or of the item that an option is for, in its record. Of a sentence, in its article."""
    count: int | None = None
    """How many of an item, if not all."""


class Proposed(BaseModel):
    """Its act and name are empty unless they are declared ones, so that nothing the model made up is kept."""

    act: str = ""
    name: str = ""
    span: Span = (0, 0)
    """Within the message's own words."""
    value: Span | None = None
    """The words that give its value or its step."""
    refs: list[Ref] = []
    refused: Refusal | None = None
    put_to_customer: bool = False
    """It was not acted on at once, but asked about."""


class Reading(BaseModel):
    given: list[Ref] = []
    """Items, sentences, steps and options came with what is listed."""
    proposed: list[Proposed] = []
    searched: bool = False
    """It asked for another search."""
    used: bool = False
    """False if the turn was taken as the trained reader read it."""
