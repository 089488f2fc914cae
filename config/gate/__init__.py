"""Lets requests in a few at a time, so that games in progress come first."""
