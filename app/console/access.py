"""What every console route is given: the application, and who is asking."""

from app.wiring import Application
from handover.staff_sessions import AtLeast, Sessions
from memory.identity.scopes import Role


class Console:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.store = application.store
        self.sessions = Sessions(application.store)
        self.rep = AtLeast(self.sessions, Role.REP)
        self.supervisor = AtLeast(self.sessions, Role.SUPERVISOR)
        self.admin = AtLeast(self.sessions, Role.ADMIN)
