"""Joins a script or a style sheet with all that it imports, so that a slow line fetches one file.

Bundlers need Node, which a site's host does not. This knows only the forms of `import` and `export`
that eslint.config.js allows. A module that two files both hold still runs only once in a page.
"""

import posixpath
import re
from collections.abc import Callable, Iterator

from rcssmin import cssmin
from rjsmin import jsmin

Reader = Callable[[str], str]

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_SHEET_IMPORT = re.compile(r'^@import url\("([\w.-]+)"\);$', re.MULTILINE)


def linked_sheet(name: str, read: Reader) -> str:
    """Only sheets of the same folder are taken in, so their addresses of images stay right."""
    whole = _SHEET_IMPORT.sub(lambda to: linked_sheet(_beside(name, to[1]), read), read(name))
    return str(cssmin(whole))


def linked_script(name: str, read: Reader) -> str:
    source = read(name)
    # It may be no module at all, but a worker, or one for a browser too old to read the wrapping.
    if not (_IMPORT.search(source) or _EXPORT.search(source)):
        return str(jsmin(source))
    modules = dict.fromkeys(_in_running_order(name, read, ()))
    parts = ["const $modules = (globalThis.getawayModules ??= {});"]
    parts += [_wrapped(module, read(module), held_by=name) for module in modules]
    if exports := _exports_of(source):
        parts.append(f'export const {{{exports}}} = $modules["{name}"];')
    return str(jsmin("\n".join(parts)))


def _in_running_order(name: str, read: Reader, importers: tuple[str, ...]) -> Iterator[str]:
    if name in importers:
        raise ValueError(f"These scripts import each other: {' > '.join([*importers, name])}")
    for _names, address in _IMPORT.findall(read(name)):
        yield from _in_running_order(_beside(name, address), read, (*importers, name))
    yield name


def _wrapped(name: str, source: str, held_by: str) -> str:
    def taken(found: re.Match[str]) -> str:
        names = re.sub(r"\s+as\s+", ": ", found[1] or "")
        return f'const {{{names}}} = $modules["{_beside(name, found[2])}"];' if names else ""

    def readdressed(found: re.Match[str]) -> str:
        address = posixpath.relpath(_beside(name, found[1]), posixpath.dirname(held_by))
        return f'import("./{address}")'

    body = _LATER_IMPORT.sub(readdressed, _EXPORT.sub(r"\1", _IMPORT.sub(taken, source)))
    return f'$modules["{name}"] ??= (() => {{\n{body}\nreturn {{{_exports_of(source)}}};\n}})();'


def _exports_of(source: str) -> str:
    return ", ".join(name for _declaration, name in _EXPORT.findall(source))


def _beside(name: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))
