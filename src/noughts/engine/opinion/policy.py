"""Which moves a strong player would look at first, before any search. Never a proof."""

from math import exp

from noughts.engine.board import Board
from noughts.engine.opinion.weights import MY_HEAT, THEIR_HEAT, TRAITS
from noughts.engine.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE
from noughts.rules.cells import NOWHERE, ONLY, Cell, CellSet, first_of, members

ENOUGH = 16  # with fewer candidates than this, lesser patterns will do


def candidates(board: Board) -> CellSet:
    """Return the moves that meet a threat, or else those that build or spoil a pattern."""
    if blocks := board.blocks():
        return blocks
    if forks := board.their_forks():  # take its cell, or one of its threats, or make a four first
        fork = first_of(forks)
        return ONLY[fork] | board.passed().play(fork).blocks() | board.my(FOUR)
    cells = board.my(THREE) | board.their(THREE)
    cells |= board.my_double(OPEN_TWO) | board.their_double(OPEN_TWO)
    if cells.bit_count() < ENOUGH:
        cells |= board.my(OPEN_TWO) | board.their(OPEN_TWO)
    return cells or board.empty & board.layout.around(~board.empty) or board.empty


def traits(board: Board) -> tuple[CellSet, ...]:
    """Return the sets of cells that make a move more likely to be best, or less."""
    layout, (their_last, my_last) = board.layout, board.last_moves()
    their_open_threes, their_fours = board.their(OPEN_THREE), board.their(FOUR)
    return (
        ~layout.around(~board.empty),
        NOWHERE if my_last is None else layout.within(my_last, 2),
        NOWHERE if their_last is None else ~layout.within(their_last, 4),
        ~board.my(OPEN_TWO),
        board.my_double(OPEN_TWO),
        board.my(THREE),
        board.my(OPEN_THREE),
        board.my(FOUR),
        their_open_threes,
        their_open_threes & board.their_double(OPEN_TWO),
        their_fours,
        their_fours & board.their_double(OPEN_THREE),
        board.their_forks(),
    )


def appeal(board: Board, cells: CellSet) -> dict[Cell, float]:
    """Score moves. One more point makes a move e times as likely to be the best."""
    (mine, theirs), centrality = board.heat(), board.layout.centrality
    scores = {
        at: MY_HEAT * (mine[at] + centrality[at]) + THEIR_HEAT * theirs[at] for at in members(cells)
    }
    for weight, trait in zip(TRAITS, traits(board), strict=True):
        for cell in members(cells & trait):
            scores[cell] += weight
    return scores


def by_policy(board: Board, cells: CellSet) -> list[Cell]:
    """Order moves, the likeliest first."""
    scores = appeal(board, cells)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def chances(board: Board, cells: CellSet, count: int) -> list[tuple[float, Cell]]:
    """Return the `count` likeliest moves with the chance that each is best, the likeliest last."""
    if cells.bit_count() == 1:
        return [(1.0, first_of(cells))]
    scores = appeal(board, cells)
    likeliest = sorted(scores, key=scores.__getitem__)[-count:]
    odds = [exp(scores[cell]) for cell in likeliest]
    total = sum(odds)
    return [(each / total, cell) for each, cell in zip(odds, likeliest, strict=True)]
