"""Choosing a move on a large board in a limited time: by proof where possible, else by opinion."""

from contextlib import suppress

from noughts.engine.analysis import Value
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.opinion.policy import by_policy
from noughts.engine.opinion.tree_search import TreeSearch
from noughts.engine.patterns import FOUR, OPEN_THREE
from noughts.engine.proof.prover import WIDE_OPEN, Prover
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Outcome
from noughts.rules.cells import EVERYWHERE, NOWHERE, ONLY, Cell, CellSet

# Shares of the time that is left, in the order in which they are spent. On an open board, time
# for the opinion wins more games than the same time spent on proofs.
FIRST_LOOK = 0.08  # most wins that can be proven at all are proven in this
SIFTING = 0.2  # an upper limit, which is seldom reached
OPINION = 0.88
OPINION_IF_CROWDED, CROWDED_SECONDS = 0.15, 0.15  # where a proof will most likely overrule it


def choose(
    prover: Prover, board: Board, budget: Budget, refuted: CellSet = NOWHERE
) -> tuple[Value, Cell]:
    """Answer at once if there is nothing to think about, and else think. `refuted` moves lose."""
    grid = board.layout.grid
    if board.empty == grid.all_cells and grid.rules.line >= 5:  # no win can be proven from here
        return "unknown", board.ranked(board.empty)[0]
    blocks = board.blocks()
    value, proven = prover.try_to_solve(board, budget.share(0 if blocks else FIRST_LOOK))
    if value == "win" and proven is not None:
        return value, proven
    if blocks:
        return "loss" if blocks & refuted else value, board.ranked(blocks)[0]
    candidates = _sifted(prover, board, board.empty & ~refuted, budget.share(SIFTING))
    if not candidates:
        return "loss", board.ranked(board.empty)[0]
    if len(candidates) == 1:
        return value, candidates[0]

    thinking = budget.share(OPINION)
    if board.empty.bit_count() <= WIDE_OPEN:
        thinking = budget.share(OPINION_IF_CROWDED).within(CROWDED_SECONDS)
    candidates = TreeSearch(prover.tables, thinking).best_first(board, candidates)
    if value == "loss":
        return value, _last_hope(board, candidates)
    tested, cell = _put_to_the_test(prover, board, candidates.copy(), budget)
    if tested == "loss":
        return tested, _last_hope(board, [cell, *candidates])
    if tested == "unknown":
        return value, cell if proven is None else proven
    return tested, cell


def _sifted(prover: Prover, board: Board, cells: CellSet, budget: Budget) -> list[Cell]:
    """Rank the moves, leaving out those seen to lose to a threat sequence."""

    def sequence(start: Board) -> Outcome | None:
        """Search while time lasts; after that only forks are seen."""
        with suppress(OutOfTimeError):
            return threat_sequence(start, prover.tables, budget)
        return None

    danger = sequence(board.passed())
    moves = by_policy(board, cells & (danger.zone if danger else EVERYWHERE))
    return [cell for cell in moves if not (danger and sequence(board.play(cell)))]


def _last_hope(board: Board, candidates: list[Cell]) -> Cell:
    """In a lost game, prefer a move that makes an open three: the winner may overlook it."""
    threats = board.my(OPEN_THREE) & ~board.my(FOUR)
    return next((cell for cell in candidates if threats & ONLY[cell]), candidates[0])


def _put_to_the_test(
    prover: Prover, board: Board, candidates: list[Cell], budget: Budget
) -> tuple[Value, Cell]:
    """Hunt for a win, and meanwhile try to refute the favourite move and then its successors."""
    most_stubborn = candidates[0]  # the last to survive a whole round
    for seconds in budget.rounds():
        attack = prover.can_win(board, budget.within(seconds))
        if attack and attack.won and attack.cell is not None:
            return "win", attack.cell
        while reply := prover.can_win(board.play(candidates[0]), budget.within(seconds)):
            if not reply.won:
                break
            del candidates[0]
            if not candidates:
                return "loss", most_stubborn
        if attack and reply:
            return "draw", candidates[0]
        if len(candidates) == 1:
            break
        most_stubborn = candidates[0]
    return "unknown", candidates[0]
