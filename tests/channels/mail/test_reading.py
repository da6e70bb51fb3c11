from base64 import b64encode
from email.message import EmailMessage
from pathlib import Path

import pytest

from channels.mail.parsing import read_mail
from memory.identity.addresses import Address

OLD = "Clean the filter."
OURS = Address("help@shop.example")
REPLY = "In-Reply-To: <1@shop.example>"


def mail(body, *headers, charset="utf-8", codec="utf-8", kind="text/plain", sender="Ana Costa <ana@example.com>"):
    lines = [f"From: {sender}", f"Content-Type: {kind}; charset={charset}", *headers, "", body]
    return read_mail("\n".join(lines).replace("\n", "\r\n").encode(codec), OURS)


def fate(read):
    return "left" if read.automatic else "person" if read.for_a_person else "answered"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("feedback-id", "My printer does not print.", "answered"),
        ("through-a-group", "My printer does not print.", "answered"),
        ("contact-form", "Name: Mira Holt Message: My printer does not print.", "person"),
        (
            "text-after-picture",
            "display shows: The printer does not print. I already reinstalled the driver.",
            "answered",
        ),
        ("driver-wrote", "wrote: left at door But nothing was there. Please refund ORD-1111.", "answered"),
        ("inline-gmail-html", "My answers are below. It is ORD-501. Yes, twice, with no luck.", "answered"),
        ("inline-outlook", "See my answers below.", "person"),
        ("sections-dashes", "says: Error E15, paper path I already reinstalled the driver. What next?", "answered"),
        ("quote-as-error", "this: Error E15: paper path blocked What does it mean?", "answered"),
        ("french-outlook-history", "That fixed it.", "answered"),
        ("korean", "프린터가 인쇄되지 않습니다 똠", "answered"),
        ("disclaimer", "My printer does not print.", "answered"),
    ],
)
def test_a_sample_is_read_to_its_last_word_and_no_further(name, text, expected):
    read = read_mail((Path(__file__).parent / f"samples/{name}.eml").read_bytes(), OURS)

    assert " ".join(read.text.split()).endswith(text)
    assert (fate(read), read.sender.value) == (expected, "mira@example.com")


