"""Finds every string that is marked for translation."""

import io
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation import templatize

_KEYWORDS: dict[str, Any] = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}
_OWN = """
    accounts/**/*.py config/**/*.py games/**/*.py tournaments/**/*.py
    templates/**/*.html templates/**/*.txt
"""
# What players see of these packages. allauth has none of our languages, and Django has gaps.
_BORROWED = {
    "allauth": """
        account/adapter.py account/fields.py account/forms.py mfa/adapter.py mfa/base/forms.py
        socialaccount/adapter.py templates/account/messages/[elp][moa][agsi]*.txt
        templates/account/email/[ablu]*.txt templates/account/email/email_changed_*.txt
        templates/account/email/email_confirmation_*.txt templates/account/email/password_*.txt
        templates/mfa/email/[rt]*.txt templates/mfa/messages/[rt]*.txt
        templates/socialaccount/email/*.txt templates/socialaccount/messages/*.txt
    """,
    "django": """
        contrib/auth/password_validation.py contrib/humanize/templatetags/humanize.py
        core/validators.py forms/fields.py utils/timesince.py
    """,
}
# Words for numbers, and checks, that no page uses.
_UNUSED = (
    *("illion", "googol", "IPv", "UUID", "slug", "JSON"),
    *("phone", "ecurity key", "reset code", "Reset Code"),
)


def marked_strings() -> Catalog:
    catalog = Catalog()
    sources = [(Path(settings.BASE_DIR), _OWN, "")]
    sources += [(Path(import_module(p).__path__[0]), globs, p) for p, globs in _BORROWED.items()]
    for root, patterns, package in sources:
        for path in sorted({path for glob in patterns.split() for path in root.glob(glob)}):
            if package and Path(settings.BASE_DIR, path.relative_to(root)).exists():
                continue  # The site's own template is used in its place.
            place = Path(package, path.relative_to(root)).as_posix()
            for text, comments, context in _strings_in(path):
                if not (package and any(word in f"{context} {text}" for word in _UNUSED)):
                    catalog.add(text, None, [(place, 0)], (), comments, context=context)
    return catalog


def _strings_in(path: Path) -> Iterator[tuple[Any, list[str], str | None]]:
    code = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    found = extract("python", io.BytesIO(code.encode()), _KEYWORDS, ["Translators"])
    for _, text, comments, context in found:
        yield text, comments, context
