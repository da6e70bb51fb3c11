"""Records that may be one person. Likeness never links: these are suggestions, and staff decide."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations

import jellyfish
from rapidfuzz import fuzz
from rapidfuzz.distance import DamerauLevenshtein
from sqlalchemy import func
from sqlmodel import col, or_, select

from memory.db.transaction import Condition, Transaction
from memory.identity.scopes import CustomerScope, Operator, StaffScope
from memory.identity.tables import AddressRow, CustomerRow, DistinctRow, LinkRow, MergeRequestRow
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import new_id

CROWD = 6
"""What more records than this share, such as a switchboard's number or a common name, tells nobody apart."""
ALIKE = 86
NAMESAKES = 300
DECISIONS = 30
REQUESTED = "one entered a code sent to the other"
_WORD = re.compile(r"[^\W\d_]+")
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "prof", "sr", "sra", "jr"}


@dataclass
class Card:
    id: str
    external_id: str
    name: str
    account: str | None
    addresses: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Pair:
    cards: tuple[Card, Card]
    reasons: tuple[str, ...]

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(card.id for card in self.cards)


@dataclass(frozen=True)
class Decision:
    id: str
    merged: bool
    cards: tuple[Card, Card]
    staff_name: str
    reason: str
    at: datetime
    undone_by: str | None


class Duplicates:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def cards(self, by: Operator, ids: Collection[str]) -> dict[str, Card]:
        # Given the tenant as a column, SQLite walks all its customers in place of looking up these few.
        ours = col(CustomerRow.tenant_id) + "" == by.tenant
        return self._cards(col(AddressRow.customer_id).in_(ids), col(CustomerRow.id).in_(ids), ours)

    def suggested(self, by: Operator) -> list[Pair]:
        """Return the likeliest first. It reads every card, and compares only those that share something."""
        cards = self._cards(AddressRow.tenant_id == by.tenant, CustomerRow.tenant_id == by.tenant)
        return self._undecided(by, _pairs(cards.values()), self._requested(by))

    def of(self, by: Operator, scope: CustomerScope) -> list[Pair]:
        own = self.cards(by, scope.linked).values()
        sharing = select(AddressRow.customer_id).where(
            col(AddressRow.value).in_([address for card in own for address in card.addresses])
        )
        near = {*scope.linked, *self._tx.session.exec(sharing.limit(NAMESAKES))}
        # One word of the name may be misspelt, so each is looked for alone, and all of them together first.
        for words in ([word for word in card.name.lower().split() if len(word) > 2] for card in own):
            named = [func.lower(CustomerRow.name).contains(word, autoescape=True) for word in words]
            if named:
                found = select(CustomerRow.id).where(CustomerRow.tenant_id == by.tenant, or_(*named))
                near.update(self._tx.session.exec(found.order_by(*(one.desc() for one in named)).limit(NAMESAKES)))
        pairs = _pairs(self.cards(by, near).values())
        either = or_(
            col(MergeRequestRow.customer_id).in_(scope.linked), col(MergeRequestRow.other_id).in_(scope.linked)
        )
        return self._undecided(
            by, (pair for pair in pairs if pair.ids & set(scope.linked)), self._requested(by, either)
        )

    def keep_apart(self, by: StaffScope, one: CustomerScope, other: CustomerScope) -> None:
        if other.customer in one.linked:
            raise Refused("These records are one. Undo the merge first.")
        first, second = sorted((one.customer, other.customer))
        if not self._tx.count(DistinctRow, DistinctRow.customer_id == first, DistinctRow.other_id == second):
            self._tx.add(
                DistinctRow(
                    id=new_id("dst"),
                    tenant_id=by.tenant,
                    customer_id=first,
                    other_id=second,
                    staff_name=by.name,
                    at=self._tx.now,
                )
            )

    def suggest_again(self, by: Operator, decision: str) -> None:
        if not self._tx.delete(DistinctRow, col(DistinctRow.tenant_id) == by.tenant, col(DistinctRow.id) == decision):
            raise NotFound("There is no such decision.")

    def decisions(self, by: Operator) -> list[Decision]:
        """Return the latest merges, and the latest pairs that were kept apart."""
        links = self._tx.rows(LinkRow, LinkRow.tenant_id == by.tenant, order=col(LinkRow.at).desc(), limit=DECISIONS)
        apart = self._tx.rows(
            DistinctRow, DistinctRow.tenant_id == by.tenant, order=col(DistinctRow.at).desc(), limit=DECISIONS
        )
        rows: list[LinkRow | DistinctRow] = [*links, *apart]
        cards = self.cards(by, {end for row in rows for end in (row.customer_id, row.other_id)})
        found = []
        for row in rows:
            pair = (cards[row.customer_id], cards[row.other_id])
            if isinstance(row, LinkRow):
                found.append(Decision(row.id, True, pair, row.decided_by, row.reason, row.at, row.undone_by))
            else:
                found.append(Decision(row.id, False, pair, row.staff_name, "", row.at, None))
        return sorted(found, key=lambda decision: decision.at, reverse=True)[:DECISIONS]

    def _cards(self, theirs: Condition, *where: Condition) -> dict[str, Card]:
        kept = (col(CustomerRow.erased_at).is_(None), *where)
        named = select(CustomerRow.id, CustomerRow.external_id, CustomerRow.name, CustomerRow.account).where(*kept)
        cards = {row[0]: Card(*row) for row in self._tx.session.exec(named)}
        for customer, address in self._tx.session.exec(select(AddressRow.customer_id, AddressRow.value).where(theirs)):
            if customer in cards:
                cards[customer].addresses.append(address)
        return cards

    def _requested(self, by: Operator, *where: Condition) -> list[Pair]:
        rows = self._tx.rows(MergeRequestRow, MergeRequestRow.tenant_id == by.tenant, *where)
        cards = self.cards(by, {end for row in rows for end in (row.customer_id, row.other_id)})
        pairs = ((cards[row.customer_id], cards[row.other_id]) for row in rows)
        return [Pair(pair, (REQUESTED, *_reasons(*pair))) for pair in pairs]

    def _undecided(self, by: Operator, pairs: Iterable[Pair], requested: Collection[Pair]) -> list[Pair]:
        """A merge that was undone is a decision too, unless the customer has proved both records since."""
        apart = self._tx.rows(DistinctRow, DistinctRow.tenant_id == by.tenant)
        decided = {frozenset((row.customer_id, row.other_id)) for row in apart}
        asked = {pair.ids: pair for pair in requested}
        pairs = [*asked.values(), *(pair for pair in pairs if pair.ids not in asked)]
        merged: dict[str, set[str]] = {}
        for link in self._tx.rows(LinkRow, LinkRow.tenant_id == by.tenant):
            if (ends := frozenset((link.customer_id, link.other_id))) not in asked:
                decided.add(ends)
            if not link.undone_at:
                one_person = {member for end in ends for member in merged.get(end, {end})}
                merged |= dict.fromkeys(one_person, one_person)
        left = (p for p in pairs if p.ids not in decided and not p.ids <= merged.get(p.cards[0].id, set()))
        return sorted(
            left, key=lambda p: (p.ids not in asked, -len(p.reasons), p.reasons, p.cards[0].name, p.cards[0].id)
        )


