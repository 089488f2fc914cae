"""Whole deals that several tests of bots share."""

# Seat 1 has no spade, and its highest card is the Nine of Hearts.
NINE_HIGH = (
    "3S 5S 7S 9S JS KS AS TH QH AH 9D JD KD 9C 2H 3H 2D 3D",
    "4H 5H 6H 7H 8H 9H 4D 5D 6D 7D 8D 2C 3C 4C 5C 6C 7C",
    "2S 4S 6S 8S TS QS JH KH TD QD AD 8C TC JC QC KC AC",
)
