"""Which of an order's items a customer's words name, and what they say of each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, takewhile, zip_longest

from app.dialogue.resolution.options import Option, fitting, traits_in, wish_in
from app.dialogue.text.terms import Terms, cues, has, is_cue, place_of, terms
from memory.kit.words import content_words
from memory.records.records import Item, Record

Units = Mapping[int, int]
"""How many of each item, by its position in the record."""
Likeness = Callable[[str, str], float]

LIKE_ITS_NAME, APART = 0.5, 0.08
_MARKS = frozenset(",.;:!?")
_PIVOTS = ("for", "to", "into", "por")
_DONE_TO_IT = terms("refund return send cancel exchange swap change include touch for on")
_SPARED = re.compile(r"all (?:but|except) (one|\d+) of|\* .*\b(?:meant|need|want) (?:to \w+ )?(one|\d+)\b.*\bextra\b")
"""The units that are not meant: "all but one of", "I needed two, so cancel the extras"."""
_NEW_FIRST = re.compile(
    r"(?i)\b(?P<verb>get|have|take|want|like|prefer|need|go (?:with|for)|send(?: me)?) "
    r"(?P<new>(?:an?|the|one) [^.?!]{1,120}?) "
    r"(?:instead of|in place of|rather than) (?P<old>(?:the|my|our) (?:[^.?!,]|\.\d){1,120})"
)
_NO_THING = terms("order item thing stuff one money refund label card account address rest lot other price way")


@dataclass(frozen=True)
class Named:
    """One naming of an item, with the words around it."""

    name: str
    before: Terms
    word: Terms
    after: Terms
    is_left_out: bool

    @property
    def only_locates(self) -> bool:
        """In "the lamp order" and "the order with the lamp" it says which order, and no more."""
        at = max((at for at, term in enumerate(self.before) if term == "order"), default=len(self.before))
        is_of_it = self.before[at + 1 : at + 2] in (("with",), ("that",), ("which",), ("contain",), ("for",), ("of",))
        return self.after[:1] == ("order",) or is_of_it

    @property
    def is_taken_off(self) -> bool:
        """That asks for it in a request to cancel, and leaves it out of a list that has been read back."""
        return has("takes off", (*self.before[-4:], *self.after[:2]))

    @property
    def as_it_is(self) -> Terms:
        """The words that describe the item that they have."""
        return (*self.before, "", *self.after[: self._pivot])

    @property
    def as_wanted(self) -> Terms:
        return (*self.before, "", *self.after) if self._pivot is None else self.after[self._pivot :]

    @property
    def _pivot(self) -> int | None:
        places = [at for at, term in enumerate(self.after) if term in _PIVOTS or term in ("instead", "want", "like")]
        with_another = (place_of(("with", word), self.after) for word in ("a", "an", "one", "the"))
        breaks = [at for at, term in enumerate(self.after) if term in (",", ".")]
        return min(places or [*(at for at in with_another if at is not None), *breaks], default=None)


def items_of(record: Record) -> tuple[Item, ...]:
    """A record that lists no items may still name several in its description: "Toaster, Sofa and Television"."""
    if record.items or not record.item:
        return record.items
    joints = r"[,;] (?:and )?| \+ " if record.item[0].islower() else r"(?:[,;] (?:and )?| and | \+ )(?=[A-Z])"
    names = re.split(joints, record.item)
    if len(names) > 1 and record.item[0].islower():
        names[-1:] = names[-1].split(" and ")
    counted = (re.fullmatch(r"(?:([1-9]\d*) ?[x×] )?(.+?)(?: [x×] ?([1-9]\d*))?", name) for name in names)
    return tuple(Item(name=one[2], quantity=int(one[1] or one[3] or 1)) for one in counted if one and one[2].strip())


def named_in(text: str, items: Sequence[Item], likeness: Likeness | None = None) -> list[Named]:
    """With `likeness`, a thing that is called by another word than its name is found too."""
    said = terms(text)
    places = _places(said, items)
    if likeness:
        places = sorted([*places, *_by_likeness(text, said, items, places, likeness)])
    places = [one for n, one in enumerate(places) if not (n and _is_its_replacement(said, places[n - 1], one))]
    cuts = [0, *(_cut(said, a[1], b[0]) for a, b in pairwise(places)), len(said)]
    found: list[Named] = []
    for n, (start, end, names) in enumerate(places):
        before, after = said[cuts[n] : start], said[end : cuts[n + 1]]
        goes_on_a_list = n > 0 and not found[-1].after and not _has_a_verb(before) and "but" not in before
        is_left_out = _is_left_out(before, after, said[:start]) or (
            goes_on_a_list and found[-1].is_left_out and ("," not in before or _list_goes_on(said, end))
        )
        found += [Named(name, before, said[start:end], after, is_left_out) for name in names]
    for n in reversed(range(len(found) - 1)):
        # In "the rake and the trowel are fine", both are.
        is_listed = not found[n].after and not _has_a_verb(found[n + 1].before) and "but" not in found[n + 1].before
        if is_listed and "are" in found[n + 1].after[:1] and _is_kept(found[n + 1].after):
            found[n] = replace(found[n], is_left_out=True, after=found[n + 1].after)
    # What follows "the lamp from the order with the rug" is still said of the lamp.
    return [
        replace(one, after=(*one.after, *following.after))
        if following and following.only_locates and not one.only_locates and not {*following.before} & {*_MARKS, "and"}
        else one
        for one, following in zip_longest(found, found[1:])
    ]


def as_a_swap(text: str, items: Sequence[Item]) -> str:
    """Turn "a red one instead of the lamp" into "the lamp for a red one". Elsewhere those words leave the lamp out."""
    return _NEW_FIRST.sub(
        lambda one: f"{one['verb']} {one['old']} for {one['new']}" if named_in(one["old"], items) else one[0], text
    )


def units_of(named: Named, items: Sequence[Item], left: Units) -> tuple[Units, bool]:
    """Return the units that it stands for, and False with them if it is not clear which of those."""
    own = {at: item for at, item in enumerate(items) if item.name == named.name}
    options = [as_option(at, item) for at, item in own.items() if left.get(at)]
    if len(options) > 1:
        options = fitting(wish_in(named.as_it_is, options, asked=False, ignore=named.word), options) or options
    units = {int(option.key): left[int(option.key)] for option in options}
    count, are_alike = _count(named, items), len({option.label for option in options}) == 1
    if count is None and are_alike and len(units) > 1 and not _means_all(named):
        count = 1
    if count is None or count >= sum(units.values()):
        return units, len(units) < 2 or count is not None or _means_all(named)
    if not are_alike:
        return units, False
    taken: dict[int, int] = {}
    for at, there in units.items():
        taken[at] = min(there, count - sum(taken.values()))
    return {at: number for at, number in taken.items() if number}, True


def apart(said: Terms) -> list[Terms]:
    """Cut "for a blue one and the red" into what is wanted for each of two alike."""
    cuts = [
        at
        for at, term in enumerate(said)
        if term == "and" and said[at + 1 : at + 2] in (("a",), ("an",), ("the",), ("one",))
    ]
    return [said[start:end] for start, end in pairwise([0, *cuts, len(said)])]


def as_option(position: int, item: Item) -> Option:
    traits = traits_in(item.options)
    label = f"{item.name} ({', '.join(described(traits))})" if traits else item.name
    return Option(str(position), label, traits, price=item.price)


def described(traits: Mapping[str, str]) -> Iterator[str]:
    """A value such as "yes" or "10" says nothing without its attribute."""
    for key, value in traits.items():
        if value.lower() in ("yes", "true"):
            yield key
        elif value.lower() in ("no", "none", "false"):
            yield f"no {key}" if key.endswith(("s", "light", "ance", "y")) or value == "none" else f"not {key}"
        else:
            is_bare = value.isdigit() or len(value) < 4 or value.lower() in ("low", "medium", "high")
            yield f"{key} {value}" if is_bare and not key.startswith("#") and "colo" not in key else value


def _places(said: Terms, items: Sequence[Item]) -> list[tuple[int, int, tuple[str, ...]]]:
    names = {name: terms(name) for name in dict.fromkeys(item.name for item in items)}
    of_options = {term for options in {item.options for item in items} for term in terms(options or "")}
    holding: dict[str, list[str]] = {}
    for name, own in names.items():
        for term in {*own, "".join(own)}:
            holding.setdefault(term, []).append(name)
    found: list[tuple[int, int, tuple[str, ...]]] = []
    at = 0
    while at < len(said):
        near = (*holding.get(said[at], ()), *holding.get("".join(said[at : at + 2]), ()))
        runs = {name: _run(said, at, names[name]) for name in near}
        length = max(runs.values(), default=0)
        words = said[at : at + length]
        longest = [name for name, run in runs.items() if run == length and length]
        by_head = [name for name in longest if _head(name) in words or length > 1 or "".join(names[name]) in words]
        is_pointed_at = any(is_cue("determiners", term) for term in said[max(at - 2, 0) : at])
        is_a_quality = bool(words) and (words[0] in of_options or is_cue("colours", words[0]))
        stands_alone = not (found and said[at + 1 : at + 2] in (("one",), ("version",))) and not is_a_quality
        meant = by_head or (longest if is_pointed_at and stands_alone and not _leads_to_a_name(said, at, names) else [])
        meant = [name for name in meant if names[name] == words] or meant
        if meant and content_words(" ".join(words)) and not "".join(words).isdigit():
            found.append((at, at + length, tuple(meant)))
            at += length
        else:
            at += 1
    return found


def _run(said: Terms, at: int, name: Terms) -> int:
    """A name may be written as one word or as two."""
    if len(name) > 1 and said[at] == "".join(name):
        return 1
    if "".join(said[at : at + 2]) in name and len(said[at : at + 2]) == 2:
        return 2
    if said[at] in _MARKS or not content_words(said[at]):
        return len(name) if said[at : at + len(name)] == name else 0
    length = next((n for n, term in enumerate(said[at:]) if term not in name or term in _MARKS), len(said) - at)
    while length and said[at + length - 1] in ("and", "for", "with", "the", "of"):
        length -= 1
    return length


@lru_cache(maxsize=4096)
def _head(name: str) -> str:
    words = [term for term in terms(re.split(r"(?i) (?:with|for|of) |[(,]", name)[0]) if term.isalpha()]
    return words[-1] if words else ""


def _leads_to_a_name(said: Terms, at: int, names: Mapping[str, Terms]) -> bool:
    """In "the smart watch", "smart" does not name the smart thermostat."""
    return any(_head(name) in said[at + 1 : at + 3] and "and" not in said[at + 1 : at + 3] for name in names)


def _by_likeness(
    text: str, said: Terms, items: Sequence[Item], taken: Sequence[tuple[int, int, object]], likeness: Likeness
) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    for found in re.finditer(r"(?i)\b(?:the|my|our|those|these|el|la|mi) (?=((?:[a-z-]+ ?){1,3}))", text):
        words = [*takewhile(content_words, found[1].split())]
        phrase = terms(" ".join(words))
        at = place_of(phrase, said)
        beginnings = [" ".join(words[:end]) for end in range(1, len(words) + 1)]
        if at is None or {*phrase} & {*_NO_THING} or any(at - 1 < end and start < at + 5 for start, end, _ in taken if
            not {*said[min(at, start) : max(at, start)]} & {"and", ",", "but", "."}):  # fmt: skip
            continue
        if said[max(at - 2, 0)] in (*_PIVOTS, "with", "on") and taken:
            continue
        scores = sorted(
            ((max(likeness(one, name) for one in beginnings), name) for name in {i.name for i in items}),
            reverse=True,
        )
        if scores and scores[0][0] >= LIKE_ITS_NAME and all(score < scores[0][0] - APART for score, _ in scores[1:2]):
            yield at, at + len(phrase), (scores[0][1],)


def _is_its_replacement(said: Terms, first: tuple[int, int, object], second: tuple[int, int, object]) -> bool:
    """In "swap the red mug for a blue mug", one mug is named."""
    between = said[first[1] : second[0]]
    after_a_pivot = between[max((at for at, term in enumerate(between) if term in (*_PIVOTS, "with")), default=0) :]
    if first[2] == second[2] and after_a_pivot[1:2] in (("a",), ("an",)) and "and" not in after_a_pivot:
        return True
    is_another = "and" in between or any(is_cue("determiners", term) for term in between[-1:])
    return first[2] == second[2] and not is_another and bool({*between} & {*_PIVOTS, "with", "a", "an"})


def _cut(said: Terms, start: int, end: int) -> int:
    """Return where the words about one item give way to those about the next."""
    breaks = [at for at in range(start, end) if said[at] in _MARKS or is_cue("clause breaks", said[at])]
    pointed = [at for at in breaks if any(is_cue("determiners", term) for term in said[at:end])]
    if not breaks:
        if "order" in said[start:end]:
            return start + said[start:end].index("order")
        cued = (at for at in range(start, end) if any(said[at : at + len(cue)] == cue for cue in cues("leaves out")))
        return next(cued, next((at for at in range(end - 1, start, -1) if is_cue("determiners", said[at])), start))
    at = (pointed or breaks)[-1]
    while at - 1 in breaks:
        at -= 1
    return at


def _is_left_out(before: Terms, after: Terms, all_before: Terms) -> bool:
    clause = before[max((at + 1 for at, term in enumerate(before) if term in _MARKS), default=0) :]
    pointer = max((at for at, term in enumerate(clause) if is_cue("determiners", term)), default=len(clause))
    lead = clause[max(pointer - 4, 0) : pointer]
    if "but" in lead[-2:] and has("everything", (*all_before, *("everyth",) * ("all" in all_before))):
        return True
    # "Not the lamp" and "don't refund the lamp" leave it out, and "I don't like the lamp" does not.
    denied = lead[lead.index("not") + 1 :] if "not" in lead else None
    is_only_told = denied is not None and lead[: lead.index("not")][-1:] in (("have",), ("has",), ("had",))
    is_refused = denied is not None and not is_only_told and (not denied or denied[-1] in _DONE_TO_IT)
    cued = [cue for cue in cues("leaves out") if cue not in (("not",), ("no",)) and place_of(cue, lead) is not None]
    if is_refused or (cued and "not" not in lead and not (cued == [("keep",)] and "to" in after[:1])):
        return True
    return _is_kept(after)


def _is_kept(after: Terms) -> bool:
    after = tuple(term for term in after if not is_cue("degrees", term))
    rest = after[: next((at for at, term in enumerate(after) if term in _MARKS or term == "but"), len(after))][:5]
    return has("is kept", rest) and "not" not in rest and not {*rest} & {*_PIVOTS}


def _has_a_verb(before: Terms) -> bool:
    return any(not (term in _MARKS or term in ("and", "or", "y") or is_cue("determiners", term)) for term in before)


def _list_goes_on(said: Terms, end: int) -> bool:
    return said[end : end + 1] in (("and",), (",",), ("or",))


def _count(named: Named, items: Sequence[Item]) -> int | None:
    """A number counts units unless it describes the thing, as in "the 2 litre kettle"."""
    lead = [term for term in named.before[-5:] if term != "x"]
    of_options = terms(" ".join(item.options or "" for item in items if item.name == named.name))
    had = sum(item.quantity for item in items if item.name == named.name)
    if "half" in lead:
        return had // 2 or None
    if spared := _SPARED.search(" ".join((*lead, "*", *named.after))):
        count = spared[1] or spared[2]
        return max(had - (int(count) if count.isdigit() else 1), 0) or None
    for at, term in enumerate(lead):
        follows = lead[at + 1 : at + 2]
        is_a_count = term in ("one", "singl") or (term.isdigit() and len(term) < 3 and int(term) > 0)
        if (
            is_a_count
            and not {*lead[at:]} & _MARKS
            and (follows in ([], ["of"]) or place_of((term, *follows), of_options) is None)
        ):
            return int(term) if term.isdigit() else 1
    return 1 if lead[-1:] in (["a"], ["an"]) else None


def _means_all(named: Named) -> bool:
    return bool({*named.before[-4:]} & {"both", "all", "those", "these", "every", "everi"})