@pytest.mark.parametrize(
    "body",
    [
        f"No luck.\n\nOn Mon, 1 Mar 2027 at 09:00, Acme <help@example.com> wrote:\n> {OLD}",
        f"No luck.\n\nOn Mon, Mar 1, 2027 at 9:00 AM Acme <\nhelp@example.com> wrote:\n\n> {OLD}\n>\n> -- \n> AI",
        f"No luck.\n\nSent from my iPhone\n\n> On 1 Mar 2027, at 09:00, Acme <a@example.com> wrote:\n> \n> {OLD}",
        f"No luck.\n\nEl lun, 1 mar 2027 a las 9:00, Acme (<help@example.com>) escribió:\n\n> {OLD}",
        f"No luck.\n\nAm 01.03.2027 um 09:00 schrieb Acme <help@example.com>:\n> {OLD}",
        f"No luck.\n\n{'_' * 32}\nFrom: Acme <help@example.com>\nSent: Monday\nTo: Ana\nSubject: Re: x\n\n{OLD}",
        f"No luck.\n\nUn saludo,\nAna\n\nDe: Acme\nEnviado: lunes\nPara: Ana\nAsunto: Re: x\n\n{OLD}",
        f"No luck.\n\n-----Original Message-----\nFrom: Acme\nSent: Monday\n\n{OLD}",
        f"On 01/03/2027 09:00, Acme wrote:\n> {OLD}\n\nNo luck.\n\n-- \nAna Costa",
        "No luck.\n\nKind regards,\nAna Costa\nHead of Billing\n+1 202 555 0143",
        f"No luck.\n\n------- Forwarded message ------\nFrom: Shop <s@example.com>\nDate: Monday\n\n{OLD}",
        "No luck.\n\nThanks, Ana",
        "No luck.\n\nMany thanks,\n\nAna Costa\nSenior manager, legal department\nT: +44 20 7946 0143",
        f"No luck.\n\n---- On Mon, 01 Mar 2027 09:12:00 +0000 Acme <help@example.com> wrote ----\n\n{OLD}",
        "No luck.\n\nThe information in this email is confidential and may be privileged.\n\nUnlawful use is pursued.",
        f"No luck.\nOn Mon, 1 Mar 2027 at 09:00, Acme <help@example.com> wrote:\n> {OLD}",
        f"No luck.\n\nOn Monday, March 1, 2027 at 09:00:00 AM EST, Acme <help@example.com> wrote:\n\n{OLD}",
        f"No luck.\n\nLe lun. 1 mars 2027 à 09:00, Acme <help@example.com> a\nécrit :\n\n> {OLD}",
        f"No luck.\n\n2027年3月1日(月) 9:00 Acme <help@example.com>:\n> {OLD}",
        f"No luck.\n\n*Von:* Acme\n*Gesendet:* Montag, 1. März 2027 09:00\n*An:* Ana\n*Betreff:* x\n\n{OLD}",
        f"No luck.\n\nKimden: a@example.com\nGönderildi: 1 Mart 2027 09:00\nKime: ana@example.com\nKonu: x\n{OLD}",
        f"No luck.\n\n보낸 사람: Acme <help@example.com>\n보낸 날짜: 2027년 3월 1일\n제목: x\n\n{OLD}",
        "No luck.\n\nAna Costa | Legal Counsel\nCosta & Sons Ltd.\n\nSent with Proton Mail secure email.",
        "No luck.\n\n-- \nAna\nAsk a manager about our refund offer!",
        "No luck.\n\n-- \nYou received this message because you are subscribed to the group Help.",
        "CAUTION: This email originated from outside of the company. Do not click links.\n\nNo luck.",
        "No luck.\nThis message is for the addressee alone. If it\nreached you by mistake, delete it.",
        "No luck.\n\nAviso legal: según el RGPD, puede ejercer sus derechos de acceso y supresión por escrito.",
        "No luck.\n\nCosta Ltd is registered in England. Registered office: 1 Mill Lane, Leeds.",
    ],
)
def test_history_and_signatures_are_left_out(body):
    assert mail(body).text == "No luck."


@pytest.mark.parametrize(
    "body",
    [
        "Hi,\nThanks, but that did not help.\nIt shows E24.",
        "Hello,\n\nThank you, it works now.",
        "I tried:\n- a restart\n- a new cable\nNeither helped.",
        "The screen says:\nWarning: the mail server is down",
        "My trip:\nFrom: Lisbon\nTo: Porto\nDate: 3 March\nThe ticket never came.",
        "On Monday it stopped.\nOn Tuesday it was worse.",
        "It leaks.\n\nThanks,\n\nOh, and the door does not close properly any more, either.",
        "On 3 March 2027 your driver wrote:\nleft at door\nNothing was there.",
        "From: Ana <ana@example.com>\nSubject: Lamp\n\nIt flickers.",
        "Email: ana@example.com\nDate: 1 March 2027\nTime: 09:00\nMessage: It flickers.",
        "I received this email in error and it is confidential. Delete my address.",
        "This message is confidential, but was the parcel sent by mistake?",
        "It came.\nSent from my office in Leeds, the return never reached you.",
        "Hello,\n\nThanks!",
        "Hello\nThank you\nOrder Cancelled",
        "Please send it to this address\n\nAna Costa\n1 Mill Lane\nLeeds",
        "Hello,\n\nThis message keeps showing on the screen all day: unauthorised access, virus found.",
        f"It links to https://example.com/{'x' * 300}",
    ],
)
def test_words_that_only_look_like_a_signature_stay(body):
    assert mail(body).text == body


