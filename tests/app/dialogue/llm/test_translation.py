"""Replies in a language that has no catalogue."""

import pytest

from app.dialogue.llm.translation import Masked, Translation, faults_in
from memory.audit.reply_notes import NoteKind
from memory.privacy.journal import Entry
from tests.doubles.openai_chat import Raw, sentences

QUESTION = "How long do I have to return unused goods?"
WRITTEN = "Unused goods can be returned within 30 days of delivery."
WORDED = "You can return unused goods within 30 days of delivery."
IN_FRENCH = "Please write to me in French"


def into(language, change=lambda text: text):
    """A translation that marks each line, so that a test can still read it."""

    def answer(request):
        lines = [{"id": one["id"], "text": f"« {change(one['text'])} »"} for one in request.data["lines"]]
        return {"language": language, "lines": lines}

    return answer


def is_translated(reply):
    return all(line.endswith(" »") for line in reply.split("\n") if line)


@pytest.fixture
async def chat(company, ana, llm):
    llm.always["reply_translation"] = into("fr")
    chat = await company.chat(ana)
    await chat.say(IN_FRENCH)
    return chat


async def test_a_wish_for_a_language_is_met(chat):
    assert chat.replies[-1].text == "« I've noted your language as French. »"


async def test_a_sentence_is_checked_before_it_is_translated(company, chat, llm, notes):
    llm.next("wording", sentences((WORDED, "s1"), ("We pay for the postage.", "s1")))

    reply = await chat.say(QUESTION)

    assert reply.startswith(f"« {WORDED} »\n")
    assert is_translated(reply)
    assert "postage" not in str(llm.requests[-1].data)
    assert any(note.text.startswith(WORDED) for note in notes(company, NoteKind.ORIGINAL))


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("Bonjour, je ne trouve pas la facture pour mon abonnement", "fr"),
        ("Dzień dobry, gdzie znajdę swoją fakturę?", "pl"),
        ("請求書はどこにありますか", "ja"),
    ],
)
async def test_replies_follow_the_language_that_the_customer_writes(company, llm, message, language):
    llm.always["reply_translation"] = into(language)
    chat = await company.chat()

    assert is_translated(await chat.say(message))
    assert is_translated(await chat.say("ok"))
    assert llm.requests[-1].data["translate_into"].endswith(f"({language})")
    assert WRITTEN in (await chat.say("How long do I have to return the goods that are unused?")).split("\n")[0]
    assert "«" not in chat.replies[-1].text


async def test_a_language_that_only_the_reading_notices_is_followed(company, llm):
    llm.always["reply_translation"] = into("sv")
    llm.reads(("question", "var är min beställning"), language="sv")

    assert is_translated(await (await company.chat()).say("var är min beställning"))


async def test_a_reply_cannot_be_reworded_by_translating_it_into_its_own_language(company, llm):
    llm.always["reply_translation"] = into("en", lambda text: f"{text} We pay the postage.")
    llm.reads(("social:greet", ""), language="sv")

    reply = await (await company.chat()).say("var är min beställning")

    assert llm.requests[-1].purpose == "reply_translation"
    assert "postage" not in reply


async def test_a_customer_who_chose_spanish_gets_an_english_passage_in_spanish(company, ana, llm):
    llm.always["reply_translation"] = into("es")
    chat = await company.chat(ana)
    assert "«" not in await chat.say("Please write to me in Spanish")

    passage, credit = (await chat.say("Returns?")).split("\n")[:2]

    assert is_translated(passage)
    assert not is_translated(credit)


@pytest.mark.parametrize(
    "answer",
    [
        into("fr", lambda text: text.replace("30", "90")),
        into("fr", lambda text: f"{text} Voir example.net"),
        into("fr", lambda text: text + " Nous vous rembourserons tout." * 9),
        {"language": "fr", "lines": [{"id": "l2", "text": "Retours"}]},
        Raw(500),
    ],
)
async def test_the_catalogues_language_is_used_when_the_translation_will_not_do(chat, llm, answer):
    llm.next("reply_translation", answer)

    reply = await chat.say(QUESTION)

    assert reply.startswith(WRITTEN)
    assert "«" not in reply


