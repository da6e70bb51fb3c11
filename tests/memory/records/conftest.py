import pytest

from tests.doubles.hotel import Hotel
from tests.support.hotel import ROOMS, booking, declare_hotel, with_secret


@pytest.fixture
def hotel(cleanup):
    cleanup.callback((hotel := Hotel()).close)
    hotel.bookings["ana.costa"], hotel.rooms = [booking(guests=2, passport="X123")], ROOMS
    return hotel


@pytest.fixture
def company(new_company, hotel):
    declare_hotel(company := with_secret(new_company, hotel.server), hotel)
    return company


@pytest.fixture
def ana(company):
    return company.customer()
