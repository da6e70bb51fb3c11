import pytest

from app.dialogue.spoken.figures import figures
from memory.conversations.events import Expecting, Hearing, Kind
from tests.support.calls import KEYED, Call, call_as
from tests.support.procedures import declare

MUMBLED = Hearing(0.43)
INSTALL = {"kind": "installation", "id": "INS-1", "date": "2027-03-14"}
PROBLEM = "Since the weekend my dishwasher has been showing error E25 and it does not drain."
GUIDE = """
procedures:
  printer:
    guide: true
    description: The printer will not print
    examples: [Nothing comes out of my printer, My print jobs are stuck]
    steps:
      - {ask: "Which number is on the display?", type: number}
      - try: Restart the computer.
"""


def titles(company, person):
    return [issue.title for issue in company.issues(person)]


def actions(company, person):
    return [action.status for action in company.read(person, lambda memory, scope: memory.actions.all(scope))]


def conflicts(company, person):
    return company.read(person, lambda memory, scope: memory.conflicts.of(scope))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It shows E24, and I paid $12.50 on the third of March.", ["E24", "$12.50", "third of March"]),
        ("Order ORD-48215 came on March 14th, 2026.", ["ORD-48215", "March 14th, 2026"]),
        ("It says error four on version 4.2.", ["four", "4.2"]),
        ("Ring 202 555 0143.", ["202 555 0143"]),
        ("I held one of them for 10 seconds, 2 or 3 times. May I try both?", []),
    ],
)
def test_figures_are_what_somebody_will_rely_on(text, found):
    assert [text[start:end] for start, end in figures(text)] == found


async def test_a_number_is_read_back_however_sure_the_recogniser_is_and_a_keyed_one_is_not(company):
    ana = company.customer()
    call = await call_as(company, ana)

    assert "4.2, is that right?" in await call.say("We are running version 4.2.")
    assert company.facts(ana) == {}
    await call.say("Yes.")
    assert company.facts(ana) == {"product_version": "4.2"}

    assert "right?" not in await call.say("We are running version 5.", KEYED)
    assert company.facts(ana) == {"product_version": "5"}


@pytest.mark.parametrize("answers", [["No, it's E24."], ["E24."], ["No.", "E24."], ["No, error E24."]])
async def test_a_wrong_code_is_put_right_without_telling_the_problem_again(company, answers):
    ana = company.customer()
    call = await call_as(company, ana)

    assert await call.say(PROBLEM) == "I heard “showing error E25”. Is that right?"
    for answer in answers:
        reply = await call.say(answer)
    assert "error E24”. Is that right?" in reply and titles(company, ana) == []
    await call.say("Yes.")

    (title,) = titles(company, ana)
    assert "dishwasher" in title and "E24" in title
    assert "E25" not in " ".join(call.said)


async def test_the_right_number_can_be_keyed_even_where_that_key_would_mean_no(company):
    ana = company.customer()
    call = await call_as(company, ana)
    await call.say("My dishwasher shows error 3.")
    await call.say("No.")

    await call.say("2", KEYED)

    assert titles(company, ana) == ["My dishwasher shows error 2"]


async def test_a_number_that_a_guide_asks_for_is_read_back_before_it_is_kept(company):
    declare(company, GUIDE)
    ana = company.customer()
    call = await call_as(company, ana)
    await call.say("My printer will not print.")

    assert "I heard" in await call.say("It's 57.")
    assert "75”" in await call.say("No, 75.")
    assert "Restart the computer" in await call.say("Yes.")
    (issue,) = company.issues(ana)
    run = company.read(ana, lambda memory, scope: memory.runs.all_of_issue(scope, issue.id)[-1])
    assert ["75" in slot.text for slot in run.slots] == [True]


async def test_a_callback_is_booked_only_to_a_number_that_was_read_back(company):
    call = Call(await company.call("anonymous"))
    await call.say("Please call me back.")

    assert "I heard" in await call.say("2025550143")
    assert "0143" in await call.say("Yes.")


async def test_a_caller_who_goes_on_instead_of_answering_a_read_back_loses_nothing(company):
    ana = company.customer()
    call = await call_as(company, ana)
    await call.say(PROBLEM)

    assert "E25”. Is that right?" in await call.say("I already cleaned the filter and it did not help.")
    assert "E25”. Is that right?" in await call.say("Hello?")
    again = await call.say("Yes, and I bought it on 3 February.")
    assert "3 February" in again and "E25" not in again
    await call.say("Yes.")

    (issue,) = company.issues(ana)
    assert "E25" in issue.title and any("filter" in step.text for step in issue.tried)


async def test_a_person_is_not_kept_waiting_for_a_read_back(company):
    call = await call_as(company, company.customer())
    await call.say(PROBLEM)

    assert "I heard" not in await call.say("I want to speak to a person.")
    assert PROBLEM in call.said and Kind.QUEUED in [event.kind for event in call.talk.events]


async def test_a_fact_beside_a_problem_does_not_let_its_code_through(company):
    ana = company.customer()
    call = await call_as(company, ana)

    assert "E25" in await call.say("We are running version 4.2. The export fails with error E25.")
    assert titles(company, ana) == []
    assert "4.2, is that right?" in await call.say("Yes.")
    assert len(titles(company, ana)) == 1 and company.facts(ana) == {}


