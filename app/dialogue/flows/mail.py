"""A turn by mail. It is answered from memory, since the reply goes to the address on file, but it changes nothing."""

from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue import dispatch
from app.dialogue.flows import mail_confirmation, problems
from app.dialogue.state import Question
from app.dialogue.turn import Turn
from memory.identity.codes import CodeResult
from memory.identity.senders import SenderScope

_SAYS_NOTHING = (c.Social, c.Unclear, c.AskRepeat)


def take_turn(turn: Turn, commands: list[c.Command], code: CodeResult | None) -> None:
    threads, visit = turn.memory.mail_threads, turn.visit
    if (thread := threads.of(visit)) is None:
        dispatch.take_turn(turn, commands, code)
        return
    # A code would prove some other address, and what is remembered would then be mailed to this one.
    turn.services = replace(turn.services, code_routes=())
    if (sender := threads.sender(visit)) is None:
        dispatch.take_turn(turn, commands, code)
        return
    if code is CodeResult.VERIFIED:
        # A rep's code has just proved the thread so far, and merging issues is no command that could wait.
        problems.join_issues(turn)
    turn.visit = replace(visit, scope=sender)
    turn.choose_language()
    with turn.memory.pending_changes.answering(sender, turn.said):
        _answer(turn, commands, code)
        _keep_need(turn, commands, sender)
    if visit.claimed:
        turn.memory.visits.claim(visit, address=thread.address)


def _answer(turn: Turn, commands: list[c.Command], code: CodeResult | None) -> None:
    awaiting = turn.state.awaiting
    if turn.silent or code:
        dispatch.take_turn(turn, commands, code)
    elif (
        mail_confirmation.question_put(turn.memory, turn.visit, awaiting)
        and awaiting
        and _only(commands, *_SAYS_NOTHING)
    ):
        # This mail has spent the link, so "thanks" must bring another.
        turn.taken_up.append(turn.said.id)
        mail_confirmation.insist(turn, awaiting)
        dispatch.close_turn(turn)
    elif _only(commands, c.GiveAddress, c.WantCode, c.Social) and not _only(commands, c.Social):
        turn.tell("mail_takes_no_address")
    else:
        # An address beside other words is nearly always a signature.
        dispatch.take_turn(turn, [one for one in commands if not isinstance(one, c.GiveAddress | c.WantCode)], code)
        if any(isinstance(command, c.StateFact) for command in commands) and not turn.asks(Question.FACT):
            turn.tell("mail_change_needs_link")


def _only(commands: list[c.Command], *kinds: type) -> bool:
    return all(isinstance(command, kinds) for command in commands)


def _keep_need(turn: Turn, commands: list[c.Command], sender: SenderScope) -> None:
    """Until the link is pressed a brief shows nothing of an earlier issue, so the words about it are kept apart."""
    if turn.issue and turn.issue.conversations - {sender.thread}:
        for command in commands:
            if isinstance(command, c.ReportProblem):
                turn.memory.requests.note(turn.visit, command.text, turn.said, met=False)
