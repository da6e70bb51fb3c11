"""Troubleshooting guides with branches."""

import pytest

from memory.conversations.events import Channel, Expecting, Hearing
from memory.issues.status import IssueStatus, StepStatus
from memory.procedures.runs import Origin, RunStatus
from tests.channels.mail.conftest import imap_server, mail_settings, mailroom  # noqa: F401
from tests.support.procedures import declare

FILE = """
procedures:
  printer:
    guide: true
    description: The printer will not print
    examples: [Nothing comes out of my printer, My print jobs are stuck]
    steps:
      - ask: Is the power light on?
        help: It is beside the paper tray.
        no:
          - try: Plug the printer into another socket.
          - hand_over: It needs a repair.
      - ask: What colour is the status lamp?
        choices: {green: , amber: [orange, yellow], red: }
        when:
          amber:
            - try: Replace the ink cartridge.
              help: It is behind the front flap.
          red:
            - end: The drum is worn out, and a new one is on our site.
      - ask: Is the cable loose?
        yes:
          - try: Push the cable in at both ends.
      - try: Restart the computer.
"""
PROBLEM = "My printer won't print"
POWER, LAMP, CABLE = "Is the power light on?", "What colour is the status lamp?", "Is the cable loose?"


@pytest.fixture(autouse=True)
def guide(request):
    owner = request.getfixturevalue("mailroom").company if "mailroom" in request.fixturenames else None
    declare(owner or request.getfixturevalue("company"), FILE)


async def begun(company, *answers, person=None, channel=Channel.CHAT):
    chat = await company.chat(person, channel)
    for message in (PROBLEM, *answers):
        await chat.say(message)
    return chat


def run_of(company, person):
    [issue] = company.issues(person)
    return company.read(person, lambda memory, scope: memory.runs.all_of_issue(scope, issue.id)[-1])


async def test_a_visitor_is_led_to_a_conclusion_in_their_own_words(company):
    chat = await company.chat()

    assert (await chat.say("nothing is coming out of the printer")).endswith(POWER)
    assert LAMP in await chat.say("It's glowing away")
    assert "drum is worn out" in await chat.say("it's a bright red")


@pytest.mark.both_databases
async def test_a_step_that_works_closes_the_issue_and_the_answers_are_kept_by_their_questions(company):
    ana = company.customer()
    chat = await begun(company, "yes", "sort of orange", person=ana)

    await chat.say("That did the trick")

    [issue], run = company.issues(ana), run_of(company, ana)
    assert issue.status is IssueStatus.RESOLVED
    assert [(step.advice, step.status) for step in issue.steps] == [("Replace the ink cartridge.", StepStatus.WORKED)]
    assert [(slot.name, slot.text, slot.origin) for slot in run.slots] == [
        (POWER, "yes", Origin.ANSWER),
        (LAMP, "amber", Origin.ANSWER),
    ]
    assert run.status is RunStatus.ENDED


async def test_a_guide_that_runs_out_offers_a_person(company):
    chat = await begun(company, "yes", "2")

    assert CABLE in await chat.say("no luck")
    assert "Restart the computer" in await chat.say("It's in nice and tight")
    assert "person" in await chat.say("didn't help")


async def test_a_guide_can_hand_over(company):
    assert "It needs a repair" in await (await begun(company, "no")).say("no difference")


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [("My dishwasher does not drain", "Clean the filter"), ("How long do I have to return something?", "30 days")],
)
async def test_an_article_keeps_what_is_its_own(company, problem, wanted):
    assert wanted in await (await company.chat()).say(problem)


async def test_a_question_that_is_a_problem_finds_the_guide(company):
    assert POWER in await (await company.chat()).say("Why won't my printer print anything?")


@pytest.mark.parametrize(
    "story",
    [
        "The printer refuses to print. I need it fixed by Friday because of a deadline.",
        "We got it for the shop two years back. These days the printer gives us blank stares and no pages. Help!",
    ],
)
async def test_a_problem_within_a_story_finds_the_guide(company, story):
    assert POWER in await (await company.chat()).say(story)


async def test_what_the_opening_tells_is_skipped_and_named(company):
    ana = company.customer()

    reply = await company.told(ana, f"{PROBLEM}. The power light is on and the status lamp is green.")

    assert f"“{POWER}”: yes" in reply and f"“{LAMP}”: green" in reply and reply.endswith(CABLE)
    assert {slot.origin for slot in run_of(company, ana).slots} == {Origin.REQUEST}


@pytest.mark.parametrize(
    "beside",
    [
        "The power light was on yesterday.",
        "I'm not sure if the power light is on.",
        "Should the power light be on?",
        "The light in the office is on.",
        "The power cable is new.",
    ],
)
async def test_words_that_only_touch_a_question_do_not_answer_it(company, beside):
    reply = await (await company.chat()).say(f"{PROBLEM}. {beside}")

    assert "taken this" not in reply and LAMP not in reply


