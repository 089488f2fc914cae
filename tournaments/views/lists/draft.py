"""A list that is being previewed. It travels with the page, signed."""

from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field

from django.core import signing

from tournaments.events.importing import Amendments
from tournaments.models import Event
from tournaments.roster import Choices


@dataclass
class Draft:
    content: bytes
    is_pasted: bool
    choices: Choices
    amendments: Amendments = field(default_factory=Amendments)
    # The summary of what the organiser was last shown.
    previewed: str = ""

    def signed(self, event: Event) -> str:
        fields = asdict(self) | {"content": b64encode(self.content).decode()}
        return signing.dumps(fields, salt=_salt(event), compress=True)

    @classmethod
    def unsigned(cls, signed: str, event: Event) -> "Draft":
        """Raises `BadSignature`."""
        fields = signing.loads(signed, salt=_salt(event))
        amended = fields["amendments"]
        return cls(
            b64decode(fields["content"]),
            fields["is_pasted"],
            Choices(**fields["choices"]),
            Amendments(
                {int(row): edits for row, edits in amended["edits"].items()},
                {int(row): tick for row, tick in amended["ticks"].items()},
            ),
            fields["previewed"],
        )


def _salt(event: Event) -> str:
    return f"list {event.key}"