async def test_no_code_is_sent_to_a_number_that_the_caller_has_not_agreed_to(company):
    ana = company.customer()
    call = Call(await company.call("anonymous"))
    await call.say("Verify me.")

    assert "2025550199" in await call.say("2025550199")
    await call.say("No.")
    assert call.expecting is Expecting.ADDRESS
    await call.say(ana.phone[2:])
    await call.say("Yes.")

    assert (await company.codes.next())[0] == ana.phone


async def test_a_date_is_read_back_before_it_disputes_a_record_but_not_when_the_record_bears_it_out(company):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)

    assert "I heard" not in await call.say("My installation is on 14 March.")
    assert "I heard" in await call.say("My installation is on 4 March.")
    assert conflicts(company, ana) == []
    await call.say("Yes.")
    assert len(conflicts(company, ana)) == 1


async def test_a_number_that_is_never_spoken_is_kept_once_it_has_been_heard_alike_twice(company):
    field = "  locker: {label: locker number, purpose: To deliver., type: digits, spoken: false}\n"
    company.set_policy(lambda text: text.replace("fields:\n", f"fields:\n{field}", 1))
    ana = company.customer()
    call = await call_as(company, ana)

    replies = [await call.say("My locker number is 7741."), await call.say("7714")]
    assert company.facts(ana) == {}
    replies.append(await call.say("7714"))

    assert company.facts(ana) == {"locker": "7714"}
    assert not any(map(str.isdecimal, "".join(replies)))


@pytest.mark.parametrize("mumble", ["No.", "Never mind.", "I don't know.", "Bye.", "Moon dog."])
async def test_a_mumble_declines_nothing(company, mumble):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)
    await call.say("Please move my installation to the 19th of March.")

    assert "yes or a no" in await call.say(mumble, MUMBLED)
    assert actions(company, ana) == [] and call.expecting is Expecting.YES_NO
    await call.say("Yes.")
    assert actions(company, ana) == ["completed"]


async def test_a_mumble_over_a_read_back_has_it_put_again(company):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)
    await call.say("Please move my installation to the 19th of March.")
    await call.cut_off()

    assert "19 March" in await call.say("No.", MUMBLED)
    assert actions(company, ana) == [] and call.expecting is Expecting.YES_NO


async def test_a_faint_voice_can_decline_at_the_second_try(company):
    ana = company.customer(records=[INSTALL])
    call = await call_as(company, ana)
    await call.say("Please move my installation to the 19th of March.")

    await call.say("No.", MUMBLED)
    await call.say("No.", MUMBLED)

    assert call.expecting is not Expecting.YES_NO
    await call.say("Yes.")
    assert actions(company, ana) == []


async def test_a_mumble_does_not_close_a_problem(company):
    ana = company.customer()
    call = await call_as(company, ana)
    await call.say("My dishwasher does not drain.")

    assert "didn't catch" in await call.say("Yes.", MUMBLED)
    assert call.expecting is Expecting.OUTCOME and company.issues(ana)[0].is_open


@pytest.mark.parametrize("heard", ["Xeroy, Xero 5435", "It's Ford 2, 71.", "Hate 90 tree 1"])
async def test_a_misheard_code_is_asked_for_again(company, heard):
    ana = company.customer(records=[INSTALL])
    call = Call(await company.call(ana.phone))
    await call.say("When is my installation?")

    assert "key it in" in await call.say(heard)
    assert call.expecting is Expecting.CODE
    assert "14 March" in await call.say((await company.codes.next())[1])


UNSURE = Hearing(0.6)


@pytest.mark.parametrize(
    ("is_cut_off", "objection", "left"),
    [
        (True, "No.", []),
        (False, "No, that's not what I said.", []),
        (
            False,
            "No, you misheard. My router keeps dropping the connection.",
            ["My router keeps dropping the connection"],
        ),
        (False, "No.", ["My dishwasher does not drain"]),
        (False, "No, that's not it, the filter is clean.", ["My dishwasher does not drain"]),
    ],
)
async def test_a_problem_in_doubt_is_quoted_and_an_objection_takes_it_back(company, is_cut_off, objection, left):
    ana = company.customer()
    call = await call_as(company, ana)

    assert "noted this: “My dishwasher does not drain”." in await call.say("My dishwasher does not drain.", UNSURE)
    if is_cut_off:
        await call.cut_off()
    await call.say(objection)

    assert titles(company, ana) == left


async def test_words_that_a_hang_up_broke_off_are_kept_and_close_nothing(company):
    ana = company.customer()
    call = await call_as(company, ana)
    await call.say("My dishwasher does not drain.")

    await call.say("I tried that and it worked", Hearing(0))

    assert company.read(ana, lambda memory, scope: memory.issues.open_problems(scope))
    found = company.read(ana, lambda memory, scope: memory.recall.search(scope, "tried, and it worked"))
    assert "I tried that and it worked" in [one.text for one in found]


@pytest.mark.parametrize(("answer", "kept"), [("Yes.", ["The giraffe is broken"]), ("No.", [])])
async def test_a_problem_in_doubt_that_fits_no_article_is_read_back_first(company, answer, kept):
    ana = company.customer()
    call = await call_as(company, ana)

    assert await call.say("The giraffe is broken.", UNSURE) == "I heard “The giraffe is broken”. Is that right?"
    await call.say(answer)

    assert titles(company, ana) == kept


async def test_words_that_were_read_back_answer_the_question_before_and_not_the_read_back(company):
    call = await call_as(company, company.customer())
    await call.say("Do you sell giraffes?")
    assert "I heard" in await call.say("And I'd need it before May 3rd, because that's when I start the new job.")

    assert await call.say("Yes.") == "Thanks, I've noted that. Would you like me to bring in a person from the team?"