async def test_an_answer_that_tells_more_spares_the_next_question(company):
    reply = await (await begun(company)).say("Yes, and the status lamp is yellow")

    assert f"“{LAMP}”: amber" in reply and "Replace the ink" in reply


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        ([f"{PROBLEM}. The light is red."], "drum is worn out"),
        ([f"{PROBLEM}, there's no light at all"], "another socket"),
        ([PROBLEM, "yes, it's red"], "drum is worn out"),
    ],
)
async def test_an_answer_may_be_implied(company, messages, wanted):
    declare(company, FILE.replace("power light", "light").replace("status lamp", "light"))

    assert wanted in await company.told(None, *messages)


async def test_what_was_so_before_a_step_is_asked_after_it(company):
    chat = await company.chat()
    await chat.say(f"{PROBLEM}. The power light is on, the status lamp is amber and the cable is not loose.")

    assert (await chat.say("no")).endswith(CABLE)


async def test_what_was_taken_as_known_can_be_taken_back(company):
    chat = await company.chat()
    await chat.say(f"{PROBLEM}. The power light is on.")

    assert (await chat.say("That's wrong")).endswith(POWER)
    assert "another socket" in await chat.say("no")


@pytest.mark.parametrize(
    ("answers", "correction", "wanted"),
    [
        (["yes"], "Sorry, the power light is actually off", "another socket"),
        (["yes"], "sorry, I meant no", "another socket"),
        (["no"], "Oops, I looked again and the power light is on", LAMP),
        (["yes", "green"], "sorry, it's red", "drum is worn out"),
        (["yes", "amber"], "Actually the lamp is green", CABLE),
        (["yes", "green"], "go back", LAMP),
    ],
)
async def test_an_earlier_answer_is_put_right(company, answers, correction, wanted):
    ana = company.customer()

    assert wanted in await (await begun(company, *answers, person=ana)).say(correction)
    assert [step.advice for step in company.issues(ana)[0].steps] in ([], ["Plug the printer into another socket."])


@pytest.mark.parametrize("outcome", ["Actually the power light is on now", "the plug won't go back in"])
async def test_what_a_step_has_done_corrects_no_answer(company, outcome):
    ana = company.customer()

    await (await begun(company, "no", person=ana)).say(outcome)

    assert [(slot.name, slot.text) for slot in run_of(company, ana).slots] == [(POWER, "no")]


async def test_a_step_that_they_have_tried_is_not_advised(company):
    chat = await company.chat()
    await chat.say(f"{PROBLEM}. I already replaced the ink cartridge and it didn't help.")
    await chat.say("yes")

    assert (await chat.say("amber")).endswith(CABLE)


async def test_a_step_told_beside_an_answer_is_not_advised(company):
    reply = await (await begun(company, "yes", "green")).say("No, and I already restarted the computer")

    assert "Restart the computer" not in reply and "person" in reply


async def test_an_unclear_answer_is_asked_for_once_more_and_then_a_person_is_offered(company):
    chat = await begun(company)

    assert (await chat.say("purple monkey")).endswith(f"yes or no. {POWER}")
    assert LAMP in await chat.say("yes")
    assert LAMP in await chat.say("blue")
    assert "person" in await chat.say("none of those")


@pytest.mark.parametrize("words", ["I don't know", "how do I check?", "Where is the power light?"])
async def test_whoever_cannot_answer_gets_the_guides_help(company, words):
    reply = await (await begun(company)).say(words)

    assert "beside the paper tray" in reply and reply.endswith(POWER)


async def test_without_help_of_its_own_the_articles_say_how_to_check(company):
    with company.store.writing() as memory:
        text = "To check whether a cable is loose, pull it gently. A loose cable slides out."
        memory.articles.put(company.tenant, "How to check a cable", text)

    reply = await (await begun(company, "yes", "green")).say("how do I check that?")

    assert "pull it gently" in reply and reply.endswith(CABLE)


async def test_whoever_still_cannot_answer_is_offered_a_person_and_may_go_on(company):
    chat = await begun(company, "I don't know")

    assert "person" in await chat.say("no idea, sorry")
    assert (await chat.say("no")).endswith(POWER)


async def test_a_step_has_its_own_help(company):
    assert "front flap" in await (await begun(company, "yes", "amber")).say("how do I do that?")


async def test_a_side_question_is_answered_and_the_guide_goes_on(company):
    chat = await begun(company)

    aside = await chat.say("How long do I have to return goods?")
    both = await chat.say("Yes. Can unused goods be returned?")

    assert "30 days" in aside and aside.endswith(POWER)
    assert "30 days" in both and LAMP in both


async def test_they_may_go_and_look(company):
    chat = await begun(company)

    assert POWER not in await chat.say("hang on, let me look")
    assert "another socket" in await chat.say("It's not lit")


