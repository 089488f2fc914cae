"""Play with people: a seat among strangers in one tap."""
