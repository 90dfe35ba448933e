"""Marking programs. `check` is the way in for one, and `tournament/` plays them against each other.

`submissions/` finds each student's work. `functions/` and `dialogue/` are the two ways of playing
it, and both only gather `evidence`. The `verdict` and the `steps` follow from that, and `wording`
makes a `report` of them.
"""
