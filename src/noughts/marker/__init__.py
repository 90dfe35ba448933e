"""Marking programs. `check` is the way in for one, and `tournament/` plays them against each other.

`submissions/` finds each student's work. `functions/` and `dialogue/` are the two ways of playing
it, and `report` puts what was found into words.
"""
