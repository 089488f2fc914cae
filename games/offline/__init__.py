"""Play with no connection: what a browser is given for it, and the games that come back."""
