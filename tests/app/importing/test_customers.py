from datetime import timedelta

import pytest

from memory.errors import NotFound, Refused
from memory.facts.facts import Writer
from tests.app.importing.office import TWO_CUSTOMERS, workbook

ZOE = ("Zoë Müller", "+12025550143", "zoe@example.com")
CLEAN = "id,name,email,phone\nC1,Zoë Müller,zoe@example.com,+12025550143\n"
ROW = ["C1", "Zoë Müller", "zoe@example.com", 12025550143]
AS_SAVED = {
    "excel in germany": CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "title and gaps": "\ufeffCustomers; March\n\n" + CLEAN.replace("\nC1", "\n,,,\nC1") + "Total,1,,\n",
    "typed by hand": 'ID , NAME, E-Mail, Phone No.\nC1, Zoë  Müller , "Zoë <ZOE@Example.com>", (202) 555-0143\n',
    "guarded number": "sep=|\n" + CLEAN.replace(",", "|").replace("+", "'+"),
    "number as a float": CLEAN.replace("+12025550143", "1.2025550143E+10"),
    "workbook": workbook(Notes=[["Read me"]], People=[["Export"], [], ["id", "name", "email", "phone"], ROW]),
    "salesforce": "Id,FirstName,LastName,Email,MobilePhone,Fax\nC1,Zoë,Müller,zoe@example.com,202.555.0143,0100\n",
    "hubspot": {
        "results": [
            {"id": "C1", "properties": {"firstname": "Zoë", "lastname": "Müller", "email": ZOE[2], "phone": ZOE[1]}}
        ],
        "paging": {},
    },
    "zendesk": {
        "users": [{"id": 7, "external_id": "C1", "name": ZOE[0], "email": ZOE[2], "phone": ZOE[1]}],
        "count": 1,
    },
    "keyed by id": {"C1": {"name": {"first": "Zoë", "last": "Müller"}, "emails": [ZOE[2]], "phone": ZOE[1]}},
}
ADDRESS_BOOKS = {
    "google": "First Name,Last Name,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value\n"
    "Zoë,Müller,* Home,zoe@example.com ::: ZOE@example.com,Mobile,+1 202-555-0143\n",
    "outlook": "Title,First Name,Last Name,Job Title,Business Fax,Mobile Phone,E-mail Address,E-mail Type\n"
    "Ms.,Zoë,Müller,,202 555 0100,202 555 0143,zoe@example.com,SMTP\n",
    "vcard 2.1": "BEGIN:VCARD\r\nVERSION:2.1\r\n"
    "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BCller;Zo=\r\n=C3=AB;;;\r\n"
    "TEL;CELL:2025550143\r\nTEL;WORK;FAX:2025550100\r\nEMAIL;HOME:zoe@example.com\r\nEND:VCARD\r\n",
    "vcard 4": "BEGIN:VCARD\nVERSION:4.0\nFN:Zoë Mül\n ler\nitem1.EMAIL:zoe@example.com\n"
    'TEL;VALUE=uri;TYPE="voice,home":tel:+1-202-555-0143\nEND:VCARD\n',
}


@pytest.mark.parametrize("saved", AS_SAVED)
def test_a_customer_is_the_same_however_the_file_was_saved(office, saved):
    report = office.customers(AS_SAVED[saved])

    assert (report.refusals, report.outcomes) == ([], {"added": 1})
    assert office.card() == ZOE


@pytest.mark.parametrize("book", ADDRESS_BOOKS)
def test_an_address_book_knows_people_by_their_mail_address(office, book):
    assert office.customers(ADDRESS_BOOKS[book]).refusals == []

    assert office.card("zoe@example.com") == ZOE
    assert office.facts("zoe@example.com") == {}


@pytest.mark.both_databases
def test_every_refused_row_is_named_and_nothing_changes(office):
    before = office.everything()
    file = (
        'id,name,email,phone\nC1,"Ana\nCosta",ana@example.com,\n\nC2,Bo,bo at example.com,\nC3,Cy,,555-0143\n'
        "C4,Di,,1.20256E+10\nC5,Lind, Eve,eve@example.com,2025550143\nC1,Ann,ann@example.com,\n,Nobody,,\n"
        "C6,Fay,fay lind@example.com,\n"
    )
    report = office.customers(file)

    remedies = {5: "Correct it", 6: "--region", 7: "as text", 8: "quotation", 9: "line 2", 10: "no id", 11: "Correct"}
    assert {line: remedy in report.refused[line][0] for line, remedy in remedies.items()} == dict.fromkeys(
        remedies, True
    )
    assert office.everything() == before

    assert office.customers(file, skip_refused=True).outcomes == {"added": 1}
    assert office.card() == ("Ana Costa", "ana@example.com")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_asked_for_and_never_guessed(office, encoding):
    with pytest.raises(Refused, match=f"--encoding {encoding}"):
        office.customers(CLEAN.encode(encoding))

    office.customers(CLEAN.encode(encoding), encoding=encoding)
    assert office.card() == ZOE


def test_a_dry_run_reports_what_the_import_then_does(office):
    before = office.everything()
    tried = office.customers(dry_run=True)

    assert office.everything() == before
    assert tried.outcomes == office.customers().outcomes == {"added": 2}


@pytest.mark.both_databases
def test_importing_twice_changes_nothing(office):
    file = "id,name,account,language,version\nC1,Ana,A1,es,4.2\nC2,Bo,A1,,4.3\n"
    office.customers(file)
    once = office.everything()

    assert office.customers(file).outcomes == {"unchanged": 2}
    assert office.everything() == once


