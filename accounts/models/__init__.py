from accounts.models.block import Block
from accounts.models.bot import BotAccount
from accounts.models.log import StaffAction, StaffDeed
from accounts.models.sanction import Sanction, SanctionKind
from accounts.models.switches import Switches
from accounts.models.user import User

__all__ = [
    "Block",
    "BotAccount",
    "Sanction",
    "SanctionKind",
    "StaffAction",
    "StaffDeed",
    "Switches",
    "User",
]
