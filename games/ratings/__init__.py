"""The arithmetic of ranked play, with no Django: ratings, and who sits with whom."""
