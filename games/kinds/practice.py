"""A game against bots, or played on from a replay. Friends can still be asked in."""

from dataclasses import replace

from games.kinds import casual

KIND = replace(casual.KIND, is_replaced_by_the_next=True, may_be_kept=False)
