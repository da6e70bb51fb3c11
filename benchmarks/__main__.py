"""`python -m benchmarks NAME --data DIR` prints a table, then one line of JSON.

A benchmark is a module here with `run(data: Path) -> dict[str, float]`. It fails if a figure of `MUST_BE_ZERO` is not.
"""

import argparse
import importlib
import json
import pkgutil
import signal
from pathlib import Path

from rich.console import Console
from rich.table import Table

LOSSES = ("lost", "acknowledged_lost", "unanswered", "unanswered_turns", "actions_not_done", "stuck_handovers")
LEAKS = ("leaks", "cross_customer")
UNWANTED_EFFECTS = ("duplicated", "double_actions", "unconfirmed_actions", "unsupported_writes")
MUST_BE_ZERO = (*LOSSES, *LEAKS, *UNWANTED_EFFECTS)


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = [one.name.replace("_", "-") for one in modules if not (one.ispkg or one.name.startswith("_"))]
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("name", choices=names)
    parser.add_argument("--data", type=Path, required=True)
    arguments = parser.parse_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder. Name the data with DATA=DIR.")
    # These would end the process at once. As an interrupt, they let a benchmark stop its servers and remove its files.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    figures = importlib.import_module(f"benchmarks.{arguments.name.replace('-', '_')}").run(arguments.data)
    table = Table("Figure", "Value", title=arguments.name)
    for key, value in figures.items():
        table.add_row(key, f"{value:.4g}" if isinstance(value, float) else str(value))
    Console().print(table)
    print(json.dumps(figures))
    if counted := [f"{key} is {figures[key]:g}" for key in MUST_BE_ZERO if figures.get(key)]:
        raise SystemExit(f"Failed: {', '.join(counted)}. Each of these must be 0.")


if __name__ == "__main__":
    main()
