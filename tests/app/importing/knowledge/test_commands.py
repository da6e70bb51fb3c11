import gzip
import re
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from memory.kit.errors import Refused

PARKING = "# Parking\nParking behind the shop is free for two hours."
GIFTS = "# Gift cards\nGift cards are valid for a year."


@pytest.fixture
def run(company):
    return lambda *words: company.command(*words, catch_exceptions=False).output


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "Help").mkdir()
    (path / "parking.md").write_text(PARKING)
    (path / "gifts.md").write_text(GIFTS)
    return path


@pytest.fixture
def site():
    """A web site. A page is its body, or a status with headers. A list of those is given one after another."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            page = server.pages.get(self.path, (404, {}))
            page = page.pop(0) if isinstance(page, list) else page
            status, headers = page if isinstance(page, tuple) else (200, {})
            self.send_response(status)
            kind = "application/xml" if ".xml" in self.path else "text/html; charset=utf-8"
            for name, value in {"Content-Type": kind, **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if isinstance(page, tuple) else page if isinstance(page, bytes) else page.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def sitemap(*addresses, kind="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc> {address} </loc></{entry}>" for address in addresses)
    return f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


def found(company, question):
    with company.store.reading() as memory:
        answer = memory.articles.search(company.tenant, question, None)
    return answer and answer.article


async def test_a_running_assistant_follows_each_import(company, run, folder):
    chat = await company.chat()
    assert "don't have an answer" in await chat.say("Is parking free?")

    assert 'Source "help": 2 added' in run("import", "knowledge", folder)
    assert "two hours" in await chat.say("Is parking free?")
    before = found(company, "Is parking free?").id

    (folder / "parking.md").write_text(PARKING.replace("two", "three"))
    (folder / "gifts.md").unlink()
    assert "0 added, 1 updated, 0 unchanged, 1 retired" in run("import", "knowledge", folder)
    assert "three hours" in await chat.say("Is parking free?")
    assert "a year" not in await chat.say("How long are gift cards valid?")
    assert found(company, "Is parking free?").id == before
    assert found(company, "Can I return unused goods?").title == "Returns"


def test_an_article_keeps_its_id_when_it_is_copied_moved_renamed_or_brought_back(company, run, folder):
    run("import", "knowledge", folder)
    before = found(company, "Is parking free?").id

    (folder / "parking.md").rename(folder / "moved.md")
    (folder / "gifts (copy).md").write_text(GIFTS)
    assert "0 added, 0 updated, 2 unchanged, 0 retired" in run("import", "knowledge", folder)
    (folder / "moved.md").write_text("# Where to park\nParking is free all day.")
    assert "0 added, 1 updated" in run("import", "knowledge", folder)
    assert "Retired 2 articles" in run("knowledge", "remove", "help")
    assert found(company, "Is parking free?") is None
    assert "help" not in run("knowledge", "list")
    run("import", "knowledge", folder)

    assert found(company, "Is parking free?").id == before


def test_a_dry_run_a_faulty_file_and_an_emptied_folder_change_nothing(importer, run, folder):
    run("import", "knowledge", folder)
    before = importer.everything()
    (folder / "gifts.md").unlink()

    assert "Retired: Gift cards" in run("import", "knowledge", folder, "--dry-run")
    (folder / "manual.pdf").write_text("not a PDF")
    with pytest.raises(Refused, match=r"(?s)manual.pdf is damaged.*Nothing was changed"):
        run("import", "knowledge", folder)
    for path in folder.iterdir():
        path.unlink()
    with pytest.raises(Refused, match="No article was found"):
        run("import", "knowledge", folder)

    assert importer.everything() == before


def test_a_link_cannot_publish_a_file_from_outside_the_folder(run, folder):
    (folder.parent / "salaries.txt").write_text("Everybody earns the same.")
    (folder / "more.txt").symlink_to(folder.parent / "salaries.txt")

    assert re.search(r"(?s)Skipped: .*more.txt.*2 added", run("import", "knowledge", folder))


async def test_a_help_centre_is_imported_from_its_sitemap_and_replies_link_to_it(company, run, site):
    parking = "<h1>Parking</h1><p>Parking is free for two hours.</p>"
    site.pages |= {
        "/sitemap.xml": sitemap(
            f"{site.url}/en.xml.gz", f"{site.url}/sitemap.xml", kind="sitemapindex", entry="sitemap"
        ),
        "/en.xml.gz": gzip.compress(sitemap(*(site.url + path for path in ("/", "/old", "/gone"))).encode()),
        "/": '<h1>Help</h1><a href="/parking">Parking</a>',
        "/old": (301, {"Location": "/parking"}),
        "/parking": [(429, {"Retry-After": "0"}), parking, (500, {})],
    }

    said = run("import", "knowledge", f"{site.url}/sitemap.xml")
    assert "/gone: the site answers 404" in said
    assert "1 added" in said
    with pytest.raises(Refused, match=r"(?s)answers 500.*Nothing was changed"):
        run("import", "knowledge", f"{site.url}/sitemap.xml")

    assert f"{site.url}/parking" in await (await company.chat()).say("Is parking free?")
    assert site.url not in await (await company.call("+12025550100")).say("Is parking free?")


def test_a_sitemap_cannot_send_the_import_to_another_site(run, site):
    other = site.url.replace("127.0.0.1", "localhost")
    site.pages |= {
        "/sitemap.xml": sitemap(f"{other}/private", f"{site.url}/away"),
        "/away": (302, {"Location": f"{other}/private"}),
        "/private": "<p>Private.</p>",
    }

    with pytest.raises(Refused, match="another site"):
        run("import", "knowledge", f"{site.url}/sitemap.xml")
    assert "/private" not in site.asked


async def test_gaps_come_most_asked_first_and_go_when_they_are_answered_or_erased(company, run):
    company.clock.at = datetime.now(UTC)
    ana = company.customer()
    await company.told(ana, "Are your kettles vegan?")
    for message in ("Do you sell gift cards?", "do you sell a gift card", "The doorbell is broken", "I want a human"):
        await (await company.chat()).say(message)

    assert re.fullmatch(r"Asked.*\n +2 .*gift card.*\n +also: .*\n +1 .*doorbell.*\n +1 .*vegan.*\n", run("gaps"))

    run("answers", "teach", "--question", "Do you sell gift cards?", "--answer", "We do.", "--by", "Sam")
    company.write(ana, lambda memory, scope: memory.erasure.everything(scope, card=False))
    assert re.fullmatch(r"Asked.*\n +1 .*doorbell.*\n", run("gaps"))


async def test_an_operator_teaches_a_table_and_withdraws_an_answer(company, run, tmp_path):
    table = tmp_path / "answers.csv"
    table.write_text("question,answer\nIs there parking?,Behind the shop.\nWhere can I park?,Behind the shop.\n")
    run("answers", "teach", table, "--by", "Sam")
    [answer] = re.findall(r"(ans_\w+), with 2 example", run("answers", "teach", table, "--by", "Sam"))
    assert "Behind the shop." in await (await company.chat()).say("where do i park the car")
    assert "approved by Sam" in run("answers", "list")

    run("answers", "withdraw", answer, "--by", "Kim")

    assert "Behind the shop." not in await (await company.chat()).say("Where can I park?")
    assert answer not in run("answers", "list")
    assert "Withdrawn by Kim" in run("answers", "list", "--withdrawn")


def test_a_second_file_of_one_name_does_not_replace_the_first_unless_the_source_is_named(company, run, tmp_path):
    first, second, moved = (tmp_path / name / "faq.md" for name in ("shop", "gifts", "moved"))
    for file, text in ((first, PARKING), (second, GIFTS), (moved, PARKING)):
        file.parent.mkdir()
        file.write_text(text)
    run("import", "knowledge", first)

    with pytest.raises(Refused, match=rf"(?s){re.escape(str(first))}.*--source"):
        run("import", "knowledge", second)

    assert "1 unchanged" in run("import", "knowledge", moved)
    moved.write_text(PARKING.replace("two", "three"))
    assert "1 updated" in run("import", "knowledge", moved)
    assert "1 updated" in run("import", "knowledge", second, "--source", "faq")


def test_a_source_of_unknown_origin_is_not_emptied_by_a_file_of_its_name(company, run, tmp_path):
    (file := tmp_path / "main.md").write_text(PARKING)

    with pytest.raises(Refused, match="--source"):
        run("import", "knowledge", file)
