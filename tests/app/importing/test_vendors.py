"""Files in the layouts of other products. The people in them are invented."""

import json

import pytest

from memory.facts.facts import Writer
from memory.issues.status import IssueStatus
from memory.kit.errors import Refused
from tests.app.importing.importer import clean, sample, wide

FEBRUARY = 1802600000
MIRA = ("Mira Holt", "mira@example.com")


def accounts(importer, *keys):
    return [importer.company.read(importer.person(key), lambda _, scope: scope.account) for key in keys]


def comments(importer, key, number):
    ticket = importer.company.read(importer.person(key), lambda m, scope: m.tickets.get(scope, f"ticket:{number}"))
    return [f"{one.by}: {one.text}" for one in ticket.comments]


def test_salesforce_contacts_and_their_cases(importer):
    ola, ines = "0035g00000AbCdFAAV", "0035g00000AbCdGAAV"
    clean(importer.customers(sample("salesforce-empty-account.csv")))
    assert accounts(importer, ola, ines) == [None, None]
    assert clean(importer.tickets(sample("salesforce-cases.csv"))).outcomes == {"added": 2}

    report = clean(
        importer.tickets(
            "ID,ISDELETED,CASENUMBER,CONTACTID,STATUS,SUBJECT,ISCLOSED,CREATEDDATE,COMMENTS\n"
            f"5005g00000AaAaC,false,00001028,{ola[:15]},Wrapped up,Fan hums loudly,true,2027-01-05 10:15,Rude\n"
            f"5005g00000AaAaD,true,00001029,{ola[:15]},New,Entered twice,false,2027-01-05T10:15:00.000+0000,\n"
        )
    )

    assert {(one.title, one.is_open) for one in importer.issues(ola)} == {
        ("Lamp flickers", True),
        ("Fan hums loudly", False),
    }
    assert list(report.left_out.values()) == [[3]] and "Rude" not in importer.everything()
    assert "on file as" in importer.customers(f"Contact ID,Email\n{ola[:15]},ola@example.com").refusals[0]


def test_salesforces_file_of_comments_joins_its_cases_in_order_without_the_unpublished(importer, tmp_path):
    importer.customers()
    case = "5005g00000AaAaC"
    cases = f"Id,CaseNumber,SuppliedEmail,Subject,CreatedDate\n{case},1028,ana@example.com,Fan hums,2027-01-05 10:15:00"
    (comments := tmp_path / "CaseComment.csv").write_text(
        "Id,IsDeleted,ParentId,IsPublished,CommentBody,CreatedById,CreatedDate\n"
        f"00a1,0,{case}AAV,1,It still hums.,0055g,2027-01-07 09:00:00\n"
        f"00a2,0,{case}AAV,0,Rude.,0055g,2027-01-06 09:00:00\n"
        f"00a3,1,{case}AAV,1,Meant for another.,0055g,2027-01-06 09:00:00\n"
        f"00a4,0,{case}AAV,1,Tighten the guard.,0055g,2027-01-06 09:00:00\n"
        "00a5,0,5005g00000AaAaDAAV,1,Of another case.,0055g,2027-01-06 09:00:00\n"
    )

    with pytest.raises(Refused, match="--comments"):
        importer.tickets(comments.read_text())
    with pytest.raises(Refused, match="Id column"):
        importer.tickets(cases.replace("Id,", "Other,"), comments=comments)
    clean(importer.tickets(cases, comments=comments))

    ticket = importer.company.read(importer.person(), lambda memory, scope: memory.tickets.get(scope, "ticket:1028"))
    assert [comment.text for comment in ticket.comments] == ["Tighten the guard.", "It still hums."]


