import base64
import io
import zipfile

import httpx
import pytest
from PIL import Image

from channels.chat.routes import ChatLimits
from memory.conversations.attachments.attachments import MAX_FILES
from memory.conversations.attachments.uploads import MAX_FILE_BYTES, inspect
from memory.kit.errors import NotFound, Refused, TooMany
from tests.support.company import Company
from tests.support.desk import DeskServer
from tests.support.traces import traces


def picture(kind, **options):
    Image.new("RGB", (40, 30), "teal").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def archive():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        zipped.writestr("run.bat", "echo")
    return file.getvalue()


def movie(brand):
    return b"\0\0\0\x18ftyp" + brand + b"\0\0\0\0" + brand + b"mif1" + bytes(64)


@pytest.mark.parametrize(
    ("name", "content", "kept_as", "media_type"),
    [
        ("Photo.JPEG", picture("JPEG"), "Photo.JPEG", "image/jpeg"),
        ("camera.jpg", picture("JPEG", exif=Image.Exif().tobytes()), "camera.jpg", "image/jpeg"),
        ("C:\\Users\\ana\\shot", picture("PNG"), "shot.png", "image/png"),
        ("../../a.html", picture("GIF"), "a.html.gif", "image/gif"),
        ("\u202egnp.exe", picture("WEBP"), "gnp.exe.webp", "image/webp"),
        ("", picture("PDF"), "file.pdf", "application/pdf"),
        ("IMG_1.HEIC", movie(b"heic"), "IMG_1.HEIC", "image/heif"),
        ("clip.mov", movie(b"qt  "), "clip.mov", "video/quicktime"),
        ("clip.mp4", movie(b"isom"), "clip.mp4", "video/mp4"),
        ("clip.mp4", movie(b"mp42"), "clip.mp4", "video/mp4"),
        ("logo.png", b"<svg onload='alert(1)'/>", "logo.png.txt", "text/plain"),
        ("hub.log", "café".encode("utf-16"), "hub.log", "text/plain"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_what_its_content_says(name, content, kept_as, media_type):
    upload = inspect(name, content)

    assert (upload.name, upload.media_type) == (kept_as, media_type)


def test_other_kinds_and_sizes_are_refused_and_text_is_redacted():
    for content, cause in (
        (b"", "empty"),
        (archive(), "kind of file"),
        (b"MZ\x90\0" + bytes(200), "kind of file"),
        (picture("PNG") + bytes(MAX_FILE_BYTES), "10 MB"),
        (b"a line\n" * 40_000, "100 kB"),
    ):
        with pytest.raises(Refused, match=cause):
            inspect("photo.png", content)

    for word, encoding in (("Café €", "cp1252"), ("故障", "shift_jis"), ("Ошибка", "utf-16"), ("Ñu", "utf-8-sig")):
        kept = inspect("a.txt", f"{word}\r\ncard 4242 4242 4242 4242\r\n".encode(encoding)).content.decode(encoding)
        assert kept.startswith(f"{word}\r\ncard ") and "4242" not in kept


@pytest.mark.both_databases
def test_a_file_reaches_only_its_customer_and_staff_and_is_exported_and_erased(company, serve, cleanup):
    desk_server = DeskServer(company, serve(company.application, chat_limits=ChatLimits(files="3/hour")), cleanup)
    chat, conversation = desk_server.waiting_customer(ana := company.customer())
    stranger, _ = desk_server.waiting_customer(visitor=True)
    sam, outsider = (
        desk_server.signed_in(),
        desk_server.signed_in("Kim Lee", Company(company.application, company.codes, "other")),
    )
    web = cleanup.enter_context(httpx.Client(base_url=f"{desk_server.url}/chat/main", trust_env=False, timeout=30))
    hers = {"X-Ticket": chat.ticket, "X-Site-Token": company.token(ana), "Origin": "https://shop.example.com"}
    content = picture("PNG") + b"Quagmire" + bytes(1_100_000)

    def send(key, content=content):
        return web.post("files", params={"name": "Zanzibar ñ.png", "key": key}, content=content, headers=hers)

    (seq,) = {send("k").json()["seq"] for _ in range(2)}
    refused = send("l", archive())

    assert chat.until(kind="file").items() >= {"seq": seq, "text": "Zanzibar ñ.png", "key": "k"}.items()
    assert refused.status_code == 400 and "access-control-allow-origin" in refused.headers
    assert send("m").status_code == 429
    for served in (web.get(f"files/{seq}", headers=hers), sam.get(f"{conversation}/files/{seq}")):
        assert served.content == content and served.headers["content-type"] == "image/png"
        assert served.headers["content-disposition"].startswith("attachment")
        assert "sandbox" in served.headers["content-security-policy"] and served.headers["cache-control"] == "no-store"
    for ticket in ("", stranger.ticket):
        assert web.get(f"files/{seq}", headers={"X-Ticket": ticket}).status_code == 404
    assert [rep.get(f"{conversation}/files/{seq}").status_code for rep in (outsider, desk_server.browser())] == [
        404,
        401,
    ]
    assert sam.post(f"{conversation}/files", params={"name": "a", "key": "r"}, content=b"Hi").status_code == 409
    (exported,) = company.read(ana, lambda memory, scope: memory.export.of(scope))["attachment"]
    assert base64.b64decode(exported["content_base64"]) == content

    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))

    company.store.purge(thorough=True)
    assert web.get(f"files/{seq}", headers=hers).status_code == 404
    assert traces(company.application.settings, "Zanzibar", "Quagmire") == []


async def test_a_conversation_holds_only_so_many_files_and_they_expire_with_it(company):
    chat = await company.chat(company.customer())
    with company.store.writing() as memory:
        visit = memory.visits.with_ticket(chat.line.ticket)
        events = [memory.attachments.add(visit, inspect("a.txt", b"Quagmire"), str(n)) for n in range(MAX_FILES)]
        with pytest.raises(TooMany):
            memory.attachments.add(visit, inspect("a.txt", b"Quagmire"), "one more")
    await chat.end()

    await company.later(days=181)
    await company.purged()

    with company.store.reading() as memory, pytest.raises(NotFound):
        memory.attachments.open(visit, events[0].seq)
    assert traces(company.application.settings, "Quagmire") == []
