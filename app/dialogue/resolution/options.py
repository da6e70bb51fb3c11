"""Which of several options a customer's words pick: "the blue one", "the cheaper", "same but waterproof"."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from app.dialogue.text.terms import Terms, cues, has, is_cue, place_of, terms
from memory.kit.words import content_words

Trait = tuple[str, str]
"""An attribute and its value. What an option is called counts as the attribute NAME."""
NAME = ""

_SIZES = {
    "xs": ("extra small", "x small"),
    "s": ("small",),
    "m": ("medium",),
    "l": ("large",),
    "xl": ("extra large", "x large"),
    "xxl": ("extra extra large", "double extra large", "double xl", "2xl", "xx large"),
}
_SCALE = ("xs", "s", "small", "twin", "m", "medium", "l", "large", "queen", "xl", "king", "xxl")
_LACKS = re.compile(r"(?i)(?:no|none|false|not .*|no .*|non-.*)")
_MEASURES = re.compile(r"(?i)size|capacity|length|height|diameter|volume|storage")
_NEAR = 3


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    traits: Mapping[str, str]
    value: object = field(default=None, compare=False)
    price: Decimal | None = None
    other_words: Sequence[str] = ()
    is_available: bool = True


@dataclass(frozen=True)
class Mention:
    traits: frozenset[Trait]
    """What the words may stand for. An option needs one of them."""
    is_negated: bool = False

    def holds_for(self, option: Option) -> bool:
        return self.traits.isdisjoint(option.traits.items()) == self.is_negated


@dataclass(frozen=True)
class Wish:
    mentions: tuple[Mention, ...] = ()
    rank: str | None = None
    """The section of the lexicon that has its comparison."""
    wants_the_same: bool = False

    def __bool__(self) -> bool:
        return bool(self.mentions or self.rank or self.wants_the_same)

    def after(self, earlier: "Wish") -> "Wish":
        """What is said later about an attribute takes the place of what was said before."""
        said = {key for mention in self.mentions for key, _ in mention.traits}
        if NAME in said or (self.wants_the_same and not self.mentions):
            return self
        kept = [mention for mention in earlier.mentions if not any(key in said for key, _ in mention.traits)]
        return replace(self, mentions=(*kept, *self.mentions), rank=self.rank or earlier.rank)


def traits_in(options: str | None) -> dict[str, str]:
    """Read an item's options: "colour: blue, size: M", or "Blue / M"."""
    if options and ":" in options:
        return dict(re.findall(r"([^,:]+?): ?(.*?)(?:, (?=[^,:]+:)|$)", options))
    return {f"#{n}": value for n, value in enumerate(re.split(r", | / ", options or "")) if value}


def wish_in(said: Terms, options: Sequence[Option], *, asked: bool, ignore: Collection[str] = ()) -> Wish:
    """Words in `ignore` pick nothing by themselves, and a bare letter does so only when it was `asked` for."""
    free, mentions = list(said), []
    traits = {trait for option in options for trait in option.traits.items()}
    rank = next((one for one in _RANKS if has(one, said)), None)
    for phrase, meant in sorted(_phrases(options, traits).items(), key=lambda pair: -len(pair[0])):
        while (at := place_of(phrase, free)) is not None:
            free[at : at + len(phrase)] = [""] * len(phrase)
            is_slight = len(phrase) == 1 and (len(phrase[0]) == 1 or phrase[0] in ignore)
            if not is_slight or asked or _named_near(said, at, meant):
                mentions.append(Mention(_named_near(said, at, meant) or meant, _is_negated(free, at)))
    mentions += _by_attribute(free, traits, mentions)
    words = {trait: _words(trait[1]) for trait in traits if not _LACKS.fullmatch(trait[1]) or trait[0] == NAME}
    for option in options:
        if NAME in option.traits:
            name = (NAME, option.traits[NAME])
            # The other words for a listed choice are whole phrases, and those from a look-up are keywords.
            words[name] |= set() if isinstance(option.value, str) else _words(" ".join(option.other_words))
            words[name] |= {"card"} if has("payment cards", terms(" ".join([name[1], *option.other_words]))) else set()
    of_attributes = {term for key, _ in traits for term in terms(key)}
    for at, term in enumerate(free):
        is_slight = term in ignore or term in of_attributes or (len(term) < 2 + (not term.isdigit()) and not asked)
        meant = frozenset(trait for trait, own in words.items() if term in own and (not is_slight))
        keys = {key for key, _ in meant}
        if meant and (asked or keys == {NAME} or len(meant) < sum(key in keys for key, _ in traits)):
            mentions.append(Mention(_named_near(said, at, meant) or meant, _is_negated(free, at)))
        elif is_cue("colours", term) and (key := next((key for key, _ in traits if "color" in terms(key)), None)):
            mentions.append(Mention(frozenset({(key, term)}), _is_negated(free, at)))
    return Wish(tuple(mentions), rank, has("the same", free))


