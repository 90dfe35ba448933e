"""One small board, as nine bits a side, with all that is worth knowing of it worked out once.

Its squares, and the nine boards themselves, are numbered in reading order from 0. Side 0 is X.
"""

from functools import cache, cached_property

from noughts.rules import STANDARD
from noughts.rules.grid import grid_for

ALL = 0b111_111_111
LINES: list[int] = list(grid_for(STANDARD).lines)
HAS_LINE = [any(bits & line == line for line in LINES) for bits in range(ALL + 1)]
MEMBERS = [[at for at in range(9) if bits >> at & 1] for bits in range(ALL + 1)]
COMPLETING = [
    sum(1 << at for at in range(9) if HAS_LINE[bits | 1 << at]) for bits in range(ALL + 1)
]
_IMAGES = [
    [sum([1 << symmetry[at] for at in squares]) for squares in MEMBERS]
    for symmetry in grid_for(STANDARD).symmetries
]

Chances = tuple[float, float]  # X's and O's

# These, and the search's constants, were tuned together by self-play.
SKILL = 0.38  # how often a side is taken to find its best square, and not just any
CHANCE_EXPONENT = 1.35  # so that a small chance counts for less
OPEN_DISCOUNT = 0.82  # so that any chance counts for less than a board that is won


class Small:
    """There is one object for each state of a small board, which `small_board` returns."""

    def __init__(self, x: int, o: int) -> None:
        """`wins` holds, for each side, the squares on which it would take the board."""
        self.marks, self.key = (x, o), x | o << 9
        self.winner = 0 if HAS_LINE[x] else 1 if HAS_LINE[o] else None
        self.empty = ALL ^ x ^ o if self.winner is None else 0  # a closed board has no square
        self.wins = COMPLETING[x] & self.empty, COMPLETING[o] & self.empty

    @cached_property
    def after(self) -> tuple[dict[int, "Small"], dict[int, "Small"]]:
        """For each side, the board after a move on each square."""
        (x, o), squares = self.marks, MEMBERS[self.empty]
        by_x = {square: small_board(x | 1 << square, o) for square in squares}
        return by_x, {square: small_board(x, o | 1 << square) for square in squares}

    @cached_property
    def chances(self) -> Chances:
        """Each side's chance of taking it, put cautiously while it is open."""
        for_x, for_o = _chances(*self.marks)
        caution = OPEN_DISCOUNT if self.empty else 1
        return caution * for_x**CHANCE_EXPONENT, caution * for_o**CHANCE_EXPONENT

    @cached_property
    def gains(self) -> list[tuple[float, float]]:
        """For each side, what its best move here adds to its chance, and takes from the other's."""
        now, gains = self.chances, []
        for side, boards in enumerate(self.after):
            best = _best([board.chances for board in boards.values()] or [now], side)
            gains.append((best[side] - now[side], now[1 - side] - best[1 - side]))
        return gains


small_board = cache(Small)


@cache
def _chances(x: int, o: int) -> Chances:
    """Return each side's chance of a board, if a coin decides who comes to move on it each time."""
    if HAS_LINE[x] or HAS_LINE[o] or x | o == ALL:
        return float(HAS_LINE[x]), float(HAS_LINE[o])
    if (first := min([(image[x], image[o]) for image in _IMAGES])) != (x, o):
        return _chances(*first)
    squares = [1 << square for square in MEMBERS[ALL ^ x ^ o]]
    by_x, by_o = (
        [_chances(x | square, o) for square in squares],
        [_chances(x, o | square) for square in squares],
    )
    bests = _best(by_x, 0), _best(by_o, 1)
    skilled = [(bests[0][side] + bests[1][side]) / 2 for side in (0, 1)]
    careless = [sum(chances) / len(chances) for chances in zip(*by_x, *by_o, strict=True)]
    for_x, for_o = (SKILL * skilled[side] + (1 - SKILL) * careless[side] for side in (0, 1))
    return for_x, for_o


def _best(outlooks: list[Chances], side: int) -> Chances:
    """Return the chances that suit a side best. Of two equal leads, it likes the larger."""
    return max(
        outlooks, key=lambda chances: (round(chances[side] - chances[1 - side], 9), chances[side])
    )
