import pytest

from app.cli import main


@pytest.fixture
def tellonce(monkeypatch, capsys, tmp_path):
    """Run the command in this process, from an empty folder. Returns its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["tellonce", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run
