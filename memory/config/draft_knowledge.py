"""A company's articles and taught answers as they will be once the draft is published."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

import numpy as np
from sqlalchemy.orm import defer
from sqlmodel import col, select

from memory.audit.change_log import author_of
from memory.config.draft_files import lock_draft
from memory.config.tables import DraftEntryRow
from memory.db.tables import Table
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator
from memory.kit.errors import Conflict, NotFound, TooMany
from memory.kit.ids import new_id
from memory.knowledge.articles import Articles, Changes
from memory.knowledge.blanks import blanks_in
from memory.knowledge.drafts import Draft, Indexed, checked_source, method_of
from memory.knowledge.examples import same_wording
from memory.knowledge.index_cache import begin_change
from memory.knowledge.tables import ArticleRow, EditionRow, TaughtRow
from memory.knowledge.taught import Taught, TaughtAnswerDraft, TaughtAnswers
from memory.recall.embedding import Embedder, Vectors

MAX_CHANGES = 5000

EntryKind = Literal["article", "answer"]
EntryState = Literal["live", "added", "changed", "removed"]


@dataclass(frozen=True)
class Entry:
    id: str
    """Stays the same from one edit to the next, until the draft is published."""
    kind: EntryKind
    source: str
    title: str
    """An answer's example questions, one to a line."""
    text: str
    origin: str
    url: str | None
    author: str
    at: datetime
    state: EntryState = "live"
    before: "Entry | None" = None

    @property
    def draft(self) -> Draft:
        return Draft(self.title, self.text, self.origin, self.url)

    @property
    def blanks(self) -> list[str]:
        """What is still to be filled in before this change can be published."""
        return blanks_in(self.title, self.text) if self.state in ("added", "changed") else []


@dataclass(frozen=True)
class Copy:
    """All of a company's knowledge and its draft, with their vectors, to be put into another database."""

    rows: list[tuple[type[Table], dict[str, Any]]]


