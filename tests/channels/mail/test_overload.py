from contextlib import ExitStack


async def test_mail_stays_in_the_mailbox_while_the_server_is_busy(mailroom, monkeypatch):
    monkeypatch.setattr("app.bridges.mail.intake.WAIT_FOR_ROOM_SECONDS", 0)
    backlog = mailroom.company.application.assistant.backlog
    mailroom.drop(mailroom.compose("ana@example.com", "What is your returns policy?"))

    with ExitStack() as waiting:
        while backlog.has_room_for_mail:
            waiting.enter_context(backlog.counting())
        assert not backlog.is_behind
        assert await mailroom.replies() == []

    [reply] = await mailroom.replies()
    assert "30 days" in reply.text
