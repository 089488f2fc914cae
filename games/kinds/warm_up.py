"""Practice against bots, for someone who is waiting in the ranked queue."""

from dataclasses import replace

from games.kinds import casual

KIND = replace(casual.KIND, is_for_the_queue=True, may_be_kept=False)
