"""Whether somebody says that they are not the customer. The reader cannot tell, since it does not know the name."""

import re

from app.dialogue import commands as c
from app.dialogue.text.own_words import own_words
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from memory.identity.scopes import CustomerScope

_DENIAL = r"(?:^|\b(?:i'?m|i am|this is|yo) )(?:actually |really )?(?:not|no soy)|\b(?:this isn'?t|no soy)"
_ABSENCE = r"(?:'s| is| has| just| ya| se)* (?:left|gone|went|out|away|not here|isn'?t here|fue|no esta)\b"
_SAYS_WHO = (c.StateFact, c.WithdrawFact, c.Introduce, c.Remark, c.Inform, c.Affirm, c.Deny, c.Unclear)


def with_speaker_checked(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    """Whoever is not the customer is signed out, and what they say of themselves is not the customer's."""
    if not isinstance(turn.scope, CustomerScope) or c.SignOut() in commands:
        return commands
    said = own_words(turn.said.text)
    clauses = [plain(clause) for clause in re.split(r"[,.;!?\n]", said)]
    if not any(re.search(f"{_DENIAL}|{_ABSENCE}", clause) for clause in clauses):
        return commands
    full_name = plain(turn.memory.customers.describe(turn.scope).name)
    if not (first_name := re.escape(full_name.partition(" ")[0])):
        return commands
    # "I'm not Michael, I go by Mike" is a correction of the name, and not of the person.
    if re.search(r"(?i)\b(?:call me|go by|spel\w+|prefer|ll[aá]m[ae]me)\b", said):
        return commands
    pattern = rf"(?:{_DENIAL}) {first_name}\b(?!')|^{first_name}{_ABSENCE}"
    if any(re.search(pattern, clause) for clause in clauses):
        return [c.SignOut(), *(one for one in commands if not isinstance(one, _SAYS_WHO))]
    return commands
