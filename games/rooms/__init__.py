"""Everything in a room but the moves: joining, hosting, presence and chat."""
