import logging

from celery import shared_task

from accounts import disk
from config.ops import own_backups

logger = logging.getLogger(__name__)


@shared_task
def keep_up() -> None:
    if (space := disk.space()).is_low:
        logger.warning("The disk is nearly full: %d MB are left.", space.free_bytes // 2**20)
    own_backups.start_if_due()
