import re

import httpx
import pytest

from tests.support.traces import traces


@pytest.fixture
def tellonce(company):
    def run(*words):
        result = company.command(*words)
        return result.output + str(result.exception or "")

    return run


def test_a_key_from_the_command_line_works_until_it_is_revoked(company, serve, tellonce):
    url = serve(company.application)
    key, secret = re.search(
        r"(api_\w+) .*: (\S+)", tellonce("api-key", "new", "Sales bot", "--allow", "read,write")
    ).groups()

    def status():
        return httpx.get(
            f"{url}/api/v1/fields", headers={"Authorization": f"Bearer {secret}"}, trust_env=False
        ).status_code

    assert status() == 200
    assert re.fullmatch(rf"{key} .* read,write +Sales bot\n", tellonce("api-key", "list"))
    assert not traces(company.application.settings, secret)
    tellonce("api-key", "revoke", key)
    assert status() == 401


def test_a_permission_that_does_not_exist_makes_no_key(tellonce):
    assert 'no permission "admin". Choose among: read,' in tellonce("api-key", "new", "Bot", "--allow", "read,admin")
    assert "no API keys" in tellonce("api-key", "list")


@pytest.mark.sqlite_only
def test_the_commands_back_up_a_running_installation_and_restore_a_stopped_one(company, tellonce):
    backup = re.match(r"Wrote (.*)\.\n", tellonce("backup"))[1]

    assert "Stop the server" in tellonce("restore", backup, "--replace")
    company.store.close()
    assert "Erasures repeated: 0" in tellonce("restore", backup, "--replace")
