"""A table as one person sees it, as plain JSON data: no Django, no markup and no sentences.

`whole.table_view` is all of it, and `narration.narrate` is what is said of moves. Every word is a
message, a key with arguments, which `games.display.catalogue` turns into a sentence.
"""
