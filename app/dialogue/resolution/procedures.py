"""Which declared procedure a message asks for.

The reader knows that something is asked for, and five kinds of request by heart. Any other is known by the procedure
reader, from its description and examples. How sure that must be depends on what else the words could be doing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from app.dialogue import commands as c
from app.dialogue.procedures.eligibility import is_eligible
from app.dialogue.resolution import answers
from app.dialogue.resolution.clauses import Clause, clauses_of, is_countermanded, kinds_named, named_records, start_of
from app.dialogue.resolution.leftovers import UNDECLARED, stands, still_asked
from app.dialogue.resolution.meaning import Meant, meant_by
from app.dialogue.text.terms import has, terms
from app.dialogue.text.tokens import trimmed
from app.dialogue.turn import Turn
from app.dialogue.understanding.wording import poses_as_an_instruction
from memory.config.agents import built_in_procedures
from memory.kit.words import stems
from memory.procedures.format import SlotType
from memory.procedures.program import Program
from memory.records.kinds import BUILT_IN_KINDS
from memory.records.records import TRAINED_ACTIONS, Record

IF_ASKED, LIKELY, PLAINLY, IF_ONLY_TOLD, BEYOND_DOUBT = -1.5, 0.0, 2.0, 3.0, 6.0
"""Log odds."""
_AS_GOOD = 3.0
"""Within these log odds of each other, the customer's records decide between two procedures."""
_MAY_BE, _LIKELY, _VERY_LIKELY = 0.1, 0.5, 0.65
"""The reader's chance that something is asked for."""
_PLAIN, _NEAR_A_QUESTION = 0.85, 0.25
"""A question that is read with this confidence asks for a built-in procedure only if its cosine is at least that."""
_ONLY_TO_KNOW = terms("know see check tell show confirm look find status details")
_ASKS_FOR_NONE = (c.Social, c.Affirm, c.Deny, c.Unsure, c.Choose, c.GiveAddress, c.Introduce, c.AskRepeat, c.SignOut)
_WISHES = (c.Social("want_help"), c.Social("complain"))
_MAY_HIDE_ONE = (c.RequestAction, c.AskQuestion, c.AskRecord, c.ReportProblem, c.Remark, c.Inform, c.Unclear, c.Cancel)


def with_procedures(turn: Turn, commands: list[c.Command]) -> list[c.Command]:
    offered = turn.memory.agents.current(turn.scope).programs_of(turn.visit.agent)
    programs = {name: one for name, one in offered.items() if one.procedure.examples and not one.procedure.guide}
    if turn.silent or c.are_grounded(commands) or not any(one.span[1] for one in commands):
        return commands
    turn.commands, requests = commands, list[c.RequestAction]()
    clauses = [*clauses_of(turn, commands, programs)]
    sought = _worth_seeking(turn, clauses, programs) if _may_ask(turn, commands) else {}
    meant = meant_by(turn, clauses, programs, sought) if sought else {}
    is_any_asked = any(_is_asked(one) and meant.get(one.span) for one in clauses)
    for clause in clauses:
        known = [one for one in _requests(clause.read) if one.action in offered]
        # Beside a request, what is only told is mostly its reason.
        is_a_reason = is_any_asked and not _is_asked(clause) and not kinds_named(turn, clause.text)
        least = BEYOND_DOUBT if is_a_reason else IF_ASKED
        likely = [one for one in meant.get(clause.span, []) if one.odds >= least or one.span != clause.span]
        if not all(one.action in TRAINED_ACTIONS for one in known):
            # A language model has named it.
            requests += [one for one in known if one not in requests]
        elif requests and likely and _only_adds_a_detail(turn, clause, likely[0], requests[-1], offered):
            continue
        elif found := _asked_for(turn, clause, likely, offered, known):
            if not any(one.action == found.name and one.span[1] >= clause.span[1] for one in requests):
                whole = Clause(found.span, turn.words_at(turn.said.id, found.span), clause.read)
                span = (start_of(turn, whole, clauses, requests), found.span[1])
                is_a_guess = found.odds < (LIKELY if _is_asked(clause) else BEYOND_DOUBT)
                told = turn.words_at(turn.said.id, span)
                requests.append(c.RequestAction(found.name, told, span=span, is_a_guess=is_a_guess))
        elif programs and _is_for_a_person(turn, clause):
            requests.append(c.RequestAction(UNDECLARED, trimmed(clause.text), span=clause.span))
        else:
            start = start_of(turn, clause, clauses, requests)
            requests += [
                replace(one, span=(start, one.span[1])) if one.span[0] == clause.span[0] else one
                for one in still_asked(turn, clause, known, requests)
            ]
    if not requests:
        return commands
    if len(read := _requests(commands)) == 1 and _is_misread(turn, read[0]):
        # In "our flight was moved, could we keep it till Friday?" the first clause only gives the reason.
        within = [one for one in requests if one.span[0] < read[0].span[1] and read[0].span[0] < one.span[1]]
        if any(one.action != UNDECLARED for one in within):
            requests = [one for one in requests if one.action != UNDECLARED or one not in within]
    rest = [one for one in commands if stands(turn, one, requests, clauses)]
    return sorted([*rest, *requests], key=lambda one: one.span[0])


