"""The variants. Nothing imports one by name: `variants.part_of` finds these three in each folder.

position.py   `POSITION`, a subclass of `Position` with its rules, its notation and its overlay
solver.py     `SOLVER`, a subclass of `Solver`
coach.py      `facts_of`, the `PHRASES` that tell each fact, and the `CLUES` that point to one
"""
