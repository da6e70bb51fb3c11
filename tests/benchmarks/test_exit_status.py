import json
import signal
from pathlib import Path

import pytest

import benchmarks
from benchmarks import __main__ as runner
from benchmarks import redaction


@pytest.fixture
def bench(monkeypatch, tmp_path):
    """Run the command line with a benchmark that gives these figures."""

    def run(**figures):
        monkeypatch.setattr(redaction, "run", lambda data: figures)
        monkeypatch.setattr(signal, "signal", lambda number, handler: None)
        monkeypatch.setattr("sys.argv", ["bench", "redaction", "--data", str(tmp_path)])
        runner.main()

    return run


@pytest.mark.parametrize("key", ["lost", "cross_customer", "double_actions"])
def test_a_loss_a_leak_or_a_doubled_action_fails_the_run_after_its_figures_are_printed(bench, capsys, key):
    with pytest.raises(SystemExit, match=f"Failed: {key} is 2"):
        bench(turns=100, **{key: 2})

    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"turns": 100, key: 2}


def test_a_slow_run_that_counts_no_harm_succeeds(bench, capsys):
    bench(p95_ms=9000.0, lost=0, leaks=0)

    assert json.loads(capsys.readouterr().out.splitlines()[-1])["p95_ms"] == 9000


def test_every_figure_that_must_be_zero_is_one_that_a_benchmark_gives():
    sources = "".join(path.read_text() for path in Path(benchmarks.__file__).parent.glob("[a-z]*.py"))

    assert [key for key in runner.MUST_BE_ZERO if f'"{key}":' not in sources] == []
