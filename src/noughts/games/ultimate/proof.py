"""Proofs for the endgame: can one side force a win within so many plies?

Every move of both sides is tried, so a yes is a proof. A no is a proof too, if no line of play
came to the limit of plies.
"""

from math import inf

from noughts.engine.budget import Budget
from noughts.engine.proof.tables import Table
from noughts.games.ultimate.search import FREE
from noughts.games.ultimate.small import ALL, COMPLETING, HAS_LINE, MEMBERS, Small

NEVER = inf


class EndgameSearch:
    """A search for how long the attacker needs at least: past the limit if it cannot win in time.

    So the fewest plies for a win are found by raising the limit to that, until the two meet.
    """

    def __init__(self, attacker: int) -> None:
        """Remember, for each position, a number of plies that is needed and one that is enough."""
        self._attacker = attacker
        self._known: Table[tuple[float, float]] = Table(150_000)

    def plies(
        self, boards: tuple[Small, ...], side: int, target: int, limit: float, budget: Budget
    ) -> float:
        """Return at most `limit` if the attacker wins within it; else what it needs, or NEVER."""
        attacker, attacking = self._attacker, side == self._attacker
        won, open_boards, within_reach, key = [0, 0], 0, 0, target << 1 | side
        for at, board in enumerate(boards):
            key |= board.key << 18 * at + 5
            if board.empty:
                open_boards |= 1 << at
                within_reach |= HAS_LINE[ALL ^ board.marks[1 - attacker]] << at
            elif board.winner is not None:
                won[board.winner] |= 1 << at
        if not HAS_LINE[won[attacker] | within_reach]:
            return NEVER
        playable = MEMBERS[open_boards] if target == FREE else [target]
        if any(COMPLETING[won[side]] >> at & 1 and boards[at].wins[side] for at in playable):
            return 1 if attacking else NEVER
        needed, enough = self._known.get(key) or (3 if attacking else 2, NEVER)
        if not needed <= limit < enough:
            return enough if enough <= limit else needed

        budget.step()
        moves = [(at, *move) for at in playable for move in boards[at].after[side].items()]
        moves.sort(key=lambda move: (move[2].winner != side, not boards[move[1]].empty))
        found = NEVER if attacking else 0.0
        for at, square, small in moves:
            after = (*boards[:at], small, *boards[at + 1 :])
            sent_to = square if after[square].empty else FREE
            plies = 1 + self.plies(after, 1 - side, sent_to, limit - 1, budget)
            found = min(found, plies) if attacking else max(found, plies)
            if (plies <= limit) == attacking:
                break
        self._known.put(key, (needed, found) if found <= limit else (found, enough))
        return found
