"""The ways in which one name, street or order number gets written, as regular expressions that ignore case."""

import re

from memory.kit.words import content_words

CAPITALISED = r"(?-i:[A-ZÀ-ÖØ-Þ][^\W\d_]+(?:['’-][^\W\d_]+)?)"
TITLE = r"(?:mrs?|ms|mx|miss|dr|sra?|srta|señora?|don|doña)\.? "
GREETING = (
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|thanks|thank you|sorry|hola|estimad[oa]|querid[oa]"
    rf"|buen[oa]s (?:días|tardes|noches)|gracias),? (?:{TITLE})?"
)
REPLY = r"(?:yes|no|sure|ok|okay|of course|certainly|absolutely|sí|claro)"
ORDER = r"(?:(?:order|pedido|invoice|factura|booking|subscription) (?:number |número |no\.? )?#?|#)"

_INTRODUCTION = r"(?:my name(?: is|['’]s)|i am|i['’]?m|this is|call me|me llamo|mi nombre es|soy) "
_PAUSE = r"(?=[.!?]|, (?-i:[a-z]|I\b)|$)"
_PARTICLES = ("del", "van", "von")
_EVERYDAY_WORDS = frozenset(
    """april august autumn dawn day early easter february friday january july june march may monday spring summer
    sunday winter amber black blue brown gold golden gray green grey olive pearl rose ruby scarlet silver violet white
    art baker ball banks bar bell berry best bill bird block bond book box branch bridge brook bush butler camp
    card case cash chance chase cherry chip church clay close cook cross crystal daisy dear drew duty east english
    faith field fine fish ford forest frank free french gene glass good grace grant guest guy hall hand head hill
    holiday holly home hood hope house hunt hunter iris ivy jack joy key king lake lane large law light lily little
    lock long love low major mark marsh max mills min moon new nice north page park pat penny pool pop post power price
    quick rain ray read reed rice rich ring river rob sage sharp shore short sky small smart snow south star steel
    stone storm street strong sun swift wall ward water waters weeks well wells west wild wise wolf wood woods young
    abril alba alegre blanca blanco bravo calle campo cruz domingo esperanza flor flores julio luz mar mayo mesa paz
    plaza real rico rojo rosa sierra sol valle""".split()  # noqa: SIM905
)
_KINDS_OF_STREET = (
    "street st",
    "road rd",
    "avenue ave av",
    "lane ln",
    "boulevard blvd",
    "terrace ter terr",
    "crescent cres",
    "drive dr",
    "court ct",
    "close cl",
    "place pl",
    "square sq",
    "gardens gdns",
    "circle cir",
    "parkway pkwy",
    "highway hwy",
    "avenida avda av",
)


def name_parts(name: str) -> list[str]:
    return [part for part in name.replace(",", " ").split() if len(part) > 2 and part.lower() not in _PARTICLES]


def name_forms(name: str) -> str:
    """One part of a name points to its bearer only where a person is spoken to or of."""
    words = " ".join(reversed(name.split(",", 1))).split() or [name]
    lead, forms = rf"(?:{GREETING}|{_INTRODUCTION})", []
    if len(words) > 1:
        whole, first, last = " ".join(words), words[0], words[-1]
        forms += [lead + re.escape(whole), f"{lead}?{_as_written(name, whole, f'{first} {last}')}"]
        # "Brown, Rose" may be two colours.
        filed = "(?:under|name|name:) " if _is_everyday(first) and _is_everyday(last) else ""
        forms += [filed + _as_written(f"{last}, {first}"), _as_written(f"{first[0]}. {last}")]
    for part in name_parts(name) or words:
        written = _as_written(part)
        forms.append(TITLE + written)
        if _is_everyday(part):
            forms += [rf"{lead}{written}(?! (?-i:(?!we\b)[a-z]))", f"{REPLY} {written}{_PAUSE}"]
        else:
            forms += [lead + re.escape(part), f"{REPLY},? {written}{_PAUSE}"]
    return "|".join(forms)


def bare_name_forms(name: str) -> list[str]:
    """In a text about its bearer any part counts, but an everyday word only if it ends what is said to them."""
    return [
        rf"(?<=(?-i:[a-z]), ){_as_written(part)}(?=[.!?]|$)" if _is_everyday(part) else _as_written(part)
        for part in name_parts(name)
    ]


def street_forms(street: str) -> str:
    words = (word.strip(",.") for word in street.split())
    return r"\.?[\s,]+".join(f"(?:{'|'.join(_spellings(word)) or re.escape(word)})" for word in words)


def street_words(street: str) -> list[str]:
    """Return the words that stand in each of its forms."""
    return [word for word in re.findall(r"[^\W_]+", street) if not _spellings(word)]


def reference_forms(reference: str) -> str:
    """People write ORD-5006 as "ORD 5006" and "order 5006" too, whereas "order 5006 units" is an amount."""
    if not (parts := re.fullmatch(r"([A-Za-z]*)[#_-]?(\d{3,})", reference)) or reference.isdecimal():
        return re.escape(reference)
    by_number = rf"(?<!can )(?<!you ){ORDER}{parts[2]}(?! (?:units|pieces|items|or more)\b)"
    return "|".join([re.escape(reference), by_number, *([f"{parts[1]}[ -]?{parts[2]}"] if parts[1] else [])])


def _as_written(*names: str) -> str:
    forms = {form for name in names for form in (name.title(), name) if not form.islower() or " " in form}
    return f"(?-i:{'|'.join(map(re.escape, sorted(forms or names)))})"


def _is_everyday(word: str) -> bool:
    return word.lower() in _EVERYDAY_WORDS or not content_words(word)


def _spellings(word: str) -> list[str]:
    return [one for kind in _KINDS_OF_STREET if word.lower() in kind.split() for one in kind.split()]
