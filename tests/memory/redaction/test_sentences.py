"""Model-written sentences, one to a line. A secret stands between « and »."""

import re
from pathlib import Path

import pytest

from benchmarks.redaction import Sentence, is_cut, is_kept
from memory.redaction.columns import redact_file
from memory.redaction.redact import redact


def lines(name):
    return (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()


def test_no_part_of_a_secret_is_left_however_it_is_brought_up():
    sentences = [
        Sentence(text=re.sub("[«»]", "", line), language="", spans=re.findall("«(.*?)»", line))
        for line in lines("secrets.txt")
    ]

    assert [one.text for one in sentences if is_kept(one)] == []


def test_what_only_looks_like_a_secret_is_left_as_written():
    sentences = [Sentence(text=line, language="", spans=[]) for line in lines("ordinary.txt")]

    assert [redact(one.text).text for one in sentences if is_cut(one)] == []


def test_a_sentence_that_breaks_off_at_any_word_gains_nothing_but_markers():
    for line in [*lines("secrets.txt"), *lines("ordinary.txt")][::3]:
        words = re.sub("[«»]", "", line).split()
        for text in (" ".join(words[:size]) for size in range(1, len(words))):
            left = re.split(r"\[[\w ]+ removed\]", redact(text).text)

            assert re.fullmatch(".+".join(map(re.escape, left)), text)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_loses_the_secrets_that_its_headings_name_and_nothing_else(separator):
    table = (
        "\ufeffname,order,card_number,exp,cvv,password,serial,total\r\n"
        'Ana,2044,4012888888881881,12/28,904,sunflower,5105105105105100,"19.90"\r\n'
        'Bo,2045,"5105 1051 0510 5100",01/29,118,Tr0ub4dor,4012888888881881,250\r\n'
    )
    gone = "[expiry date removed],[security code removed],[password removed]"

    assert redact_file(table.replace(",", separator)) == (
        "\ufeffname,order,card_number,exp,cvv,password,serial,total\r\n"
        f'Ana,2044,[card number removed],{gone},5105105105105100,"19.90"\r\n'
        f'Bo,2045,"[card number removed]",{gone},4012888888881881,250\r\n'
    ).replace(",", separator)


@pytest.mark.parametrize(
    "table",
    [
        "name,cvv,password\nAna,{},{}\n\n",
        "name,cvv,password\r\r\nAna,{},{}\r\r\n",
        "sep=;\nname;cvv;password\nAna;{};{}\n",
        "Our logins\n\nname,cvv,password\nAna,{},{}\n",
        "name,cvv,password,note\nBo,,,late\nCy,,,\nAna,{},{}\n",
    ],
)
def test_headings_count_despite_a_title_empty_lines_or_a_short_row(table):
    gone = table.format("[security code removed]", "[password removed]")

    assert redact_file(table.format("904", "sunflower")) == gone


@pytest.mark.parametrize(
    "text",
    [
        "Ana,2044,4012888888881881,19.90\nBo,2045,4012888888881881,25\n",
        "order,paid with,amount\nORD-2044,4012888888881881,19\n",
        "id,notes\n1,4012888888881881\n2,a note, with a comma and 4012888888881881\n3,none\n",
        "cards\n4012888888881881\n4012888888881881\n",
        "Hello, again\nmy card, 4012888888881881\n",
    ],
)
def test_a_card_goes_from_a_file_whatever_stands_beside_it(text):
    assert redact_file(text) == text.replace("4012888888881881", "[card number removed]")


@pytest.mark.parametrize(
    "rest",
    ["order 5006", "charge 250", "for $120", "apt 311", "ship to 1420 Elm Street", "send 500 labels", "the Hub 200"],
)
def test_a_number_after_a_card_stays_if_it_is_plainly_something_else(rest):
    assert redact(f"visa 4242424242424242 exp 09/29, {rest}").text.endswith(f"[expiry date removed], {rest}")
