"""A running site's disk, filled for a while, with no need to mount one."""

import resource
import shutil
from contextlib import contextmanager

_FLAG = "disk-is-full"


@contextmanager
def full_disk(site):
    """The system really refuses the site's writes, but for those to its small log."""
    flag, web = site.folder / "data" / _FLAG, site.processes["web"]
    usual = resource.prlimit(web.popen.pid, resource.RLIMIT_FSIZE)
    flag.touch()
    # A write to the start of SQLite's own log would still pass, and each frame there is longer.
    resource.prlimit(web.popen.pid, resource.RLIMIT_FSIZE, (4000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(web.popen.pid, resource.RLIMIT_FSIZE, usual)
        flag.unlink()


def report_no_space_when_told(data_folder):
    really = shutil.disk_usage

    def disk_usage(path):
        usage = really(path)
        return usage._replace(free=0) if (data_folder / _FLAG).exists() else usage

    shutil.disk_usage = disk_usage
