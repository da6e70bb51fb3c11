"""vCards and Google Contacts. The people in them are invented."""

import pytest

from tests.app.importing.importer import clean, sample, wide

MIRA = ("Mira Holt", "mira@example.com")


def test_a_fax_is_nobodys_phone(importer):
    clean(importer.customers(sample("google-fax.csv")))
    clean(
        importer.customers(
            "Name,E-mail 1 - Value,Phone 1 - Type,Phone 1 - Value,Phone 2 - Type,Phone 2 - Value,Phone 3 - Value\n"
            "Jon,jon@example.com,Home Fax,2025550101 ::: 2025550102,Pager ::: Mobile,2025550103 ::: 2025550104,"
            "2025550105 (fax)"
        )
    )
    numbers = [{"value": "2025550106", "type": "workFax"}, {"value": "2025550107", "type": "mobile"}]
    tess = {"names": [{"displayName": "Tess"}], "emailAddresses": [{"value": "t@example.com"}], "phoneNumbers": numbers}
    clean(importer.customers({"connections": [tess], "totalItems": 1}))

    assert importer.card("mira@example.com") == MIRA
    assert importer.card("jon@example.com") == ("Jon", "+12025550104", "jon@example.com")
    assert importer.card("t@example.com") == ("Tess", "+12025550107", "t@example.com")


def test_an_assistants_address_in_a_labelled_column_is_not_the_customers(importer):
    clean(
        importer.customers(
            "Name,E-mail 1 - Value,E-mail 2 - Label,E-mail 2 - Value,Phone 1 - Label,Phone 1 - Value\n"
            "Jon,jon@example.com,Secretary,desk@example.com,Assistant ::: Mobile,2025550103 ::: 2025550104"
        )
    )

    assert importer.card("jon@example.com") == ("Jon", "+12025550104", "jon@example.com")


def card(*lines, version="3.0"):
    return "\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", "EMAIL:mira@example.com", *lines, "END:VCARD", ""])


CARDS = {
    "doubled line ends": (sample("doubled-line-ends.vcf"), MIRA, {}),
    "empty lines": (card("FN:Mira", "  Holt").replace("\r\n", "\n\n"), MIRA, {}),
    "two languages": (sample("two-languages.vcf"), MIRA, {"language": "es"}),
    "several of each": (
        card("FN;PREF=2:Mira H.", "FN;PREF=1:Mira Holt", "TITLE:Buyer, Europe", "TITLE:Owner", "NICKNAME:Mimi,Mi"),
        MIRA,
        {"role": "Buyer, Europe", "preferred_name": "Mimi"},
    ),
    "apple": (
        card("FN:Mira Holt", "item1.TEL:2025550100", "item1.X-ABLabel:_$!<OtherFAX>!$_", "TEL;type=PAGER:2025550101"),
        MIRA,
        {},
    ),
    "other people's": (
        card(
            "FN:Mira Holt",
            "item2.TEL;type=VOICE:312-555-0151",
            "item2.X-ABLabel:_$!<AssistantPhone>!$_",
            "item3.TEL:312-555-0152",
            "ITEM3.X-ABLabel:Husband's cell",
            "item4.EMAIL:desk@example.com",
            "item4.X-ABLabel:assistant",
            "TEL;TYPE=X-EVOLUTION-ASSISTANT:312-555-0153",
            "TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=4D=61=6D=C3=A1):312-555-0154",
            "item5.TEL:202-555-0143",
            "item5.X-ABLabel:Personal",
        ),
        ("Mira Holt", "+12025550143", MIRA[1]),
        {},
    ),
    "android": (
        card(
            "FN;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:Mira H=F6=\r\nlt",
            "TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=42=C3=BC=72=6F):2025550143",
            "PHOTO;ENCODING=BASE64;JPEG:/9j/4AAQ\r\nSkZJRgA\r\n",
            version="2.1",
        ),
        ("Mira Hölt", "+12025550143", MIRA[1]),
        {},
    ),
    "joined files": (card("FN:Team", "KIND:group").rstrip() + "\ufeff" + card("FN:Mira Holt"), MIRA, {}),
}


@pytest.mark.parametrize("name", CARDS)
def test_a_vcard_as_address_books_write_it(importer, name):
    file, person, facts = CARDS[name]

    assert clean(importer.customers(file)).outcomes == {"added": 1}
    assert (importer.card(MIRA[1]), importer.facts(MIRA[1])) == (person, facts)


def test_google_contacts_with_all_their_columns(importer):
    contacts = wide(
        "First Name,Middle Name,Last Name,Phonetic First Name,Phonetic Middle Name,Phonetic Last Name,Name Prefix,"
        "Name Suffix,Nickname,File As,Organization Name,Organization Title,Organization Department,Birthday,Notes,"
        "Photo,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,Address 1 - Label,"
        "Address 1 - Formatted,Address 1 - Street,Address 1 - City,Address 1 - Region,Address 1 - Country",
        {"First Name": "Ana", "Last Name": "Costa", "Phonetic First Name": "Ah-na", "Name Prefix": "Dr"}
        | {"Organization Name": "Acme", "Organization Title": "Buyer", "Labels": "Work ::: * myContacts"}
        | {"E-mail 1 - Label": "* Work", "E-mail 1 - Value": "ana@example.com ::: ana@example.org"}
        | {"Phone 1 - Label": "Mobile", "Phone 1 - Value": "020 7946 0018", "Address 1 - Country": "GB"},
    )

    clean(importer.customers(contacts))

    assert importer.card("ana@example.com") == ("Ana Costa", "+442079460018", "ana@example.com", "ana@example.org")
    assert importer.facts("ana@example.com") == {"role": "Buyer"}
