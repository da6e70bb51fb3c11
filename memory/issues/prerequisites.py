"""Which of an article's steps depend on earlier ones, as far as their wording shows.

A dependence that is wrongly seen only keeps the author's order, and one that is missed gives nonsense. So it errs
towards seeing them.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from memory.kit.words import stems

_GOES_ON = re.compile(
    r"^(?:and |y )?(?:then|next|now|after\w*|once|when|while|as soon as|with (?:the|it)|from there|there|wait|repeat|"
    r"luego|despu[eé]s|a continuaci[oó]n|ahora|una vez|cuando|espere|espera|repit[ae])\b"
    r"|\b(?:after (?:that|this|doing)|afterwards|once (?:that|this|done)|(?:previous|last) step|you (?:have )?just)\b"
)
_FALLS_BACK = re.compile(
    r"^(?:otherwise|failing|finally|lastly|alternatively|or|else|por [uú]ltimo|finalmente|de lo contrario)\b"
    r"|\b(?:if|should|si)\b[^,.]*\b(?:still|persists?|continues?|remains?|none|nothing|neither|else|sigue|persiste|nada"
    r"|(?:that|this|these|it) (?:fails?|(?:do|does|did)(?: not|n't) (?:work|help|fix|solve))|no (?:luck|funciona))\b"
    r"|^(?:if not|si no|still)\b|\b(?:last resort|[uú]ltimo recurso|steps? above|above steps?|steps? \d"
    r"|factory|de f[aá]brica|(?:contact|call) (?:us|our|support))\b"
)
_COMES_FIRST = re.compile(r"^(?:first\w*|before|to (?:begin|start)|(?:start|begin) by|primero|antes)\b|\bfirst\W*$")
_RESTORES = re.compile(
    r"\b(?:back|again|de nuevo|otra vez|vuelv[ae] a|"
    r"re-?(?:connect|insert|attach|fit|install|enable|open|add|pair|assemble|enter|try|plug|fill))\b"
)
_POINTS = re.compile(r"^(?:\S+ ){1,2}(?:it|them|its|their|this|that|these|those)\b|\bthe (?:new|same|old)\b")
_PREPARES = re.compile(
    r"^(?:open|go to|find|locate|remove|take|unscrew|unplug|disconnect|download|copy|note|write|create|generate|request"
    r"|uninstall|back up|(?:turn|switch|shut|power) (?:\w+ ){0,3}?(?:off|down)|(?:sign|log) out"
    r"|abr[ae]|quit[ae]|desconect[ae]|desenchuf[ae]|descarg(?:a|ue)|apag(?:a|ue))\b"
)
_ON_A_SCREEN = re.compile(
    r"^(?:tap|click|select|choose|pick|enter|type|paste|confirm|save|scroll|follow|toque|elija)\b"
)
_NEW, _KNOWN = (re.compile(rf"\b(?:{words}) ((?:[\w-]+ ?){{1,2}})") for words in ("an?|una?", "the|that|el|la"))
_CLAUSE = re.compile(r"[,.;]|\b(?:and|then|by|y)\b")


def in_workable_order(steps: Sequence[str], preferred: Sequence[str]) -> list[str]:
    """Follow the preferred order, but bring forward what a step depends on. `steps` are in the author's order."""
    sequences, needs = _dependences(tuple(steps))
    rank = [min(preferred.index(steps[place]) for place in sequence) for sequence in sequences]
    order: list[int] = []

    def add(wanted: Sequence[int]) -> None:
        for number in sorted(wanted, key=rank.__getitem__):
            if number not in order:
                add(needs[number])
                order.append(number)

    add(range(len(sequences)))
    return [steps[place] for number in order for place in sequences[number]]


@lru_cache(maxsize=1024)
def _dependences(steps: tuple[str, ...]) -> tuple[list[list[int]], list[list[int]]]:
    """Return the runs of steps that nothing may come between, and for each the earlier runs that it needs."""
    texts = [step.lower().replace("’", "'") for step in steps]
    sequences: list[list[int]] = []
    for place, text in enumerate(texts):
        if place and _follows_on(text, texts[place - 1]):
            sequences[-1].append(place)
        else:
            sequences.append([place])
    return sequences, [
        [
            at
            for at, earlier in enumerate(sequences[:number])
            if any(_needs(texts[a], texts[b]) for a in own for b in earlier)
        ]
        for number, own in enumerate(sequences)
    ]


def _follows_on(step: str, before: str) -> bool:
    if _FALLS_BACK.search(step):
        return False
    # In "sign out and sign in again", the step itself holds what it goes back on.
    opening = _CLAUSE.split(step)[0]
    return bool(
        _GOES_ON.search(step)
        or _RESTORES.search(opening)
        or _POINTS.search(opening)
        or _ON_A_SCREEN.match(step)
        or (_PREPARES.match(before) and not _RESTORES.search(before))
    )


def _needs(step: str, earlier: str) -> bool:
    introduced, referred_to = stems(" ".join(_NEW.findall(earlier))), stems(" ".join(_KNOWN.findall(step)))
    is_prepared = (_PREPARES.match(earlier) or _RESTORES.search(step)) and not _RESTORES.search(earlier)
    return bool(
        _FALLS_BACK.search(step)
        or _COMES_FIRST.search(earlier)
        or introduced & referred_to
        or (is_prepared and stems(earlier) & referred_to)
    )