def _may_ask(turn: Turn, commands: Sequence[c.Command]) -> bool:
    """To the reader, "I want a quote" only asks for help."""
    has_words = any(map(str.isalpha, turn.said.text))
    return has_words and not all(isinstance(one, _ASKS_FOR_NONE) and one not in _WISHES for one in commands)


def _worth_seeking(turn: Turn, clauses: Sequence[Clause], programs: Mapping[str, Program]) -> dict[str, float]:
    """Return for each procedure the cosine from which it is worth a run of the encoder.

    Those that `_asked_for` would refuse at any odds are left out.
    """
    if any(map(_is_asked, clauses)):
        return dict.fromkeys(programs, 0)
    text = "".join(one.text for one in clauses)
    names = [*programs] if _has_a_cue(text) else [name for name, one in programs.items() if _shares_a_word(text, one)]
    if names and all(_other_readings(one) and not _may_be_overruled(turn, one) for one in clauses):
        return {name: 0 for name in names if name not in built_in_procedures()}
    least = _NEAR_A_QUESTION if names and _is_a_general_question(turn, text) else 0
    return {name: least if name in built_in_procedures() else 0 for name in names}


def _is_a_general_question(turn: Turn, text: str) -> bool:
    questions = [one for one in turn.commands if isinstance(one, c.AskQuestion)]
    is_plain = all(one.confidence >= _PLAIN and one.may_request < _MAY_BE / 2 for one in questions)
    is_all = all(isinstance(one, c.AskQuestion | c.Remark | c.Social) for one in turn.commands)
    return bool(questions) and is_plain and is_all and not kinds_named(turn, text)


def _only_adds_a_detail(
    turn: Turn, clause: Clause, meant: Meant, before: c.RequestAction, offered: Mapping[str, Program]
) -> bool:
    """After a request about an order, "use my gift card for that" is no request to change how one is paid."""
    words, program = terms(clause.text), offered[meant.name]
    if program.kind != "order" or any(one.action in offered for one in _requests(clause.read)):
        return False
    if kinds_named(turn, clause.text) or has("in addition", words) or has("asks leave", words):
        return False
    collected = {one.slot for one in offered[before.action].slots()} if before.action in offered else set()
    details = [one.slot for one in program.slots() if one.step.type not in (SlotType.RECORD, SlotType.ITEMS)]
    return (bool(details) and meant.odds < BEYOND_DOUBT) or not collected.isdisjoint(details)