def test_zendesks_csv_export(importer):
    importer.customers()

    report = importer.tickets(
        "Summation column,Id,Requester,Requester id,Requester external id,Requester email,Requester domain,Submitter,"
        "Assignee,Group,Subject,Tags,Status,Priority,Via,Ticket type,Created at,Updated at,Assigned at,Organization,"
        "Due date,Initially assigned at,Solved at,Resolution time,Satisfaction Score,Reopens,Replies\n"
        "1,41,Ana Costa,900001,C1,ana@example.com,example.com,Kim,Kim,Support,Lamp hums,,Solved,-,Mail,-,"
        "2027-02-01 09:30,2027-02-03 11:00,2027-02-01 10:00,,,2027-02-01 10:00,2027-02-02 09:30,24,Not Offered,0,1\n"
        "1,42,Bo Lind,900002,,bo@example.com,example.com,Kim,Kim,Support,Fan rattles,,On-hold,-,Mail,-,"
        "2027-02-01 09:30,2027-02-03 11:00,,,,,,,Not Offered,0,0\n"
    )

    assert clean(report).outcomes == {"added": 2}
    issues = [(one.source, one.title, one.is_open) for key in ("C1", "C2") for one in importer.issues(key)]
    assert issues == [("ticket:41", "Lamp hums", False), ("ticket:42", "Fan rattles", True)]


def test_a_stand_in_for_no_account_joins_nobody(importer):
    clean(importer.customers("id,name,account\nC1,Al,[not provided]\nC2,Bo,0\nC3,Cy,Unknown\nC4,Di,A1"))

    assert accounts(importer, "C1", "C2", "C3", "C4") == [None, None, None, "A1"]


def test_an_address_that_is_given_whole_and_in_parts_is_kept_once(importer):
    importer.customers(sample("customers.csv"))
    clean(importer.records(sample("shopify-address.csv")))
    clean(
        importer.records(
            'order,customer id,ship to,city,state,zip\nA,1002,"2 York Road, York, PA 17401",York,PA,17401\n'
            "B,1003,2 York Road,York,PA,"
        )
    )

    assert [importer.orders(key)[0].ship_to for key in ("1001", "1002", "1003")] == [
        "1 Elm St, Apt 4, Boston",
        "2 York Road, York, PA 17401",
        "2 York Road, York, PA",
    ]


def test_shopifys_customers_and_orders(importer):
    clean(
        importer.customers(
            "Customer ID,First Name,Last Name,Email,Default Address Country Code,Default Address Phone,Phone\n"
            "'7001,Mira,Holt,mira@example.com,US,'2025550100,"
        )
    )
    order = {
        "id": 555,
        "name": "#1001",
        "number": 1,
        "order_number": 1001,
        "email": "",
        "financial_status": "paid",
        "fulfillment_status": None,
        "customer": {"id": 7001, "state": "enabled", "default_address": {"city": "Salem"}},
        "line_items": [{"id": 9, "title": "Lamp", "name": "Lamp - Red", "quantity": 2, "price": "5.00"}],
        "shipping_address": {"address1": "1 Elm St", "address2": "Apt 4", "city": "Boston", "zip": "02110"},
        "refunds": [],
        "total_price": "10.00",
    }
    clean(importer.records({"orders": [order]}))
    clean(importer.customers("Name,Email,Lineitem name,Billing Name,Id\n#1002,jon@example.com,Rug,Jon Beck,556"))

    [found] = importer.orders("7001")
    assert (found.id, found.item, found.ship_to) == ("#1001", "Lamp - Red ×2", "1 Elm St, Apt 4, Boston, 02110")
    assert (importer.card("7001"), importer.card("jon@example.com")[0]) == (MIRA, "Jon Beck")


def test_a_spreadsheets_thousands_marks_are_no_part_of_an_id_unless_it_is_marked_as_text(importer):
    importer.customers(sample("customers.csv"))
    clean(importer.records([{"order": "5 002", "customer id": 1002}, {"order": "7.001", "customer id": 1003}]))

    assert clean(importer.records(sample("grouped-order-numbers.csv"))).outcomes == {"added": 1, "updated": 1}
    assert [[one.id for one in importer.orders(key)] for key in ("1001", "1002", "1003")] == [
        ["5001"],
        ["5 002"],
        ["7.001"],
    ]


