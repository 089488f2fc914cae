from typing import Any

from django.db import models


class TableRow(models.Model):
    """A row of a table. One that was read without the room's lock cannot be saved."""

    is_read_only = False

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.is_read_only:
            raise RuntimeError(f"{self!r} is from `read_table`. Change it in `changing_table`.")
        super().save(*args, **kwargs)
