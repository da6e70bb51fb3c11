"""Where a conversation stands between turns. It holds ids and no words, so an erasure leaves nothing here."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel

from app.dialogue.commands import Span
from app.dialogue.reading import Asked
from memory.conversations.events import Expecting


class Question(StrEnum):
    """What the assistant can be waiting for. A reply asks one thing: of several, the one listed first."""

    CODE = "code"
    CALL_IN_CODE = "call_in_code"
    ADDRESS = "address"
    HEARD = "heard"
    ERASURE = "erasure"
    ACTION = "action"
    ACTION_RECORD = "action_record"
    ACTION_DAY = "action_day"
    ACTION_CHOICE = "action_choice"
    ACTION_VALUE = "action_value"
    ACTION_YES_NO = "action_yes_no"
    MEANING = "meaning"
    FACT = "fact"
    SHARE = "share"
    VALUE = "value"
    RECORD = "record"
    RECORD_VALUE = "record_value"
    WHICH_ISSUE = "which_issue"
    UNFINISHED = "unfinished"
    ARTICLE = "article"
    NAME = "name"
    CONTACT = "contact"
    WANT_CODE = "want_code"
    WANT_PERSON = "want_person"
    GUIDE = "guide"
    GUIDE_VALUE = "guide_value"
    STEP = "step"
    PROBLEM = "problem"
    ANYTHING_ELSE = "anything_else"

    @property
    def rank(self) -> int:
        return list(Question).index(self)

    @property
    def confirms(self) -> bool:
        return self in (
            Question.HEARD,
            Question.ERASURE,
            Question.ACTION,
            Question.MEANING,
            Question.FACT,
            Question.SHARE,
            Question.RECORD,
            Question.WHICH_ISSUE,
            Question.ARTICLE,
            Question.ACTION_RECORD,
            Question.ACTION_CHOICE,
            Question.ACTION_YES_NO,
            Question.GUIDE,
        )

    @property
    def asked(self) -> Asked:
        open_ended = {
            Question.CODE: Asked.CODE,
            Question.CALL_IN_CODE: Asked.NOTHING,
            Question.ADDRESS: Asked.ADDRESS,
            Question.CONTACT: Asked.ADDRESS,
            Question.NAME: Asked.NAME,
            Question.VALUE: Asked.VALUE,
            Question.RECORD_VALUE: Asked.VALUE,
            Question.ACTION_DAY: Asked.VALUE,
            Question.ACTION_VALUE: Asked.VALUE,
            Question.GUIDE_VALUE: Asked.VALUE,
            Question.STEP: Asked.STEP_OUTCOME,
            Question.PROBLEM: Asked.NOTHING,
        }
        return open_ended.get(self, Asked.YES_NO)

    @property
    def expecting(self) -> Expecting:
        forms = {
            Question.CODE: Expecting.CODE,
            Question.CALL_IN_CODE: Expecting.CALL_IN_CODE,
            Question.NAME: Expecting.NAME,
            Question.ACTION_DAY: Expecting.DATE,
            Question.STEP: Expecting.OUTCOME,
        }
        if self in forms:
            return forms[self]
        if self.asked is Asked.YES_NO and self is not Question.ANYTHING_ELSE:
            return Expecting.YES_NO
        return Expecting.ADDRESS if self.asked is Asked.ADDRESS else Expecting.ANYTHING


CONSENTS = (Question.ACTION, Question.ERASURE)
"""A yes to one of these starts what cannot be undone."""
ACTION_QUESTIONS = tuple(question for question in Question if question.startswith("action"))
GUIDE_QUESTIONS = (Question.GUIDE, Question.GUIDE_VALUE)


class Role(StrEnum):
    """How words stand to a request. The nearer, the more loosely they may name a thing."""

    EARLIER = "earlier"
    BESIDE = "beside"
    REQUEST = "request"
    ANSWER = "answer"


class Saying(BaseModel):
    """Words from which a procedure's slots are filled."""

    message: str
    span: Span = (0, 0)
    role: Role
    is_later: bool = False
    """Said after the request."""
    slot: str = ""
    """The one that was asked for."""
    picked: list[str] = []
    """The keys of the options that were picked by their number, or `yes` or `no`."""
    pinned: bool = False
    """A reader gave it to `slot`, so no other slot reads it. It may pick a date, a number, or items as `2x1`."""
    marked: list[Span] = []
    """What the reader took for its items or its new day."""


