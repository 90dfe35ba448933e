"""The search that answers one question: can the attacker force a win?

It has two modes. The exhaustive one tries every attacking move, so both of its answers are proofs.
A hunt tries only the promising ones, as far as its `effort` goes: it meets every defence, so a win
that it finds is a proof, but finding none proves nothing. Hunts find the short wins that the
exhaustive search would reach only after long detours.
"""

from contextlib import suppress
from math import inf

from noughts.engine.board import Board, first, several
from noughts.engine.clock import Clock, OutOfTimeError
from noughts.engine.memory import EVERYWHERE, Outcome, memory_for
from noughts.engine.pairing import find_pairing
from noughts.engine.threats import threat_sequence
from noughts.grid import members

EXHAUSTIVE = inf
WIDE_OPEN = 64  # with more empty cells than this, hunts get most of the time
SYMMETRY_MARKS = 4  # boards with more marks are too seldom symmetric to be worth testing
PAIRING_TRIES = 6  # defences tested for an immediate pairing, before any is searched

_WON = Outcome(True)
_HELD = Outcome(False)


def prove(board: Board, clock: Clock, *, attacking: bool) -> Outcome | None:
    """Settle whether the side to move (if `attacking`), or else the other, can force a win.

    Returns None if time runs out. Asking again carries on from what the tables hold.
    """
    share = 0.1 if board.empty.bit_count() > WIDE_OPEN else 0.8
    with suppress(OutOfTimeError):
        return Search(board, clock.share(share)).outcome(board, attacking, EXHAUSTIVE)
    with suppress(OutOfTimeError):
        hunt, effort = Search(board, clock), 1.0
        while effort < EXHAUSTIVE:
            if (outcome := hunt.outcome(board, attacking, effort)).won:
                return outcome
            clock.tick()
            effort *= 3
    return None


class Search:
    """Depth-first search until a deadline."""

    def __init__(self, root: Board, clock: Clock) -> None:
        """Use the tables of the root's rules."""
        self._clock = clock
        self._proofs, self._failed_hunts, _ = memory_for(root.layout.grid.rules)

    def outcome(self, board: Board, attacking: bool, effort: float) -> Outcome:
        """Answer from the marks alone, from the tables, or by search."""
        if wins := board.wins():
            return Outcome(True, first(wins), wins) if attacking else Outcome(False, first(wins))
        if several(board.blocks()):
            return _HELD if attacking else _WON
        if not board.empty:
            return Outcome(False, zone=0)
        key = board.key << 1 | attacking
        if known := self._proofs.get(key):
            return known
        if effort < EXHAUSTIVE and effort <= (self._failed_hunts.get(key) or 0):
            return _HELD
        outcome = self._attack(board, effort) if attacking else self._defend(board, effort)
        if outcome.won or effort == EXHAUSTIVE:
            self._proofs.put(key, outcome)
        else:
            self._failed_hunts.put(key, effort)
        return outcome

    def _attack(self, board: Board, effort: float) -> Outcome:
        """Look for one move that wins.

        A defence holds against all the cells outside its zone together. So it answers each of them
        as a move too, and they need no search. The zones of the defences add up to this board's.
        """
        if sequence := threat_sequence(board, self._clock):
            return sequence
        self._clock.tick()
        if effort == EXHAUSTIVE and (paired := find_pairing(board)) is not None:
            return Outcome(False, zone=paired)
        if block := board.blocks():
            won = self.outcome(board.play(first(block)), False, effort).won
            return Outcome(True, first(block)) if won else _HELD
        if effort < 1:
            return _HELD

        candidates = _distinct_moves(board)
        zone = 0 if candidates == board.empty else EVERYWHERE
        for rank, cell in enumerate(board.ranked(candidates), start=1):
            if effort < rank:
                return _HELD
            if candidates >> cell & 1:
                defence = self.outcome(board.play(cell), False, effort / (1.5 * rank))
                if defence.won:
                    return Outcome(True, cell)
                candidates &= defence.zone
                zone |= defence.zone | 1 << cell
        return Outcome(False, zone=zone)

    def _defend(self, board: Board, effort: float) -> Outcome:
        """Look for one move after which the attacker cannot win.

        A win against a pass, or against one defence, also beats every move outside its zone:
        an extra mark never harms its owner, so that move alone is no better than both together.
        """
        self._clock.tick()
        candidates = board.blocks()
        if not candidates:
            danger = threat_sequence(board.passed(), self._clock)
            candidates = _distinct_moves(board) & (danger.zone if danger else EVERYWHERE)
        moves = board.ranked(candidates)
        if effort == EXHAUSTIVE:
            for cell in moves[:PAIRING_TRIES]:
                self._clock.tick()
                if (paired := find_pairing(board.play(cell))) is not None:
                    return Outcome(False, cell, paired | 1 << cell)
        for cell in moves:
            if candidates >> cell & 1:
                attack = self.outcome(board.play(cell), True, effort / len(moves))
                if not attack.won:
                    return Outcome(False, cell, attack.zone | 1 << cell)
                candidates &= attack.zone
        return _WON


def _distinct_moves(board: Board) -> int:
    """Return the empty cells, keeping one of each group that a symmetry makes equal."""
    if board.layout.size - board.empty.bit_count() > SYMMETRY_MARKS:
        return board.empty
    symmetries = board.symmetries()
    if len(symmetries) == 1:
        return board.empty
    return sum(
        1 << cell
        for cell in members(board.empty)
        if all(cell <= symmetry[cell] for symmetry in symmetries)
    )
