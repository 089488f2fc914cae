"""An event's log, worded for its reader."""

from collections.abc import Mapping

from games.door import isolated
from tournaments.display.words import name_in, result_in_words, setting_name
from tournaments.events.tenures import Tenures
from tournaments.formats.scoring import Finish
from tournaments.models import Deed, Entry, LogLine


def sentence_of(line: LogLine, entries: Mapping[int, Entry], tenures: Tenures) -> str:
    values = dict(line.details)
    values["name"] = isolated(name_in(entries, line.entry_id))
    values["other"] = isolated(name_in(entries, line.other_id))
    values["fields"] = ", ".join(map(setting_name, values.get("fields", ())))
    players = tenures.in_result_of(line)
    for key in ("result", "was"):
        values[key] = result_in_words([Finish(*f) for f in values.get(key) or ()], players)
    return str(Deed(line.deed).label) % values
