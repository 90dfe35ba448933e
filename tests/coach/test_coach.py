"""Hints and reviews: everything that they claim must be true."""

import re
from functools import reduce
from random import Random

import pytest

from noughts import Mark, Position, Rules
from noughts.coach import advice, game_notes, move_notes, notes
from noughts.coach.findings import Finding
from noughts.coach.review import Plan, review
from noughts.coach.steps import key_moments, losing_step, steps_of
from noughts.coach.words import BY_NUMBER
from noughts.engine.analysis import Solution
from noughts.engine.budget import Budget
from noughts.engine.large import LargeSolver
from noughts.engine.solvers import Solvers
from noughts.rules.game_type import GameType
from noughts.rules.record import Record
from tests import reference
from tests.conftest import against, two_people

FIVE = Position(Rules(15, 15))
LONG_GAME = (
    "h8 i9 i7 g9 j7 k7 j8 i8 h6 g5 j9 j6 j10 j11 l10 k9 i10 k10 k8 l7 l9 i6 l12 l11 h5 h4 i5 g7 g6"
    " i4 j5 e7 d8 f8 h10 h11 k11 f6 i3 f7 f10 g10 g11 f5"
)


def after(start, moves):
    return reduce(Position.play, moves.split() if isinstance(moves, str) else moves, start)


def recorded(start, moves):
    return Record.begin(start).play(*moves.split() if isinstance(moves, str) else moves)


def reviewed(start, moves, seconds=1, solver=None):
    record, solver = recorded(start, moves), solver or Solvers().of(start)
    blank = [Finding()] * len(record.positions)
    return steps_of(record, review(solver, record, blank, Plan(seconds), Budget(seconds)))


def verdict(steps, own=()):
    record = recorded(steps[0].position, [step.cell for step in steps])
    return game_notes.verdict(record, steps, BY_NUMBER, own)


@pytest.mark.parametrize("first", Mark)
def test_every_3x3_hint_is_a_best_move_and_its_line_a_quickest_win(first):
    solver = Solvers().of(Position())
    for position in reference.unfinished(Rules(), first):
        found, worths = hint(solver, position, 1), reference.minimax(position)
        value, plies = max(worths.values(), key=reference.preference)
        assert worths[found.best[0]] == (value, plies)
        assert set(found.best) == {cell for cell, worth in worths.items() if worth[0] == value}
        assert len(found.line) == (plies if value == "win" else 0)
        assert not found.line or after(position, found.line).winner == position.turn
        assert notes.hint_note(position, found, BY_NUMBER).rings == found.best[:1]


def hint(solver, position, seconds):
    found = advice.hint(solver, position, Finding(), Budget(seconds))
    while advice.needs_advice(found):
        found = advice.hint(solver, position, found, Budget(seconds))
    return found


def hint_after(moves):
    position = after(FIVE, moves)
    return notes.hint_note(position, hint(LargeSolver(), position, 0.1), BY_NUMBER)


def test_a_hint_on_five_in_a_row_separates_proof_from_opinion():
    guess = hint_after("h8")
    assert (guess.reasons, guess.proven, "my opinion" in guess.opinion) == ("", False, True)
    assert hint_after("h8 g8 i8 a1 j8 a15 k8").text.endswith("Any other move loses at once.")
    win = hint_after("h8 a1 i8 a3 j8 o5")
    assert "makes an open four" in win.text
    assert (win.proven, win.opinion) == (True, "")
    assert len(win.line.moves) == 3


def test_a_hint_against_an_open_three_blocks_it_and_shows_it():
    note = hint_after("h8 a1 i8 a15 j8")
    assert "blocks X's open three" in note.text
    assert {"h8", "i8", "j8"} < set(note.highlights[0].cells)
    assert note.highlights[0].mark == Mark.X


@pytest.mark.parametrize(
    ("code", "moves", "headline", "bands"),
    [
        ("3x3-3", "c1 b2 a3 b3 c3 a1", "O could have won here.", ["b1 b2 b3"]),
        (
            "3x3-3",
            "a3 b2 c2 c1 a1",
            "Good move! It stops O getting two ways to win.",
            ["a1 b1 c1", "a1 b2 c3"],
        ),
        ("vanishing", "c1 c2 a3 b2 a2", "O has a sure way to win.", []),
        (
            "vanishing",
            "b2 a1 a3 c1 b3",
            "O had two in a row. It was too late to save the game.",
            ["a1 b1 c1"],
        ),
    ],
)
def test_a_note_draws_only_what_its_headline_speaks_of(code, moves, headline, bands):
    start = GameType.read(code).start()
    step, solver = reviewed(start, moves)[-1], Solvers().of(start)
    found = advice.explain(solver, step.reached, Finding(), Budget(1))
    note = move_notes.position_note(step, step.reached, found, BY_NUMBER)
    drawn = sorted(" ".join(band.cells) for band in note.highlights)
    assert (note.headline, drawn) == (headline, bands)