def test_intercoms_contacts_and_conversations(importer):
    importer.customers(sample("customers.csv"))
    clean(importer.customers(sample("intercom-role.json")))
    clean(importer.tickets(sample("intercom-conversations.json")))
    parts = [
        {"part_type": "assignment", "body": None, "author": {"type": "bot"}},
        {"part_type": "comment", "body": "<p>My rug sheds a lot.</p>", "author": {"type": "lead"}},
        {"part_type": "note", "body": "<p>Hard to please.</p>", "author": {"type": "admin"}},
        {"part_type": "close", "body": "<p>A new one is on its way.</p>", "author": {"type": "admin"}},
    ]
    outbound = {
        "type": "conversation",
        "id": "4412",
        "created_at": FEBRUARY,
        "state": "closed",
        "source": {"body": "<p>How is the rug?</p>", "author": {"type": "admin", "email": "tess@example.com"}},
        "contacts": {"type": "contact.list", "contacts": [{"id": "65a1f1", "external_id": "1002"}]},
        "ticket": {"id": 8, "state": "in_progress"},
        "conversation_parts": {"conversation_parts": parts, "total_count": 4},
    }
    clean(importer.tickets(outbound))

    assert "role" not in importer.facts("1002")
    assert [(one.title, one.status) for one in importer.issues("1001")] == [("My lamp flickers.", IssueStatus.RESOLVED)]
    assert [(one.title, one.is_open) for one in importer.issues("1002")] == [("My rug sheds a lot.", False)]
    assert comments(importer, "1002", 4412) == ["Reply: A new one is on its way."]


def test_chatwoots_contacts_and_conversations(importer):
    clean(importer.customers(sample("chatwoot-contacts.csv")))
    clean(importer.customers("id,name,email,identifier,account_id\n3,Tess,tess@example.com,,1"))
    said = [(2, False, "Assigned to Kim"), (0, False, "The lamp flickers."), (1, True, "Odd"), (1, False, "Sorry!")]
    messages = [{"message_type": kind, "private": private, "content": text} for kind, private, text in said]
    meta = {"sender": {"id": 1, "identifier": "cust-1002", "email": None}, "assignee": {"email": "mira@example.com"}}
    one = {"meta": meta, "id": 7, "account_id": 1, "status": "resolved", "created_at": FEBRUARY, "messages": messages}

    report = clean(
        importer.tickets({"data": {"meta": {}, "payload": [one, one | {"id": 8, "messages": messages[3:]}]}})
    )

    assert accounts(importer, "cust-1001", "tess@example.com") == [None, None]
    assert [issue.title for issue in importer.issues("cust-1002")] == ["The lamp flickers."]
    assert (comments(importer, "cust-1002", 7), report.counts["left out"]) == (["Reply: Sorry!"], 1)


USER = {
    "role": "end-user",
    "active": True,
    "time_zone": "Eastern Time (US & Canada)",
    "iana_time_zone": "America/New_York",
}
ANA = USER | {"id": 19000000001, "external_id": "C1", "name": "Ana Costa", "email": "ana@example.com"}


def zendesk(*later, **changed):
    """One line of its full JSON export."""
    texts = [(ANA["id"], True, "Water stays in the tub."), *later]
    ticket = {
        "id": 501,
        "subject": "Dishwasher will not drain",
        "description": texts[0][2],
        "status": "pending",
        "created_at": "2027-02-20T10:00:00.000Z",
        "requester": ANA,
        "assignee": {"id": 5, "email": "bo@example.com"},
        "custom_fields": [{"id": 31, "value": None}, {"id": 32, "value": "x"}],
        "fields": [{"id": 31, "value": None}, {"id": 32, "value": "x"}],
        "comments": [{"id": 1, "author_id": by, "public": public, "body": text} for by, public, text in texts],
    }
    return json.dumps(ticket | changed) + "\n"


