import pytest

from app.importing.knowledge.formats import File, Reading, drafts_of
from memory.kit.errors import Refused
from memory.knowledge.markdown import PASSAGE_CHARS, take_apart
from tests.app.importing.knowledge.documents import docx, pdf

TITLE, INTRO = "The kettle does not heat", "This is mostly the base."
STEPS = ("Check that the base is plugged in.", "Press Reset.", "Let it cool.")
ONE, TWO, THREE = STEPS
SAVED = {
    "plain.md": f"# {TITLE}\n\n{INTRO}\n\n1. {ONE}\n1. Press **Reset**.\n1. {THREE}",
    "front-matter.md": f"---\r\ntitle: {TITLE}\r\n---\r\n{INTRO}\r\n\r\n1) {ONE}\r\n2) {TWO}\r\n3) {THREE}",
    "step-headings.md": f"# {TITLE}\n{INTRO}\n## Step 1: {ONE}\n## Step 2\n{TWO}\n## Step 3 - Let it cool",
    "notes.txt": f"\ufeff{TITLE}\n\n{INTRO}\n  1) Check that the base\n    is plugged in.\n  2) {TWO}\n3) {THREE}",
    "page.html": f"""<title>Help | Shop</title><header><h1>Shop</h1></header><nav><ol><li>Home</li></ol></nav>
        <main><ol class="breadcrumbs"><li>Kettles</li></ol><article><h1>{TITLE}</h1><p>{INTRO}</p>
        <ol><li>{ONE}<li>Press <b>Reset</b>.</ol><img src="a.png" alt="A photo"><ol start="3"><li>{THREE}</li></ol>
        <div class="article-votes">Was this helpful?</div><script>track()</script></article></main>
        <footer>Jobs</footer>""",
    "word.docx": docx(("heading", TITLE), ("text", INTRO), *(("number", step) for step in STEPS)),
    "typed.docx": docx(("heading", TITLE), ("text", INTRO), *(("text", f"{n}. {s}") for n, s in enumerate(STEPS, 1))),
    "print.pdf": pdf(
        [
            (70, 810, 11, "Shop manual"),
            (70, 740, 18, TITLE),
            (70, 710, 11, INTRO),
            (70, 680, 11, "1."),
            (110, 680, 11, "Check that the base"),
            (110, 667, 11, "is plugged in."),
            (70, 654, 11, f"2. {TWO}"),
            (290, 30, 11, "Page 1"),
        ],
        [(70, 810, 11, "Shop manual"), (70, 740, 11, f"3. {THREE}"), (290, 30, 11, "Page 2")],
    ),
    "typed.csv": f'Question;Answer\n{TITLE};"{INTRO}\n1. {ONE}\n2. {TWO}\n3. {THREE}"',
    "one-line.csv": f"question,answer\n{TITLE},{INTRO} 1. {ONE} 2. {TWO} 3. {THREE}",
    "exported.csv": f"id,title,body\n7,{TITLE},<p>{INTRO}</p><ol><li>{ONE}</li><li>{TWO}</li><li>{THREE}</li></ol>",
}


def read(name, content):
    data = content if isinstance(content, bytes) else content.encode()
    drafts = drafts_of(File(name, name, name[name.rindex(".") :], data), Reading())
    return {draft.title: take_apart(draft.text) for draft in drafts}


def passages(parts):
    return list(parts.passages)


@pytest.mark.parametrize("name", SAVED)
def test_an_article_keeps_its_title_and_steps_however_it_was_saved(name):
    [(title, parts)] = read(name, SAVED[name]).items()

    assert (title, passages(parts), parts.steps) == (TITLE, [INTRO], STEPS)


def test_the_procedures_of_a_manual_are_not_run_together():
    found = read("a.md", "# Kettle\n## No heat\n1. Plug it in.\n## Descaling\n1. Add vinegar.\n2. Boil it.")

    assert {title: parts.steps for title, parts in found.items()} == {
        "Kettle: No heat": ("Plug it in.",),
        "Kettle: Descaling": ("Add vinegar.", "Boil it."),
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Do you ship abroad?\nYes.\n\nCan I pay cash?\nNo."),
        ("a.txt", "Q: Do you ship abroad?\nA: Yes.\nQ: Can I pay cash?\nA: No."),
        ("a.md", "**Q:** Do you ship abroad?\n**A:** Yes.\n\n**Can I pay cash?**\n\nNo."),
        ("a.html", "<details><summary>Do you ship abroad?</summary>Yes.</details><dl><dt>Can I pay cash?</dt><dd>No."),
    ],
)
def test_each_question_of_a_list_becomes_an_article(name, content):
    found = {title: passages(parts) for title, parts in read(name, content).items()}

    assert found == {"Do you ship abroad?": ["Yes."], "Can I pay cash?": ["No."]}


def test_an_article_that_asks_why_and_how_stays_whole():
    text = "# No heat\n## Why does this happen?\nLimescale.\n## How do I fix it?\n1. Descale."

    assert list(read("a.md", text)) == ["No heat"]


def test_a_table_row_and_a_list_make_sense_when_quoted_alone():
    page = (
        "<p>We take:</p><ul><li>Visa</li></ul><table><tr><th>Plan<th>Price<tr><td>Pro<td>$9</table><p>Send &lt;id&gt;."
    )

    assert passages(read("paying.html", page)["Paying"]) == ["We take:\n- Visa", "Plan: Pro; Price: $9", "Send <id>."]


def test_a_long_paragraph_is_cut_between_sentences_and_loses_none():
    text = " ".join(f"Shop number {number} opens early on weekdays." for number in range(40))
    cut = [sentence.text for sentence in read("a.txt", text)["A"].sentences]

    assert " ".join(cut) == text
    assert all(len(part) <= PASSAGE_CHARS and part.endswith(".") for part in cut)


def test_a_long_text_without_empty_lines_is_split_and_loses_nothing():
    text = "\n".join(f"Shop number {number} opens early on weekdays." for number in range(3000))
    found = read("a.txt", text)

    assert list(found) == ["A", "A (2)", "A (3)"]
    assert " ".join(part for parts in found.values() for part in passages(parts)) == text.replace("\n", " ")


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<meta charset="windows-1252"><h1>Café</h1><p>It costs €4.</p>'.encode("cp1252")

    assert passages(read("a.html", page)["Café"]) == ["It costs €4."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf([]), "OCR"),
        ("cut.pdf", b"%PDF-1.4\n1 0 obj", "damaged"),
        ("old.docx", b"\xd0\xcf\x11\xe0", "Save it again as .docx"),
        ("old.doc", b"x", "Save it as one of"),
        ("latin.txt", "Café".encode("cp1252"), "--encoding"),
        ("deep.html", "<span>" * 1500 + "Hello", "nested too deeply"),
        ("a.csv", "name,price\nLid,4", '"question" and "answer"'),
        ("a.csv", "question,answer\nWhy?,\n", "line 2.*has no answer"),
        ("a.csv", "question,answer\nWhy?,Well, because\n", "line 2 has more values"),
        ("a.csv", "question,answer\nWhy?,Yes\nwhy?,No\n", "lines 2 and 3"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_read_says_why(name, content, cause):
    with pytest.raises(Refused, match=f"{name}.*{cause}"):
        read(name, content)
