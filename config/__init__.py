import gc

# A start makes many objects and little garbage, and collecting would take a sixth of its time.
gc.set_threshold(50_000)

# Loaded with Django so that `shared_task` binds to this app in every process.
from config.celery import app as celery_app  # noqa: E402

__all__ = ["celery_app"]
