from ipaddress import ip_address, ip_network

import pytest

from memory.kit.errors import Refused
from memory.kit.http import InternalAddress, Outbound
from tests.doubles.connector import CompanySystem


@pytest.fixture
def system(cleanup):
    cleanup.callback((system := CompanySystem()).close)
    return system


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"),
    ],
)
def test_an_address_that_is_not_public_is_not_permitted(address):
    assert not Outbound([ip_network("192.168.8.0/24")]).permits(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "192.168.8.9", "::ffff:192.168.8.9"])
def test_a_public_address_or_one_that_the_operator_listed_is_permitted(address):
    assert Outbound([ip_network("192.168.8.0/24")]).permits(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
async def test_no_spelling_reaches_a_server_on_this_machine(system, host):
    url = system.url.replace("127.0.0.1", host)

    with pytest.raises(Refused, match="TELLONCE_ALLOWED_NETWORKS"):
        Outbound().check(url)
    with Outbound().client() as client, pytest.raises(InternalAddress):
        client.post(url, content=b"{}")
    async with Outbound().async_client() as client:
        with pytest.raises(InternalAddress):
            await client.post(url, content=b"{}")


def test_an_allowed_server_is_reached_by_its_name(system):
    with Outbound([ip_network("127.0.0.1")]).client() as client:
        assert client.post(system.url.replace("127.0.0.1", "localhost"), content=b"{}").status_code == 401
