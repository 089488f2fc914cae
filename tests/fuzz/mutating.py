"""Seeded damage to good input."""

import copy

ODD_VALUES = [
    *(None, True, False, 0, -1, 8, 2**31, 2**63, 10**40, 1.5, float("inf"), float("nan")),
    *("", " ", "AS", "as", "play", "take", "\x00", "\ud800", "٣", "%(x)s", "{{ x }}", "x" * 1500),
    *([], [[]], ["AS", "AS"], [None], {}, {"do": "play"}, {"": {"": []}}),
]
_ODD_BYTES = [
    *(
        b'"',
        b",",
        b";",
        b"\t",
        b"\r",
        b"\n",
        b"\x00",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"\xed\xa0\x80",
    ),
    *(
        b"[" * 3000,
        b"9" * 5000,
        b"-",
        b"1e999",
        b"<",
        b"&x;",
        b"=1+1",
        b"XFD1048576",
        b"PK\x03\x04",
    ),
]


def damaged_json(value, rng):
    """One to three values anywhere in it are replaced, doubled or removed."""
    holder = [copy.deepcopy(value)]
    for _ in range(rng.randint(1, 3)):
        parent, key = holder, 0
        while isinstance(child := parent[key], list | dict) and child and rng.random() < 0.9:
            parent, key = (
                child,
                rng.choice(list(child if isinstance(child, dict) else range(len(child)))),
            )
        how = rng.random() if parent is not holder else 0
        if how < 0.7:
            parent[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        elif how < 0.85 and isinstance(parent, list):
            parent.insert(key, copy.deepcopy(parent[key]))
        else:
            del parent[key]
    return holder[0]


def damaged_bytes(content, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(content) + 1)
        end = at + rng.choice([0, 0, 1, 1, 5, 50, len(content)])
        new = rng.choice([rng.randbytes(1), rng.choice(_ODD_BYTES), content[at:end] * 3, b""])
        content = content[:at] + new + content[end:]
    return content
