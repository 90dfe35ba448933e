"""The game flow: turns, undo, rounds and the tally."""

import pytest

from noughts import Game, IllegalMoveError, Mark, Position, expert


def play(game, moves):
    for move in moves.split():
        game.play(move)
    return game


def test_a_refused_move_changes_nothing():
    game = play(Game(), "5")
    with pytest.raises(IllegalMoveError):
        game.play("5")
    assert (game.moves, game.position.turn) == (("b2",), Mark.O)


def test_play_stops_at_a_win_which_counts_once():
    game = play(Game(), "1 4 2 5 3")
    with pytest.raises(IllegalMoveError):
        game.play(6)
    assert game.tally == {"x": 1}
    assert play(Game(), "2 5 3 6 4 8 7 9 1").tally == {"x": 1}  # two lines at once


def test_undo_takes_back_the_reply_too():
    game = play(Game(o=expert), "5")
    game.play(game.computer(game.position))
    game.undo()
    assert (game.position, game.computer, game.can_undo) == (Position(), None, False)


def test_the_computers_opening_cannot_be_undone():
    game = play(Game(first=Mark.O, o=expert), "1")
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


def test_the_tally_follows_undo_and_further_rounds():
    game = play(Game(), "1 4 2 5 3")
    game.undo()
    assert (game.tally, len(game.moves)) == ({}, 4)
    play(game, "9 6").restart(Mark.O)
    play(game, "1").restart()
    assert play(game, "1 5 9 2 8 7 3 6 4").tally == {"o": 1, "draw": 1}


def test_a_retry_neither_erases_the_loss_nor_counts():
    game = play(Game(), "1 4 2 5 3")
    game.retry(3)
    assert play(game, "3 9 5 8 7").position.winner == Mark.O
    game.restart()
    assert game.tally == {"x": 1}
    with pytest.raises(IllegalMoveError):
        game.retry(0)
