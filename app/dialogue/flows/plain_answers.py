"""Whether an answer to an action or an erasure is a plain yes or a plain no. Any other is asked for again."""

import re

from app.dialogue import commands as c
from app.dialogue.commands import Command
from app.dialogue.flows import actions, facts
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.own_words import own_words
from app.dialogue.text.terms import Terms, cues, has, is_cue, terms
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from app.dialogue.understanding.intents import LIKELY, SURE
from memory.kit.words import content_words

QUESTIONS = (c.AskQuestion, c.AskRecord, c.AskFact, c.AskProfile, c.AskIssue, c.AskPromise, c.AskSaid)
_LONGEST_SCRAP = 3
_OPENING_TERMS = 6
_BEYOND_DOUBT = 0.95
_A_THING_OF_THEIRS = re.compile(r"(?i)(?:my|our|mis?)(?: \S+){1,2}")
_ENDS_ON_A_NO = re.compile(r"(?i)\b(?:no|nope|nah)\s*(?:[,.;!…]|thank|$)")


def is_a_question(turn: Turn, awaiting: Awaiting) -> bool:
    """ "Sure?" agrees to nothing. Whoever asks about an erasure, or after a mere "ok", may want the answer first."""
    rest = [one for one in turn.commands if not isinstance(one, c.Affirm)]
    if not rest:
        return bool(turn.commands) and turn.said.text.rstrip().endswith("?")
    asks = any(isinstance(one, QUESTIONS) and _asks(turn, one) for one in rest)
    yes = terms(" ".join(turn.quote(one) for one in turn.commands if isinstance(one, c.Affirm)))
    only_leads_in = len(yes) == 1 and not _is_firm(yes)
    return asks and (awaiting.question is Question.ERASURE or only_leads_in)


def is_in_doubt(turn: Turn, awaiting: Awaiting) -> bool:
    """Of a message that was read as a yes. The reader can take "yeah, not today" for one."""
    return _is_hedged(turn, awaiting) or _has_stray_words(turn, awaiting)


def still_holds_back(turn: Turn, awaiting: Awaiting) -> bool:
    """Asked a second time, whoever hedges again has not agreed."""
    if not (awaiting.unclear and turn.commands):
        return False
    names_a_part = awaiting.narrowed and _names_a_part(turn, awaiting, own_words(turn.said.text))
    return names_a_part or narrows(turn, awaiting) or _is_hedged(turn, awaiting)


def narrows(turn: Turn, awaiting: Awaiting) -> bool:
    """ "Yes, just my email" is no yes to all of an erasure, though "yes, just do it" is."""
    if awaiting.question is not Question.ERASURE or not turn.commands:
        return False
    clauses = (one for one in _clauses(own_words(turn.said.text)) if not _turns_down_keeping(terms(one)))
    limits = (one for one in clauses if _sets_a_limit(one) or _A_THING_OF_THEIRS.fullmatch(one))
    return any(_names_a_part(turn, awaiting, one) for one in limits)


def also_says_yes(turn: Turn, awaiting: Awaiting) -> bool:
    """Of a message that was read as no yes: "yes, I don't need it" may be one, and "yes, actually no" cannot."""
    text = own_words(turn.said.text)
    is_mixed = has("an outright yes", terms(text)[:3]) and not _ENDS_ON_A_NO.search(text)
    return is_mixed and not awaiting.unclear and not c.are_grounded(turn.commands)


def other_erasures(turn: Turn, awaiting: Awaiting, commands: list[Command]) -> list[c.Forget]:
    """Beside a yes, "only the address" asks for another erasure, and "don't keep any of it" for the same."""
    others = [one for one in commands if isinstance(one, c.Forget) and one.target != awaiting.detail]
    return [one for one in others if _sets_a_limit(turn.said.text) or _names_its_extent(turn, awaiting, one)]


def is_plainly_meant(turn: Turn, awaiting: Awaiting, erasure: c.Forget) -> bool:
    return _names_its_extent(turn, awaiting, erasure) and (erasure.confidence >= SURE or _sets_a_limit(turn.said.text))


def ask_again(turn: Turn, awaiting: Awaiting, commands: list[Command]) -> list[Command]:
    """Return what else the message asks for. The question is put again after that, or else at once."""
    awaiting.unclear += 1
    answers = (c.Deny, c.Cancel, c.Inform, c.Forget, c.Unsure)
    return [one for one in commands if not (isinstance(one, answers) or _is_loose(turn, one))] or [c.Unclear()]


def _has_stray_words(turn: Turn, awaiting: Awaiting) -> bool:
    """On a call, words that have nothing to do with a yes may be a misheard "but wait". A second yes stands.

    Before an action, a whole clause that was heard clearly is only the caller's reason.
    """
    if not turn.spoken or awaiting.unclear or not any(map(str.isalpha, turn.said.text)):
        return False
    words = " ".join(turn.quote(one) for one in turn.commands if _is_loose(turn, one))
    if not _strays(turn, awaiting, words):
        return False
    beside = [word for word in plain(words).split() if not _only_agrees(word, awaiting)]
    return awaiting.question is Question.ERASURE or facts.is_in_doubt(turn) or len(beside) <= _LONGEST_SCRAP


