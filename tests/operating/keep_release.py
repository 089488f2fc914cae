"""`python -m tests.operating.keep_release VERSION` writes what later versions must open."""

import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from tests.support.site import Site

(kept := Path(__file__).parent / "releases" / sys.argv[1]).mkdir(parents=True)
with tempfile.TemporaryDirectory() as name:
    site = Site(folder := Path(name), 0, SECRET_KEY="a key for test data only")
    site.manage("migrate").check_returncode()
    (kept / "records.jsonl").write_text("".join(f"{r}\n" for r in site.call("populate_release")))
    site.stop()
    site.manage("backup", str(kept / "backup.zip")).check_returncode()
    with closing(sqlite3.connect(folder / "data/getaway.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "getaway.sqlite3")])
    with zipfile.ZipFile(kept / "data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(folder / "getaway.sqlite3", "getaway.sqlite3")
