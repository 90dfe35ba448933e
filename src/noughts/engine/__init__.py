"""Values and moves, behind `solver.Solver`.

`proof/` holds the searches whose answers are certain, and `opinion/` those that only judge. A proof
never rests on an opinion. `small` and `large` put them together, each for its size of board.
"""