def test_a_later_export_replaces_an_old_number(office):
    office.customers(CLEAN)

    assert office.customers("id,phone\nC1,202 555 0199\n").outcomes == {"updated": 1}
    assert office.card() == ("Zoë Müller", "+12025550199", "zoe@example.com")


def test_a_number_without_a_code_is_read_in_the_rows_country(office):
    office.customers("id,name,phone,country\nC1,Al,2079460143,United Kingdom\nC2,Bo,030 23125123,\n", region="de")

    assert (office.card("C1")[1], office.card("C2")[1]) == ("+442079460143", "+493023125123")


def test_columns_of_other_names_can_be_mapped(office):
    file = "Nr,Wer,Post,Email\nC1,Ana,ana@example.com,agent@example.com\n"
    office.customers(file, mapped=("nr=id", "Wer=name", "Post=email"))

    assert office.card() == ("Ana", "ana@example.com")
    with pytest.raises(Refused, match='no column "Kunde"'):
        office.customers(file, mapped=("Kunde=id",))


def test_declared_columns_become_facts_and_no_others(office):
    report = office.customers(
        "id,name,Language,Time Zone,Job Title,Preferred contact method,Mood,Bill to\n"
        "C1,Ana,Español,europe_slash_madrid,Buyer,Text,furious,her uncle\n"
    )

    assert office.facts() == {
        "language": "es",
        "timezone": "Europe/Madrid",
        "role": "Buyer",
        "contact_preference": "sms",
    }
    assert office.company.read(office.person(), lambda m, scope: m.facts.current(scope, "role")).author is Writer.IMPORT
    assert "company, personal" in " ".join(report.notes)
    assert "furious" not in office.everything()


def test_an_import_does_not_overrule_the_customer(office):
    file = "id,name,nickname\nC1,Ana,Annie\n"
    office.customers(file)
    office.company.write(
        office.person(), lambda m, scope: m.facts.replace(scope, "preferred_name", "Nan", author=Writer.CUSTOMER)
    )
    office.customers(file)

    assert office.facts() == {"preferred_name": "Nan"}


def test_payment_details_are_neither_stored_nor_shown(office):
    file = "id,name,Card Number,delivery note,phone\nC1,Ana,4242424242424242,pay with 4111 1111 1111 1111,\n"
    report = office.customers(file + "C2,Bo,,,5555 5555 5555 4444\n", skip_refused=True)

    assert office.card() == ("Ana",)
    assert not any(digits in office.everything() + repr(report) for digits in ("42424242", "4111 1111", "5555 4444"))
    with pytest.raises(Refused, match="never stored"):
        office.customers(file, mapped=("Card Number=id",))


def test_likeness_links_nobody(office):
    office.customers(
        "id,name,email,company,product\nC1,Ana Costa,home@example.com,Acme,Hub\nC2,Ana Costa,home@example.com,Acme,\n"
    )

    assert office.company.read(office.person("C2"), lambda memory, scope: len(scope.linked)) == 1
    assert office.facts("C2") == {}


def test_an_address_book_adds_to_a_card_only_under_the_same_name(office):
    office.customers()
    report = office.customers(
        "name,email,phone\nANA COSTA,ana@example.com,2025550143\nEve Lind,bo@example.com,2025550144\n",
        skip_refused=True,
    )

    assert list(report.refused) == [3]
    assert "+12025550143" in office.card("C1")
    assert office.card("C2") == ("Bo Lind", "bo@example.com")


@pytest.mark.parametrize(
    "file", [TWO_CUSTOMERS, "name,email\nAna Costa,ANA@example.com\n", "id,name,email\n77,Ana Costa,ana@example.com\n"]
)
def test_an_erased_customer_is_not_revived_under_any_id(office, file):
    office.customers()
    office.erase(card=True)

    assert office.customers(file).left_out == {"the customer was erased": [2]}
    assert "Ana Costa" not in office.everything()
    with pytest.raises(NotFound):
        office.person()


def test_erased_facts_stay_erased(office):
    file = "id,name,role,nickname\nC1,Ana,Buyer,Annie\nC2,Bo,Owner,Bobo\n"
    office.customers(file)
    office.erase("C1", card=False)
    office.company.write(office.person("C2"), lambda memory, scope: memory.erasure.field(scope, "role"))
    office.company.clock.advance(timedelta(days=1))
    office.customers(file.replace("role", "product").replace("Owner", ""))
    office.customers(file)

    assert (office.facts("C1"), office.facts("C2")) == ({}, {"preferred_name": "Bobo"})


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("", "is empty"),
        ("id,name\n", "holds no rows"),
        ("colour,size\nred,9\n", "--map"),
        ('id,name\nC1,"Ana\nC2,Bo\n', "line 2: a quotation mark"),
        ('{"id": "C1"}\n{"id": "C2",\n{"id": "C3"}', "line 3.*not valid JSON"),
        ("[" * 5000, "nested more than"),
        ({"eu": [{"id": 1}], "us": [{"id": 2}]}, "--sheet"),
        (workbook(EU=[["id"], [1]], US=[["id"], [2]]), "--sheet"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_cannot_be_read_says_why(office, file, message):
    with pytest.raises(Refused, match=message):
        office.customers(file)


def test_a_json_entry_is_reported_by_its_line(office):
    report = office.customers(
        '[\n {"id": "C1", "name": "A {\\" b", "tags": [{"x": 1}]},\n\n {"id": "C2", "email": "x"}\n]'
    )

    assert list(report.refused) == [4]
