from accounts.models.addition import Addition
from accounts.models.block import Block
from accounts.models.bot import BotAccount
from accounts.models.cached import CachedValue
from accounts.models.letter import Letter
from accounts.models.log import StaffAction, StaffDeed
from accounts.models.reset_link import ResetLink
from accounts.models.sanction import Sanction, SanctionKind
from accounts.models.switches import Switches
from accounts.models.user import User

__all__ = [
    "Addition",
    "Block",
    "BotAccount",
    "CachedValue",
    "Letter",
    "ResetLink",
    "Sanction",
    "SanctionKind",
    "StaffAction",
    "StaffDeed",
    "Switches",
    "User",
]
