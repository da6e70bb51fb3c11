import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = [path for package in ("app", "channels", "handover", "memory") for path in (ROOT / package).rglob("*.py")]


def test_only_the_identity_package_makes_a_scope():
    making = re.compile(r"\b(Visitor|Customer|Staff|Tenant)Scope\((?!\))")

    makers = {
        path.parent.relative_to(ROOT).as_posix() for path in SOURCE if making.search(path.read_text(encoding="utf-8"))
    }

    assert makers == {"memory/identity"}


def test_app_and_channels_reach_the_database_only_through_repositories():
    above = [path for path in SOURCE if path.relative_to(ROOT).parts[0] in ("app", "channels")]

    assert above
    assert [path for path in above if re.search(r"\._?tx\b", path.read_text(encoding="utf-8"))] == []


def test_the_quick_subset_names_tests_that_exist_in_every_package():
    named = [ROOT / line.partition("::")[0] for line in (ROOT / "tests/quick.txt").read_text(encoding="utf-8").split()]
    packages = {path for path in ROOT.glob("tests/*/*") if any(path.glob("test_*.py"))}

    assert [path for path in named if not path.exists()] == []
    assert [package for package in packages if not any(path.is_relative_to(package) for path in named)] == []


def test_every_script_and_stylesheet_that_a_page_names_exists():
    naming = re.compile(r'(?:from |import\(|new URL\(|href=|src=|stylesheet\(root, )"([\w./-]+\.(?:js|css|svg))"')
    pages = [path for path in (ROOT / "static").rglob("*") if path.suffix in (".js", ".html")]

    named = [
        ROOT / name[1:] if name.startswith("/") else page.parent / name
        for page in pages
        for name in naming.findall(page.read_text(encoding="utf-8"))
    ]

    assert named
    assert [path for path in named if not path.exists()] == []
