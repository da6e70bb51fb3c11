import pytest

from memory.kit.errors import Refused
from tests.support.company import Company

OURS, THEIRS, FALLBACK = "+12025550101", "+12025550102", "+12025550199"


def test_among_several_tenants_staff_can_change_their_numbers_and_claim_no_other(company):
    admin = company.rep()
    with company.store.writing() as memory:
        memory.phone_numbers.put(admin, OURS)
    Company(company.application, company.codes, "other")

    with company.store.writing() as memory:
        numbers = memory.phone_numbers
        with pytest.raises(Refused, match=r"tellonce phone add \+12025550102 --tenant main"):
            numbers.put(admin, THEIRS)
        numbers.put(memory.tenants.named("other"), THEIRS)

        assert numbers.put(admin, OURS, fallback=FALLBACK).fallback == FALLBACK
        assert [one.number for one in numbers.all(admin)] == [OURS]
