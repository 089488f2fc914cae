"""The family's record. No figure is stored: each is worked out from the games."""
