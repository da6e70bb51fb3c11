"""Asking for proof, and taking a stranger's details."""

from app.dialogue.flows.handover import is_queued, offer_person
from app.dialogue.spoken.phonetic_matching import is_their_name
from app.dialogue.state import Awaiting, Question, State
from app.dialogue.turn import Turn
from handover.queue.queue import Reason
from memory.conversations.events import Channel
from memory.identity.addresses import parse_address
from memory.identity.codes import CodeResult, is_landline
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof
from memory.kit.errors import Refused, TooMany

MAX_WAITING = 3
NAME_ATTEMPTS = 3


def require_proof(turn: Turn) -> None:
    """Put the message by until the visitor has proved who they are."""
    if turn.said.id not in turn.state.need_proof:
        turn.state.need_proof = [*turn.state.need_proof, turn.said.id][-MAX_WAITING:]
    if turn.asks(Question.CODE, Question.ADDRESS):
        return
    if turn.memory.codes.awaited_at(turn.visit):
        ask_for_the_code(turn)
    else:
        turn.tell("proof_needed")
        send_code(turn)


def ask_for_the_code(turn: Turn, task: Awaiting | None = None) -> None:
    elsewhere = turn.memory.codes.went_elsewhere(turn.visit)
    turn.ask(task or Question.CODE, "code_still_needed_elsewhere" if elsewhere else "code_still_needed")


def want_code(turn: Turn, *, elsewhere: bool = False) -> None:
    if turn.verified and not turn.memory.codes.awaited_at(turn.visit):
        turn.tell("already_verified")
    elif not turn.asks(Question.CODE):
        send_code(turn, elsewhere=elsewhere or turn.memory.codes.went_elsewhere(turn.visit))


def send_code(turn: Turn, *, elsewhere: bool = False) -> None:
    """The wording is the same whether or not the address is on file."""
    address, routes = turn.visit.claimed, turn.services.code_routes
    if address and address.kind == "phone" and not turn.verified:
        takes_no_texts = is_landline(address)
        elsewhere = elsewhere or takes_no_texts or (turn.spoken and "phone" not in routes)
    elif elsewhere:
        turn.ask(Question.ADDRESS, "which_address")
        return
    if not routes:
        turn.tell("cannot_send")
        offer_person(turn, Reason.PROOF)
    elif address is None:
        turn.ask(Question.ADDRESS, "which_address")
    elif address.kind not in routes and not elsewhere:
        turn.ask(Question.ADDRESS, f"cannot_send_{address.kind}")
    elif turn.memory.codes.already_proved(turn.visit, address):
        turn.ask(Question.ADDRESS, "second_proof")
    else:
        try:
            turn.memory.codes.send(turn.visit, address, elsewhere=routes if elsewhere else ())
        except TooMany:
            turn.tell("code_locked")
            offer_person(turn, Reason.PROOF)
        else:
            # A spoken mail address is read back, since it may have been misheard.
            shown = address.value if turn.spoken else turn.line("that_address")
            if address.kind == "phone":
                shown = turn.line("number_ending", digits=address.value[-4:])
            key = "code_sent_elsewhere" if elsewhere else "code_sent_to_add" if turn.verified else "code_sent"
            turn.ask(Question.CODE, key, address=shown)


def code_not_enough(turn: Turn, result: CodeResult) -> None:
    turn.misheard = turn.said.confidence is not None
    match result:
        case CodeResult.CALL_IN_WRONG:
            turn.ask(Question.CALL_IN_CODE, "call_in_wrong")
        case CodeResult.CALL_IN_LOCKED:
            turn.ask(Question.WANT_CODE, "call_in_locked")
        case CodeResult.WRONG | CodeResult.WRONG_LENGTH:
            turn.ask(Question.CODE, f"code_{result}")
        case CodeResult.EXPIRED:
            turn.ask(Question.WANT_CODE, "code_expired")
        case CodeResult.NEEDS_SECOND_PROOF:
            turn.ask(Question.ADDRESS, "second_proof")
        case CodeResult.LOCKED | CodeResult.AMBIGUOUS:
            turn.tell("code_locked" if result is CodeResult.LOCKED else "proof_ambiguous")
            offer_person(turn, Reason.PROOF)
        case CodeResult.ON_ANOTHER_RECORD | CodeResult.ADDRESS_ADDED:
            turn.tell("address_added" if result is CodeResult.ADDRESS_ADDED else "address_on_another_record")