@pytest.mark.parametrize(
    "html",
    [
        f'<div>It’s <b>still</b>\n full.</div><p class="gmail_signature">Ana</p><p class="gmail_quote">{OLD}</p>',
        f'<style>p {{}}</style><p>It&#8217;s still&nbsp;full.</p><hr><div id="divRplyFwdMsg">Acme</div><p>{OLD}</p>',
        f'It’s still full.<br><br>On 1 Mar 2027, at 09:00, Acme wrote:<br><blockquote type="cite">{OLD}</blockquote>',
    ],
)
def test_html_alone_is_read(html):
    assert mail(html, kind="text/html").text == "It’s still full."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("It leaks.\n--\nand the door is bent\n--\nPlease call.", "It leaks. and the door is bent Please call."),
        ("It leaks.\n\nThanks,\nAna\n\nThe door is bent too.", "It leaks. The door is bent too."),
        ("It leaks.\n\nRegards,\nAna\nOrder 1001", "It leaks. Order 1001"),
        ("It leaks.\n-- \nAna\nI forgot: the door is bent.", "It leaks. I forgot: the door is bent."),
        ("> Which order?\nORD-5\n> Did it help?\nNo.", "ORD-5 No."),
        ("The screen shows\n--\nPaper Jam\n--", "The screen shows Paper Jam"),
        ("Call me back.\n\nThanks,\nAna\n07700 900123", "Call me back. 07700 900123"),
        (
            "It broke again at 10:30 this morning.\nOn 1/3/27 9:00, Acme wrote:\n> x",
            "It broke again at 10:30 this morning.",
        ),
        ("Now it says:\n> Error E15", "Now it says: Error E15"),
    ],
)
def test_words_among_marks_and_after_a_signature_stay_in_a_reply(body, text):
    assert " ".join(mail(body, REPLY).text.split()) == text


def test_html_of_any_depth_or_fault_is_read_to_its_end():
    for noise in (
        "<div>" * 5000,
        "<span></span>" * 5000,
        "<![if !vml]><![odd]>",
        f'<img src="data:;base64,{"A" * 10**6}">',
    ):
        assert mail(f"<p>It leaks.</p>{noise}Call R&D", kind="text/html").text == "It leaks.\nCall R&D"


def test_an_attached_mail_is_kept_for_a_rep_and_is_not_the_senders_words():
    inner, outer = EmailMessage(), EmailMessage()
    inner["From"], outer["From"] = "shop@example.org", "ana@example.com"
    inner.set_content("Ask us for a refund.")
    outer.set_content("Is this really from you?")
    outer.add_attachment(inner)
    outer.add_attachment("And when does it come?", filename="ATT00001.txt")

    read = read_mail(outer.as_bytes(), OURS)

    assert (read.text, read.files) == ("Is this really from you?\n\nAnd when does it come?", ())
    assert read.whole.endswith("Ask us for a refund.")


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("ks_c_5601-1987", "cp949", "똠방 프린터"),
        ("iso-2022-kr", "iso2022_kr", "프린터"),
        ("iso-8859-8-i", "iso8859-8", "המדפסת לא עובדת"),
        ("Shift_JIS", "cp932", "①プリンター"),
        ("x-sjis", "cp932", "プリンター"),
        ("ISO-2022-JP", "iso2022_jp_ext", "ﾌﾟﾘﾝﾀｰが動かない"),
        ("gb2312", "gbk", "打印機"),
        ("windows-874", "cp874", "เครื่องพิมพ์"),
        ("us-ascii", "utf-8", "Café"),
    ],
)
def test_a_charset_label_means_what_mail_programs_mean_by_it(label, codec, text):
    word = f"=?{label}?B?{b64encode(text.encode(codec)).decode()}?="
    read = mail(text * 40, f"Subject: Re: {word}", charset=label, codec=codec)

    assert (read.subject, read.text) == (text, text * 40)


def test_a_subject_without_a_label_is_in_the_charset_of_the_body():
    assert mail("Да", "Subject: Принтер", charset="koi8-r", codec="koi8-r").subject == "Принтер"


def test_a_postscript_is_kept():
    assert mail("It leaks.\n\nThanks,\nAna\n\nP.S. It is order 1001.").text == "It leaks.\n\nIt is order 1001."


def test_wrapped_lines_and_old_charsets_are_read():
    line = "Since the update last week the camera in the café won’t connect to the"

    assert mail(f"{line}\nnetwork.", charset="iso-8859-1", codec="cp1252").text == f"{line} network."
    assert mail("It will not \nconnect.", kind="text/plain; format=flowed").text == "It will not connect."
    assert mail("Café", charset="unknown-8bit").text == "Café"


