from datetime import timedelta

import pytest

from memory.facts.facts import FactStatus, Writer
from memory.kit.errors import Refused

pytestmark = pytest.mark.both_databases


def keep(company, person, field, value, author=Writer.CUSTOMER, **more):
    company.clock.advance(timedelta(seconds=1))
    return company.write(person, lambda memory, scope: memory.facts.replace(scope, field, value, author=author, **more))


def test_a_fact_is_replaced_by_field_and_keeps_what_was_true_when(company):
    ana = company.customer()
    keep(company, ana, "contact_preference", "Phone")
    keep(company, ana, "role", "buyer")
    then = company.clock.now() + timedelta(days=5)
    company.clock.advance(timedelta(days=10))
    keep(company, ana, "contact_preference", "email", reason="I travel a lot")

    assert company.facts(ana) == {"contact_preference": "email", "role": "buyer"}
    assert company.read(ana, lambda m, scope: m.facts.as_of(scope, "contact_preference", then)).value == "phone"
    assert company.read(ana, lambda m, scope: m.facts.current(scope, "contact_preference")).reason == "I travel a lot"


def test_a_fact_goes_stale_until_it_is_said_again(company):
    ana = company.customer()
    keep(company, ana, "product_version", "4.2")
    company.clock.advance(timedelta(days=91))

    assert company.read(ana, lambda memory, scope: memory.facts.current(scope, "product_version")).stale
    assert not keep(company, ana, "product_version", "4.2").stale


def test_teammates_share_the_accounts_facts_and_never_personal_ones(company):
    ana, ben = company.customer(account="cafe"), company.customer("Ben Adler", account="cafe")
    outsider = company.customer("Cy Moss", account="bar")
    keep(company, ana, "product_version", "4.2")
    keep(company, ana, "delivery_note", "side gate")
    assert company.facts(ben) == {"product_version": "4.2"}

    keep(company, ben, "product_version", "5.0")

    assert company.facts(ana) == {"product_version": "5.0", "delivery_note": "side gate"}
    assert company.facts(outsider) == {}


def test_only_what_the_policy_declares_and_allows_is_kept(company):
    company.set_policy(lambda text: text.replace("never: []", r"never: [{what: badge, pattern: 'B-\d{4}'}]"))
    ana = company.customer()
    refusals = {
        ("mood", "angry"): "declares no field",
        ("contact_preference", "fax"): "one of: email",
        ("timezone", "Mars/Base"): "IANA",
        ("delivery_note", "pay with 4242 4242 4242 4242"): "never be stored",
        ("delivery_note", "show badge b-1234"): "never be stored",
    }
    for (field, value), cause in refusals.items():
        with pytest.raises(Refused, match=cause):
            keep(company, ana, field, value, Writer.STAFF)


async def test_what_the_policy_forbids_never_reaches_the_log(company):
    company.set_policy(lambda text: text.replace("never: []", "never: [{what: project name, words: [Bluebird]}]"))
    chat = await company.chat()

    await chat.say("The dishwasher in the BLUEBIRD lab does not drain")

    assert chat.events[1].text == "The dishwasher in the [project name removed] lab does not drain"


async def test_a_write_can_be_made_to_wait_for_approval(company):
    company.set_policy(lambda text: text.replace("approve_all_writes: false", "approve_all_writes: true"))
    ana, rep = company.customer(), company.rep()

    assert keep(company, ana, "role", "buyer").status is FactStatus.AWAITING_APPROVAL
    assert company.facts(ana) == {}
    (matter,) = await company.application.desk.matters(rep)
    await company.application.desk.settle(rep, matter.id, accept=True)
    assert company.facts(ana) == {"role": "buyer"}


def test_a_field_without_a_purpose_is_refused_with_its_line(company):
    with pytest.raises(Refused, match="line 3: purpose: this key is required"):
        company.set_policy(lambda text: text.replace("fields:\n", "fields:\n  shoe_size: {label: shoe size}\n", 1))


def test_somebody_who_leaves_an_account_stops_seeing_its_facts(company):
    ana, ben = company.customer(account="cafe"), company.customer("Ben Adler", account="cafe")
    keep(company, ana, "product_version", "4.2")

    company.customer("Ben Adler", account="")

    assert company.facts(ben) == {}
