"""Something to be said, in no language yet."""

from typing import TypedDict, Unpack

from games.tableview.sight import Named, Sight


class Arguments(TypedDict, total=False):
    name: Named
    other: Named
    neighbour: Named
    asked_by: Named
    names: list[Named]
    card: str
    other_card: str
    suit: str
    other_suit: str
    count: int
    against: int
    most: int
    seconds: int
    minutes: int
    # Which word the reader has for each: see `Manner`.
    tochoo: str
    bhaabi: str
    plays: list["Message"]
    reason: "Message"


class Message(TypedDict):
    key: str
    args: Arguments


def message(key: str, **args: Unpack[Arguments]) -> Message:
    return {"key": key, "args": args}


def about(sight: Sight, seat: int, key: str, **args: Unpack[Arguments]) -> Message:
    """Translators need whole sentences, so there is one for the reader and one for anyone else."""
    if seat == sight.me:
        return {"key": f"{key}.you", "args": args}
    return {"key": f"{key}.other", "args": {"name": sight.named(seat), **args}}
