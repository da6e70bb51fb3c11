"""What a customer's own words say to a diagnostic question.

The reader understands a description, and is sure of itself even when it is wrong. Negation is a crude second opinion
that errs on other replies, so an answer counts when the two agree.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from app.dialogue import commands as c
from app.dialogue.context import bare_context, question_in
from app.dialogue.reading import Asked
from app.dialogue.resolution.options import Option
from app.dialogue.text.lexicon import sections
from app.dialogue.text.terms import cues, has, is_cue, place_of, terms
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import is_inverted
from memory.kit.words import stems

YES, NO = "yes", "no"

_SENTENCE = re.compile(r"[^.!?\n]+(?:\.\d[^.!?\n]*)*[.!?]*")
_JOINT = re.compile(r"(?i)[,;:]| [-–—] |\b(?:and|but|though|although|because|so|y|pero)\b")
_QUOTED = re.compile(r"""(?<!\w)['"“‘][^'"”’]+['"”’](?!\w)""")
_ASIDE = re.compile(r"\b(?:or|such as|like|even|when|if)\b")
_OF_ANY_QUESTION = stems("see hear notice look seem appear tell say check sort kind currently right")
_OF_A_REPAIR = stems("actually sorry meant mean wait oops fact oh well anymore either")
_MOST_CLAUSES = 6


@dataclass(frozen=True)
class Verdict:
    answer: str | None
    """The reader's."""
    is_borne_out: bool
    is_outright: bool


def read_as_answer(turn: Turn, question: str, text: str) -> list[c.Command]:
    context = bare_context(turn.memory, turn.visit, turn.said.at)
    return turn.services.reader.read(text, replace(context, asked=Asked.YES_NO, question=question_in(question)))


def verdict(question: str, text: str, read: Sequence[c.Command]) -> Verdict:
    """`read` is what the reader made of the text as an answer to the question."""
    answer = NO if c.Deny() in read else YES if c.Affirm() in read else None
    if word := outright(text):
        return Verdict(answer or word, answer in (word, None), is_outright=True)
    if re.fullmatch(r"\W*[12]\W*", text):
        return Verdict(answer, answer is not None, is_outright=True)
    asked = question_in(question)
    clauses = statements(text) or [text]
    if answer == NO:
        # The denial often stands apart from the question's words: "I looked at the cable. It isn't."
        return Verdict(answer, any(_by_negation(asked, one) == NO for one in clauses), is_outright=False)
    most = max(overlap(asked, one) for one in clauses)
    nearest = [one for one in clauses if overlap(asked, one) == most]
    return Verdict(answer, all(_by_negation(asked, one) == answer for one in nearest), is_outright=False)


def outright(text: str) -> str | None:
    """Return the yes or no that stands by itself. A yes may also lead its clause, where a no would only negate it."""
    clauses = [words for clause in statements(text) if (words := [one for one in terms(clause) if one.isalnum()])]
    yes = any(is_cue("an outright yes", words[0]) for words in clauses) and not plain(text).startswith("si no")
    no = any(all(is_cue("an outright no", word) for word in words) for words in clauses)
    return None if yes == no else YES if yes else NO


def only_nods(question: str, text: str) -> bool:
    """ "OK" says that they have heard the question, unless it asks whether something is OK."""
    words = [term for term in terms(text) if term.isalnum()]
    return bool(words) and all(is_cue("only nods", word) for word in words) and not overlap(question, text)


def statements(text: str) -> list[str]:
    """Return the clauses that ask nothing."""
    sentences = (_JOINT.split(one) for one in _SENTENCE.findall(text))
    told = (one[:-1] if "?" in one[-1] else one for one in sentences)
    return [own for clauses in told for clause in clauses if (own := clause.strip(" .!")) and not is_inverted(own)]


def told(
    turn: Turn, question: str, options: Sequence[Option], text: str, subject: str, *, said_to: str = ""
) -> str | None:
    """Return the answer that words give which were not said to this question: yes, no or the key of an option.

    `subject` is the problem, whose words go without saying. `said_to` is the question that they did answer.
    """
    clauses = [clause for clause in statements(text) if not has("leaves it open", terms(clause))]
    asked = question_in(question)
    if asked.strip() != question.strip() and not question.strip().startswith(asked):
        # It asks how things stand once they have done something.
        return None
    if not options and sum(bool(overlap(asked, clause)) for clause in {*clauses}) > _MOST_CLAUSES:
        # The reader would run on each, while the turn holds the write lock.
        return None
    found = {
        _option_named(asked, options, clause, subject, said_to) if options else _yes_or_no(turn, asked, clause, subject)
        for clause in {*clauses}
    } - {None}
    return found.pop() if len(found) == 1 else None


