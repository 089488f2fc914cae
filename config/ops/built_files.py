"""The static files that the site builds. It removes only those that a build lists as its own."""

import json
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from config.version import site_version

_MANIFEST, _STAMP = "staticfiles.json", "version"
# Where `os.stat_result` has them, as the manifest stores it.
_SIZE, _MODIFIED = 6, 8


def build() -> None:
    stamp = settings.STATIC_ROOT / _STAMP
    if stamp.exists() and stamp.read_text(encoding="utf-8") == site_version():
        return
    _remove(settings.STATIC_ROOT, _built_in(settings.STATIC_ROOT, even_if_edited=True))
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_text(site_version(), encoding="utf-8")
    # Release 0.1.0 built them here, where other programs keep files too.
    earlier = settings.DATA_DIR / "static"
    _remove(earlier, _built_in(earlier, even_if_edited=False))


def _built_in(folder: Path, *, even_if_edited: bool) -> list[Path]:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        names, stats = {*manifest["paths"], *manifest["paths"].values()}, manifest["stats"]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    if "js/room/hand.js" not in names:  # Another Django site's.
        return []
    built = [folder / _STAMP, folder / _MANIFEST]
    for name, then in stats.items():
        path = folder / name
        if Path(name.removesuffix(".gz").removesuffix(".br")).as_posix() in names and path.exists():
            now = path.stat()
            if even_if_edited or (now[_SIZE], now[_MODIFIED]) == (then[_SIZE], then[_MODIFIED]):
                built.append(path)
    return built


def _remove(folder: Path, files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
    holders = {parent for file in files for parent in file.parents if parent.is_relative_to(folder)}
    for holder in sorted(holders, reverse=True):
        with suppress(OSError):  # It holds something else.
            holder.rmdir()
