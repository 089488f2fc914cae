"""Web Push: the browsers that asked to be told, and getting a stored notification to them."""