def implies_yes(question: str, clause: str) -> bool:
    """Whether words that answer the question after a yes say that yes too, as "the light is red" says that it is on."""
    return bool(overlap(question, clause)) and not is_negated(question) and _by_negation(question, clause) == YES


def overlap(question: str, text: str) -> int:
    return len((stems(question) - _OF_ANY_QUESTION) & stems(text))


def is_negated(text: str) -> bool:
    return has("negates", terms(text))


def _yes_or_no(turn: Turn, question: str, clause: str, subject: str) -> str | None:
    wanted, said, given = stems(question) - _OF_ANY_QUESTION, stems(clause), stems(subject)
    denied, denying = _opposed(question, clause)
    missing = wanted - said - stems(" ".join(denied))
    if not wanted & said or len(missing) > 1 or not missing <= given or (missing and wanted - missing <= given):
        return None
    states = {word for sides in _opposites() for side in sides for word in side} & {*plain(question).split()}
    is_absent = any(place_of(("no", word), terms(clause)) is not None for word in wanted)
    if not is_absent and any(not stems(word) for word in states - denied - {*plain(clause).split()}):
        # "On" is no word of substance to the stemmer, and is the whole of "is the light on?".
        return None
    answer = _by_negation(question, clause)
    more = said - wanted - given - _OF_ANY_QUESTION - _OF_A_REPAIR - stems(" ".join(denying))
    if is_negated(question) or (answer == NO and any(not is_cue("negates", word) and word != "noth" for word in more)):
        # "No squealing noise" does not say that there is no noise.
        return None
    read = read_as_answer(turn, question, clause)
    return answer if (c.Affirm() if answer == YES else c.Deny()) in read else None


def _option_named(question: str, options: Sequence[Option], clause: str, subject: str, said_to: str) -> str | None:
    """One word, such as "red", picks an option only in a clause about what the question asks."""
    words, about = terms(clause), stems(f"{clause} {said_to}" if "it" in terms(clause)[:2] else clause)
    is_on_it = bool((stems(question) - stems(subject) - _OF_ANY_QUESTION) & about)
    named = [
        (len(terms(phrase)), option.key)
        for option in options
        for phrase in (option.label, *option.other_words)
        if place_of(terms(phrase), words) is not None
        and is_negated(phrase) == is_negated(clause)
        and (is_on_it or len(stems(phrase)) > 1)
    ]
    longest = {key for length, key in named if length == max(named)[0]}
    return longest.pop() if len(longest) == 1 else None


def _by_negation(question: str, clause: str) -> str:
    is_denied = is_negated(clause) if is_negated(_QUOTED.sub("", clause)) or not is_negated(question) else False
    # A negation that is quoted, or is one of several symptoms, does not turn the question round.
    is_turned = is_negated(_ASIDE.split(_QUOTED.sub("", question))[0])
    turns = is_denied + is_turned + bool(_opposed(question, clause)[0])
    return NO if turns % 2 else YES


def _opposed(question: str, clause: str) -> tuple[set[str], set[str]]:
    """Return the words of the question that the clause has the opposite of, and those opposites."""
    asked, said = {*plain(question).split()}, {*plain(clause).split()}
    for one, other in _opposites():
        for own, opposite in ((one, other), (other, one)):
            if asked & own and said & opposite and not said & own and not asked & opposite:
                return asked & own, said & opposite
    return set(), set()


@cache
def _opposites() -> list[list[set[str]]]:
    return [[{*side.split()} for side in line.split(" / ")] for line in sections()["opposites"]]


def takes_an_answer_back(text: str) -> bool:
    """ "Can we go back?" does, and "the tray won't go back in" does not."""
    clauses = (plain(clause).removesuffix(" please") for one in _SENTENCE.findall(text) for clause in _JOINT.split(one))
    return any(
        terms(clause)[-len(cue) :] == cue and is_negated(clause) == has("negates", cue)
        for clause in clauses
        for cue in cues("takes an answer back")
    )


def says_it_is_mended(question: str, text: str) -> bool:
    """ "It works now" only answers "does it work now?"."""
    asked = terms(question)
    return any(
        place_of(cue, terms(clause)) is not None and not {*cue} <= {*asked} and not is_negated(clause)
        for clause in statements(text)
        for cue in cues("says that it is mended")
    )
