"""The coach: what it knows of a position, how it finds that out, and how it says so.

`findings` is all that it knows. `advice`, `review` and `puzzles` search, and add to that. `steps`
derives a game's mistakes from it. Only `words` and the three modules of notes write English.
"""
