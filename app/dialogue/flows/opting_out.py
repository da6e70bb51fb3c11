"""A customer wants no more messages sent after them, or wants them again."""

from app.dialogue.commands import OptOut
from app.dialogue.turn import Turn
from memory.identity.addresses import AddressKind
from memory.identity.scopes import CustomerScope
from memory.identity.senders import SenderScope


def opt_out(turn: Turn, command: OptOut) -> None:
    if not isinstance(turn.scope, CustomerScope):
        return
    kind = command.kind
    if isinstance(turn.scope, SenderScope):
        # A From line is no proof, but nobody should have to prove who they are to stop mail to that very address.
        if kind == "phone" or not command.out:
            turn.tell("opt_not_by_mail")
            return
        kind = "email"
    kinds: list[AddressKind] = [kind] if kind else ["email", "phone"]
    turn.memory.opt_outs.set_for(turn.scope, kinds, out=command.out)
    turn.tell("opted_out" if command.out else "opted_in", messages=turn.line(f"messages_by_{kind or 'any_way'}"))
