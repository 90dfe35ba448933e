"""The search that tries every move, so that both of its answers are proofs.

It answers one question: can this side, the attacker, force a win? Most of its speed comes from
zones. A defence holds even if the attacker owns every cell outside its zone, so it answers all
those moves at once, and it serves on any other board where the zone is still free.
"""

from noughts.engine.board import Board, Layout
from noughts.engine.budget import Budget
from noughts.engine.proof.pairing import find_pairing
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Outcome, Tables
from noughts.rules.cells import EVERYWHERE, NOWHERE, ONLY, CellSet, first_of, members, several

PAIRING_TRIES = 6  # defences tested for an instant pairing; 2 is far slower, and 30 a little
ZONES_KEPT = 24  # for each set of defending marks; older ones are seldom of use

_WON = Outcome(True)
_BOARD_FULL = Outcome(False, zone=NOWHERE)


class ExhaustiveSearch:
    """Depth-first search. It raises OutOfTimeError, and asking again carries on from the tables."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        self._tables = tables
        self._budget = budget

    def attack(self, board: Board) -> Outcome:
        """Answer with the attacker to move."""
        if wins := board.wins():
            return Outcome(True, first_of(wins), wins)
        if several(board.blocks()):
            return Outcome(False, zone=_forcing_zone(board, board.blocks()))
        if not board.empty:
            return _BOARD_FULL
        outcome = self._tables.attacks.get(board.key)
        if outcome is None:
            outcome = self._try_attacks(board)
            self._tables.attacks.put(board.key, outcome)
        return outcome

    def defend(self, board: Board) -> Outcome:
        """Answer with the defender to move."""
        if wins := board.wins():
            return Outcome(False, first_of(wins))
        if several(board.blocks()):
            return _WON
        if not board.empty:
            return _BOARD_FULL
        outcome = self._tables.defences.get(board.key)
        if outcome is None:
            outcome = self._try_defences(board)
            self._tables.defences.put(board.key, outcome)
        return outcome

    def _try_attacks(self, board: Board) -> Outcome:
        """Look for one move that wins. If none does, the defences' zones add up to this one."""
        if sequence := threat_sequence(board, self._tables, self._budget):
            return sequence
        self._budget.step()
        if (zone := self._held_without_search(board.layout, board.mine, board.theirs)) is not None:
            return Outcome(False, zone=zone)
        if block := board.blocks():
            defence = self.defend(board.play(first_of(block)))
            if defence.won:
                return Outcome(True, first_of(block))
            return self._held(board, _forcing_zone(board, defence.zone | block))

        untried = board.distinct_moves()
        zone = NOWHERE if untried == board.empty else EVERYWHERE
        for cell in board.ranked(untried):
            if untried & ONLY[cell]:
                defence = self.defend(board.play(cell))
                if defence.won:
                    return Outcome(True, cell)
                untried &= defence.zone
                zone |= defence.zone | ONLY[cell]
        return self._held(board, zone)

    def _try_defences(self, board: Board) -> Outcome:
        """Look for one move after which the attacker cannot win, trying the cheap proofs first.

        A win against a pass, or against one defence, also beats every move outside its zone:
        an extra mark never harms its owner, so that move alone is no better than both together.
        """
        self._budget.step()
        if counter_attack := threat_sequence(board, self._tables, self._budget):
            return Outcome(False, counter_attack.cell)
        untried = board.blocks()
        if not untried:
            danger = threat_sequence(board.passed(), self._tables, self._budget)
            untried = board.distinct_moves() & (danger.zone if danger else EVERYWHERE)
        moves, attacker, defender = board.ranked(untried), board.theirs, board.mine
        for cell in moves[:PAIRING_TRIES]:
            self._budget.step()
            zone = self._held_without_search(board.layout, attacker, defender | ONLY[cell])
            if zone is not None:
                return Outcome(False, cell, zone | ONLY[cell])
        for cell in moves:
            if untried & ONLY[cell]:
                attack = self.attack(board.play(cell))
                if not attack.won:
                    return Outcome(False, cell, attack.zone | ONLY[cell])
                untried &= attack.zone
        return _WON

    def _held(self, board: Board, zone: CellSet) -> Outcome:
        """Note that the other side's marks hold this zone, with the attacker to move."""
        if zone != EVERYWHERE:
            self._remember(board.layout.empty_key | board.theirs, zone)
        return Outcome(False, zone=zone)

    def _held_without_search(
        self, layout: Layout, attacker: CellSet, defender: CellSet
    ) -> CellSet | None:
        """Find a free zone that these defending marks hold, or all but one; or else a pairing."""
        key = layout.empty_key | defender
        for spare in NOWHERE, *[ONLY[cell] for cell in members(defender)]:
            for zone in self._tables.held_zones.get(key ^ spare) or ():
                if not zone & attacker:
                    return zone & ~spare
        if (paired := find_pairing(layout.grid, attacker, defender)) is not None:
            self._remember(key, paired)
        return paired

    def _remember(self, key: int, zone: CellSet) -> None:
        earlier = self._tables.held_zones.get(key) or ()
        self._tables.held_zones.put(key, (zone, *earlier[: ZONES_KEPT - 1]))


def _forcing_zone(board: Board, zone: CellSet) -> CellSet:
    """Widen the zone of a defence that rests on a threat against the side to move.

    That side must block only if it cannot win at once, so each of its lines needs two cells inside.
    """
    if zone == EVERYWHERE:
        return zone
    theirs, empty = board.theirs, board.empty
    for gaps in [line & empty for line in board.layout.grid.lines if not line & theirs]:
        while not several(gaps & zone):
            zone |= ONLY[first_of(gaps & ~zone)]
    return zone
