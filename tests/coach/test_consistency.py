"""No note contradicts itself, or another of the same game, however long the coach has looked."""

import re
from random import Random

import pytest

from noughts import Position, Rules, easy, medium
from noughts.coach import game_notes, move_notes
from noughts.coach.findings import Finding
from noughts.coach.puzzles import lessons_in
from noughts.coach.review import Plan, review
from noughts.coach.steps import key_moments, losing_step, steps_of
from noughts.coach.words import BY_LETTER
from noughts.engine.analysis import OPPOSITE
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.rules.notation import split_moves
from noughts.rules.record import Record

FIVE = Record.begin(Position(Rules(15, 15)))


def careless_game(rng, rules):
    record = Record.begin(Position(rules))
    while record.to_move:
        record = record.play(rng.choice([easy, medium])(record.position, rng=rng))
    return record


def looked_at(record, found, seconds):
    """Each look has a fresh solver, as another program's would."""
    return review(Solvers().of(record.start), record, found, Plan(seconds), Budget(seconds))


def check_one_step(step, note):
    named = re.findall(r"(?:Playing|opinion|would play) ((?:[a-t]\d+(?:, | or )?)+)", note.text)
    assert step.cell not in re.findall(r"[a-t]\d+", " ".join(named)) + list(note.rings)
    assert ("would have kept the win" in note.text) <= (step.before == "win")
    assert ("gives away" in note.text or "turns a win" in note.text) <= step.proven
    assert ("can now force a win" in note.text) <= (step.after == "loss")
    assert "opinion" not in note.reasons
    assert step.slide <= (bool(note.opinion) and not note.proven)
    assert step.before != "loss" or step.after == "loss"
    if note.line:
        assert Record.begin(note.line.start).play(*note.line.moves).result == note.line.start.turn


@pytest.mark.parametrize(("side", "games"), [(3, 40), (5, 6), (15, 2)])
def test_notes_agree_and_a_longer_look_only_adds(side, games):
    rng = Random(side)
    for _ in range(games):
        record = careless_game(rng, Rules(side, side))
        found, lost_by = [Finding()] * len(record.positions), len(record.moves)
        for seconds in 0, 0.05, 0.6:
            before, found = found, looked_at(record, found, seconds)
            assert all(
                old.value in ("unknown", new.value) for old, new in zip(before, found, strict=True)
            )
            steps = steps_of(record, found)
            for step, following in zip(steps, [*steps[1:], None], strict=True):
                check_one_step(step, move_notes.step_note(step, BY_LETTER))
                assert following is None or following.before == OPPOSITE[step.after]
            verdict = game_notes.verdict(record, steps, BY_LETTER).text
            if decisive := losing_step(steps, record.loser):
                assert decisive.number <= lost_by
                lost_by = decisive.number
                assert re.search(r"[Mm]ove (\d+)", verdict)[1] == str(lost_by)
                assert ("lost by move" in verdict) == (decisive.before == "unknown")
                assert key_moments(steps, record.loser)[0] == decisive
                assert lessons_in(record, steps, None)[0].position == decisive.position
                assert {step.after for step in steps[lost_by - 1 :: 2]} == {"loss"}


@pytest.mark.usefixtures("hasty_clock")
def test_a_slow_slide_is_told_as_opinion():
    record = FIVE.play(
        *split_moves("i8j8i7i6j7k6h7k7f7g7g6f5k10j9l6k5k4k9k8i9h9m9l9l8j6j10h8m7i11n6")
    )
    steps = steps_of(record, looked_at(record, [Finding()] * 31, 2))
    slides = [step for step in key_moments(steps, record.loser) if step.slide]
    assert slides
    for step in slides:
        note = move_notes.step_note(step, BY_LETTER)
        assert (step.position.turn, note.proven) == ("x", False)
        assert note.headline.startswith("I think")


def test_what_a_command_has_proven_is_kept_for_a_shorter_one(run):
    moves = "h9h10i9j9j10k11g9f9f10h8g8i10h11k9g11g10e11f11e9d8f12d12d10c9i13h12"
    moves += "g7f8g6g5e8e7f6k10k7k12k13k8"

    def lost_by(seconds):
        out = run("review", "--moves", moves, "--board", "15x15", "--time", seconds).out
        return int(re.search(r"lost by move (\d+)", out)[1])

    hasty, long, hasty_again = lost_by(0.001), lost_by(2), lost_by(0.001)
    assert hasty > long == hasty_again
    assert long <= 31
