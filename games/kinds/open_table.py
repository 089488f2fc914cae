"""A table in the lobby that Play with people opened. Its host is only whoever came first."""

from dataclasses import replace

from games.kinds import casual

KIND = replace(casual.KIND, anyone_may_deal=True, may_be_kept=False)
