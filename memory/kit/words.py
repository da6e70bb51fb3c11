"""The words of a text that carry its subject."""

import re

import snowballstemmer

_WORD = re.compile(r"[^\W_]+(?:['’.\-][^\W_]+)*")
_FUNCTION_WORDS = frozenset(
    """a about after again all already also always am an and any anything are as at back be because been before being
    but by can cannot could did do does doing done even ever every for from get gets getting go goes going got had has
    have having he hello her here hi his how i if in into is it its just keep keeps kept know let like me more much my
    need no not now of on once one only onto or our ours over please really she should so some something still such
    than thank thanks that the their them then there these they thing this those to too tried try trying twice uh um
    under up us very want was we were what when where whether which while who why will with would yeah yes yet you
    your
    al aún como con de del el ella en es ese eso esta este esto está fue ha han la las le lo los mi mis muy para pero
    por que qué se sigue su sus sí te todavía tu un una uno y ya yo""".split()  # noqa: SIM905
)


def content_words(text: str) -> list[str]:
    """Return lower-case words in order, without those that any sentence might hold."""
    words = (word.lower().replace("’", "'") for word in _WORD.findall(text))
    bare = (word.partition("'")[0] for word in words if not word.endswith("n't"))
    return [word for word in bare if word not in _FUNCTION_WORDS]


def stems(text: str) -> set[str]:
    """Hyphens are dropped, so that "Wi-Fi" meets "wifi"."""
    return set(snowballstemmer.stemmer("english").stemWords([word.replace("-", "") for word in content_words(text)]))


def identifiers(text: str) -> set[str]:
    """Return error codes and reference numbers: letters with digits, or three digits and more."""
    words = (word.replace("-", "") for word in content_words(text))
    quantity = re.compile(r"\d{1,2}|v?[\d.]+\.\d+|\d+(st|nd|rd|th|am|pm|x|s|m|h|d|k|g|[kmgt]b|[mg]hz|min|mins|hrs?)")
    return {word for word in words if re.search(r"\d", word) and not quantity.fullmatch(word)}


def printable_line(text: str) -> str:
    """Return another system's text on one line, with a space for whatever cannot be printed."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def shortened(text: str, most: int = 300) -> str:
    """Return the text on one line, cut at a word if it is too long to quote."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + "…"
