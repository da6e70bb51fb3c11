"""Whether words name one of the company's products. The evidence is its articles and the customer's records."""

import re
from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from memory.kit.words import identifiers, stems
from memory.knowledge.retrieval import Query

SURE_ALONE = 0.9

_AFTER_THE = re.compile(r"\b(?:[Tt]he|[EeLl][la]) ([A-Z][\w-]+(?: [A-Z0-9][\w-]*)*)")
_PARTED_WITH = (
    r"\b(?:rid of|sold|gave|returned|ditched|traded in|used to have|vend[ií]) (?:(?:the|my|our|old|el|la|mi) )*"
)
_OWNED = (
    r"(?<!if )\b(?:(?:i|we|i'?ve|we'?ve) (?:(?:have|just|recently|already) )*(?:have|got|own|bought|use|picked up)|"
    r"(?:i'?m|we'?re) on|mine(?:'?s| is)) (?:(?:just|an?|the|your|new) )*"
)
_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-Z][\w-]+")


def witnessed(turn: Turn, remark: c.Remark, fact: c.StateFact) -> c.Command:
    """A remark that may tell of their product does so, if it names just one of the company's as theirs."""
    names = _still_theirs(turn, remark.text, fact.value)
    is_marked = len(names) == 1 and (not fact.value or bool(stems(names[0]) & stems(fact.value)))
    is_owned = is_marked and re.search(rf"{_OWNED}{re.escape(plain(names[0]))}\b", plain(remark.text))
    return replace(fact, value=names[0], doubtful=False, span=remark.span) if is_owned else remark


def doubted(turn: Turn, fact: c.StateFact) -> c.Command:
    """A common noun that the company never uses as a name, as in "we have a vineyard", is no product."""
    told = turn.quote(fact)
    if re.search(rf"{_PARTED_WITH}{re.escape(plain(fact.value))}\b", plain(told)):
        names = _still_theirs(turn, told, fact.value)
        return replace(fact, value=names[0]) if len(names) == 1 else c.Remark(told, span=fact.span)
    looks_like_a_name = not fact.value.islower() or bool(identifiers(fact.value))
    if fact.confidence >= SURE_ALONE or looks_like_a_name:
        return fact
    names = [name for text in _articles_on(turn, fact.value) for name in _WITHIN_A_SENTENCE.findall(text)]
    names += [name for record in turn.records or () for name in (record.item, record.plan) if name]
    if stems(fact.value) & stems(" ".join(names)):
        return fact
    is_alone = all(isinstance(one, c.StateFact | c.Social) for one in turn.commands)
    return replace(fact, doubtful=True) if is_alone else c.Remark(told, span=fact.span)


def _still_theirs(turn: Turn, text: str, marked: str) -> list[str]:
    """Return the company's names in the text, less those that they say they have parted with."""
    said = plain(text)
    articles = [article for words in filter(None, (marked, text)) for article in _articles_on(turn, words)]
    names = {name for article in articles for name in _AFTER_THE.findall(article) if f" {plain(name)} " in f" {said} "}
    longest = [name for name in names if not any(name != other and name in other for other in names)]
    return [name for name in longest if not re.search(rf"{_PARTED_WITH}{re.escape(plain(name))}\b", said)]


def _articles_on(turn: Turn, words: str) -> list[str]:
    return [answer.article.text for answer in turn.articles.find(Query(words), None)]
