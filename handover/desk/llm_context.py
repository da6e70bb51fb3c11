"""What a model may see of a conversation: what its scope allows, redacted, and nothing meant for staff alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from handover.brief.lines import Brief
from handover.desk.assistance import Evidence, Material
from handover.store import Memory
from memory.conversations.events import Author, Event, Kind
from memory.conversations.own_numbers import own_numbers
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.knowledge.articles import Article
from memory.knowledge.retrieval import Query
from memory.records.records import SOURCE_PREFIX
from memory.redaction.redact import redact

MESSAGES_SHOWN = 12
MESSAGES_SEARCHED = 3
MESSAGE_CHARS = 1500
BRIEF_LINES = 40
ARTICLES = 5
ARTICLE_CHARS = 2000

# An account's rules, the reasons for decisions and imported tickets were written for colleagues, and are not listed.
_THEIR_WORDS = ("Problem", "Collected", "Tried", "Known", "Earlier conversations")
_OUR_WORDS = ("Records", "Actions", "Promised")


def said_in(memory: Memory, visit: Visit) -> list[tuple[Event, str]]:
    """Return each message with the words that a model may see, since a rep can send a secret as it was written."""
    events = memory.log.events(visit)
    since = max((event.seq for event in events if event.kind is Kind.SIGNED_OUT), default=0)
    # What was said before memory was switched off may quote earlier conversations, and is out of the scope since.
    is_confined = isinstance(visit.scope, CustomerScope) and visit.scope.confined_to
    safe = _redactor(memory, visit)
    return [
        (event, safe(event.text) if event.author is Author.REP else event.text)
        for event in memory.log.without_secrets(visit, events)
        if event.seq > since
        if not is_confined or memory.log.message(visit.scope, event.id)
    ]


def material_of(memory: Memory, visit: Visit, brief: Brief) -> Material:
    said = said_in(memory, visit)[-MESSAGES_SHOWN:]
    messages = [
        Evidence(event.id, "message", event.author, text[:MESSAGE_CHARS], event.author is Author.CUSTOMER)
        for event, text in said
    ]
    asked = [text for event, text in reversed(said) if event.author is Author.CUSTOMER][:MESSAGES_SEARCHED]
    problems = [issue.title for issue in memory.issues.all(visit.scope) if issue.is_open][:MESSAGES_SEARCHED]
    return Material(
        first_name=next(iter((brief.name or "").split()), None),
        guidance=memory.agents.current(visit.scope).agent(visit.agent).guidance,
        messages=messages,
        known=[
            *_redacted(memory, visit, list(_lines(brief))[:BRIEF_LINES]),
            *knowledge_for(memory, visit, [*asked, *problems]),
        ],
    )


def knowledge_for(memory: Memory, visit: Visit, questions: Iterable[str]) -> list[Evidence]:
    """Search the sources that this conversation's agent may use."""
    scope, questions = visit.scope, list(questions)
    sources = memory.agents.current(scope).agent(visit.agent).knowledge
    taught = [match.taught for text in questions if (match := memory.taught.match(scope, text, sources))]
    near = [answer for text in questions for answer in memory.articles.find(scope, Query(text), sources)]
    found = [Evidence(one.id, "answer", one.questions[0], one.answer) for one in taught]
    found += [_article(one.article, one.passage) for one in sorted(near, key=lambda one: -one.score)]
    best: dict[str, Evidence] = {}
    for evidence in found:
        best.setdefault(evidence.source, evidence)
    return _redacted(memory, visit, [*best.values()][:ARTICLES])


def excerpt(article: Article, passage: str | None) -> str:
    """The part of a long article that answers may lie beyond its beginning."""
    beginning = article.text[:ARTICLE_CHARS]
    is_cut = len(article.text) > ARTICLE_CHARS
    beyond = passage if is_cut and passage and passage not in beginning else None
    return "\n".join(filter(None, [beginning, beyond, article.url]))


def _redactor(memory: Memory, visit: Visit) -> Callable[[str], str]:
    policy, own = memory.policies.current(visit.scope), cache(partial(own_numbers, memory.tx, visit))
    return lambda text: policy.without_forbidden(redact(text, own=own, by_staff=True).text)


def _redacted(memory: Memory, visit: Visit, found: Iterable[Evidence]) -> list[Evidence]:
    """No redaction has seen a record or an article."""
    safe = _redactor(memory, visit)
    return [replace(one, text=safe(one.text)) for one in found]


def _article(article: Article, passage: str | None) -> Evidence:
    return Evidence(article.id, "article", article.title, excerpt(article, passage))


def _lines(brief: Brief) -> Iterator[Evidence]:
    sections = {section.title: section.lines for section in brief.sections}
    for title in (*_OUR_WORDS, *_THEIR_WORDS):
        for line in sections.get(title, ()):
            is_record = line.source.startswith(SOURCE_PREFIX)
            unconfirmed = line.unconfirmed or title in _THEIR_WORDS
            yield Evidence(line.source, "record" if is_record else "brief", title, line.text, unconfirmed)
