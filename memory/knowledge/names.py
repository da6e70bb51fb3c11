"""The names that a company's articles use, such as those of its products and plans."""

import re
from collections import Counter
from collections.abc import Iterable

MOST_NAMES = 300
# A capital tells nothing at the start of a sentence, a line or a list's item, unless the word has a second within it.
_NAME = re.compile(r"(?:(?<=[a-z,] )|\b(?=[A-Z][a-z]+[A-Z][a-z]))[A-Z][A-Za-z'’-]{2,}(?: [A-Z][A-Za-z'’-]+){0,2}")


def names_in(texts: Iterable[str]) -> tuple[str, ...]:
    """Return those that the most articles use first."""
    counts = Counter(name for text in texts for name in dict.fromkeys(_NAME.findall(text)))
    return tuple(name for name, _ in counts.most_common(MOST_NAMES))
