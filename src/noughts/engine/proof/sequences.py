"""Threat sequences: wins by fours, in which every move forces the reply until one makes a fork.

Sound because the defender never has a choice: any move but the block loses at once. The attacker
must in turn block each threat that those replies make, and may go on only if that block threatens.
"""

from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.patterns import FOUR, OPEN_TWO
from noughts.engine.proof.tables import Outcome, Tables
from noughts.rules.cells import ONLY, first_of, members, several


def threat_sequence(
    board: Board, tables: Tables, budget: Budget, most: int = len(ONLY)
) -> Outcome | None:
    """Find a win by at `most` so many fours, for a side that cannot win at once.

    The zone holds the cells that the sequence uses, and those on which one more defending mark
    would become a counter-threat along the way. A mark anywhere else changes none of the moves.
    A fork is found even with no time.
    """
    fours = board.my(FOUR)
    if not fours:
        return None
    if blocks := board.blocks():
        if several(blocks):
            return None
        fours &= blocks
    if forks := fours & board.forks():
        cell = first_of(forks)
        after = board.play(cell)
        return Outcome(True, cell, ONLY[cell] | after.blocks() | after.my(FOUR))
    if not blocks:  # a four that builds nothing in another direction seldom leads anywhere
        fours &= board.my_double(OPEN_TWO)
    if not fours or most == 1 or tables.no_sequence.get(board.key):
        return None

    budget.step()
    for cell in members(fours):
        after = board.play(cell)
        reply = after.blocks()
        if rest := threat_sequence(after.play(first_of(reply)), tables, budget, most - 1):
            return Outcome(True, cell, ONLY[cell] | reply | after.my(FOUR) | rest.zone)
    tables.no_sequence.put(board.key, True)
    return None
