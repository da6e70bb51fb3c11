from contextlib import closing

from alembic import command
from alembic.config import Config

from memory.db.engine import Database, sqlite_url


def test_an_upgrade_counts_as_redacted_the_messages_that_hold_a_marker(tmp_path):
    config = Config()
    config.set_main_option("script_location", "memory.db:migrations")
    with closing(Database(sqlite_url(tmp_path))) as database:
        with database.session(writing=True) as session:
            config.attributes["connection"] = connection = session.connection()
            command.upgrade(config, "0022")
            connection.exec_driver_sql(
                "INSERT INTO message (id, seq, author, text, tenant_id, owner, conversation_id, at, kind, name, "
                "expecting, pending) VALUES (?, ?, ?, ?, 't', 'o', 'c', '2026-01-01', 'message', '', 'anything', 0)",
                [
                    ("a", 1, "customer", "It is [PIN removed]"),
                    ("b", 2, "assistant", "You said: It is [PIN removed]"),
                    ("c", 3, "customer", "It is by the [removed], and I removed the filter"),
                    ("d", 4, "rep", "[project name removed] is late"),
                ],
            )
        database.migrate()

        redacted = "SELECT group_concat(id, '') FROM (SELECT id FROM message WHERE redacted ORDER BY id)"
        assert database.at_once(redacted, {}) == "ad"
