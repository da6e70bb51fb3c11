"""A message that answers the assistant's question."""

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.flows import (
    actions,
    choices,
    details,
    facts,
    forgetting,
    grounded_requests,
    guides,
    handover,
    plain_answers,
    questions,
    recap,
    records,
    social,
    verification,
)
from app.dialogue.procedures.utterances import is_apart
from app.dialogue.resolution.answers import is_answered
from app.dialogue.state import ACTION_QUESTIONS, CONSENTS, Awaiting, Question
from app.dialogue.text.terms import has, terms
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import is_content
from handover.queue.queue import Reason

SURE_OF_CONSENT = 0.8
"""Below this confidence, a yes to an action, an erasure or a handover is asked for again."""

_NEW_REQUESTS = (c.AskQuestion, c.AskRecord, c.AskFact, c.RequestAction, c.ReportProblem, c.AskAboutStep)
_OFFERS = (Question.SHARE, Question.WANT_PERSON, Question.WANT_CODE, Question.ANYTHING_ELSE, Question.ARTICLE)


def take_answer(turn: Turn, awaiting: Awaiting, commands: list[Command]) -> list[Command]:
    """Act on the answer, if there is one, and return the commands that remain."""
    rest = [command for command in commands if not isinstance(command, c.Affirm | c.Deny | c.Unsure)]
    substance: list[Command] = [command for command in rest if not isinstance(command, c.Social | c.Unclear)]
    yes = _verdict(turn, awaiting, commands)
    if awaiting.question in (Question.RECORD, Question.RECORD_VALUE):
        return _about_a_record(turn, awaiting, commands, substance, yes)
    if awaiting.question in ACTION_QUESTIONS and c.are_grounded(commands):
        return grounded_requests.take_answer(turn, awaiting, commands, yes)
    if awaiting.question in ACTION_QUESTIONS:
        left = details.take_answer(turn, awaiting, commands, yes)
        return _unanswered(commands, substance) if left is None else left
    if awaiting.question is Question.ARTICLE:
        return _about_articles(turn, awaiting, commands, substance, yes)
    if awaiting.question is Question.UNFINISHED and yes is not False and details.resume_with(turn, awaiting, commands):
        return [one for one in substance if is_apart(turn, one)]
    if awaiting.question is Question.UNFINISHED and yes is None and has("goes on", terms(turn.said.text)):
        yes, substance = True, [one for one in substance if isinstance(one, c.RequestAction | c.WantPerson)]
    if awaiting.question is Question.ERASURE:
        return _about_an_erasure(turn, awaiting, commands, substance, yes)
    if yes is None:
        return _unsure(turn, awaiting) if c.Unsure() in commands and not substance else _unanswered(commands, substance)
    if not yes and awaiting.question in (Question.WANT_PERSON, Question.WANT_CODE):
        # Their reason for turning it down must not bring the question back.
        substance = [command for command in substance if not isinstance(command, c.Remark)]
    match awaiting.question:
        case Question.FACT:
            substance = facts.confirm_fact(turn, awaiting, substance, yes=yes)
        case Question.SHARE:
            facts.share(turn, awaiting, yes=yes)
        case Question.VALUE if not substance:
            turn.tell("value_left_open")
        case Question.MEANING if yes or not substance:
            return _settle_meaning(turn, awaiting, yes=yes)
        case Question.WHICH_ISSUE:
            recap.confirm_which(turn, awaiting, yes=yes, alone=not substance)
        case Question.UNFINISHED if yes and awaiting.request:
            turn.state.requests += actions.left_unfinished(turn.memory, turn.visit) or [awaiting.request]
        case Question.WANT_PERSON if yes:
            handover.accept_offer(turn, Reason(awaiting.detail))
        case Question.WANT_CODE if yes:
            verification.send_code(turn)
        case Question.CODE | Question.ADDRESS if not yes and not substance:
            turn.state.need_proof, turn.to_advise = [], turn.issue if turn.issue and turn.issue.is_open else None
            turn.tell("all_right" if turn.verified else "proof_declined")
        case Question.CODE | Question.ADDRESS | Question.CONTACT | Question.NAME if yes and not substance:
            turn.ask(awaiting, "go_ahead")
        case Question.ANYTHING_ELSE | Question.PROBLEM if yes and not substance:
            turn.ask(Question.PROBLEM, "go_ahead")
        case Question.ANYTHING_ELSE if not substance:
            social.say_goodbye(turn)
        case Question.PROBLEM | Question.STEP if not substance:
            return commands
        case _ if not substance and c.Social("goodbye") in rest:
            social.say_goodbye(turn)
        case _ if not substance:
            turn.tell("all_right")
    return substance


def _verdict(turn: Turn, awaiting: Awaiting, commands: list[Command]) -> bool | None:
    if c.Deny() in commands:
        return False
    if (yes := next((command for command in commands if isinstance(command, c.Affirm)), None)) is None:
        return None
    # A link's yes comes with no message.
    is_a_button = not turn.commands or plain(turn.said.text) in ("yes", "si")
    if turn.state.language and awaiting.question in CONSENTS and not is_a_button:
        # Replies are being translated, so the trained reader does not know the language, whoever read this message.
        return None
    if awaiting.question in CONSENTS and plain_answers.is_a_question(turn, awaiting):
        return None
    if awaiting.question in CONSENTS and plain_answers.still_holds_back(turn, awaiting):
        return False
    if yes.grounded:
        # It has been weighed against the trained reader's, wherever that matters.
        return True
    if awaiting.question is Question.WANT_PERSON and is_content(turn.said.text):
        return False
    # "Yeah" in front of a new question is no answer to an offer, or to a value that was only shown.
    leads_in = len(turn.quote(yes).split()) == 1 and any(isinstance(one, _NEW_REQUESTS) for one in commands)
    is_weighty = awaiting.question in (Question.ACTION, Question.ERASURE, Question.WANT_PERSON)
    if (leads_in and (awaiting.question in _OFFERS or not awaiting.put)) or (
        is_weighty and yes.confidence < SURE_OF_CONSENT
    ):
        return None
    return True