async def test_a_person_can_be_had_at_any_question_and_the_answer_beside_it_is_kept(company):
    ana = company.customer()

    reply = await (await begun(company, person=ana)).say("Yes. Can I talk to a person please?")

    assert LAMP not in reply
    assert [(slot.name, slot.text) for slot in run_of(company, ana).slots] == [(POWER, "yes")]


@pytest.mark.parametrize("words", ["it's fixed now", "oh wait, it's working again"])
async def test_a_problem_that_goes_away_is_closed(company, words):
    ana = company.customer()

    await (await begun(company, person=ana)).say(words)

    assert company.issues(ana)[0].status is IssueStatus.RESOLVED
    assert run_of(company, ana).slots == []


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("ok", POWER),
        ("there is smoke coming out of it", "person"),
        ("My dishwasher does not drain either", "Clean the filter"),
    ],
)
async def test_what_is_off_the_point_is_not_taken_for_an_answer(company, words, wanted):
    assert wanted in await (await begun(company)).say(words)


async def test_after_a_second_problem_the_guide_goes_on(company):
    chat = await begun(company, "yes", "My dishwasher does not drain either")

    assert LAMP in await chat.say("that worked")


async def test_never_mind_is_no_answer(company):
    reply = await (await begun(company)).say("never mind")

    assert "socket" not in reply and POWER not in reply


async def test_days_later_on_the_phone_it_goes_on_at_the_same_question_and_keys_answer(company):
    ana = company.customer()
    await company.told(ana, PROBLEM, "yes")
    await company.later(days=4)
    call = await company.chat(ana, Channel.PHONE)

    again = await call.say("My printer still won't print")
    for key in ("1", "2"):
        await call.assistant.hear(call.line, key, f"key-{key}", Hearing())
        await call.assistant.settled()

    assert f"To “{POWER}”, yes" in again and LAMP in again
    assert call.replies[-2].expecting is Expecting.YES_NO
    assert "Restart the computer" in call.replies[-1].text


async def test_coming_back_with_only_the_answer_is_enough(company):
    ana = company.customer()
    await company.told(ana, PROBLEM, "yes", "green")
    await company.later(days=1)

    assert "Push the cable in" in await company.told(ana, "I had a look, the cable is loose")


async def test_a_question_that_the_caller_did_not_hear_is_put_again(company):
    call = await begun(company, person=company.customer(), channel=Channel.PHONE)
    await call.assistant.cut_short(call.line, call.replies[-1].seq, "Sorry")

    assert (await call.say("yes")).endswith(POWER)


async def test_a_visitor_who_proves_who_they_are_keeps_the_answers_of_both_conversations(company):
    ana = company.customer()
    await company.told(ana, PROBLEM, "yes", "green")
    chat = await begun(company, "verify me", ana.email)

    assert (await chat.enter_code()).endswith(CABLE)


async def test_it_goes_on_by_mail(mailroom):  # noqa: F811
    ana = mailroom.company.customer()
    await mailroom.company.told(ana, PROBLEM, "yes")

    first = await mailroom.write(ana.email, "Hello,\n\nMy printer still won't print.\n\nAna", subject="Printer")
    second = await mailroom.write(ana.email, "Hi,\n\nIt is green.\n\nThanks,\nAna", answering=first)
    third = await mailroom.write(ana.email, "Hi,\n\nYes, it is.\n\nThanks,\nAna", answering=second)

    assert LAMP in first.text and CABLE in second.text and "Push the cable in" in third.text


async def test_a_question_may_ask_for_a_value_and_branch_on_it(company):
    declare(
        company,
        FILE.partition("      - ask")[0]
        + """      - {slot: age, type: number, ask: "How many years old is it?"}
      - {if: age > 5, then: [end: "At {age} years it is past repair."]}
      - try: Restart the computer.""",
    )

    assert "At 7 years" in await (await begun(company)).say("about 7")


async def test_an_answer_to_a_question_that_was_edited_away_is_not_given_to_another(company):
    chat = await begun(company)
    declare(company, FILE.replace(POWER, "Is there paper in the tray?"))

    reply = await chat.say("no")

    assert "changed" in reply and reply.endswith("Is there paper in the tray?")


@pytest.mark.parametrize(("answers", "words"), [([], "yes"), (["no"], "that didn't help")])
async def test_a_guide_that_is_removed_ends_with_a_person(company, answers, words):
    chat = await begun(company, *answers)
    declare(company, "")

    assert "person" in await chat.say(words)


async def test_a_guide_that_cannot_be_worked_out_ends_with_a_person(company):
    declare(company, FILE.replace("      - ask: What", "      - {if: 1 / 0 > 1, then: end}\n      - ask: What"))

    assert "person" in await (await begun(company)).say("yes")