class DraftKnowledge:
    def __init__(self, tx: Transaction, embedder: Embedder, articles: Articles, taught: TaughtAnswers) -> None:
        self._tx = tx
        self._embedder = embedder
        self._articles = articles
        self._taught = taught

    def entries(self, by: Operator, kind: EntryKind) -> list[Entry]:
        entries = {entry.id: entry for entry in self._live(by, kind)}
        for row in self._rows(by, kind):
            key = row.replaces or row.id
            before = entries.get(key)
            if row.text:
                values = (row.source, row.title, row.text, row.origin, row.url, row.author, row.at)
                entries[key] = Entry(key, kind, *values, "changed" if before else "added", before)
            elif before:
                entries[key] = replace(before, state="removed", author=row.author, at=row.at)
        return sorted(entries.values(), key=lambda entry: (entry.source, entry.title.casefold()))

    def changes(self, by: Operator) -> list[Entry]:
        kinds: list[EntryKind] = ["article", "answer"]
        return [e for kind in kinds if self._rows(by, kind) for e in self.entries(by, kind) if e.state != "live"]

    def has_changes(self, by: Operator) -> bool:
        return bool(self._tx.count(DraftEntryRow, DraftEntryRow.tenant_id == by.tenant))

    def stamp(self, by: Operator) -> list[str]:
        """It differs after any change to the knowledge, published or not."""
        editions = self._tx.session.exec(select(EditionRow.stamp).where(EditionRow.tenant_id == by.tenant))
        return sorted(editions)

    def get(self, by: Operator, kind: EntryKind, entry: str) -> Entry:
        if (found := next((one for one in self.entries(by, kind) if one.id == entry), None)) is None:
            raise NotFound(f"There is no such {kind}. It may have been published or removed since.")
        return found

    def put_article(self, by: Operator, entry: str | None, source: str, draft: Draft, ready: Indexed) -> None:
        self._begin(by)
        earlier = self.get(by, "article", entry) if entry else None
        if not earlier or (earlier.source, earlier.title.casefold()) != (source, draft.title.casefold()):
            for other in self.entries(by, "article"):
                if (other.source, other.title.casefold()) == (
                    source,
                    draft.title.casefold(),
                ) and other.state != "removed":
                    raise Conflict(f'"{other.title}" is the title of another article. Edit that one.')
        draft = replace(draft, origin=earlier.origin, url=earlier.url) if earlier else draft
        self._put(by, "article", earlier, source, draft, ready)

    def put_articles(
        self, by: Operator, source: str, drafts: Mapping[Draft, Indexed | None], *, whole: bool
    ) -> Changes:
        """Take the place of what came from the same files, or with `whole` of all that the source has."""
        self._begin(by)
        origins, changes = {draft.origin for draft in drafts}, Changes([], [], [], [])
        by_title: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries(by, "article"):
            if entry.source == source and (whole or entry.origin in origins):
                by_title[entry.title.casefold()].append(entry)
        for draft, ready in drafts.items():
            alike = by_title[draft.title.casefold()]
            alike.sort(key=lambda entry: (entry.text == draft.text, entry.origin == draft.origin))
            earlier = alike.pop() if alike else None
            there = earlier is not None and earlier.state != "removed"
            if earlier and there and earlier.draft == draft:
                changes.unchanged.append(draft.title)
            else:
                (changes.updated if there else changes.added).append(draft.title)
                self._put(by, "article", earlier, source, draft, ready)
        for gone in (entry for left in by_title.values() for entry in left if entry.state != "removed"):
            changes.retired.append(gone.title)
            self._remove(by, gone)
        return changes

    def put_answers(
        self,
        by: Operator,
        entry: str | None,
        source: str,
        answer_drafts: Sequence[TaughtAnswerDraft],
        ready: Mapping[str, Vectors],
    ) -> None:
        """With `entry`, the one draft takes that answer's place. Otherwise a known answer gains the questions."""
        self._begin(by)
        known = {one.text: one for one in self.entries(by, "answer") if one.source == source and one.state != "removed"}
        asked: dict[str, list[str]] = defaultdict(list)
        for answer_draft in answer_drafts:
            asked[answer_draft.answer] += answer_draft.questions
        for answer, questions in asked.items():
            earlier = self.get(by, "answer", entry) if entry else known.get(answer)
            questions = list(
                dict.fromkeys([*(earlier.title.splitlines() if earlier and not entry else ()), *questions])
            )
            vectors = b"".join((ready[q] if q in ready else self._embedder.embed(q)).tobytes() for q in questions)
            draft = Draft("\n".join(questions), answer, "", None)
            self._put(by, "answer", earlier, source, draft, Indexed(method_of(self._embedder), vectors, ""))

    def give_way(self, by: Operator, taught: Taught, answer_draft: TaughtAnswerDraft) -> bool:
        """See that publishing does not undo a taught answer that has just gone live. Return whether it would have."""
        lock_draft(self._tx, by)
        asked, clashed = {same_wording(question) for question in answer_draft.questions}, False
        for entry in [one for one in self.changes(by) if one.kind == "answer" and one.source == taught.source]:
            questions = entry.title.splitlines()
            others = [question for question in questions if same_wording(question) not in asked]
            if entry.state == "removed":
                if entry.id == taught.id:
                    self.undo(by, entry)
                    clashed = True
            elif entry.text != answer_draft.answer and (others != questions or entry.id == taught.id):
                clashed = True
                if others:
                    self.put_answers(by, entry.id, entry.source, [TaughtAnswerDraft(tuple(others), entry.text)], {})
                else:
                    self.undo(by, entry)
                if others and entry.id == taught.id:
                    self.put_answers(by, None, entry.source, [answer_draft], {})
            elif entry.id == taught.id:
                # Its draft would take its place, and lacks the new questions.
                self.put_answers(by, None, entry.source, [answer_draft], {})
        return clashed

    def remove(self, by: Operator, entries: Sequence[Entry]) -> None:
        self._begin(by)
        for entry in entries:
            self._remove(by, entry)

    def undo(self, by: Operator, entry: Entry) -> None:
        self._begin(by)
        self._forget(by, entry)

    def discard(self, by: Operator) -> None:
        self._begin(by)
        self._tx.delete(DraftEntryRow, col(DraftEntryRow.tenant_id) == by.tenant)

    def publish(self, by: Operator) -> None:
        """An entry with a blank left stays in the draft."""
        self._begin(by)
        rows = [*self._rows(by, "article"), *self._rows(by, "answer")]
        unfinished = [row.model_dump() for row in rows if row.text and blanks_in(row.title, row.text)]
        self._tx.delete(DraftEntryRow, col(DraftEntryRow.id).in_([row["id"] for row in unfinished]))
        self._publish_articles(by)
        self._publish_answers(by)
        self.discard(by)
        for row in unfinished:
            row.update(id=new_id("dft"), replaces=row["replaces"] or row["id"])
            self._tx.add(DraftEntryRow(**row))

    def copy(self, by: Operator, *, drafted: bool = True) -> Copy:
        rows = [
            *self._tx.rows(ArticleRow, ArticleRow.tenant_id == by.tenant, col(ArticleRow.retired_at).is_(None)),
            *self._tx.rows(TaughtRow, TaughtRow.tenant_id == by.tenant, col(TaughtRow.withdrawn_at).is_(None)),
            *(self._tx.rows(DraftEntryRow, DraftEntryRow.tenant_id == by.tenant) if drafted else ()),
        ]
        return Copy([(type(row), row.model_dump()) for row in rows])

    def paste(self, by: Operator, copy: Copy) -> None:
        """Give an empty company the knowledge that another will have once it has published."""
        for table, values in copy.rows:
            ids = {key: f"{values[key]}{by.tenant}" for key in ("id", "replaces") if values.get(key)}
            self._tx.add(table(**{**values, **ids, "tenant_id": by.tenant}))
        self.publish(by)

    def _publish_articles(self, by: Operator) -> None:
        ready = {
            Draft(row.title, row.text, row.origin, row.url): Indexed(row.method, row.vectors, row.terms)
            for row in self._rows(by, "article")
            if row.method == method_of(self._embedder)
        }
        entries = self.entries(by, "article")
        touched = {one.source for e in entries if e.state != "live" for one in (e, e.before) if one}
        for source in sorted(touched):
            drafts = [entry.draft for entry in entries if entry.source == source and entry.state != "removed"]
            self._articles.replace(by, source, drafts, ready)

    def _publish_answers(self, by: Operator) -> None:
        live = {entry.id for entry in self._live(by, "answer")}
        answer_drafts: dict[tuple[str, str], list[TaughtAnswerDraft]] = defaultdict(list)
        ready: dict[str, Vectors] = {}
        for row in self._rows(by, "answer"):
            if row.replaces in live:
                self._taught.withdraw(by, row.replaces, author=row.author)
            if row.text:
                questions = row.title.splitlines()
                answer_drafts[row.source, row.author].append(TaughtAnswerDraft(tuple(questions), row.text))
                if row.method == method_of(self._embedder):
                    ready |= zip(
                        questions, np.frombuffer(row.vectors, np.float32).reshape(len(questions), -1), strict=True
                    )
        for (source, author), theirs in answer_drafts.items():
            self._taught.teach(by, theirs, author=author, source=source, ready=ready)

    def _put(
        self, by: Operator, kind: EntryKind, earlier: Entry | None, source: str, draft: Draft, ready: Indexed | None
    ) -> None:
        if earlier:
            self._forget(by, earlier)
            live = None if earlier.state == "added" else earlier.before or earlier
            if live and (live.source, live.draft) == (source, draft):
                return
        if self._tx.count(DraftEntryRow, DraftEntryRow.tenant_id == by.tenant) >= MAX_CHANGES:
            raise TooMany(f"A draft holds up to {MAX_CHANGES:,} changes to knowledge. Publish it, or bring in less.")
        self._tx.add(
            DraftEntryRow(
                id=new_id("dft"),
                tenant_id=by.tenant,
                kind=kind,
                replaces=earlier.id if earlier else None,
                source=checked_source(source),
                author=author_of(by)[:100],
                at=self._tx.now,
                **vars(draft),
                **(vars(ready) if ready else {}),
            )
        )

    def _remove(self, by: Operator, entry: Entry) -> None:
        if entry.state == "added":
            self._forget(by, entry)
        else:
            self._put(by, entry.kind, entry, entry.source, replace(entry.draft, text=""), None)

    def _forget(self, by: Operator, entry: Entry) -> None:
        its = (col(DraftEntryRow.id) == entry.id) | (col(DraftEntryRow.replaces) == entry.id)
        self._tx.delete(DraftEntryRow, col(DraftEntryRow.tenant_id) == by.tenant, its)

    def _begin(self, by: Operator) -> None:
        lock_draft(self._tx, by)
        begin_change(self._tx, by.tenant, "draft")

    def _rows(self, by: Operator, kind: EntryKind) -> Sequence[DraftEntryRow]:
        ours = (DraftEntryRow.tenant_id == by.tenant, DraftEntryRow.kind == kind)
        return self._tx.rows(DraftEntryRow, *ours, order=col(DraftEntryRow.at))

    def _live(self, by: Operator, kind: EntryKind) -> list[Entry]:
        if kind == "answer":
            return [
                Entry(t.id, kind, t.source, "\n".join(t.questions), t.answer, "", None, ", ".join(t.authors), t.at)
                for t in self._taught.all(by)
                if not t.withdrawn_at
            ]
        return [
            Entry(row.id, kind, row.source, row.title, row.text, row.origin, row.url, "", row.at)
            for row in self._tx.session.exec(
                select(ArticleRow)
                .where(ArticleRow.tenant_id == by.tenant, col(ArticleRow.retired_at).is_(None))
                .options(defer(ArticleRow.vectors), defer(ArticleRow.terms))  # type: ignore[arg-type]
            )
        ]