def _about_an_erasure(
    turn: Turn, awaiting: Awaiting, commands: list[Command], substance: list[Command], yes: bool | None
) -> list[Command]:
    if yes is None and c.Unsure() in commands and not substance:
        yes = False
    elif yes is None and c.Affirm() in commands and plain_answers.is_a_question(turn, awaiting):
        asked = (one for one in substance if isinstance(one, plain_answers.QUESTIONS))
        return [one for one in asked if not isinstance(one, c.AskQuestion) or is_answered(turn, one)] or [c.Unclear()]
    elif yes is None:
        if not (forgetting.still_stands(turn) or any(isinstance(one, c.Forget | c.Cancel) for one in substance)):
            forgetting.confirm_erasure(turn, awaiting, yes=False)
        return _unanswered(commands, substance)
    others = plain_answers.other_erasures(turn, awaiting, substance)
    is_replaced = any(plain_answers.is_plainly_meant(turn, awaiting, one) for one in others)
    if yes and not is_replaced and plain_answers.narrows(turn, awaiting):
        # "Was that a yes?" would get a yes to the part that they named.
        awaiting.unclear, awaiting.narrowed = awaiting.unclear + 1, True
        turn.tell("erasure_is_whole")
        forgetting.ask_again(turn, awaiting)
        return []
    doubts = plain_answers.is_in_doubt if yes else plain_answers.also_says_yes
    if ((yes and others) or doubts(turn, awaiting)) and not is_replaced:
        return plain_answers.ask_again(turn, awaiting, commands)
    forgetting.confirm_erasure(turn, awaiting, yes=yes and not others)
    # Their reason for turning it down must not bring the question back.
    return [one for one in substance if one in others or not (yes or isinstance(one, c.Forget | c.Remark))]


def _unanswered(commands: list[Command], substance: list[Command]) -> list[Command]:
    """A yes that was not taken must not pass for one further on."""
    return [one for one in commands if not isinstance(one, c.Affirm)] or substance or [c.Unclear()]


def _about_articles(
    turn: Turn, awaiting: Awaiting, commands: list[Command], substance: list[Command], yes: bool | None
) -> list[Command]:
    picking = [one for one in commands if yes or not isinstance(one, c.Affirm)]
    if places := choices.picked(turn, picking, len(awaiting.about) - 1):
        rest = (one for one in substance if not isinstance(one, c.Inform | c.Choose))
        return [*choices.for_articles(turn, awaiting, places), *rest]
    if yes is False and all(isinstance(one, c.Remark | c.Cancel) for one in substance):
        questions.decline(turn)
        return [one for one in substance if isinstance(one, c.Remark)]
    return _unsure(turn, awaiting) if c.Unsure() in commands and not substance else _unanswered(commands, substance)


def _settle_meaning(turn: Turn, awaiting: Awaiting, *, yes: bool) -> list[Command]:
    """It is only ever asked about what takes effect at once. After a no, the words are taken as they stand."""
    _, commands = turn.reread(awaiting.about[0]) or (None, [])
    # A message may hold several such wishes, and the answer is to the one that was put.
    put = awaiting.detail or "mean_person"
    asked = (one.options for one in commands if isinstance(one, c.Ambiguous) and social.question_about(one) == put)
    options = next(asked, (c.WantPerson(),) if put == "mean_person" else ())
    if not yes and guides.in_hand(turn):
        turn.to_advise = turn.issue
        return []
    if not (chosen := [option for option in (options[:1] if yes else options[1:2]) if option != c.Unclear()]):
        turn.ask(Question.PROBLEM, "then_what")
    return chosen


def _unsure(turn: Turn, awaiting: Awaiting) -> list[Command]:
    if awaiting.question is Question.STEP:
        turn.tell("take_your_time")
        turn.complete = True
    else:
        turn.tell("all_right")
    return []


def _about_a_record(
    turn: Turn, awaiting: Awaiting, commands: list[Command], substance: list[Command], yes: bool | None
) -> list[Command]:
    claims = [one for one in substance if isinstance(one, c.AskRecord) and one.stated and one.kind == awaiting.detail]
    remarks = [one for one in substance if isinstance(one, c.Remark | c.Inform)]
    others = [command for command in substance if command not in (*claims, *remarks)]
    correction = next((one.text for one in (*claims, *remarks)), None)
    if awaiting.question is Question.RECORD_VALUE:
        if others or not correction:
            return commands
        records.confirm_record(turn, awaiting, yes=False, correction=correction)
    elif yes is None and not claims:
        return _unsure(turn, awaiting) if c.Unsure() in commands and not substance else _unanswered(commands, substance)
    elif claims or not others:
        records.confirm_record(turn, awaiting, yes=bool(yes) and not claims, correction=correction)
    return others
