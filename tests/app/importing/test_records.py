from datetime import date, datetime
from decimal import Decimal

import pytest

from app.importing.dates import DateOrder
from app.importing.values import DecimalMark
from memory.records.records import Instruction, Item
from tests.app.importing.importer import workbook

SHOPIFY = (
    "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,"
    "Lineitem price,Cancelled at,Payment Reference,Id\n"
    "#1001,ANA@example.com,paid,fulfilled,EUR,64.00,2027-02-01 23:30:00 -0400,2,Kettle,20.00,,pay_secret,555\n"
    "#1001,ANA@example.com,,,,,2027-02-01 23:30:00 -0400,1,Toaster,24.00,,,\n"
    "#1002,bo@example.com,paid,unfulfilled,EUR,9.00,2027-02-02 10:00:00 -0400,1,Mug,9.00,2027-02-03,,556\n"
)


@pytest.fixture(autouse=True)
def customers(importer):
    importer.customers()


def test_the_rows_of_a_shop_order_become_one_record_once(importer):
    assert importer.records(SHOPIFY).outcomes == {"added": 2}
    once = importer.everything()

    [order] = importer.orders()
    assert (order.id, order.status, order.item) == ("#1001", "fulfilled", "Kettle ×2 and Toaster")
    assert (order.total, order.currency, order.placed_on) == (64, "EUR", date(2027, 2, 1))
    assert importer.orders("C2")[0].status == "cancelled"
    assert "pay_secret" not in once
    assert importer.records(SHOPIFY).outcomes == {"unchanged": 2}
    assert importer.everything() == once


async def test_a_customer_hears_of_their_imported_order_and_of_no_other(importer):
    importer.records(SHOPIFY)

    assert "fulfilled" in await importer.company.told(importer.person("C1"), "Where is my order 1001?")
    assert "Kettle" not in await importer.company.told(importer.person("C2"), "Where is my order 1001?")


def test_nested_json_keeps_the_items_and_of_payments_only_their_sum(importer):
    order = {
        "number": "A-7",
        "lineItems": [
            {"title": "Lamp", "price": 10.5, "options": {"shade": "green"}},
            {"title": "Bulb", "quantity": 3},
        ],
        "shippingAddress": {"line1": "1 Mill Lane", "city": "Leeds"},
        "transactions": [
            {"kind": "sale", "amount": 20, "status": "failure"},
            {"kind": "sale", "amount": 20, "card": {"last4": "9977x"}},
            {"kind": "refund", "amount": 5},
        ],
    }
    importer.records([{"id": "C1", "name": "Ana", "orders": [order]}, {"id": "C2", "orders": []}])

    [found] = importer.orders()
    assert found.items == (Item(name="Lamp", price="10.50", options="shade green"), Item(name="Bulb", quantity=3))
    assert (found.total, found.refunds, found.ship_to) == (20, 1, "1 Mill Lane, Leeds")
    assert "9977x" not in importer.everything()


def test_an_order_goes_to_its_shipping_address_and_not_to_its_billing_address(importer):
    importer.records(
        "Order Number,Email (Billing),City (Billing),Address 1&2 (Shipping),City (Shipping),Order Status\n"
        "77,ana@example.com,York,1 Mill Lane,Leeds,wc-completed\n"
    )

    assert [(order.ship_to, order.status) for order in importer.orders()] == [("1 Mill Lane, Leeds", "completed")]


def test_dates_and_amounts_are_read_as_people_write_them(importer):
    days = ["2027-03-14", "14.03.2027", "3/14/27 9:05 PM", "14-Mar-27", "March 14th, 2027", "14 de marzo de 2027"]
    days += ["46460", "20270314", "2027/3/14", "2027-03-14T23:00:00.000-08:00", "1805025600"]
    totals = ["1234.5", "1,234.50", "1.234,50 €", "$1,234.50", "USD 1234.50", "1 234,5", "1'234.50", "1.2345E+03"]
    rows = [f"C1;{n};{day};{totals[n % len(totals)]}" for n, day in enumerate(days)]

    assert importer.records("\n".join(["customer id;order;delivery date;total", *rows])).refusals == []
    assert {(order.delivery_date, order.total) for order in importer.orders()} == {
        (date(2027, 3, 14), Decimal("1234.5"))
    }


def test_what_could_mean_two_things_is_refused_until_an_option_settles_it(importer):
    file = "customer id;order;date;total\nC1;1;03/04/2027;5\nC1;2;;1.234\n"
    report = importer.records(file, region="CA")
    assert "--date-order" in report.refused[2][0]
    assert "--decimal" in report.refused[3][0]

    importer.records(file, date_order=DateOrder.DAY_FIRST, decimal=DecimalMark.COMMA)
    assert {(order.placed_on, order.total) for order in importer.orders()} == {(date(2027, 4, 3), 5), (None, 1234)}


def test_the_rest_of_the_file_settles_it_too(importer):
    importer.records("customer id;order;date;total\nC1;1;03/04/2027;1.234\nC2;2;25/04/2027;9,90\n")

    assert [(order.placed_on, order.total) for order in importer.orders()] == [(date(2027, 4, 3), 1234)]


def test_a_workbooks_own_dates_and_numbers_need_no_option(importer):
    visit = datetime.fromisoformat("2027-04-03 09:30")
    book = workbook(
        Visits=[["Email", "Appointment no", "Appointment date", "Amount"], ["bo@example.com", 42, visit, 1.234]]
    )
    book["Visits"]["B2"].number_format = "00000"
    importer.records(book)

    [found] = importer.orders("C2")
    assert (found.kind, found.id, found.date, found.total) == ("installation", "00042", visit.date(), Decimal("1.234"))


def test_a_row_goes_to_nobody_when_it_is_unclear_whose_it_is(importer):
    importer.customers("id,name,email\nC3,Eve Lind,bo@example.com\n")
    report = importer.records(
        "order,customer id,email,item,price\n1,,bo@example.com,,\n2,C2,ana@example.com,,\n3,,anna@example.com,,\n"
        "4,C1,,Lamp,\n4,C2,,Bulb,\n5,C1,,Lamp,1\n5,C1,,Bulb,two\n",
        skip_refused=True,
    )

    assert sorted(report.refused) == [2, 3, 4, 5, 6, 7, 8]
    assert importer.orders("C1") == importer.orders("C2") == importer.orders("C3") == []


def test_an_old_export_does_not_make_a_refunded_order_refundable_again(importer):
    file = "customer id,order,status,refunds\nC1,7,delivered,0\n"
    importer.records(file)
    refund = Instruction("key", "refund", "7", None, "")
    importer.company.write(importer.person(), lambda memory, scope: memory.records.carry_out(scope, refund))
    importer.records(file)

    assert [(order.status, order.refunds) for order in importer.orders()] == [("refund requested", 1)]


def test_an_erased_customers_orders_are_left_out(importer):
    importer.erase(card=True)
    report = importer.records(SHOPIFY)

    assert (report.left_out, report.outcomes) == ({"the customer was erased": [2]}, {"added": 1})
