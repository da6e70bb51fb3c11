from datetime import timedelta

import pytest

from memory.identity.addresses import parse_address
from memory.kit.errors import Refused


def sign_in(company, subject="u1", **claims):
    token = company.site_key.sign(subject, company.clock.now() + timedelta(hours=1), **claims)
    with company.store.writing() as memory:
        card = memory.customers.describe(memory.site_tokens.prove(company.tenant, token))
    return card.name, card.account, [known.address.value for known in card.addresses]


def test_a_name_is_cleaned_and_never_keeps_somebody_from_signing_in(company):
    names = {"Ana\u00a0Costa": "Ana Costa", "\u202aBo\tLind\n": "Bo Lind", "x" * 300: "x" * 200, "undefined": ""}

    assert [sign_in(company, f"u{n}", name=name)[0] for n, name in enumerate(names)] == list(names.values())
    assert sign_in(company, name={"first": "Ana"}, nbf=None)[0] == "Bo Lind"


def test_an_address_that_cannot_be_read_is_dropped_and_the_other_kept(company):
    for phone in ("07700 900123", "n/a", "06 12 34 56 78", "+10612345678", "eve@example.net", False, ["1"]):
        assert sign_in(company, email=" Ana@example.com\u200b", phone=phone)[2] == ["ana@example.com"]
    for email in ("ana at example.com", "ana@", "+12025550144", 0):
        assert sign_in(company, "u2", email=email, phone=2025550143)[2] == ["+12025550143"]


def test_a_missing_value_in_print_joins_no_strangers(company):
    for account in ("null", "undefined", "x" * 201, " ", {}):
        assert sign_in(company, account=7)[1] == "7"
        assert sign_in(company, account=account)[1] is None
    with pytest.raises(Refused, match="`sub`"):
        sign_in(company, "undefined")


@pytest.mark.parametrize(
    ("text", "region"),
    [("06 12 34 56 78", "US"), ("06 12 34 56 78", "GB"), ("98765 43210", "US"), ("+1 061 234 5678", "FR")],
)
def test_a_foreign_number_is_not_given_the_companys_country_code(text, region):
    with pytest.raises(Refused, match="country code"):
        parse_address(text, region)


@pytest.mark.parametrize(
    ("text", "region", "number"),
    [
        ("06 12 34 56 78", "FR", "+33612345678"),
        ("0033 6 12 34 56 78", "GB", "+33612345678"),
        ("07700 900123", "GB", "+447700900123"),
        ("1 (416) 555-0143", "US", "+14165550143"),
        ("+1 987 654 3210", "US", "+19876543210"),
    ],
)
def test_a_number_of_the_companys_country_or_with_a_code_is_read(text, region, number):
    assert parse_address(text, region).value == number
