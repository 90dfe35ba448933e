"""The guesses that steer the expert. Searches are limited by visits, so every run is the same."""

import gc
from functools import reduce
from math import inf
from random import Random

import pytest

from noughts import Mark, Position, Rules, expert
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.large import LargeSolver
from noughts.engine.opinion.evaluation import evaluate
from noughts.engine.opinion.policy import candidates, chances
from noughts.engine.opinion.tree_search import LOST, WON, TreeSearch
from noughts.engine.proof.tables import Tables
from noughts.rules.cells import members, set_of
from tests import reference

FIVE_IN_A_ROW = Rules(15, 15)


def board_after(moves, first=Mark.X):
    return Board.of(reduce(Position.play, moves.split(), Position(FIVE_IN_A_ROW, first)))


def value(moves, visits=200):
    return TreeSearch(Tables(), Budget(inf)).value(board_after(moves), visits)


def test_an_open_shape_is_worth_more_than_a_closed_one():
    assert value("h8 a1 i8 a15") > value("h8 g8 i8 a15") > value("h8 g8 i8 j8")


def test_marks_in_the_corners_are_behind_marks_in_the_middle():
    assert value("h8 a1 i9 o15") > 0.5
    assert value("a1 h8 o15 i9") < 0


def test_a_double_three_is_seen_as_won_and_as_lost():
    assert value("h8 a1 i8 o1 j9 a15 j10 o15") == WON
    assert value("h8 a1 i8 o1 j9 a15 j10 o15 j8") == LOST


def test_the_evaluation_minds_neither_mirrors_nor_who_is_x():
    moves, mirrored = "h8 i9 f7 g9 c3", "h8 g9 j7 i9 m3"
    worth = evaluate(board_after(moves))
    assert worth == evaluate(board_after(mirrored)) == evaluate(board_after(moves, Mark.O))


def test_the_policy_offers_legal_moves_whose_chances_add_up():
    rng = Random(0)
    for _ in range(200):
        rules = rng.choice([*reference.SHAPES, Rules(9, 9), Rules(20, 3, 3)])
        empties = rng.randint(rules.width * rules.height * 2 // 3, rules.width * rules.height)
        board = Board.of(reference.random_position(rng, rules, empties))
        if not board.wins():
            offered = chances(board, candidates(board), 16)
            assert {cell for _, cell in offered} <= set(members(board.empty))
            assert sum(chance for chance, _ in offered) == pytest.approx(1)


@pytest.mark.parametrize("rules", [Rules(3, 7), Rules(7, 3), Rules(15, 15)])
def test_neighbours_stop_at_the_edges(rules):
    layout = Board.of(Position(rules)).layout
    places = list(enumerate(layout.grid.places))
    for cell, (row, column) in places:
        for steps in 1, 2, 4:
            near = [at for at, (r, c) in places if max(abs(r - row), abs(c - column)) <= steps]
            assert layout.within(cell, steps) == set_of(near)


def test_thinking_leaves_the_collector_as_it_was():
    def cancel():
        raise KeyError

    position = Position(FIVE_IN_A_ROW).play("h8")
    with pytest.raises(KeyError):
        LargeSolver().best_moves(position, Budget(inf, cancel))
    assert gc.isenabled()
    gc.disable()
    try:
        expert(position, seconds=0.01)
        assert not gc.isenabled()
    finally:
        gc.enable()
