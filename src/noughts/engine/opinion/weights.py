"""The weights of the evaluation and of the policy, as `python -m benchmarks.fit` prints them.

They were fitted together, so one alone means little. docs/programmers/engine.md says how.
"""

# What adds to the log of the odds on the side to move.
THE_MOVE, HEAT_LEAD = 0.466, 0.00131
# For each set of `evaluation.assets`: the weight of its size, and of the square root of its size.
ASSETS = [
    (-0.006, -0.366),  # mine: cells that touch my marks
    (-0.013, 0.116),  # and none of the other side's
    (-0.08, 1.01),  # open twos
    (0.025, 0.221),  # two open twos at once
    (-0.007, 0.151),  # threes
    (0.045, 0.002),  # open threes
    (0.18, -0.219),  # open threes that touch none of the other side's marks
    (-0.017, 0.252),  # an open three with an open two
    (0.003, 0.092),  # fours
    (-0.019, -0.026),  # a four with an open two
    (-0.039, -0.039),  # a four with an open three
    (0.007, 0.215),  # theirs, in the same order
    (0.0, 0.013),
    (0.069, -0.803),
    (0.02, -0.347),
    (0.006, -0.22),
    (-0.035, 0.113),
    (-0.132, 0.179),
    (-0.043, -0.05),
    (-0.022, -0.07),
    (-0.039, 0.008),
    (-0.041, -0.244),
]

# What adds to the appeal of a move.
MY_HEAT, THEIR_HEAT = 0.0285, 0.0200
# For being in each set of `policy.traits`.
TRAITS = [
    -1.08,  # touches no mark
    0.36,  # near my last move
    -0.38,  # far from their last move
    -0.63,  # makes not even an open two
    0.84,  # makes two open twos
    -0.29,  # makes a three
    0.54,  # makes an open three
    -1.18,  # makes a four, which is hot but spends a threat
    0.68,  # spoils an open three
    0.54,  # spoils an open three with an open two
    -0.31,  # spoils a four
    1.13,  # spoils a four with an open three
    0.98,  # spoils a fork
]