def _is_hedged(turn: Turn, awaiting: Awaiting) -> bool:
    if not turn.commands:
        return False
    own = (turn.quote(one) for one in turn.commands if _may_hedge(turn, awaiting, one))
    opening = terms(own_words(turn.said.text).partition(".")[0])[:_OPENING_TERMS]
    holds_back = any(_holds_back(awaiting, terms(clause)) for words in own for clause in _clauses(words))
    return holds_back or has("puts a yes off", opening) or _is_too_weak(turn, awaiting)


def _is_too_weak(turn: Turn, awaiting: Awaiting) -> bool:
    """A mere "ok" or "please" erases nothing beside other matter, or once there has been other talk."""
    words = own_words(turn.said.text)
    if awaiting.question is not Question.ERASURE or _is_firm(terms(words)):
        return False
    return awaiting.reminders > 0 or awaiting.narrowed or bool(_strays(turn, awaiting, words))


def _is_firm(words: Terms) -> bool:
    return has("an outright yes", words) or has("a firm yes", words)


def _holds_back(awaiting: Awaiting, clause: Terms) -> bool:
    if awaiting.question is Question.ERASURE and _turns_down_keeping(clause):
        return False
    said = " ".join(clause)
    for phrase in cues("agrees in negative words"):
        said = said.replace(" ".join(phrase), "")
    return has("negates", said.split()) or has("hedges a yes", said.split())


def _turns_down_keeping(clause: Terms) -> bool:
    """Not to want a thing kept is to want it erased."""
    return clause.count("not") == 1 and has("keeps data", clause[clause.index("not") :]) and not has("erases", clause)


def _clauses(words: str) -> list[str]:
    return [clause.strip() for clause in re.split(r"[,.;!?\n]", words)]


def _may_hedge(turn: Turn, awaiting: Awaiting, command: Command) -> bool:
    """The reason for an action is often negative, as in "go ahead, it doesn't fit"."""
    if awaiting.question is Question.ERASURE:
        return _is_loose(turn, command)
    clauses = map(terms, _clauses(turn.quote(command)))
    urges = any(has("a firm yes", clause) and not _holds_back(awaiting, clause) for clause in clauses)
    return isinstance(command, c.Affirm) and not (urges and command.confidence >= _BEYOND_DOUBT)


def _names_its_extent(turn: Turn, awaiting: Awaiting, erasure: c.Forget) -> bool:
    return erasure.target == "everything" or bool(_strays(turn, awaiting, turn.quote(erasure)))


def _names_a_part(turn: Turn, awaiting: Awaiting, words: str) -> bool:
    """The read-back of everything lists its parts, so to echo one of them is to name a part too."""
    if awaiting.detail == "everything":
        return not all(_only_agrees(word, awaiting) for word in content_words(words))
    return bool(_strays(turn, awaiting, words))


def _sets_a_limit(text: str) -> bool:
    words = terms(text)
    return any(has(cue, words) for cue in ("only", "instead")) or bool({"but", "except", "apart"} & {*words})


def _asks(turn: Turn, question: Command) -> bool:
    """The reader also takes for a question what it can make nothing of."""
    return question.confidence >= LIKELY or "?" in turn.said.text


def _is_loose(turn: Turn, command: Command) -> bool:
    if isinstance(command, c.AskQuestion):
        return not _asks(turn, command) or len(turn.quote(command).split()) < _LONGEST_SCRAP
    return isinstance(command, c.Affirm | c.Remark | c.Unclear | c.Social)


def _strays(turn: Turn, awaiting: Awaiting, words: str) -> list[str]:
    """Return the words that neither agree nor echo the request or its read-back."""
    if action := actions.proposed_in(turn, awaiting):
        asked = turn.words_at(awaiting.request.message, awaiting.request.span) if awaiting.request else ""
        read_back = f"{action.instruction.wording} {action.instruction.summary}"
    else:
        asked = turn.words_at(awaiting.about[0], awaiting.span) if awaiting.about else ""
        last = turn.memory.log.last_reply(turn.visit)
        read_back = last.text if last else ""
    echoes = {*terms(f"{asked} {read_back}")}
    return [word for word in content_words(words) if not (_only_agrees(word, awaiting) or {*terms(word)} <= echoes)]


def _only_agrees(word: str, awaiting: Awaiting) -> bool:
    urges = ("erases", "urges an erasure") if awaiting.question is Question.ERASURE else ("urges an action",)
    return all(any(is_cue(cue, term) for cue in ("says yes", "adds nothing to a yes", *urges)) for term in terms(word))
