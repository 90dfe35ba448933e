"""The coach's facts, against naive definitions that share no code with it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from noughts import Mark, Position, Rules, easy, medium, random
from noughts.coach.facts import Role, facts_of
from noughts.coach.words import BY_NUMBER
from tests import reference


@cache
def tracks(rules, square):
    """The lines through a square, by direction."""
    found = {}
    for line in reference.lines_through(rules)[square]:
        first, second = sorted(line)[:2]
        found.setdefault(second - first, []).append(line)
    return found


def threats(lines, own, other):
    return {min(gap) for line in lines if len(gap := line - own) == 1 and not gap & other}


def open_threes(rules, own, other, empty, containing=None):
    """Each square and direction in which one more mark would make two threats on one track."""
    return {
        (square, step)
        for square in empty
        for step, lines in tracks(rules, square).items()
        if len(
            threats(
                [n for n in lines if containing in n or containing is None], own | {square}, other
            )
        )
        > 1
    }


def on_a_track(rules, square, cell, step):
    """Whether two squares lie on one row, column or diagonal in that direction."""
    down, across = (
        square // rules.width - cell // rules.width,
        square % rules.width - cell % rules.width,
    )
    return {1: down == 0, rules.width: across == 0, rules.width + 1: down == across}.get(
        step, down == -across
    )


def naive_facts(position, square):
    """Each kind that is true of a move, with the squares that go with it."""
    rules, (own, other, empty) = position.rules, reference.squares(position)
    if reference.completes(rules, own, square):
        return {"win": set()}
    through, mine, left = reference.lines_through(rules), own | {square}, empty - {square}
    found = {}
    chances = {s for s in empty if reference.completes(rules, own, s)}
    dangers = {s for s in empty if reference.completes(rules, other, s)}
    if chances:
        found["missed win"] = chances
    if dangers:
        found |= {"block": set()} if square in dangers else {"ignored threat": dangers}

    made = {s for s in left if reference.completes(rules, mine, s)} - chances
    fours = {
        step for step, lines in tracks(rules, square).items() if threats(lines, mine, other) & made
    }
    threes = open_threes(rules, mine, other, left, square) if rules.line > 3 else set()
    threes = {(point, step) for point, step in threes if step not in fours}
    if dangers - {square}:
        made = threes = set()
    if len(made) > 1:
        found["fork"] = made
    elif made:
        found["four and three" if threes else "threat"] = made
    elif threes:
        found["double three" if len({step for _, step in threes}) > 1 else "open three"] = {
            p for p, _ in threes
        }

    theirs = open_threes(rules, other, own, empty) if rules.line > 3 and not dangers else set()
    if theirs:
        still = open_threes(rules, other, mine, left)
        spoilt = {step for point, step in theirs - still}
        if any(
            not any(s == step and on_a_track(rules, p, square, s) for p, s in still)
            for step in spoilt
        ):
            found["blocked open three"] = set()
        elif not made and not chances:
            found["ignored open three"] = {point for point, _ in still}
    elif not dangers:
        forks = {s for s in empty if len(threats(through[s], other | {s}, own)) > 1}
        if forks and not any(len(threats(through[s], other | {s}, mine)) > 1 for s in left):
            found["stopped fork"] = forks
    return found


@cache
def squares_by_name(rules):
    return {reference.name(rules, at): at for at in range(rules.width * rules.height)}


def kind(fact):
    return fact.kind.name.lower().replace("_", " ")


def check_facts(position, move):
    rules, (own, other, _) = position.rules, reference.squares(position)
    index = squares_by_name(rules)
    wordings, square = dict(facts_of(position, move)), index[move]
    facts = list(wordings)
    told = {
        kind(fact).replace("open four", "fork"): {index[cell] for cell in fact.cells}
        for fact in facts
        if kind(fact) != "open two"
    }
    assert told == naive_facts(position, square), (position, move)
    for fact in facts:
        blockers = own if wordings[fact].role in (Role.STOPS, Role.IGNORES) else other
        assert fact.lines, (position, move)
        for line in fact.lines:
            cells = [index[cell] for cell in line]
            assert not blockers & set(cells), (position, move)
            assert len({b - a for a, b in pairwise(cells)}) == 1, (
                position,
                move,
            )
            if kind(fact) in (
                "win",
                "block",
                "threat",
                "fork",
                "open four",
                "open three",
                "open two",
            ):
                assert square in cells, (position, move)
        if kind(fact) == "open four":
            assert [index[cell] in own | {square} for cell in fact.lines[0][1:-1]] == [True] * (
                rules.line - 1
            )
        assert "{" not in BY_NUMBER.filled(wordings[fact].does, position, fact)
    return [kind(fact) for fact in facts]


@pytest.mark.parametrize("first", Mark)
def test_every_move_of_3x3(first):
    kinds = Counter()
    for position in reference.unfinished(Rules(), first):
        for move in position.moves:
            kinds.update(check_facts(position, move))
    assert len(kinds) == 7


@pytest.mark.parametrize(
    ("side", "games", "kinds"), [(4, 60, 7), (5, 40, 12), (9, 25, 14), (15, 8, 12)]
)
def test_careless_and_careful_games(side, games, kinds):
    rng, seen = Random(0), Counter()
    for _ in range(games):
        position = Position(Rules(side, side))
        players = rng.choice([[random, easy], [random, medium, medium], [easy], [medium]])
        while position.moves:
            move = rng.choice(players)(position, rng=rng)
            seen.update(check_facts(position, move))
            position = position.play(move)
    assert len(seen) >= kinds
