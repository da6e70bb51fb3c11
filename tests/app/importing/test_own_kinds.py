import pytest

from app.importing.report import Outcome
from memory.kit.errors import Refused
from tests.support.procedures import declare, record_of

BOOKINGS = "Reservation No,Customer ID,Date,Room,Guests,Passport\nB-1,C1,2027-03-12,007,2,X123\n"


@pytest.fixture(autouse=True)
def declared(importer):
    importer.customers()
    declare(importer.company, "records: {booking: {words: [reservation], fields: [room, guests]}, claim: }")


def test_a_file_of_a_declared_kind_gives_its_declared_fields(importer):
    importer.records(BOOKINGS)

    record = record_of(importer.company, importer.person(), "B-1")
    assert (record.kind, str(record.date), record.fields) == ("booking", "2027-03-12", {"room": "007", "guests": 2})


def test_a_later_file_changes_only_the_fields_that_it_has(importer):
    importer.records(BOOKINGS)
    later = "id,customer_id,kind,guests\nB-1,C1,booking,3\n"

    assert importer.records(later).outcomes == {Outcome.UPDATED: 1}
    assert importer.records(later).outcomes == {Outcome.UNCHANGED: 1}
    assert record_of(importer.company, importer.person(), "B-1").fields == {"room": "007", "guests": 3}


def test_a_kind_that_is_not_declared_is_refused(importer):
    with pytest.raises(Refused, match=r"no kind of record.*booking, claim"):
        importer.records(BOOKINGS, kind="policy")
    assert "booking, claim" in str(importer.records("id,customer_id,kind\nP-1,C1,policy\n", skip_refused=True))


@pytest.mark.parametrize(
    ("total", "written", "stored"),
    [
        ("10.50", "1,200.50", 1200.5),
        ("10,50", "1200,50", 1200.5),
        ("10,50", "1 200,50", 1200.5),
        ("10,50", "1.200", 1200),
        ("10", "2.0", 2),
        ("10", "25/03/2027", "2027-03-25"),
        ("10", "25 Mar 2027", "2027-03-25"),
        *(("10", text, text) for text in ("12,14", "1.200", "007", "1.2.10", "25/03/1961", "202 555 014")),
    ],
)
def test_a_number_or_a_date_in_a_field_is_read_as_the_file_writes_them(importer, total, written, stored):
    importer.records(f"Reservation No;Customer ID;Total;Guests\nB-1;C1;{total};{written}\n")

    assert repr(record_of(importer.company, importer.person(), "B-1").fields["guests"]) == repr(stored)
