import pytest

from memory.kit.errors import Refused


@pytest.fixture
def run(importer):
    def run(kind, content, *options):
        return importer.company.command("import", kind, importer.file(content), *options, catch_exceptions=False).output

    return run


def test_an_operator_tries_a_file_mends_the_options_and_imports_it(importer, run):
    assert "dry run" in run("customers", "Nr,name,Shoe\nC1,Ana,38\n", "--map", "Nr=id", "--dry-run")
    said = run("customers", "Nr,name,Shoe\nC1,Ana,38\n", "--map", "Nr=id")
    assert 'Not stored: "Shoe"' in said
    assert "1 added" in said

    orders = "customer id;id;date;total\nC1;S1;01/02/2027;1.200\n"
    with pytest.raises(Refused, match=r"(?s)export, line 2: .*Nothing was changed"):
        run("records", orders)
    run("records", orders, "--date-order", "dmy", "--decimal", "comma", "--kind", "subscription")
    assert [(found.kind, found.date.month, found.total) for found in importer.orders()] == [("subscription", 2, 1200)]
