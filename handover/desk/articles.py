"""Help articles for the conversation in hand, with the steps that this customer has tried marked."""

from dataclasses import dataclass

from sqlmodel import col

from handover.store import Memory
from memory.conversations.events import Author, Kind
from memory.identity.directory import containing
from memory.identity.visits import Visit
from memory.issues.status import StepStatus
from memory.knowledge.articles import Article
from memory.knowledge.tables import ArticleRow

SHOWN = 5
MESSAGES_READ = 3


@dataclass(frozen=True)
class ArticleStep:
    text: str
    status: StepStatus | None


@dataclass(frozen=True)
class Suggestion:
    id: str
    title: str
    url: str | None
    passage: str
    steps: list[ArticleStep]


def suggestions(memory: Memory, visit: Visit, query: str = "") -> list[Suggestion]:
    """Answer the rep's query, or without one the customer's latest messages and open problems."""
    scope, issues = visit.scope, memory.issues.all(visit.scope)
    found: list[tuple[Article | None, str | None]] = []
    if query.strip():
        questions = [query]
    else:
        said = [e.text for e in memory.log.events(visit) if e.author is Author.CUSTOMER and e.kind is Kind.MESSAGE]
        questions = [text for text in reversed(said[-MESSAGES_READ:]) if text]
    for question in questions:
        if answer := memory.articles.search(scope, question, None):
            found.append((answer.article, answer.passage))
    if query.strip():
        live = (ArticleRow.tenant_id == scope.tenant, col(ArticleRow.retired_at).is_(None))
        worded = containing(query, ArticleRow.title, ArticleRow.text)
        rows = memory.tx.rows(ArticleRow, *live, worded, order=col(ArticleRow.title), limit=SHOWN)
        found += [(memory.articles.get(scope, row.id), None) for row in rows]
    else:
        found += [(memory.articles.get(scope, issue.article), None) for issue in issues if issue.is_open]

    known = {step.advice: step.status for issue in issues if issue.is_open for step in issue.steps}
    shown: dict[str, Suggestion] = {}
    for article, passage in found:
        if article and not article.retired and article.id not in shown:
            steps = [ArticleStep(text, known.get(text)) for text in article.steps]
            passage = passage or ("" if steps else next(iter(article.passages), ""))
            shown[article.id] = Suggestion(article.id, article.title, article.url, passage, steps)
    return [*shown.values()][:SHOWN]