def random_game(rng, position):
    moves = []
    while position.moves:
        moves.append(rng.choice(position.moves))
        position = position.play(moves[-1])
    return moves, position


def test_reviews_of_random_3x3_games_agree_with_minimax():
    rng = Random(0)
    for _ in range(300):
        start = Position(turn=rng.choice(list(Mark)))
        moves, end = random_game(rng, start)
        steps = reviewed(start, moves)
        for step in steps:
            worths, best = reference.minimax(step.position), reference.value_of(step.position)
            assert (step.before, step.after) == (best, worths[step.cell][0])
            assert step.mistake == (step.before != step.after)
            if step.mistake:
                assert set(step.better) == {cell for cell in worths if worths[cell][0] == best}
            if step.mistake and step.reached.moves:
                assert reference.minimax(step.reached)[step.line[0]][0] == reference.value_of(
                    step.reached
                )
        if end.winner:
            lost = losing_step(steps, end.winner.other)
            assert lost == key_moments(steps, end.winner.other)[0]
            assert {step.after for step in steps[lost.number - 1 :: 2]} == {"loss"}


@pytest.mark.parametrize(("side", "games"), [(3, 50), (4, 20), (5, 12), (9, 3), (15, 1)])
@pytest.mark.usefixtures("hasty_clock")
def test_careless_games_are_reviewed_and_every_line_ends_in_a_win(side, games):
    rng, start = Random(1), Position(Rules(side, side))
    for _ in range(games):
        steps = reviewed(start, random_game(rng, start)[0], 0.3)
        for step in steps:
            mover, text = step.position.turn, move_notes.step_note(step, BY_NUMBER).text
            if step.mistake and step.after == "loss" and (step.line or side == 3):
                assert after(step.reached, step.line).winner == mover.other
            assert not step.missed or after(step.position, step.missed).winner == mover
            assert step.cell not in step.better
            assert -1 <= step.lead <= 1
            own, _, empty = reference.squares(step.position)
            could_win = any(reference.completes(start.rules, own, square) for square in empty)
            assert ("misses a win in one" in text) == (could_win and not step.reached.winner)
        loser = steps[-1].reached.winner and steps[-1].reached.winner.other
        assert len(key_moments(steps, loser)) <= 3
        assert verdict(steps).text or not loser


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("4x4", "c2 d2 c3 a3 a4 a2 d1 a1 d4 c1 b3"),
        ("9x9", "a1 i9 b1 g9 c1 e9 e5 i7 f5 a9 d1 c9 g5"),
    ],
)
def test_a_win_in_one_that_was_passed_over_is_called_that(run, board, moves):
    code, out, _ = run("review", "--board", board, "--moves", moves, "--time", 0.5)
    assert code == 0
    assert "misses a win in one" in out


def test_a_move_is_credited_only_with_its_own_threats():
    steps = reviewed(Position(Rules(4, 4)), "a4 d3 b1 d2 b3 c3 d1 a2 a1 c1 c2")
    assert not [fact for step in steps for fact in step.facts if fact.kind.name == "FORK"]
    assert not [
        step for step in steps if "threats at once" in move_notes.step_note(step, BY_NUMBER).text
    ]


@pytest.mark.parametrize("last", ["k13", "l14"])
def test_no_move_is_advised_that_is_quickly_proven_to_lose(last):
    steps = reviewed(FIVE, f"h8 h10 i9 j10 i10 i11 i8 j12 g9 {last}", 1)
    assert steps[-1].before == "loss"
    assert steps[-1].better == ()
    for step in steps:
        for cell in step.better if step.before == "unknown" else ():
            assert not LargeSolver().can_win(step.position.play(cell), Budget(0.005))


def test_the_quick_wins_of_a_long_game_are_all_found():
    steps = reviewed(FIVE, LONG_GAME, 2)
    assert [steps[number - 1].before for number in (17, 19, 21)] == ["win"] * 3
    assert steps[20].mistake