def fitting(wish: Wish, options: Sequence[Option], now: Option | None = None) -> list[Option]:
    """Return those that can be had and fit, the nearest to the one that they have `now` first.

    What they did not speak of should stay as it is, so an option that leaves all of that alone is the only one.
    """
    mentions = _without_the_old(wish.mentions, now)
    found = [one for one in options if one.is_available and all(mention.holds_for(one) for mention in mentions)]
    if not found and now is None and all(NAME in one.traits for one in options):
        found = _most_named(mentions, [one for one in options if one.is_available])
    if wish.rank:
        found = _ranked(wish.rank, found, now)
    if now is None:
        return found
    if wish.wants_the_same and not mentions and not wish.rank:
        return [one for one in found if one.traits == now.traits]
    spoken_of = {key for mention in mentions for key, value in mention.traits if len(mention.traits) == 1}

    def changes(option: Option) -> int:
        named = spoken_of | {key for one in mentions for key, _ in one.traits & option.traits.items()}
        named |= {key for one in mentions if one.is_negated for key, _ in one.traits}
        named |= {key for key in option.traits if wish.rank in ("larger", "smaller") and _MEASURES.search(key)}
        return sum(value != now.traits.get(key, value) for key, value in option.traits.items() if key not in named)

    found = sorted((one for one in found if one.traits != now.traits), key=changes)
    return [one for one in found if wish and not changes(one)] or found


def _most_named(mentions: Sequence[Mention], options: Sequence[Option]) -> list[Option]:
    """A word that many options share, or that stands there by chance, does not rule out the one that was named."""
    allowed = [one for one in options if all(said.holds_for(one) for said in mentions if said.is_negated)]
    scores = [
        sum(1 / len(said.traits) for said in mentions if not said.is_negated and said.holds_for(one)) for one in allowed
    ]
    return [one for one, score in zip(allowed, scores, strict=True) if score and score == max(scores)]


def _without_the_old(mentions: Sequence[Mention], now: Option | None) -> list[Mention]:
    """In "the red is wrong, blue please", red is what they have."""
    new = {key for one in mentions if now and not one.holds_for(now) for key, _ in one.traits if not one.is_negated}
    return [
        one
        for one in mentions
        if not (now and not one.is_negated and one.holds_for(now) and {key for key, _ in one.traits} <= new)
    ]


_RANKS = ("lower price", "higher price", "largest", "smallest", "larger", "smaller")