def _asked_for(
    turn: Turn, clause: Clause, meant: Sequence[Meant], offered: Mapping[str, Program], known: Sequence[c.RequestAction]
) -> Meant | None:
    meant = [one for one in meant if not _is_misread(turn, c.RequestAction(one.name, "", span=one.span))]
    meant = [one for one in meant if not is_countermanded(turn, clause, offered[one.name])]
    meant = [one for one in meant if _is_corroborated(turn, clause, one, offered[one.name])]
    if not meant or poses_as_an_instruction(clause.text):
        return None
    theirs = named_records(turn, clause.text)
    if _takes_something_back(turn, clause, theirs):
        return None

    def can_be(one: Meant) -> bool:
        program = offered[one.name]
        among = [record for record in theirs or turn.records or () if record.kind == program.kind]
        return program.kind is None or any(is_eligible(turn, one.name, program, record) for record in among)

    rivals = [one for one in meant if one.odds > max(meant[0].odds - _AS_GOOD, IF_ASKED)]
    best = next(filter(can_be, rivals), meant[0]) if len(rivals) > 1 else meant[0]
    for request in known:
        if request.action != best.name and not _is_misread(turn, request):
            own = offered[request.action].procedure
            if best.odds < max(PLAINLY, turn.matcher.request_in(clause.text, (own.description, *own.examples)).odds):
                return None
    return best if _is_sure_enough(turn, clause, best, names_theirs=bool(theirs)) else None


def _is_corroborated(turn: Turn, clause: Clause, meant: Meant, program: Program) -> bool:
    """The reader knows what people say of orders and plans. If it hears no request, a word must speak for one."""
    text = turn.words_at(turn.said.id, meant.span)
    return _is_asked(clause) or _shares_a_word(text, program) or _has_a_cue(text)


def _has_a_cue(text: str) -> bool:
    words = terms(text)
    return has("asks outright", words) or has("asks leave", words)


def _shares_a_word(text: str, program: Program) -> bool:
    """A procedure that is about no built-in kind of record needs none."""
    return program.kind not in BUILT_IN_KINDS or bool(stems(text) & _own_words(program, program.kind))


@lru_cache(maxsize=1024)
def _own_words(program: Program, kind: str) -> set[str]:
    general = stems(" ".join(["item", kind, *BUILT_IN_KINDS[kind].words]))
    return stems(" ".join([program.procedure.description, *program.procedure.examples])) - general


def _other_readings(clause: Clause) -> list[c.Command]:
    return [one for one in clause.read if not isinstance(one, (*_MAY_HIDE_ONE, *_ASKS_FOR_NONE))]


def _may_be_overruled(turn: Turn, clause: Clause) -> bool:
    return has("asks outright", terms(clause.text)) or bool(named_records(turn, clause.text))


def _is_sure_enough(turn: Turn, clause: Clause, meant: Meant, *, names_theirs: bool) -> bool:
    odds, read, is_own = meant.odds, clause.read, meant.name not in built_in_procedures()
    if (others := _other_readings(clause)) and not _is_asked(clause):
        # The reader has learnt from the built-in procedures' own words, and an operator's may be anything to it.
        is_doubtful = all(one.confidence < answers.SURE for one in others)
        if not is_own:
            return odds >= BEYOND_DOUBT and _may_be_overruled(turn, clause)
        if not is_doubtful:
            return odds >= BEYOND_DOUBT
    if _is_asking(turn):
        # It is more likely the answer.
        is_a_detail = all(isinstance(one, c.Inform | c.Choose | c.Deny | c.Remark | c.Social) for one in read)
        return odds >= PLAINLY if _is_asked(clause) else odds >= BEYOND_DOUBT and not is_a_detail
    if _is_asked(clause):
        return odds >= IF_ASKED
    if odds < LIKELY or has("only tells", terms(turn.said.text)):
        return False
    if odds >= BEYOND_DOUBT:
        return True
    is_theirs = (is_own and c.Unclear() not in read) or bool(kinds_named(turn, clause.text))
    if any(isinstance(one, c.AskQuestion) for one in read):
        # "Can I cancel?" may ask about the rules. It asks for the thing if it names their own, or nothing answers it.
        if has("asks leave", terms(clause.text)) or has("asks outright", terms(clause.text)):
            least = answers.SURE if odds >= PLAINLY else answers.GOOD
            return names_theirs or not _an_article_answers(turn, clause, least)
        return is_theirs and not _an_article_answers(turn, clause, answers.GOOD)
    if problems := [one for one in read if isinstance(one, c.ReportProblem)]:
        # A shop's remedies are the customer's to choose. With an operator's own procedure there is mostly just one.
        is_enough = is_own or (is_theirs and odds >= IF_ONLY_TOLD)
        return is_enough and not any(answers.guide_for(turn, one.text) for one in problems)
    return is_theirs and odds >= PLAINLY