def give_address(turn: Turn, text: str, awaiting: Awaiting | None, *, alone: bool) -> None:
    asked = awaiting.question if awaiting else None
    try:
        address = parse_address(text, turn.memory.tenants.describe(turn.scope).region)
    except Refused:
        if alone:
            turn.missed = True
            turn.ask(Question.CONTACT if asked is Question.CONTACT else Question.ADDRESS, "address_unclear")
        return
    turn.visit = turn.memory.visits.claim(turn.visit, address=address)
    if isinstance(turn.scope, CustomerScope):
        if address in {on_file.address for on_file in turn.memory.customers.describe(turn.scope).addresses}:
            if alone:
                turn.tell("address_on_file")
        elif address.kind in turn.services.code_routes:
            turn.ask(Question.WANT_CODE, "offer_to_add", address=address.value)
    elif asked in (Question.ADDRESS, Question.CODE):
        send_code(turn)
    elif turn.state.not_customer:
        take_details(turn, contact_given=True)
    elif is_queued(turn):
        turn.tell("contact_noted")
        turn.complete = True
    elif alone:
        turn.ask(Question.WANT_CODE, "offer_code")


def introduce(turn: Turn, name: str, awaiting: Awaiting | None, *, alone: bool) -> None:
    if not turn.verified:
        turn.visit = turn.memory.visits.claim(turn.visit, name=name[:100])
    elif turn.spoken and alone and len(name.split()) > 1:
        check_name(turn, None)
        return
    if awaiting and awaiting.question is Question.NAME:
        take_details(turn, contact_given=False)
    elif alone and awaiting and awaiting.question is Question.ADDRESS:
        turn.ask(awaiting, "which_address")
    elif alone:
        turn.tell("thanks")
        turn.ask(Question.PROBLEM, "how_can_i_help")


def check_name(turn: Turn, awaiting: Awaiting | None) -> None:
    """A verified caller gives a name. It is matched with their own record alone, and proves nothing."""
    earlier = [turn.memory.log.message(turn.scope, said) for said in (awaiting.about if awaiting else ())]
    attempts = [*(said for said in earlier if said), turn.said]
    on_record = turn.memory.customers.describe(turn.scope).name if isinstance(turn.scope, CustomerScope) else ""
    if not on_record or is_their_name([said.text for said in attempts], on_record):
        turn.tell("thanks")
        turn.ask(Question.PROBLEM, "how_can_i_help")
    elif len(attempts) < NAME_ATTEMPTS:
        asking = Awaiting(question=Question.NAME, about=[said.id for said in attempts])
        turn.ask(asking, "spell_name" if earlier else "name_differs")
    else:
        turn.tell("others_are_private")
        offer_person(turn, Reason.PROOF)


def not_customer(turn: Turn, *, asks_more: bool) -> None:
    if turn.verified:
        return
    turn.state.not_customer, turn.state.need_proof = True, []
    if not asks_more:
        turn.tell("not_customer")
        take_details(turn, contact_given=False)


def take_details(turn: Turn, *, contact_given: bool) -> None:
    if turn.visit.claimed and (contact_given or turn.visit.claimed_name):
        if turn.asks(Question.NAME, Question.CONTACT):
            turn.question = None
        if not turn.memory.commitments.all(turn.scope):
            promise = turn.line("details_promise")
            turn.memory.commitments.make(
                turn.scope, promise, owed_by=turn.line("assistant"), due=None, source=turn.reply_id
            )
        turn.memory.queue.open(turn.visit, Reason.LEFT_DETAILS, turn.said.id)
        turn.tell("details_passed_on")
        turn.complete = True
    elif turn.visit.claimed_name:
        turn.ask(Question.CONTACT, "which_contact")
    else:
        turn.ask(Question.NAME, "which_name")


def sign_out(turn: Turn) -> None:
    """The next person at this browser or phone must find nothing of the last."""
    if not turn.verified or turn.visit.channel not in (Channel.CHAT, Channel.PHONE):
        turn.tell("not_signed_in")
        return
    on_the_site = turn.visit.proof is Proof.SITE_TOKEN and not turn.spoken
    turn.visit, turn.state, turn.records = turn.memory.proofs.end(turn.visit, turn.said.id), State(), []
    turn.statements, turn.sources, turn.question, turn.to_advise = [], [], None, None
    turn.tell("signed_out_of_chat" if on_the_site else "signed_out")
