"""Carrying a seat to another browser: by a personal link, or by the other players' consent."""
