"""Stops a test's company, restores a backup as the command does, and starts it again."""

from app.cli.backups import restore_into
from app.wiring import build


def restore(company, models, cleanup, backup, *, settings=None, **options):
    settings = settings or company.product.settings
    company.store.close()
    try:
        return restore_into(settings, backup, embedder=models.embedder, clock=company.clock, **options)[1]
    except BaseException:
        settings = company.product.settings
        raise
    finally:
        company.product = build(settings, models=models, clock=company.clock, courier=company.codes)
        company.store = company.product.store
        cleanup.callback(company.store.close)
