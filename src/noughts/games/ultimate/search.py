"""An opinion of the moves, from a deepening alpha-beta search. Never a proof.

A position is worth the sum, over the eight rows of boards, of a side's chance of taking all three,
less the same for the other side. That is linear in any one board's chances. So once each board's
weight is known, every move can be judged with two products, and none need be played.
"""

from collections.abc import Container
from contextlib import suppress
from math import inf
from operator import itemgetter, mul

from noughts.engine.budget import Budget, OutOfTimeError
from noughts.games.ultimate.small import COMPLETING, MEMBERS, Small

WON = 100.0  # less a little for each ply, so that the winner hurries
# Of the best that a side could do where it is sent, so much is counted at once: of what that would
# add to its own chance, and of what it would take from the other's.
BUILDING, SPOILING = 0.25, 0.77
FREEDOM, CHOICE = 0.115, 0.55  # for a free move: that, and so much of the best on any board
HOPELESS, HOPE_A_PLY = 0.078, 0.028  # so far below what is assured, a move is not searched
MOST_ENTRIES = 400_000  # of about 150 bytes each
FREE = 9  # in place of a board to play in

Scored = tuple[float, int, int, Small]  # a move's worth, its board and square, and what it makes
_worth = itemgetter(0)


class Search:
    """One search, which changes its own copy of the boards as it goes."""

    def __init__(self, boards: tuple[Small, ...], budget: Budget) -> None:
        self._boards, self._budget = list(boards), budget
        self._chances = [[board.chances[side] for board in boards] for side in (0, 1)]
        self._won = [
            sum((small.winner == side) << at for at, small in enumerate(boards)) for side in (0, 1)
        ]
        self._open = sum(bool(board.empty) << at for at, board in enumerate(boards))
        self._key = sum(board.key << 18 * at + 5 for at, board in enumerate(boards))
        self._table: dict[int, tuple[int, float, float, int]] = {}  # depth, bounds, and best move

    def best_first(
        self, side: int, target: int, deepest: int = 81, left_out: Container[tuple[int, int]] = ()
    ) -> list[Scored]:
        """Order the moves. Only the first one's worth is exact: the others' is at most as given."""
        wanted = (move for move in self.scored(side, target) if move[1:3] not in left_out)
        moves = sorted(wanted, key=_worth, reverse=True)
        with suppress(OutOfTimeError):
            for depth in range(1, deepest):
                if len(moves) < 2 or abs(moves[0][0]) > WON / 2:
                    break
                alpha = -inf
                for rank, move in enumerate(moves.copy()):
                    worth = self._tried(side, move, rank, depth, alpha, inf)
                    moves[rank] = worth, *move[1:]
                    if worth > alpha:
                        alpha = worth
                        moves.insert(0, moves.pop(rank))
                moves[1:] = sorted(moves[1:], key=_worth, reverse=True)
        return moves

    def scored(self, side: int, target: int) -> list[Scored]:
        """Judge each move at sight, with what the other side could do where it is sent."""
        boards, rival, open_boards = self._boards, 1 - side, self._open
        own, other = self._chances[side], self._chances[rival]
        mine, theirs = _weights(own), _weights(other)
        now = (sum(map(mul, own, mine)) - sum(map(mul, other, theirs))) / 3
        decisive, deadly = COMPLETING[self._won[side]], COMPLETING[self._won[rival]] & open_boards
        moves, free = [], None
        for at in MEMBERS[open_boards] if target == FREE else (target,):
            my_weight, their_weight = mine[at], theirs[at]
            elsewhere = now - my_weight * own[at] + their_weight * other[at]
            for square, after in boards[at].after[side].items():
                if after.winner == side and decisive >> at & 1:
                    return [(WON, at, square, after)]
                chances = after.chances
                worth = elsewhere + my_weight * chances[side] - their_weight * chances[rival]
                sent_to = after if square == at else boards[square]
                if sent_to.empty:
                    up, down = sent_to.gains[rival]
                    worth -= BUILDING * theirs[square] * up + SPOILING * mine[square] * down
                    if deadly >> square & 1 and sent_to.wins[rival]:
                        worth = 1 - WON
                elif any(
                    (after if lost == at else boards[lost]).wins[rival] for lost in MEMBERS[deadly]
                ):
                    worth = 1 - WON
                elif after.empty or open_boards != 1 << at:
                    free = free or self._free_move(rival, theirs, mine)
                    worth -= free
                moves.append((worth, at, square, after))
        return moves

    def _free_move(self, side: int, mine: list[float], theirs: list[float]) -> float:
        """Return what a free move is worth to a side."""
        gains = [(at, self._boards[at].gains[side]) for at in MEMBERS[self._open]]
        return FREEDOM + CHOICE * max(
            [mine[at] * up + theirs[at] * down for at, (up, down) in gains]
        )

    def _value(self, side: int, target: int, depth: int, alpha: float, beta: float) -> float:
        """Return the worth for the side to move, or a bound on it if that is outside the window."""
        if depth <= 1:
            return max(map(_worth, self.scored(side, target)))  # type: ignore[no-any-return]
        key = self._key | target << 1 | side
        looked, least, most, favourite = self._table.get(key) or (0, 0, 0, None)
        if looked >= depth and (least >= beta or most <= alpha or least == most):
            return least if least >= beta else most
        self._budget.step()
        moves = sorted(self.scored(side, target), key=_worth, reverse=True)
        if favourite is not None:
            moves.sort(key=lambda move: move[1] * 9 + move[2] != favourite)
        best, assured = -inf, alpha
        for rank, move in enumerate(moves):
            worth = move[0]
            if not rank or worth + HOPELESS + HOPE_A_PLY * (depth - 1) > assured:
                worth = self._tried(side, move, rank, depth - 1, assured, beta)
            if worth > best:
                best, favourite, assured = worth, move[1] * 9 + move[2], max(assured, worth)
                if best >= beta:
                    break
        if len(self._table) >= MOST_ENTRIES:
            self._table.clear()
        least, most = best if best > alpha else -inf, best if best < beta else inf
        self._table[key] = depth, least, most, favourite or 0
        return best

    def _tried(
        self, side: int, move: Scored, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Play a move, search on, and take it back. A later move must first show some promise."""
        worth, at, square, after = move
        if abs(worth) > WON / 2:
            return worth
        before, won, was_open = self._boards[at], self._won[side], self._open
        self._place(at, after)
        if not after.empty:
            self._open ^= 1 << at
            self._won[side] |= (after.winner == side) << at
        try:
            if not self._open:
                return 0.0
            rival, target = 1 - side, square if self._open >> square & 1 else FREE
            if rank and depth > 1:
                shallower = depth - (rank > 1) - (rank > 2 and depth > 3)
                worth = -self._value(rival, target, shallower, -alpha - 1e-9, -alpha)
            if not (rank and depth > 1) or (worth > alpha and (shallower < depth or worth < beta)):
                worth = -self._value(rival, target, depth, -beta, -alpha)
            return worth * 0.999 if abs(worth) > WON / 2 else worth
        finally:
            self._place(at, before)
            self._won[side], self._open = won, was_open

    def _place(self, at: int, board: Small) -> None:
        self._key ^= (self._boards[at].key ^ board.key) << 18 * at + 5
        self._boards[at] = board
        self._chances[0][at], self._chances[1][at] = board.chances


def _weights(chances: list[float]) -> list[float]:
    """Return what each board is worth to a side: its chance of the other two, over each row."""
    a, b, c, d, e, f, g, h, i = chances
    return [
        b * c + d * g + e * i,
        a * c + e * h,
        a * b + f * i + e * g,
        e * f + a * g,
        d * f + b * h + a * i + c * g,
        d * e + c * i,
        h * i + a * d + c * e,
        g * i + b * e,
        g * h + c * f + a * e,
    ]