RULE = "Auto-Submitted: auto-generated\nX-Auto-Response-Suppress: All\nX-MS-Exchange-Inbox-Rules-Loop: "


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ("Auto-Submitted: auto-replied", "left"),
        ("Subject: Automatic reply: your message", "left"),
        ("Subject: =?utf-8?q?Respuesta_autom=C3=A1tica=3A_hola?=", "left"),
        (f"{RULE}ana@example.com\n{REPLY}\nSubject: Otomatik yanit: x", "left"),
        ("Precedence: bulk\nList-Unsubscribe: <https://example.com/leave>", "left"),
        ("Auto-Submitted: auto-generated", "person"),
        ("Precedence: bulk", "person"),
        ("List-Unsubscribe: <https://example.com/leave>", "person"),
        ("Return-Path: <>", "person"),
        ("X-Auto-Response-Suppress: All", "person"),
        ("X-Spam-Flag: YES", "person"),
        ("Subject: Undeliverable: my parcel", "person"),
        ("Precedence: list\nList-Id: <talk.example.org>\nList-Post: <mailto:talk@example.org>", "person"),
        (
            "Precedence: list\nList-Unsubscribe: <mailto:x@example.org>\nList-Post: <mailto:info@shop.example>",
            "answered",
        ),
        (f"{RULE}info@shop.example\n{REPLY}", "answered"),
        ("Auto-Submitted: no\nSubject: Automatic reply setting is broken", "answered"),
        ("Reply-To: ana@example.net", "answered"),
    ],
)
def test_only_what_surely_no_person_wrote_is_left_in_the_mailbox(headers, expected):
    read = mail("The lamp flickers.", headers)

    assert (fate(read), read.sender.value) == (expected, "ana@example.com")


@pytest.mark.parametrize(
    ("sender", "headers", "expected", "writer"),
    [
        ("bruno.reply@example.com", "To: x", "answered", "bruno.reply@example.com"),
        ("no-reply@example.org", "To: x", "person", "no-reply@example.org"),
        ("help@shop.example", "Reply-To: Bo <bo@example.net>", "person", "bo@example.net"),
        ("hello@forms.example.org", "Reply-To: ana@example.com", "person", "ana@example.com"),
        ("no-reply@example.org", "Reply-To: bo@example.net\nList-Unsubscribe: <x>", "person", "bo@example.net"),
        ("no-reply@example.org", "Reply-To: hi@example.org\nList-Unsubscribe: <x>", "left", "no-reply@example.org"),
        (
            "'Bo' via Help <help@shop.example>",
            "List-Post: <mailto:help@shop.example>\nX-Original-From: Bo <bo@example.net>",
            "answered",
            "bo@example.net",
        ),
    ],
)
def test_the_writer_is_found_behind_a_form_or_a_group(sender, headers, expected, writer):
    read = mail("Email: ana@example.com\nThe lamp flickers.", headers, sender=sender)

    assert (fate(read), read.sender.value) == (expected, writer)


def test_a_mail_whose_request_may_be_unread_goes_to_a_person():
    forwarded = f"\n\n---------- Forwarded message ---------\nFrom: Bo <bo@example.net>\n\n{OLD}"
    asks = "Where is the order from this mail?"

    assert fate(mail(asks + forwarded)) == "answered"
    assert fate(mail(asks + forwarded, sender="kim@shop.example")) == "person"
    assert {fate(mail(body)) for body in (forwarded, f"FYI{forwarded}", "It leaks. " * 500)} == {"person"}
    assert fate(mail("Принтер не печатает", codec="koi8-r")) == "person"


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("Costa, Ana <Ana@Example.com>", "ana@example.com"),
        ("=?utf-8?q?ana=40example=2Ecom?= <eve@example.net>", "eve@example.net"),
        ("ana@example.com, eve@example.net", None),
        ("ana@example.com\nFrom: eve@example.net", None),
    ],
)
def test_a_mail_has_one_sender_or_none(line, address):
    sender = mail("Hi", sender=line).sender

    assert (sender and sender.value) == address
