"""Threat sequences: wins in which every move forces the reply, until one makes two threats.

Sound because the defender never has a choice: any move but the block loses at once. The attacker
must in turn block each threat that those replies make, and may go on only if that block threatens.
"""

from noughts.engine.board import Board, first, several
from noughts.engine.clock import Clock
from noughts.engine.memory import Outcome, memory_for
from noughts.grid import members


def threat_sequence(board: Board, clock: Clock) -> Outcome | None:
    """Find such a win for a side that cannot win at once. A fork is found even with no time.

    The zone holds the cells that the sequence uses, and those on which one more defending mark
    would become a counter-threat along the way. A mark anywhere else changes none of the moves.
    """
    blocks = board.blocks()
    candidates = board.forcing() & (blocks or board.empty)
    if not candidates or several(blocks):
        return None
    no_sequence = memory_for(board.layout.grid.rules).no_sequence
    if no_sequence.get(board.key):
        return None

    single_threats = []
    for cell in members(candidates):
        after = board.play(cell)
        replies = after.blocks()
        if several(replies):
            return Outcome(True, cell, 1 << cell | replies | after.forcing())
        single_threats.append((cell, after, replies))

    clock.tick()
    for cell, after, reply in single_threats:
        if rest := threat_sequence(after.play(first(reply)), clock):
            return Outcome(True, cell, 1 << cell | reply | after.forcing() | rest.zone)
    no_sequence.put(board.key, True)
    return None
