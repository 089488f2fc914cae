"""Why a card is good, or worse than another: facts that follow from what a seat has seen.

The search chooses the card. A reason is the weightiest true fact that speaks for that choice.
"""

from games.bots.reasons.claims import Reason, Why
from games.bots.reasons.finding import reason_against, reason_for

__all__ = ["Reason", "Why", "reason_against", "reason_for"]