def _is_asked(clause: Clause) -> bool:
    """Whether the reader takes it for a request of some kind."""
    chances = (one.may_request for one in clause.read if isinstance(one, c.AskQuestion | c.Remark))
    is_asked_outright = has("asks outright", terms(clause.text)) and not has("asks how", terms(clause.text))
    return bool(_requests(clause.read)) or max(chances, default=0) >= (_MAY_BE if is_asked_outright else _LIKELY)


def _is_asking(turn: Turn) -> bool:
    return turn.state.awaiting is not None and turn.state.awaiting.request is not None


def _is_for_a_person(turn: Turn, clause: Clause) -> bool:
    """With no procedure for it, "I want to cancel my booking" is still no question about the booking."""
    held = {one.kind for one in turn.records or ()} - {*BUILT_IN_KINDS}
    words, requests = terms(clause.text), _requests(clause.read)
    if _is_asking(turn):
        return False
    if requests and all(_is_misread(turn, one) for one in requests):
        return True
    if not held & kinds_named(turn, clause.text) or not has("asks outright", words) or {*words} & {*_ONLY_TO_KNOW}:
        return False
    is_asked = any(isinstance(one, c.AskQuestion | c.Remark) and one.may_request >= _VERY_LIKELY for one in clause.read)
    return is_asked and not _an_article_answers(turn, clause, answers.GOOD)


def _is_misread(turn: Turn, request: c.RequestAction) -> bool:
    """To the reader any change of day moves an installation, even for somebody who has only a booking."""
    program = turn.memory.agents.current(turn.scope).programs.get(request.action)
    held = {one.kind for one in turn.records or ()}
    kind = program.kind if program else None
    if kind is None or kind in held or not held - {*BUILT_IN_KINDS}:
        return False
    return not {*terms(kind)} & {*terms(turn.quote(request))}


def _requests(commands: Sequence[c.Command]) -> list[c.RequestAction]:
    return [one for one in commands if isinstance(one, c.RequestAction)]


def _takes_something_back(turn: Turn, clause: Clause, theirs: Sequence[Record]) -> bool:
    """ "Cancel that" and "cancel the refund" are about what was just asked for, and not about an order."""
    words, state = terms(clause.text), turn.state
    is_cancel = any(isinstance(one, c.Cancel) for one in clause.read)
    under_way = [task.request for task in (state.awaiting, *state.agenda) if task and task.request]
    done = [one for one in turn.memory.actions.all(turn.scope) if one.conversation == turn.visit.conversation]
    if "cancel" not in words or not (under_way or done):
        return False
    names = {term for one in done for term in terms(one.instruction.action.replace("_", " "))} | {"request"}
    is_named = bool({*words[words.index("cancel") + 1 :][:3]} & names - {"order", "cancel"})
    acted_on = {*(one.record for one in under_way), *(one.instruction.record for one in done)}
    is_another = any(one.id not in acted_on for one in theirs) or "order" in words
    return is_named or (not is_another and (is_cancel or bool(done) or not theirs))


def _an_article_answers(turn: Turn, clause: Clause, least: float) -> bool:
    found = answers.to_question(turn, c.AskQuestion(trimmed(clause.text)))
    return bool(found and found[0].score >= least) or answers.taught_for(turn, clause.text) is not None