def test_zendesks_users_and_tickets(importer):
    others = [USER | {"id": 5, "name": "Kim", "role": "agent"}, USER | {"id": 6, "name": "Gone", "active": False}]
    users = [ANA, *(user | {"email": f"u{user['id']}@example.com"} for user in others)]
    assert clean(importer.customers({"users": users})).outcomes == {"added": 1}
    assert importer.facts() == {"timezone": "America/New_York"}

    listed = {
        "id": 503,
        "subject": "Lamp hums",
        "status": "hold",
        "created_at": "2027-02-21",
        "requester_id": ANA["id"],
    }
    clean(importer.tickets(zendesk() + zendesk(id=502, status="deleted")))
    clean(importer.tickets({"tickets": [listed], "users": users, "end_of_stream": True}))

    assert {issue.source for issue in importer.issues()} == {"ticket:501", "ticket:503"}


async def test_a_step_that_failed_in_a_comment_is_not_advised_and_a_rep_can_read_the_thread(importer):
    importer.customers()
    later = [(5, True, "Have you run it again?"), (5, False, "Seems clueless.")]
    later += [(ANA["id"], True, "I already cleaned the filter and it did not help.")]
    clean(importer.tickets(zendesk(*later)))

    chat = await importer.company.chat(importer.person())
    reply = await chat.say("My dishwasher still won't drain")
    await chat.say("I want to talk to a person")
    source = await importer.company.application.desk.source(
        importer.company.rep(), chat.line.conversation, "ticket:501"
    )

    assert "drain hose" in reply and "Clean the filter" not in reply
    assert "run it again" in repr(source) and "clueless" not in importer.everything()


@pytest.mark.both_databases
def test_a_later_export_adds_new_comments_and_not_words_that_were_erased(importer):
    def name_and_erase(memory, scope):
        memory.facts.replace(scope, "preferred_name", "Zizi", author=Writer.CUSTOMER)
        memory.erasure.field(scope, "preferred_name")

    importer.customers()
    first = (ANA["id"], True, "Please ring the bell for Zizi tomorrow.")
    importer.tickets(zendesk(first))
    importer.company.write(importer.person(), name_and_erase)
    later = zendesk(first, (5, True, "We charged 4111 1111 1111 1111."))

    assert [importer.tickets(later).outcomes for _ in range(2)] == [{"updated": 1}, {"unchanged": 1}]
    assert len(comments(importer, "C1", 501)) == 2
    assert "zizi" not in importer.everything().lower() and "4111 1111" not in importer.everything()


def test_a_report_may_have_a_row_for_each_comment(importer):
    importer.customers()
    row = "1026,ana@example.com,Lamp flickers,2027-02-01,{},{}\n".format
    header = "Case Number,Contact: Email,Subject,Date/Time Opened,Case Comments,Public Case Commented\n"

    clean(importer.tickets(header + row("A new bulb?", 1) + row("Internal", 0) + row("Same fault.", 1)))

    assert comments(importer, "C1", 1026) == ["Comment: A new bulb?", "Comment: Same fault."]


def test_salesforce_comments_that_may_be_internal_are_not_read(importer):
    importer.customers()
    report = "Case Number,Contact: Email,Subject,Date/Time Opened,Case Comments\n"
    case = {"CaseNumber": "1027", "ContactEmail": "ana@example.com", "Subject": "Fan hums", "CreatedDate": "2027-02-01"}

    clean(importer.tickets(f"{report}1026,ana@example.com,Lamp flickers,2027-02-01,Suspected of fraud\n"))
    clean(importer.tickets(json.dumps([case | {"CaseComments": {"records": [{"CommentBody": "Suspected of fraud"}]}}])))

    assert comments(importer, "C1", 1026) == comments(importer, "C1", 1027) == []


