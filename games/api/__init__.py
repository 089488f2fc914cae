"""The read-only JSON API. It knows no visitor, so it shows what a stranger may see."""
