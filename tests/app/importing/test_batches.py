"""Large imports, in small: every row is a batch of its own."""

import pytest

from app.importing.progress import Step
from memory.kit.errors import NotFound

CUSTOMERS = "id,name,email,language\n" + "".join(f"C{n},Ana {n},ana{n}@example.com,es\n" for n in range(1, 5))
FILES = {
    "customers": CUSTOMERS,
    "records": "customer id,order\n" + "".join(f"C1,{n}\n" for n in range(1, 5)),
    "tickets": "customer id,ticket,subject,date\n" + "".join(f"C1,{n},Lamp {n} hums,2027-02-01\n" for n in range(1, 5)),
}


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("app.importing.saving.BATCH_SECONDS", 0)


def after_two_rows(happen):
    return lambda progress: happen() if (progress.step, progress.done) == (Step.SAVING, 2) else None


@pytest.mark.parametrize("kind", FILES)
def test_an_import_that_was_killed_is_finished_by_running_it_again(importer, kind):
    def kill():
        raise Killed

    if kind != "customers":
        importer.customers()
    with pytest.raises(Killed):
        getattr(importer, kind)(FILES[kind], progress=after_two_rows(kill))

    assert getattr(importer, kind)(FILES[kind]).outcomes == {"unchanged": 2, "added": 2}
    assert getattr(importer, kind)(FILES[kind]).outcomes == {"unchanged": 4}


@pytest.mark.both_databases
def test_others_write_during_an_import_and_an_erasure_then_holds(importer):
    importer.customers()

    report = importer.records(FILES["records"], progress=after_two_rows(lambda: importer.erase(card=True)))

    assert (report.outcomes, report.left_out) == ({"added": 2}, {"the customer was erased": [4, 5]})


@pytest.mark.parametrize("row", ["C1,Eve,eve@example.com,", ",Eve,ana2@example.com,", "c3,Ana 3,ana3@example.com,"])
@pytest.mark.parametrize("dry_run", [False, True])
def test_a_last_row_at_odds_with_an_earlier_one_stops_the_whole_file(importer, row, dry_run):
    assert list(importer.customers(CUSTOMERS + row, dry_run=dry_run).refused) == [6]
    with pytest.raises(NotFound):
        importer.person()


def test_a_dry_run_across_batches_gives_the_imports_report(importer):
    file = "id,name,email,account,version\nC1,Ana,home@example.com,A1,4.2\nC2,Bo,home@example.com,A1,4.2\n"
    tried, done = importer.customers(file, dry_run=True), importer.customers(file)

    assert (tried.outcomes, tried.facts, tried.notes) == (done.outcomes, done.facts, done.notes)
    assert (done.facts, list(done.notes.values())) == (1, [[3]])


def test_the_command_tells_how_far_it_is(importer, monkeypatch):
    monkeypatch.setattr("app.cli.importing.PROGRESS_EVERY_SECONDS", 0)

    result = importer.company.command("import", "customers", importer.file(CUSTOMERS))

    assert "Checking: 4 of 4\nSaving: 1 of 4" in result.stderr and "4 added" in result.stdout
