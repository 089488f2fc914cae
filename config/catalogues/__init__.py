"""Keeps the translations in `config/locale/` in step with the code. It needs no gettext program."""
