"""Brings a form's values together with what a colleague has saved since the form was opened."""

import json
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from fastapi import HTTPException, status
from pydantic import JsonValue

from app.console.setup.schemas import Given
from memory.kit.words import shortened

SHOWN_CHARS = 600

Values = Mapping[str, JsonValue]


class Edited(Given):
    overwrite: bool = False
    """They have been shown the colleague's change, and want their own in its place."""


def merged(what: str, *, was: JsonValue, mine: JsonValue, theirs: JsonValue, overwrite: bool) -> JsonValue:
    """Two changes to a list are both kept. Two to anything else are refused with 412, for the page to ask about."""
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    if isinstance(was, list) and isinstance(mine, list) and isinstance(theirs, list):
        old, own, other = ([_filled(item) for item in items] for items in (was, mine, theirs))
        kept = [item for item in other if item in own or item not in old]
        return [*kept, *(item for item in own if item not in old and item not in kept)]
    if overwrite:
        return mine
    raise overtaken(what, theirs, was)


def overtaken(what: str, theirs: JsonValue, was: JsonValue = None) -> HTTPException:
    shown = theirs if isinstance(theirs, str) else json.dumps(_filled(theirs), ensure_ascii=False)
    if theirs is None:
        now = "It is now empty or gone."
    elif isinstance(was, str) and len(shown) > SHOWN_CHARS:
        now = f"In it, they {shortened('; '.join(_rewordings(was, shown)), SHOWN_CHARS) or 'changed the spacing'}."
    else:
        now = f"It is now: {shortened(shown, SHOWN_CHARS)}"
    return HTTPException(
        status.HTTP_412_PRECONDITION_FAILED, f"Since you opened this, a colleague changed {what}. {now}"
    )


def merged_all(
    changes: Mapping[str, tuple[JsonValue, JsonValue, JsonValue]], *, overwrite: bool
) -> dict[str, JsonValue]:
    """Each is `(was, mine, theirs)` under its name. One refusal names every clash, since `overwrite` covers all."""
    values, clashes = {}, []
    for what, (was, mine, theirs) in changes.items():
        try:
            values[what] = merged(what, was=was, mine=mine, theirs=theirs, overwrite=overwrite)
        except HTTPException as clash:
            clashes.append(clash.detail)
    if clashes:
        raise HTTPException(status.HTTP_412_PRECONDITION_FAILED, "\n\n".join(clashes))
    return values


def merged_fields(*, was: Values, mine: Values, theirs: Values, overwrite: bool) -> dict[str, JsonValue]:
    changes = {f"the {key}": (was.get(key), value, theirs.get(key)) for key, value in mine.items()}
    return dict(zip(mine, merged_all(changes, overwrite=overwrite).values(), strict=True))


def _rewordings(was: str, now: str) -> Iterator[str]:
    old, new = (re.split(r"(?<=[.!?])\s+|\s*\n\s*", text) for text in (was, now))
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change == "delete":
            yield f"removed “{' '.join(old[start:end])}”"
        elif change != "equal":
            yield f"wrote “{' '.join(new[new_start:new_end])}”"


def _filled(item: JsonValue) -> JsonValue:
    """A form leaves out of a list's item what the file's model fills in with nothing."""
    return {key: value for key, value in item.items() if value not in (None, [])} if isinstance(item, dict) else item
