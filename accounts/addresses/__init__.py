"""Email addresses: whose each one is, and how that is proved."""
