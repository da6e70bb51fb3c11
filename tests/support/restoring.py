"""Stops a test's company, restores a backup as the command does, and starts it again."""

from app.cli.backups import restore_into
from app.wiring import build


def restore(company, models, cleanup, backup, *, settings=None, **options):
    settings = settings or company.application.settings
    company.store.close()
    try:
        return restore_into(settings, backup, embedder=models.embedder, clock=company.clock, **options)[1]
    except BaseException:
        settings = company.application.settings
        raise
    finally:
        company.application = build(settings, models=models, clock=company.clock, sender=company.codes)
        company.store = company.application.store
        cleanup.callback(company.store.close)
