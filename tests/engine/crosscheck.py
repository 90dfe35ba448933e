"""Compare each part of the engine with the naive minimax.

The suite does so on a few hundred positions. A long run: python -m tests.engine.crosscheck 50000
Give a file of 15x15 move lists in place of the number, to play out the wins that it proves.
"""

import sys
from collections import Counter
from functools import reduce
from math import inf
from pathlib import Path
from random import Random

from noughts import Mark, Position, Rules, analyse, solve
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.proof.exhaustive import ExhaustiveSearch
from noughts.engine.proof.pairing import find_pairing
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Tables
from noughts.engine.proof.threats import WON, ThreatSearch
from tests import reference

THREAT_SEARCH_LIMIT = 40  # a cost and not a time, so that every run is the same
MINIMAX_REACH = 10  # empty squares; past that only wins and losses are compared, not distances


def compare_analysis(position):
    """Values, distances, order and the solver's move."""
    expected = reference.minimax(position)
    best = max(expected.values(), key=reference.preference)
    analysis = analyse(position)
    assert {move.cell: (move.value, move.plies) for move in analysis.moves} == expected, position
    assert (analysis.value, analysis.plies) == best, position
    order = [reference.preference(expected[move.cell]) for move in analysis.moves]
    assert order == sorted(order, reverse=True), position
    solution = solve(position)
    assert solution.value == expected[solution.move][0] == best[0], position
    return best


def compare_pruning(position):
    """What each rule claims, and what its zone claims. Returns the rules that had a say."""
    rules, board, used = position.rules, Board.of(position), set()
    own, other, empty = reference.squares(position)

    def outside(zone):
        return frozenset(square for square in empty if not zone >> square & 1)

    def holds(zone, attacking=True):
        attacker, defender = (own, other) if attacking else (other, own)
        gift = outside(zone)
        lines = (line for square in gift for line in reference.lines_through(rules)[square])
        return not any(line <= attacker | gift for line in lines) and not reference.attacker_wins(
            rules, attacker | gift, defender, empty - gift, attacking
        )

    wins = reference.attacker_wins(rules, own, other, empty, True)
    loses = reference.attacker_wins(rules, other, own, empty, False)
    if (paired := find_pairing(board.layout.grid, board.mine, board.theirs)) is not None:
        used.add("pairing")
        assert holds(paired), position
    if not board.wins() and (sequence := threat_sequence(board, Tables(), Budget(inf))):
        used.add("threat sequence")
        assert wins, position
        for extra in outside(sequence.zone):
            if not reference.completes(rules, other, extra):
                used.add("zone of a win")
                after = own, other | {extra}, empty - {extra}
                assert reference.attacker_wins(rules, *after, True), position
    hunt = ThreatSearch(Tables(), Budget(inf))
    for ask, won in (hunt.attack, wins), (hunt.defend, loses):
        if ask(board, THREAT_SEARCH_LIMIT) == WON:
            used.add("threat search" if "threat sequence" in used else "threat search alone")
            assert won, position
    search = ExhaustiveSearch(Tables(), Budget(inf))
    for attacking, won in (True, wins), (False, loses):
        outcome = search.attack(board) if attacking else search.defend(board)
        assert outcome.won == won, position
        if not won and outside(outcome.zone):
            used.add("zone of a defence")
            assert holds(outcome.zone, attacking), position
    return used


def sensible_defences(position):
    """By the naive rules: the blocks, or else each square on a line that misses two marks."""
    rules, (own, other, empty) = position.rules, reference.squares(position)
    if blocks := [square for square in empty if reference.completes(rules, other, square)]:
        return [reference.name(rules, square) for square in sorted(blocks)]

    def matters(line, side, rival):
        return not line & rival and len(line - side) <= 2

    return [
        reference.name(rules, square)
        for square in sorted(empty)
        for lines in [reference.lines_through(rules)[square]]
        if any(matters(line, own, other) or matters(line, other, own) for line in lines)
    ] or list(position.moves)


def beats_every_defence(position, seen):
    """Follow a proven win against every sensible defence, by the naive rules. Fills `seen`."""
    if position not in seen:
        seen.add(position)
        solution = solve(position)
        assert solution.value == "win", position
        after = position.play(solution.move)
        assert after.winner or after.moves, position
        for defence in sensible_defences(after) if after.moves else ():
            assert after.play(defence).moves, position
            beats_every_defence(after.play(defence), seen)


def compare_random(count, seed, empties):
    """Try positions of every shape, and count what came up."""
    rng, seen = Random(seed), Counter()
    for _ in range(count):
        position = reference.random_position(rng, rng.choice(reference.SHAPES), rng.choice(empties))
        seen.update(compare_pruning(position))
        if len(position.moves) <= MINIMAX_REACH:
            seen[compare_analysis(position)[0]] += 1
        reference.forget()
    return seen


def play_out_file(path):
    """Play out each win that is proven in ten seconds, and count the wins and their positions."""
    counts = Counter()
    for line in Path(path).read_text().splitlines():
        position, seen = reduce(Position.play, line.split(), Position(Rules(15, 15))), set()
        if solve(position, seconds=10).value == "win":
            beats_every_defence(position, seen)
            counts.update(wins=1, positions=len(seen))
    return counts


if __name__ == "__main__" and not sys.argv[1].isdecimal():
    print(play_out_file(sys.argv[1]))
elif __name__ == "__main__":
    for rules in Rules(4, 3, 3), Rules(3, 4, 3), Rules(4, 3, 4):
        whole = reference.unfinished(rules, Mark.X if rules.width == 4 else Mark.O)
        print(rules, Counter(compare_analysis(at)[0] for at in whole), len(whole), flush=True)
    count = int(sys.argv[1])
    print("5 to 9 empty:", compare_random(count, seed=1, empties=range(5, 10)), flush=True)
    print("10 to 15 empty:", compare_random(count // 50, seed=2, empties=range(10, 16)))