class Request(BaseModel):
    """A procedure that was asked for, with all that has been said for it."""

    action: str
    message: str
    span: Span = (0, 0)
    run: str = ""
    record: str | None = None
    among: list[str] | None = None
    """The records that it may be about. Empty if they named one that they do not have."""
    sayings: list[Saying] = []
    told: list[str] = []
    """The places of the `say` steps that they have heard."""

    def after(self, sayings: Sequence[Saying]) -> "Request":
        opening = self.sayings or [Saying(message=self.message, span=self.span, role=Role.REQUEST)]
        return self.model_copy(update={"sayings": [*opening, *sayings]}, deep=True)


class Topic(BaseModel):
    """What was last spoken of."""

    article: str | None = None
    sentences: list[int] = []
    """Those of the article that were quoted, the best first."""
    record: str | None = None
    is_a_record: bool = False
    """Records were spoken of since any article was."""
    messages: list[str] = []
    """The customer's last that asked or told something, the latest first."""


class Awaiting(BaseModel):
    question: Question
    about: list[str] = []
    """Ids of what the question is about."""
    detail: str = ""
    """A field's name, a record's kind, a reason for a handover or the extent of an erasure."""
    put: bool = True
    """False when a value was only shown, and the customer may still take it up."""
    prompted_by: list[str] = []
    """The messages to take up again if the caller did not hear the question out."""
    cut_off: bool = False
    form: Expecting | None = None
    """The form of the answer, where the question alone does not tell it."""
    instead_of: "Awaiting | None" = None
    """On a read-back, the question that the words in doubt were answering."""
    marked: list[Span] = []
    """On a read-back, the numbers and dates that it checks, in the first message of `about`."""
    request: Request | None = None
    span: Span = (0, 0)
    """The words that choices were offered for, in the first message of `about`."""
    reminders: int = 0
    unclear: int = 0
    """How many answers to a guide's question, or to one that seeks consent, could not be made out."""
    narrowed: bool = False
    """They have said yes to only a part of an erasure."""
    helped: bool = False
    """They have been told what a guide's question or step means."""

    @property
    def must_be_put_again(self) -> bool:
        """A caller may pick a choice as soon as they have heard it."""
        return self.cut_off and self.form is not Expecting.CHOICE

    @property
    def asked_in(self) -> list[str]:
        """The messages from which the question can be worked out afresh, even if it has been put again since."""
        return self.about[:1] if self.question is Question.ERASURE and self.about else self.prompted_by

    @property
    def seeks_consent(self) -> bool:
        """Whether a yes would start an action or an erasure, also by way of words that are being read back."""
        held_back = self.question is Question.HEARD and self.instead_of is not None and self.instead_of.seeks_consent
        return held_back or self.question in CONSENTS

    @property
    def expecting(self) -> Expecting:
        return self.form or self.question.expecting


class State(BaseModel):
    awaiting: Awaiting | None = None
    agenda: list[Awaiting] = []
    """The questions of tasks that were interrupted, the latest last."""
    requests: list[Request] = []
    """Those that wait for the one in hand."""
    topic: Topic = Topic()
    issue: str | None = None
    """The issue in hand."""
    recapped: list[str] = []
    declined_steps: list[str] = []
    assumed: list[str] = []
    """The slots of a guide that its last reply took as known."""
    unheard_steps: list[str] = []
    """On a call, those that were advised again and not played, so that "that" cannot mean them."""
    callback_unheard: bool = False
    """The caller broke in before they were told of their callback."""
    heard_problem: str | None = None
    """On a call, the issue that the last turn opened from words in doubt, and quoted."""
    lead_in: str | None = None
    """A caller's lone "okay" that was taken for a yes to a person, and may only have led into a request."""
    need_proof: list[str] = []
    """Messages to take up once the visitor has proved who they are."""
    need_problem: list[str] = []
    """Messages that told of steps before any problem was named."""
    last_told: str | None = None
    """What "forget that" points at."""
    language: str | None = None
    """The one that they write in, if replies must be translated into it."""
    misses: int = 0
    not_customer: bool = False
    mishearings: int = 0
    """On a call, how often the answer now sought has been missed or misheard."""
    before: "State | None" = None
    """On a call, how things stood before the last turn, if a revision may take that turn back."""

    @classmethod
    def load(cls, text: str) -> "State":
        return cls.model_validate_json(text) if text else cls()

    def saved(self) -> str:
        return self.model_dump_json(exclude_defaults=True)
