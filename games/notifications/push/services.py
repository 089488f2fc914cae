"""The only addresses that the server will post to. A browser names one, and may be lying."""

import re

LONGEST_ADDRESS = 2048
_HOSTS = {
    "Google": r"fcm\.googleapis\.com|jmt[0-9]{1,3}\.google\.com(?=/fcm/send/)",
    "Mozilla": r"updates\.push\.services\.mozilla\.com",
    "Apple": r"[a-z0-9-]{1,63}\.push\.apple\.com",
    "Microsoft": r"[a-z0-9-]{1,63}\.notify\.windows\.com",
}
# The whole text is matched, so there is no user, port or backslash for two parsers to differ over.
_ADDRESSES = {
    service: re.compile(rf"https://(?:{hosts})/(?!.*\.\.)[\w.~%:/?=&+-]+", re.ASCII)
    for service, hosts in _HOSTS.items()
}
SERVICES = tuple(_HOSTS)


def service_at(address: str) -> str | None:
    if len(address) > LONGEST_ADDRESS:
        return None
    return next((name for name, form in _ADDRESSES.items() if form.fullmatch(address)), None)
