"""Every bot of the site, by name."""

from importlib import import_module
from importlib.util import find_spec

from games.bots import POLICIES, Chooser

# These load numba, so on a site they think in a helper process.
SEARCHING = ("strong", "expert")
# Numba is not made for every machine. Without it there are no such bots, hints or reviews.
CAN_SEARCH = find_spec("numba") is not None
# Raise a bot's version with any change to its play, and the ladder ranks it afresh.
VERSIONS = dict.fromkeys([*POLICIES, *(SEARCHING if CAN_SEARCH else ())], 1)


class UnknownBotError(ValueError):
    pass


def chooser_named(name: str) -> Chooser:
    if name in SEARCHING:
        if not CAN_SEARCH:
            raise UnknownBotError(f"{name} needs numba, which is not installed")
        chooser: Chooser = import_module(f"games.bots.search.{name}").choose
        return chooser
    if name not in POLICIES:
        raise UnknownBotError(
            f"no bot is called {name!r}: choose from {', '.join(VERSIONS)}, or package.module:name"
        )
    return POLICIES[name]


def chooser_from(spec: str) -> Chooser:
    """A bot of the site, or `package.module:name`. It runs that code: only for the command line."""
    module, colon, name = spec.partition(":")
    if not colon:
        return chooser_named(spec)
    try:
        chooser: Chooser = getattr(import_module(module), name)
    except Exception as error:
        raise UnknownBotError(f"{spec} cannot be loaded: {error!r}") from error
    if not callable(chooser):
        raise UnknownBotError(f"{spec} is not a function of (view, history, rng)")
    return chooser
