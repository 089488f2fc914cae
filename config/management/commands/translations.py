from argparse import ArgumentParser
from typing import Any

from babel.messages.pofile import PoFileError
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.catalogues.extracting import marked_strings
from config.catalogues.files import Translations

_MOST_SHOWN = 40


class Command(BaseCommand):
    help = "Add new strings to the .po files, check every translation, and compile them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="write nothing")
        parser.add_argument("--language", choices=_translated(), help="by default, all")

    def handle(self, *args: Any, check: bool, language: str | None, **options: Any) -> None:
        strings, problems = marked_strings(), list[str]()
        for code in [language] if language else _translated():
            try:
                translations = Translations(code, strings)
            except (PoFileError, UnicodeError) as error:
                raise CommandError(f"The .po file for {code} is malformed: {error}") from error
            problems += translations.problems()
            for path, content in translations.files().items():
                if not check:
                    path.write_bytes(content)
                elif not path.exists() or path.read_bytes() != content:
                    problems.append(f"{code}: {path.name} is out of date. Run `make translations`")
        if problems:
            raise CommandError("\n".join([f"{len(problems)} problems.", *problems[:_MOST_SHOWN]]))
        self.stdout.write(f"All {len(strings)} strings are translated.")


def _translated() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