def names_are_alike(one: str, other: str) -> bool:
    """True of a misspelling, another order, an initial, or a middle name that one of them leaves out."""
    short, long = sorted((name_words(one), name_words(other)), key=lambda words: len("".join(words)))
    if not short:
        return False
    if fuzz.ratio(" ".join(sorted(short)), " ".join(sorted(long))) >= ALIKE:
        return True
    shared = set(short) & set(long)
    rest = [word for word in long if word not in shared]
    return len(short) > 1 and bool(shared) and all(w in shared or any(r.startswith(w) for r in rest) for w in short)


def name_words(name: str) -> list[str]:
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return [word for word in _WORD.findall(name.casefold().replace("'", "").replace("’", "")) if word not in _TITLES]


def _pairs(cards: Iterable[Card]) -> Iterator[Pair]:
    sharing: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        for key in set(_keys(card)):
            sharing[key].append(card)
    seen: set[tuple[str, str]] = set()
    for key, alike in sharing.items():
        for one, other in combinations(sorted(alike, key=lambda card: card.id), 2) if 1 < len(alike) <= CROWD else ():
            # A large company has thousands of namesakes, whom their own addresses tell apart.
            if (one.id, other.id) in seen or (key.startswith("name ") and _is_whole(one) and _is_whole(other)):
                continue
            seen.add((one.id, other.id))
            if reasons := _reasons(one, other):
                yield Pair((one, other), reasons)


def _is_whole(card: Card) -> bool:
    return {address[0] == "+" for address in card.addresses} == {True, False}


def _keys(card: Card) -> Iterator[str]:
    for address in map(_mailbox, card.addresses):
        yield address
        yield address.partition("@")[0] if "@" in address else address[-9:]
    if len(words := name_words(card.name)) > 1:
        yield " ".join(["name", *sorted(words)])
        if card.account:
            yield " ".join(["sound", *sorted(jellyfish.metaphone(w) or w for w in (words[0], words[-1])), card.account])


def _mailbox(address: str) -> str:
    """Many providers deliver ana.costa+shop@ and anacosta@ to one mailbox."""
    local, at, domain = address.partition("@")
    return local.partition("+")[0].replace(".", "") + at + domain if at else address


def _reasons(one: Card, other: Card) -> tuple[str, ...]:
    """A mail address is enough by itself. A number, which households share, needs a like name beside it."""
    found = {reason for a in one.addresses for b in other.addresses if (reason := _address_reason(a, b))}
    if not names_are_alike(one.name, other.name):
        unnamed = not (one.name and other.name)
        return tuple(sorted(r for r in found if r == "same mail address" or (unnamed and r == "same phone number")))
    if one.account and one.account == other.account:
        found.add("same account")
    if sorted(name_words(one.name)) == sorted(name_words(other.name)):
        elsewhere = one.account and other.account and not found
        return () if elsewhere else (*sorted(found), "same name")
    return (*sorted(found), "similar name") if found else ()


def _address_reason(one: str, other: str) -> str | None:
    if ("@" in one) != ("@" in other):
        return None
    one, other, kind = _mailbox(one), _mailbox(other), "mail address" if "@" in one else "phone number"
    if one == other:
        return f"same {kind}"
    same_part = one.partition("@")[0] == other.partition("@")[0] if "@" in one else one[-9:] == other[-9:]
    return f"similar {kind}" if same_part or DamerauLevenshtein.distance(one, other) == 1 else None
