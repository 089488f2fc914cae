"""The daily deal: the same few hands for everyone, against the same replies."""
