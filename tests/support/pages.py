"""Reading a page: its forms as a browser would send them, and its text without tokens."""

import re
from html.parser import HTMLParser

from games.models.room import CODE_LENGTH
from games.rooms.codes import ALPHABET

_RANDOM = re.compile(rf'\b[{ALPHABET}]{{{CODE_LENGTH}}}\b|\b\w{{64}}\b|value="[\w-]{{22}}"')


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self._fields, self._select, self._textarea = [], {}, None, None
        self.loose = self._fields
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        name, is_tickable = attrs.get("name"), attrs.get("type") in ("radio", "checkbox")
        if tag == "form":
            self._fields = {}
            self.forms.append((attrs, self._fields))
        elif tag == "input" and name and (not is_tickable or "checked" in attrs):
            self._fields[name] = attrs.get("value", "on" if is_tickable else "")
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in self._fields:
                self._fields[self._select] = attrs["value"]
        elif tag == "textarea":
            self._textarea, self._fields[name] = name, ""

    def handle_data(self, text):
        if self._textarea:
            self._fields[self._textarea] += text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._select = self._textarea = None


def without_tokens(text):
    """A room's code, a CSRF token or a post's key can spell a card or a short name by chance."""
    return _RANDOM.sub("", text)


def forms_of(html):
    """(attributes, fields) for each."""
    return _Forms(html).forms


def fields_of(html, having=None):
    """Those of the first form with a field of that name, or with no name given, of bare fields."""
    if having is None:
        return _Forms(html).loose
    return next(fields for _attributes, fields in forms_of(html) if having in fields)
