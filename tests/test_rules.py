import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = [path for room in ("app", "channels", "handover", "memory") for path in (ROOT / room).rglob("*.py")]


def test_only_the_identity_package_makes_a_scope():
    making = re.compile(r"\b(Visitor|Customer|Staff|Tenant)Scope\((?!\))")

    makers = {
        path.parent.relative_to(ROOT).as_posix() for path in SOURCE if making.search(path.read_text(encoding="utf-8"))
    }

    assert makers == {"memory/identity"}
