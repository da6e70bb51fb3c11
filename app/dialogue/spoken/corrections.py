"""A caller's words can revise their last message: they go on after it was taken, or they say "no, I said ..."."""

import re

from rapidfuzz.distance import Indel

from app.dialogue.spoken.figures import bare, figures
from app.dialogue.spoken.phonetic_matching import likeness
from app.dialogue.state import Question, State
from app.dialogue.text.own_words import own_words
from handover.store import Memory
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel, Event, Hearing
from memory.conversations.revisions import is_repeated, last_said, withdraw
from memory.identity.visits import Visit
from memory.kit.words import content_words

_I_SAID = re.compile(
    r"(?:(?:no|nope|sorry|oh|wait|actually|u[mh]|you misheard(?: me)?"
    r"|that['’]s (?:wrong|not right|not what I said))\W+)*"
    r"(?:I (?:said|meant(?: to say)?)|what I (?:said|meant) was)\W+(?P<meant>\w.*?)"
    r"(?:,? not (?P<mistaken>[^,]+?))?[.!]*",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+(?:['’.@-]\w+)*")
_ALIKE = 0.55
_AGREES = re.compile(r"(?:yes|yeah|yep|right|correct|and|also)\b(?!.*\bbut\b)", re.IGNORECASE)
_COMPLEMENT = re.compile(
    r"(?:to|of|for|with|without|from|about|at|in|on|by|than|if|unless)\b[^.?!]*[.?!]*$", re.IGNORECASE
)
_MOST_WORDS_BESIDE = 2


def hear_or_revise(memory: Memory, visit: Visit, text: str, key: str, hearing: Hearing) -> Event:
    """Log a message. One that revises the last takes its place, and the dialogue goes back to before that one."""
    confidence, correction = hearing.confidence, _I_SAID.fullmatch(text.strip())
    if visit.channel is not Channel.PHONE or visit.ended_at or is_repeated(memory, visit, key):
        return memory.log.hear(visit, text, key, confidence)
    if not hearing.continues and (mended := _with_the_right_figure(memory, visit, text, confidence)):
        (text, confidence), visit = mended, memory.visits.again(visit)
    elif (hearing.continues or correction) and (found := _revisable(memory, visit)):
        last, before = found
        if correction:
            revised = _corrected(memory, visit, last, correction["meant"], correction["mistaken"])
        else:
            revised = _joined(last.text, text)
            confidence = min((one for one in (confidence, last.confidence) if one is not None), default=None)
        if revised and len(revised) <= MAX_MESSAGE_CHARS:
            withdraw(memory, visit, last)
            memory.visits.save_state(visit, before.saved())
            visit, text = memory.visits.again(visit), revised
    return memory.log.hear(visit, text, key, confidence)


def _with_the_right_figure(
    memory: Memory, visit: Visit, text: str, confidence: float | None
) -> tuple[str, float | None] | None:
    """A number that answers a read-back goes into the held message, which is then withdrawn in favour of the result."""
    state, given = State.load(visit.state), figures(text)
    held = state.awaiting
    if not (held and held.marked and len(given) == 1) or visit.held_by or _AGREES.match(text):
        return None
    # A lone 0 asks for a person, and 1 and 2 answer a read-back.
    if text.strip(" .#") in (("0", "1", "2") if held.question is Question.HEARD else ("0",)):
        return None
    right, said = text[slice(*given[0])], memory.log.message(visit.scope, held.about[0])
    if said is None or len(content_words(text.replace(right, ""))) > _MOST_WORDS_BESIDE:
        return None
    words = own_words(said.text)
    start, end = max(held.marked, key=lambda span: Indel.normalized_similarity(words[slice(*span)], right))
    if bare(words[start:end]) == bare(right) or len(words) + len(right) > MAX_MESSAGE_CHARS:
        return None
    withdraw(memory, visit, said)
    state.awaiting, state.before = held.instead_of, None
    memory.visits.save_state(visit, state.saved())
    # Keys vouch for their own number, and not for anything else that was heard.
    is_all_keyed = confidence is None and len(figures(words[:start] + words[end:])) == 0
    return words[:start] + right + words[end:], None if is_all_keyed else said.confidence


def _revisable(memory: Memory, visit: Visit) -> tuple[Event, State] | None:
    """Return the last message and how things stood before it, unless it has had an effect that cannot be undone."""
    if visit.held_by or not (found := last_said(memory, visit)) or memory.queue.current(visit):
        return None
    (last, is_pending), state = found, State.load(visit.state)
    if last.redacted:
        return None
    if is_pending:
        return last, state
    is_proving = state.awaiting is not None and state.awaiting.question is Question.CODE
    if not state.before or (is_proving and len(state.need_proof) > len(state.before.need_proof)):
        return None
    return last, state.before


def _corrected(memory: Memory, visit: Visit, last: Event, meant: str, mistaken: str | None) -> str | None:
    """Put the words in place of those that they were mistaken for. None means that they revise nothing there."""
    if mistaken and (named := re.search(rf"(?<!\w){re.escape(mistaken)}(?!\w)", last.text, re.IGNORECASE)):
        return last.text[: named.start()] + meant + last.text[named.end() :]
    words, size = list(_WORD.finditer(last.text)), len(_WORD.findall(meant))
    spans = [
        (words[start].start(), words[start + length - 1].end())
        for length in {max(size - 1, 1), size, size + 1, min(size, len(words))}
        for start in range(len(words) - length + 1)
    ]
    scored = [(_resemblance(last.text[start:end], meant), start, end) for start, end in spans]
    score, start, end = max(scored, default=(0, 0, 0))
    if score >= _ALIKE:
        # The same words again are insistence, and there is nothing to take back.
        return last.text[:start] + meant + last.text[end:] if score < 1 else None
    kept = [fact.value for fact in memory.facts.all_current(visit.scope) if fact.source == last.id]
    if len(kept) == 1 and size <= 3 and (value := re.search(re.escape(kept[0]), last.text, re.IGNORECASE)):
        return last.text[: value.start()] + meant + last.text[value.end() :]
    return None


def _resemblance(heard: str, meant: str) -> float:
    if not content_words(heard):
        return 0
    spelling = Indel.normalized_similarity(heard.lower(), meant.lower())
    if re.search(r"\d", meant) or re.search(r"\d", heard):
        same_shape = re.sub(r"\d+", "0", heard.lower()) == re.sub(r"\d+", "0", meant.lower())
        return max(spelling, _ALIKE + 0.4 * spelling) if same_shape else spelling
    return max(spelling, min(likeness(heard, meant), 0.99))


def _joined(first: str, more: str) -> str:
    """A recogniser closes a question where the caller paused. Words that cannot stand alone belong inside it."""
    if first.endswith("?") and _COMPLEMENT.match(more):
        return f"{first.rstrip('?')} {more[0].lower()}{more[1:].rstrip('.?!')}?"
    return f"{first.rstrip('.…')} {_as_continuation(more)}"


def _as_continuation(text: str) -> str:
    """A recogniser begins every turn with a capital, which in mid-sentence would read as a name."""
    first = text.split()[0] if text.strip() else ""
    is_plain = first.istitle() and not content_words(first) and not re.match(r"I\b", first)
    return text[0].lower() + text[1:] if is_plain or first.lower() in ("point", "dot") else text
