"""A naive game and minimax that share no code with the product, and positions to try them on."""

from functools import cache, lru_cache
from itertools import combinations

from noughts import Mark, Position, Rules

SHAPES = [
    Rules(*sizes)
    for sizes in [
        (3, 3, 3), (4, 3, 3), (3, 4, 3), (3, 4, 4), (5, 3, 3), (3, 5, 3), (5, 3, 4), (3, 7, 4),
        (4, 4, 3), (4, 4, 4), (5, 4, 4), (4, 5, 4), (6, 4, 4), (4, 6, 4), (9, 3, 4), (5, 5, 4),
        (6, 5, 4), (5, 6, 5), (7, 3, 5), (6, 6, 5),
    ]
]  # fmt: skip


@cache
def lines_through(rules):
    """For each square, the lines through it, as sets of squares."""
    width, height, length = rules
    lines = []
    for row in range(height):
        for column in range(width):
            for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
                places = [(row + step * down, column + step * right) for step in range(length)]
                if all(0 <= r < height and 0 <= c < width for r, c in places):
                    lines.append(frozenset(r * width + c for r, c in places))
    return [[line for line in lines if square in line] for square in range(width * height)]


@cache
def rest_of_lines(rules, square):
    return [line - {square} for line in lines_through(rules)[square]]


def completes(rules, own, square):
    """Whether a mark on the square gives its owner a line."""
    return any(map(own.issuperset, rest_of_lines(rules, square)))


@lru_cache(maxsize=1)
def squares(position):
    """The squares of the side to move, of the other side, and the empty ones."""
    marks = str(position).split()[0].replace("/", "")
    return [
        frozenset(at for at, mark in enumerate(marks) if mark == wanted)
        for wanted in (position.turn, position.turn.other, ".")
    ]


def name(rules, square):
    return f"{chr(ord('a') + square % rules.width)}{square // rules.width + 1}"


def preference(worth):
    value, plies = worth
    return 1000 - plies if value == "win" else plies - 1000 if value == "loss" else 0


def minimax(position):
    """Every move's value and plies, by cell name."""
    own, other, empty = squares(position)
    rules = position.rules
    return {name(rules, square): _worth(rules, own, other, empty, square) for square in empty}


def _worth(rules, own, other, empty, square):
    if completes(rules, own, square):
        return "win", 1
    value, plies = _best(rules, other, own | {square}, empty - {square})
    return ("draw", None) if value == "draw" else ("loss" if value == "win" else "win", plies + 1)


@cache
def _best(rules, own, other, empty):
    if any(completes(rules, own, square) for square in empty):
        return "win", 1
    worths = (_worth(rules, own, other, empty, square) for square in empty)
    return max(worths, key=preference, default=("draw", None))


def value_of(position):
    return max(minimax(position).values(), key=preference)[0]


@cache
def attacker_wins(rules, attacker, defender, empty, attacking):
    """Whether the attacker can force a win, from any marks at all, reachable or not.

    To reach further than the minimax it knows two things: a threat must be blocked, and a side
    with every line blocked cannot win.
    """
    if any(completes(rules, attacker if attacking else defender, square) for square in empty):
        return attacking
    if all(line & defender for square in empty for line in lines_through(rules)[square]):
        return False
    waiting = defender if attacking else attacker
    moves = [square for square in empty if completes(rules, waiting, square)] or empty
    if attacking:
        return any(
            attacker_wins(rules, attacker | {s}, defender, empty - {s}, False) for s in moves
        )
    return all(attacker_wins(rules, attacker, defender | {s}, empty - {s}, True) for s in moves)


def can_be_paired(lines):
    """Whether disjoint pairs exist such that each of these sets of squares holds one."""
    if not lines:
        return True
    pairs = map(frozenset, combinations(min(lines, key=len), 2))
    pairs = sorted(pairs, key=lambda pair: -sum(pair <= line for line in lines))
    return any(can_be_paired([line - p for line in lines if not p <= line]) for p in pairs)


def forget():
    _best.cache_clear()
    attacker_wins.cache_clear()


@cache
def reachable(rules, first=Mark.X):
    """Every position of a whole game, finished ones too."""
    found, level = [], [Position(rules, first)]
    while level:
        found += level
        level = list(dict.fromkeys(at.play(move) for at in level for move in at.moves))
    return found


def unfinished(rules, first=Mark.X):
    return [position for position in reachable(rules, first) if position.moves]


def random_position(rng, rules, empties):
    """An unfinished position. Threats are mostly blocked, or it would be won in one move."""
    while True:
        position = Position(rules, rng.choice(list(Mark)))
        own, other, empty = squares(position)
        care = rng.choice([0.7, 1, 1, 1])
        while len(empty) > empties:
            quiet = [s for s in sorted(empty) if not completes(rules, own, s)]
            if not quiet:
                break
            blocks = [s for s in quiet if completes(rules, other, s)]
            square = rng.choice(blocks if blocks and rng.random() < care else quiet)
            position = position.play(name(rules, square))
            own, other, empty = other, own | {square}, empty - {square}
        else:
            return position