def _ranked(rank: str, options: list[Option], now: Option | None) -> list[Option]:
    def measure(option: Option) -> Decimal | None:
        if "price" in rank:
            return option.price
        value = next((value.lower() for key, value in option.traits.items() if _MEASURES.search(key)), "")
        if value in _SCALE:
            return Decimal(_SCALE.index(value))
        number = re.search(r"(\d+(?:\.\d+)?) ?(tb|l\b|lit)?", value)
        return Decimal(number[1]) * (1000 if number[2] else 1) if number else None

    sign = -1 if rank in ("higher price", "largest", "smaller") else 1
    measured = [(sign * size, option) for option in options if (size := measure(option)) is not None]
    if rank in ("larger", "smaller") and now and (present := measure(now)) is not None:
        measured = [(size, option) for size, option in measured if size > sign * present]
    elif rank in ("larger", "smaller"):
        measured = [(-size, option) for size, option in measured]
    elif not measured:
        return options
    return [option for size, option in measured if size == min(size for size, _ in measured)]


def _phrases(options: Sequence[Option], traits: Collection[Trait]) -> dict[Terms, frozenset[Trait]]:
    found: dict[Terms, frozenset[Trait]] = {}
    wordings = [(wording, trait) for trait in traits for wording in _wordings(trait)]
    wordings += [(words, (NAME, option.traits[NAME])) for option in options for words in option.other_words]
    for wording, trait in wordings:
        if phrase := terms(wording):
            found[phrase] = found.get(phrase, frozenset()) | {trait}
    return found


def _wordings(trait: Trait) -> Iterator[str]:
    key, value = trait
    if key != NAME and value.lower() in ("yes", "no", "none", "true", "false"):
        return
    yield from (value, value.replace("-", ""), value.replace(" ", ""), *_SIZES.get(value.lower(), ()))
    # Of "1TB SSD", the measure is enough.
    yield from re.findall(r"^[\d.]+ ?[^\W\d]+(?= )", value)


def _by_attribute(free: list[str], traits: Collection[Trait], named: Sequence[Mention]) -> Iterator[Mention]:
    """ "Waterproof" and "no backlight" name an attribute that a thing has or lacks."""
    taken = {key for mention in named for key, _ in mention.traits if not mention.is_negated}
    for key in sorted({key for key, _ in traits} - {NAME} - taken):
        lacking = frozenset(one for one in traits if one[0] == key and _LACKS.fullmatch(one[1]))
        is_a_switch = any(one[0] == key and one[1].lower() in ("yes", "true") for one in traits)
        own = terms(key)
        phrase = next((one for one in (own, own[:1], own[-1:]) if place_of(one, free) is not None), ())
        if (lacking or is_a_switch) and (at := place_of(phrase, free)) is not None:
            is_unwanted = _is_negated(free, at) or free[at + len(phrase) :][:1] in (["no"], ["none"])
            free[at : at + len(phrase)] = [""] * len(phrase)
            yield Mention(lacking or frozenset({(key, "no")}), is_negated=not is_unwanted)


def _words(value: str) -> set[str]:
    return set(terms(" ".join(content_words(value))))


def _named_near(said: Terms, at: int, meant: frozenset[Trait]) -> frozenset[Trait]:
    """Of "black frame, green lenses" and "8GB of RAM", the nearest name of an attribute says which is meant."""
    shared = set.intersection(*({*terms(key)} for key, _ in meant)) if len({key for key, _ in meant}) > 1 else set()
    for offset in (1, 2, -1, -2, _NEAR):
        between = said[at + 1 : at + offset] if offset > 0 else said[max(at + offset, 0) : at]
        term = said[at + offset] if 0 <= at + offset < len(said) and not {",", "and"} & {*between} else ""
        if found := frozenset(trait for trait in meant if term in {*terms(trait[0])} - shared):
            return found
    return frozenset()


def _is_negated(said: Sequence[str], at: int) -> bool:
    while True:
        if any(tuple(said[max(at - len(cue), 0) : at]) == cue for cue in cues("negations")):
            # A "no" that opens the message answers the read-back.
            return not (at == 1 and said[0] == "no" and len(said) > 2 and is_cue("fillers before a value", said[1]))
        if not at or not is_cue("fillers before a value", said[at - 1]):
            return False
        at -= 1
