"""What every console route is given: the product, and who is asking."""

from app.wiring import Product
from handover.staff_sessions import AtLeast, Sessions
from memory.identity.scopes import Role


class Console:
    def __init__(self, product: Product) -> None:
        self.product = product
        self.store = product.store
        self.sessions = Sessions(product.store)
        self.rep = AtLeast(self.sessions, Role.REP)
        self.supervisor = AtLeast(self.sessions, Role.SUPERVISOR)
        self.admin = AtLeast(self.sessions, Role.ADMIN)