def test_a_proof_carries_forwards_through_a_review():
    class KnowsOnlyTheStart(LargeSolver):
        def solve(self, position, _budget):
            return Solution("win", "e5") if position == start else Solution("unknown", None)

    start = Position(Rules(9, 9))
    steps = reviewed(start, "e5 a1 e6", 0.01, KnowsOnlyTheStart())
    assert steps[-1].better == ()  # no winning move is known there, so none is claimed
    assert [(step.before, step.after) for step in steps] == [
        ("win", "win"),
        ("loss", "loss"),
        ("win", "unknown"),
    ]


def test_the_graph_knows_an_open_shape_from_a_closed_one():
    open_two, closed_two = (
        reviewed(FIVE, moves, 0.2)[-1].lead for moves in ("h8 a1 i8 a15", "h8 g8 i8 a15")
    )
    assert 1 > open_two > closed_two


def test_review_leads_with_the_verdict_and_drops_the_filler(run):
    out = run("review", "--moves", "B2, (1, 2) 1,1 9 3 7").out
    assert out.startswith("Move 5, X on square 3, passed over a forced win.")
    assert "Move 2, O on square 2: a mistake." in out
    assert "Playing square 1, 3, 7 or 9 would have held the draw." in out
    assert "Move 1," not in out
    assert run("review", "--moves", "1 5", "--first", "o").out.startswith("Nobody made a mistake.")
    assert (
        "X on square 6, turned a win into a loss" in run("review", "--moves", "5 2 8 4 6 1 9 3").out
    )


def test_review_as_json(run):
    steps = run("review", "--moves", "1 5 8 3", "--json").json
    assert [step["mistake"] for step in steps] == [False, False, False, True]
    assert "gives away the draw" in steps[3].pop("comment")
    assert after(Position(), ["a1", "b2", "b3", "c1", *steps[3].pop("line")]).winner == Mark.X
    assert steps[3] == {
        "number": 4,
        "mark": "o",
        "cell": "c1",
        "before": "draw",
        "after": "loss",
        "mistake": True,
        "better": ["a2", "c2", "a3", "c3"],
    }
    run(*two_people(), typed="5")
    assert [step["cell"] for step in run("review", "--json").json] == ["b2"]


@pytest.mark.parametrize(
    "moves", ["h8 i9 h7", "h8i9h7", "H8_I9_H7", "1. h8 i9 2. h7", "1.h8 i9\r\n2.h7", "h8, i9, h7"]
)
def test_lists_of_moves_as_people_write_them(run, moves):
    steps = run("review", "--moves", moves, "--board", "15x15", "--time", 0.01, "--json").json
    assert [step["cell"] for step in steps] == ["h8", "i9", "h7"]


def test_a_gomocup_record_has_the_column_first(run, tmp_path):
    record = tmp_path / "GAME.PSQ"
    record.write_bytes(
        b"\xef\xbb\xbfPiskvorky 20x12, 7:7, 0\r\n20,1,250\r\n\r\n2,12,0\r\n"
        b"pbrain-\xe9.exe\r\n-1\r\n1,1\r\n"
    )
    assert [step["cell"] for step in run("review", record, "--time", 0.01, "--json").json] == [
        "t1",
        "b12",
    ]


def test_a_tie_or_a_win_names_the_chance_that_was_missed(run):
    tie = run(*two_people(), typed="5|2|8|1|3|7|4|6|9").out
    assert "It's a tie!" in tie
    assert "Move 3, X on square 8, passed over a forced win." in tie
    assert "passed over" not in run(*against("expert"), typed="5").out
    won = reviewed(Position(), "a1 a2 b1 c3 b2 a3 c1")
    assert verdict(won, [Mark.X]).text.startswith("Move 5, X on square 5, missed a win in one.")


def test_no_sentence_is_false_in_any_3x3_ending():
    rng = Random(2)
    for _ in range(300):
        steps = reviewed(Position(), random_game(rng, Position())[0])
        for own in [], [Mark.X], [Mark.O]:
            if named := re.match(r"Move (\d).*missed a win in one", verdict(steps, own).text):
                assert ("win", 1) in reference.minimax(steps[int(named[1]) - 1].position).values()
        for step in steps:
            if re.match("It [^.]*must reply", move_notes.step_note(step, BY_NUMBER).text):
                assert ("win", 1) not in reference.minimax(step.reached).values()


def test_leaving_a_fork_unblocked_is_no_further_slip(run):
    out = run("review", "--moves", "1 2 5 9 4 8 7").out
    assert "Move 2, O on square 2" in out
    assert "Move 6" not in out
