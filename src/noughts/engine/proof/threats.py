"""The threat search, which finds wins by threes and fours, and by the odd quiet move.

The attacker tries only promising moves, so finding no win proves nothing. But every defence is
met, so a win that is found is a proof. Most defences are met without being played: if the attacker
would win by a threat sequence after a pass, every move outside that sequence's zone loses to it.

Each board has a *cost*, a guess at the work still needed to prove it, as in proof-number search:
the attacker needs just its cheapest move, and all of the defender's moves must be paid for. The
search always works on the cheapest attack and its dearest defence, and leaves them when their cost
passes the `limit` at which something else has become more promising. Costs only steer: no mistake
in them can make a proof wrong.
"""

from math import inf

from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.patterns import OPEN_TWO, THREE
from noughts.engine.proof.attacks import defences_to, promise
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Costs, Outcome, Tables
from noughts.rules.cells import EVERYWHERE, ONLY, first_of, several

WON = 0.0  # the cost of a board that is proven

# These were chosen as those of attacks.py were.
ATTACKS_TRIED = 20
MOVE_COST = 0.5  # so that a long attack must be better than a short one; each rank adds 1
FADING = 0.7  # each defence seems this much less trouble than the one ranked before it
UNFORCED_COST, FAR_OFF_COST = 4, 0.05  # with no threat to meet: the best defence, and any at all
STAMINA = 1.3  # an attack is kept up until it costs this much more than the next, to limit hopping
PROGRESS = 0.01  # every visit raises a cost, or a board forgotten by the tables could loop

# The first guesses for defences, by rank. Every board shares these numbers, which saves memory.
_UNDER_THREAT = [FAR_OFF_COST + FADING**rank for rank in range(len(ONLY))]
_UNFORCED = [FAR_OFF_COST + UNFORCED_COST * FADING**rank for rank in range(len(ONLY))]


class ThreatSearch:
    """A search that raises OutOfTimeError. Asking again carries on from the tables."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        self._tables = tables
        self._budget = budget

    def attack(self, board: Board, limit: float = inf) -> float:
        tables = self._tables
        if known := tables.attacks.get(board.key):
            return WON if known.won else inf
        costs = tables.attack_costs.get(board.key)
        if costs is None:
            if outcome := self._quick_win(board):
                tables.attacks.put(board.key, outcome)
                return WON
            costs = self._attacks(board)
            tables.attack_costs.put(board.key, costs)

        while True:
            cheapest, runner_up = sorted([*costs.values(), inf, inf])[:2]
            if cheapest >= limit:
                return cheapest
            self._budget.step()
            cell = min(costs, key=costs.__getitem__)
            toll = MOVE_COST + list(costs).index(cell)
            allowed = min(limit, runner_up * STAMINA + MOVE_COST)
            cost = self.defend(board.play(cell), allowed - toll)
            if cost == WON:
                tables.attacks.put(board.key, Outcome(True, cell))
                tables.winning_moves.put(board.mine, cell)
                return WON
            costs[cell] = max(cost + toll, cheapest + PROGRESS)

    def defend(self, board: Board, limit: float = inf) -> float:
        tables = self._tables
        if known := tables.defences.get(board.key):
            return WON if known.won else inf
        costs = tables.defence_costs.get(board.key)
        if costs is None:
            if board.wins() or not board.empty:
                return inf
            if several(board.blocks()):
                return WON
            if threat_sequence(board, tables, self._budget):
                return inf
            costs = self._defences(board)
            tables.defence_costs.put(board.key, costs)

        while total := sum(costs.values()):
            if total >= limit:
                return total
            self._budget.step()
            cell = max(costs, key=costs.__getitem__)
            dearest, after = costs[cell], board.play(cell)
            cost = self.attack(after, limit - (total - dearest))
            costs[cell] = WON if cost == WON else max(cost, dearest + PROGRESS)
            if cost == WON:
                self._dismiss_outside_zone(costs, after)
        tables.defences.put(board.key, Outcome(True))
        return WON

    def _quick_win(self, board: Board) -> Outcome | None:
        """Find a win at once, or by fours alone."""
        if wins := board.wins():
            return Outcome(True, first_of(wins), wins)
        return threat_sequence(board, self._tables, self._budget)

    def _dismiss_outside_zone(self, costs: Costs, beaten: Board) -> None:
        """The win against one defence also beats every defence outside its zone."""
        outcome = self._tables.attacks.get(beaten.key)
        if outcome and outcome.zone != EVERYWHERE:
            for cell in costs:
                if not outcome.zone & ONLY[cell]:
                    costs[cell] = WON

    def _attacks(self, board: Board) -> Costs:
        """Pick the attacker's moves, and guess their costs."""
        if blocks := board.blocks():
            return {} if several(blocks) else {first_of(blocks): MOVE_COST}
        cells = board.my(THREE) | board.my_double(OPEN_TWO) or board.empty
        if board.their_forks() and (danger := self._quick_win(board.passed())):
            cells = board.empty & danger.zone
        scores = promise(board, cells & board.distinct_moves())
        # What beat another defence from the same attacking marks will most likely beat this one.
        proven_elsewhere = self._tables.winning_moves.get(board.mine)
        if proven_elsewhere is not None and proven_elsewhere in scores:
            scores[proven_elsewhere] = inf

        moves = sorted(scores, key=scores.__getitem__, reverse=True)[:ATTACKS_TRIED]
        costs = [
            PROGRESS if cell == proven_elsewhere else MOVE_COST + rank + defences_to(board, cell)
            for rank, cell in enumerate(moves)
        ]
        return dict(zip(moves, costs, strict=True))

    def _defences(self, board: Board) -> Costs:
        """List every move that is not already known to lose, and guess their costs."""
        if block := board.blocks():
            return {first_of(block): 1.0}
        danger = threat_sequence(board.passed(), self._tables, self._budget)
        moves = board.ranked(board.distinct_moves() & (danger.zone if danger else EVERYWHERE))
        return dict(zip(moves, _UNDER_THREAT if danger else _UNFORCED, strict=False))