async def test_a_read_back_asks_for_the_button_and_is_also_given_as_written(company, ana, chat, llm):
    *_, note, translated, original = (await chat.say("I want a refund for the kettle")).split("\n")

    assert "press the first button" in note
    assert translated == f"« {original} »"
    assert "ORD-7001" in original
    assert "ORD-7001" not in str(llm.requests[-1].data)
    await chat.say("Yes")
    assert len(company.read(ana, lambda memory, scope: memory.actions.all(scope))) == 1


async def test_an_actions_outcome_is_told_in_their_language_with_no_call(company, chat, llm):
    await chat.say("I want a refund for the kettle")

    await chat.say("Yes")
    await company.later(minutes=1)

    outcome = chat.replies[-1].text
    assert outcome.startswith("« ")
    assert "ORD-7001" in outcome
    assert outcome.endswith("« Is there anything else I can help with? »")


async def test_a_translated_choice_still_works_as_a_button(company, llm):
    llm.always["reply_translation"] = into("fr", lambda text: text[::-1] if "{" not in text else text)
    orders = [
        {"kind": "order", "id": f"ORD-{number}", "item": item, "status": "delivered", "total": 40}
        for number, item in ((1001, "kettle"), (1002, "lamp"))
    ]
    chat = await company.chat(company.customer(records=orders))
    await chat.say(IN_FRENCH)
    await chat.say("I want a refund")
    choices = chat.replies[-1].choices

    assert len(choices) == 2
    assert all(map(is_translated, choices))
    assert "ORD-1002" in await chat.say(next(label for label in choices if "ORD-1002" in label))


async def test_an_erasure_that_is_told_in_translation_is_journalled_once(company, chat, llm):
    await chat.say("My dishwasher does not drain")
    await chat.say("Forget the last thing I told you")

    reply = await chat.say("Yes")

    [entry] = [line for line in company.store.journal.entries() if isinstance(line, Entry)]
    assert is_translated(reply)
    assert entry.receipt in reply


async def test_a_reply_that_is_asked_for_again_is_not_translated_twice(chat):
    reply = await chat.say(QUESTION)

    assert await chat.say("Can you repeat that?") == reply


def test_code_fills_in_links_references_amounts_and_dates():
    masked = Masked.of("2. Refund 40.00 USD for ORD-7001 by 14 March: https://example.com/r?a=1.")

    assert masked.text == "Refund {amount1} for {code2} by {date3}: {link4}."
    filled = masked.filled("{date3}までに{code2}の{amount1}を返金: {link4}", "ja")
    assert filled == "2. 3月14日までにORD-7001の40.00 USDを返金: https://example.com/r?a=1"


@pytest.mark.parametrize("texts", [("Le {code1}", "Le {code1}"), ("La bouilloire", "La lampe {code1}")])
def test_choices_that_read_the_same_or_lose_their_reference_are_refused(texts):
    lines = ["The kettle {code1}", "The lamp {code1}"]
    given = Translation(language="fr", lines=[{"id": f"l{n}", "text": text} for n, text in enumerate(texts, 1)])

    assert faults_in(lines, lines, given, "fr")[1]


@pytest.mark.parametrize(
    ("line", "text", "is_sound"),
    [
        ("It takes two days.", "Cela prend deux jours.", True),
        ("It takes a fortnight.", "Cela prend quinze jours.", True),
        ("It takes two days.", "Cela prend trois jours.", False),
        ("It takes one day.", "Cela prend dix jours.", False),
        ("Return it within thirty days.", "Retournez-le.", False),
        ("It is 10 percent off.", "La remise est de 10 pour cent.", True),
        ("You can return it.", "Vous pouvez le retourner sous soixante jours.", False),
    ],
)
def test_a_number_in_words_is_checked_too(line, text, is_sound):
    given = Translation(language="fr", lines=[{"id": "l1", "text": text}])

    assert (line in faults_in([line], [], given, "fr")[0]) is is_sound
