"""Misère and vanishing, whole, against a naive reference."""

from functools import cache
from random import Random

import pytest

from noughts import Position, PositionError, analyse, expert
from tests.conftest import two_people

CELLS = [column + row for row in "123" for column in "abc"]
TRIPLES = "012 345 678 036 147 258 048 246"
LINES = [{CELLS[int(at)] for at in triple} for triple in TRIPLES.split()]


def has_line(cells):
    return any(line <= set(cells) for line in LINES)


def misere_moves(state):
    """The state is the cells of the side to move, and of the other."""
    mine, theirs = state
    return {cell: (theirs, mine | {cell}) for cell in CELLS if cell not in mine | theirs}


def vanishing_moves(state):
    """Each side's cells are in order, oldest first."""
    mine, theirs = state
    return {cell: (theirs, (*mine, cell)[-3:]) for cell in CELLS if cell not in mine + theirs}


GAMES = {  # the start, the moves, and the value for the side to move once the other has a line
    "misere": ((frozenset(), frozenset()), misere_moves, "win"),
    "vanishing": (((), ()), vanishing_moves, "loss"),
}


@cache
def solved(variant):
    """Return each state's position, its moves, and (value, plies) where somebody can win."""
    first, moves_from, at_the_end = GAMES[variant]
    positions, moves, values, waiting = {first: Position.parse(variant)}, {}, {}, [first]
    for state in waiting:
        if has_line(state[1]):
            values[state] = at_the_end, 0
            continue
        moves[state] = moves_from(state)
        for cell, after in moves[state].items():
            if after not in positions:
                positions[after] = positions[state].play(cell)
                waiting.append(after)
    unsettled, plies = [state for state in moves if moves[state]], 0
    while True:
        plies, found = plies + 1, {}
        for state in unsettled:
            replies = [values.get(after, ("draw",))[0] for after in moves[state].values()]
            if "loss" in replies or set(replies) == {"win"}:
                found[state] = "win" if "loss" in replies else "loss", plies
        if not found:
            return positions, moves, values
        values |= found
        unsettled = [state for state in unsettled if state not in found]


@pytest.mark.parametrize("variant", GAMES)
def test_every_position_has_the_references_moves_value_and_distance(variant):
    positions, moves, values = solved(variant)
    for state, position in positions.items():
        assert position.moves == tuple(moves.get(state, ()))
        if position.moves:
            assert analyse(position)[:2] == values.get(state, ("draw", None))
        elif state in values:
            assert (position.winner == position.turn) == (values[state][0] == "win")
        else:
            assert position.status == "draw"


@pytest.mark.parametrize("variant", GAMES)
def test_the_expert_wins_fastest_loses_slowest_and_keeps_a_draw(variant):
    positions, moves, values = solved(variant)
    rng = Random(0)
    for state in rng.sample([state for state in moves if moves[state]], 500):
        value, plies = values.get(state, ("draw", None))
        after = values.get(moves[state][expert(positions[state], rng=rng)])
        assert after == (plies and ("loss" if value == "win" else "win", plies - 1))


@pytest.mark.parametrize("variant", GAMES)
def test_the_expert_sets_a_trap_where_it_can_only_draw(variant):
    positions, moves, values = solved(variant)

    def is_a_trap(state):
        replies = moves.get(state, {}).values()
        return any(values.get(after, ("draw",))[0] == "win" for after in replies)

    rng, choices = Random(0), 0
    for state in [state for state in moves if state not in values and moves[state]]:
        draws = [after for after in moves[state].values() if after not in values]
        if len(set(map(is_a_trap, draws))) == 2:
            choices += 1
            assert is_a_trap(moves[state][expert(positions[state], rng=rng)])
    assert choices > 20


def test_a_position_for_the_third_time_is_a_draw():
    position, seen = Position.parse("vanishing"), []
    for move in ["a1", "b1", "c1", "a2", "b2", "c2", "b3", "c3"] * 5:
        if position.moves:
            seen.append(position := position.play(move))
    assert (position.status, seen.count(position)) == ("draw", 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("misere xxx/ooo/... x", "Impossible"),
        ("misere x.../..../..../....", "three rows of three"),
        ("vanishing xo./.x./o.. x a1b1b2", "each mark once"),
        ("vanishing xo./.x./o.. x a1b2b1a3", "take turns"),
        ("vanishing xox/oxo/o.. x a3a1b1c1a2b2c2", "at most three"),
        ("vanishing xxx/oo./o.. x a1a2b1b2c1a3", "after x had won"),
    ],
)
def test_a_position_that_no_game_reaches_gets_its_reason(line, cause):
    with pytest.raises(PositionError, match=cause):
        Position.parse(line)


def can_force_a_win(position, side, plies):
    """Try every line of play, with the game's past and so its draws."""
    if not position.moves or not plies:
        return position.winner == side
    after = (can_force_a_win(position.play(move), side, plies - 1) for move in position.moves)
    return any(after) if position.turn == side else all(after)


def test_values_allow_for_the_positions_that_have_come_twice():
    position, changed = Position.parse("vanishing"), 0
    for move in ["a1", "b1", "c1", "a2", "c2", "c3", "a3", "b2"] * 3:
        if not (position := position.play(move)).moves:
            break
        value, plies = analyse(position)[:2]
        changed += (value, plies) != analyse(Position.parse(str(position)))[:2]
        assert can_force_a_win(position, position.turn, 7) == (value == "win" and plies <= 7)
        played_out = position
        for _ in range(plies or 0):
            played_out = played_out.play(expert(played_out))
        winners = {"win": position.turn, "loss": position.turn.other, "draw": None}
        assert played_out.winner == winners[value]
    assert changed


@pytest.mark.parametrize(
    ("variant", "moves", "reason"),
    [
        ("misere", "a1 b2 b1 a2 c1", "X made three in a row, and so loses."),
        (
            "vanishing",
            "a1 b1 c1 a2 c2 c3 a3 b2 " * 2 + "a1 b1 c1 a2 c2 c3",
            "three times, so it is",
        ),
    ],
)
def test_an_ending_that_may_surprise_is_explained(run, variant, moves, reason):
    assert reason in run("--variant", variant, *two_people(), typed="|".join(moves.split())).out