def test_a_private_note_that_opened_a_zendesk_ticket_is_not_its_description(importer):
    importer.customers()
    note = "Suspected of fraud, watch her refunds"
    ticket = {"requester": {"email": "ana@example.com"}, "created_at": "2027-02-01", "description": note}
    written = [{"body": note, "public": False}, {"body": "Your refund is on its way.", "public": True}]
    tickets = [
        ticket | {"id": 501, "subject": "Refund for the lamp", "is_public": True, "comments": written},
        ticket | {"id": 502, "subject": "Fraud check on this account", "is_public": False},
    ]

    report = clean(importer.tickets(json.dumps({"tickets": tickets})))

    assert "fraud" not in importer.everything().lower()
    assert report.outcomes["added"] == 1 and len(comments(importer, "C1", 501)) == 1


def test_shopifys_exports_with_all_their_columns(importer):
    address = ("Company", "Address1", "Address2", "City", "Province Code", "Country Code", "Zip", "Phone")
    customers = wide(
        "Customer ID,First Name,Last Name,Email,Accepts Email Marketing,"
        + "".join(f"Default Address {part}," for part in address)
        + "Phone,Accepts SMS Marketing,Total Spent,Total Orders,Note,Tax Exempt,Tags",
        {"Customer ID": "'7001", "First Name": "Ana", "Last Name": "Costa", "Email": "ana@example.com"}
        | {"Accepts Email Marketing": "yes", "Default Address Company": "Acme", "Default Address Country Code": "US"}
        | {"Default Address Phone": "202-555-0199", "Phone": "'+12025550143", "Total Spent": "60.50"},
    )
    place = ("Name", "Street", "Address1", "Address2", "Company", "City", "Zip", "Province", "Country", "Phone")
    item = ("quantity", "name", "price", "compare at price", "sku", "requires shipping", "taxable")
    orders = wide(
        "Name,Email,Financial Status,Paid at,Fulfillment Status,Fulfilled at,Accepts Marketing,Currency,Subtotal,"
        "Shipping,Taxes,Total,Discount Code,Discount Amount,Shipping Method,Created at,"
        + "".join(f"Lineitem {part}," for part in (*item, "fulfillment status"))
        + "".join(f"{side} {part}," for side in ("Billing", "Shipping") for part in place)
        + "Notes,Note Attributes,Cancelled at,Payment Method,Payment Reference,Refunded Amount,Vendor,"
        "Outstanding Balance,Id,Tags,Risk Level,Source,Lineitem discount,Tax 1 Name,Tax 1 Value,"
        "Billing Province Name,Shipping Province Name,Payment ID",
        {"Name": "#1041", "Email": "ana@example.com", "Financial Status": "paid", "Fulfillment Status": "unfulfilled"}
        | {"Currency": "USD", "Subtotal": "48.00", "Shipping": "9.00", "Taxes": "3.50", "Total": "60.50"}
        | {"Created at": "2027-02-16 09:12:00 -0500", "Refunded Amount": "0.00", "Id": "6118240321793"}
        | {"Lineitem quantity": "1", "Lineitem name": "Kettle", "Lineitem price": "30.00"}
        | {"Billing Street": "9 Bill Road", "Shipping Street": "1 Main St, Apt 4", "Shipping Address1": "1 Main St"}
        | {"Shipping Address2": "Apt 4", "Shipping City": "Boston", "Shipping Zip": "'02108"}
        | {"Shipping Province": "MA", "Shipping Province Name": "Massachusetts", "Shipping Country": "US"},
        {"Name": "#1041", "Email": "ana@example.com", "Created at": "2027-02-16 09:12:00 -0500"}
        | {"Lineitem quantity": "2", "Lineitem name": "Mug", "Lineitem price": "9.00"},
    )

    clean(importer.customers(customers))
    clean(importer.records(orders))

    assert importer.card("7001") == ("Ana Costa", "+12025550143", "ana@example.com")
    [order] = importer.orders("7001")
    assert (order.status, float(order.total), len(order.items)) == ("unfulfilled", 60.5, 2)
    assert (order.ship_to, bool(order.refunds)) == ("1 Main St, Apt 4, Boston, MA, 02108, US", False)
