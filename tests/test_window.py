"""The real widgets, offscreen, driven by pointer and keys."""

import os
import re
import sys
import threading
import time
from random import Random

import pytest

pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QAction, QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from noughts import Mark, Position, Rules
from noughts.settings import Wishes
from noughts.sitting import Autosave
from noughts.store import Store, default_path
from noughts.window import full
from noughts.window.bare import ClassicWindow
from noughts.window.shapes import OShape, Shape, XShape
from tests.conftest import against, spawn, two_people

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
APPLICATION = QApplication([])
TIE = "1 5 9 2 8 7 3 6 4"


@pytest.fixture
def open_window(monkeypatch):
    """Opens windows, and fails the test on any exception that Qt would have swallowed."""
    windows, errors = [], []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: errors.append(error))
    monkeypatch.setattr(full, "PAUSE_SECONDS", 0.05)

    def open_window(classic=False, resume=False, **wishes):
        store = Store(default_path())
        resumed = store.last_unfinished() if resume else None
        arguments = Wishes(**wishes), resumed, Random(0), Autosave(store, print)
        windows.append(window := ClassicWindow() if classic else full.FullWindow(*arguments))
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        return window

    yield open_window
    for window in windows:
        window.close()
    assert errors == []


@pytest.fixture(params=[True, False], ids=["classic", "full"])
def window(request, open_window):
    return open_window(classic=request.param)


def spot(window, move):
    squares = window.board.squares
    cell = list(squares)[int(move) - 1] if str(move).isdigit() else move
    return squares[cell].geometry().center()


def click(window, moves):
    for move in str(moves).split():
        where = window.board.mapTo(window, spot(window, move))
        QTest.mouseClick(window.windowHandle(), LEFT, pos=where)


def press(window, *keys, modifier=Qt.KeyboardModifier.NoModifier):
    for key in keys:
        QTest.keyClick(window.windowHandle(), key, modifier)


def pick(window, path):
    menu = window.menuBar()
    for text in path.split(" > "):
        (action,) = [item for item in menu.actions() if item.text().replace("&", "") == text]
        menu = action.menu()
    assert action.isEnabled()
    action.trigger()


def wait(condition=lambda: False, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        APPLICATION.processEvents()
        time.sleep(0.002)
    return condition()


def colours(window, move):
    area = window.board.childrenRect()
    square = window.board.squares[list(window.board.squares)[move - 1]].geometry()
    assert area.contains(square)
    image = window.board.grab(square).toImage()
    return {image.pixel(x, image.height() // 2) for x in range(8, image.width() - 8)}


def test_the_six_messages(window):
    seen = [window.status.text()]
    for moves in "5", "5", "1 4 2 6":
        click(window, moves)
        seen.append(window.status.text())
    for moves in "", "1 4 2 5 3", TIE:
        pick(window, "Game > Reset")
        click(window, moves)
        seen.append(window.status.text())
    assert seen == [
        "O's turn",
        "X's turn",
        "Square already occupied--choose another",
        "O's win!",
        "X's turn",
        "X's win!",
        "It's a tie!",
    ]


def test_a_move_is_made_where_the_left_button_is_released(window):
    QTest.mousePress(window.board, LEFT, pos=spot(window, 1))
    assert window.game.moves == ()
    QTest.mouseRelease(window.board, LEFT, pos=spot(window, 2))
    assert window.game.moves == ("b1",)


def test_ignored_clicks(window):
    for button in Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton:
        QTest.mouseClick(window.board, button, pos=spot(window, 5))
    grid = window.board.childrenRect()
    for outside in grid.topLeft() - QPoint(3, 3), grid.bottomRight() + QPoint(3, -9):
        QTest.mouseClick(window.board, LEFT, pos=outside)
    assert (window.game.moves, window.status.text()) == ((), "O's turn")
    click(window, "1 4 2 5 3 6 1")
    assert (len(window.game.moves), window.status.text()) == (5, "O's win!")
    assert window.game.tally == {"o": 1}


def test_a_whole_game_by_keys_with_spoken_names(window):
    press(window, Key.Key_Space, Key.Key_Up, Key.Key_Up, Key.Key_Return, Key.Key_Left)
    assert APPLICATION.focusWidget().accessibleName() == "1, row 1, column 1: empty"
    assert len(colours(window, 1)) > len(colours(window, 3))  # the focus ring
    press(window, Key.Key_Enter, Key.Key_3, Key.Key_0, Key.Key_9)
    assert window.game.moves == ("b2", "b1", "a1", "c1", "c3")

    def spoken(widget):
        return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)

    assert spoken(window.board.squares["c1"]) == "3, row 1, column 3: X"
    assert spoken(window.status) == "O's win!"
    press(window, Key.Key_N, modifier=Qt.KeyboardModifier.ControlModifier)
    assert window.game.moves == ()


def test_exit_and_the_icon(window):
    assert not window.windowIcon().pixmap(32).isNull()
    pick(window, "Game > Exit")
    assert not window.isVisible()


def test_classic_is_bare_and_saves_nothing(open_window, home):
    window = open_window(classic=True)
    click(window, "1 2")
    (menu,) = window.menuBar().actions()
    assert [action.text() for action in menu.menu().actions()] == ["Reset", "Exit"]
    assert window.findChildren(QLabel) == [window.status]
    assert window.minimumSize() == window.maximumSize()
    assert not home.exists()


def test_shapes():
    assert Shape.__subclasses__() == [XShape, OShape]
    with pytest.raises(TypeError):
        Shape()


@pytest.mark.parametrize("rules", [Rules(), Rules(7, 3), Rules(5, 19)], ids=str)
@pytest.mark.parametrize("size", [(1500, 400), (300, 1000), (1, 1), (900, 900)])
def test_after_a_resize_the_squares_are_square_whole_and_hit(open_window, rules, size):
    window = open_window(rules=rules)
    window.resize(*size)
    APPLICATION.processEvents()
    board, grid = window.board, window.board.childrenRect()
    assert window.rect().contains(board.geometry())
    assert board.rect().contains(grid)
    assert len({side for s in board.squares.values() for side in s.size().toTuple()}) == 1
    assert max(grid.width() / board.width(), grid.height() / board.height()) > 0.7
    QTest.mouseClick(board, LEFT, pos=board.rect().center())
    assert window.game.moves == (list(board.squares)[len(board.squares) // 2],)


def test_preview_last_move_and_theme(open_window):
    window = open_window(classic=True)
    blank = colours(window, 1)
    QTest.mouseMove(window.windowHandle(), window.board.mapTo(window, spot(window, 1)))
    assert colours(window, 1) > blank
    click(window, "2 5 8")
    wait(seconds=0.3)
    assert colours(window, 8) != colours(window, 2)
    light = colours(window, 5)
    window.setPalette(QPalette(QColor("#303030")))
    assert not light & colours(window, 5)


def test_the_computer_pauses_and_clicks_meanwhile_do_nothing(open_window, monkeypatch):
    window = open_window(opponent="easy", first="me")
    monkeypatch.setattr(full, "PAUSE_SECONDS", 0.3)
    start = time.monotonic()
    click(window, "5 1 5")
    assert (window.game.moves, window.status.text()) == (("b2",), "O's turn")
    assert wait(lambda: len(window.game.moves) == 2)
    assert time.monotonic() - start >= 0.3
    assert window.board.scene.last == window.game.moves[1]
    press(window, Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
    assert (window.game.position, window.status.text()) == (Position(), "X's turn")


@pytest.mark.parametrize("delay", [0, 0.2], ids=["thinking", "on its way"])
@pytest.mark.parametrize(
    "path",
    ["Game > Reset", "Game > Undo", "Players > Opponent > Medium", "Board > 4x4, 4 in a row"],
)
def test_a_stale_reply_is_dropped(open_window, path, delay):
    window = open_window(opponent="easy", first="me")
    click(window, 5)
    time.sleep(delay)
    pick(window, path)
    assert not wait(lambda: window.game.moves, seconds=0.15)


def test_closing_stops_a_long_think(open_window):
    threads = threading.active_count()
    window = open_window(rules=Rules(19, 19), opponent="expert", seconds=3600)
    assert threading.active_count() > threads
    window.close()
    assert threading.active_count() <= threads


def test_the_menus_choose_opponent_mark_starter_and_board(open_window):
    window = open_window()
    for path in "First move > O", "Opponent > Expert", "Your mark > O":
        pick(window, f"Players > {path}")
    pick(window, "Board > 6x6, 4 in a row")
    click(window, "f6")
    assert window.game.position["f6"] == Mark.O
    assert "expert (X) against Player (O)" in window.tally.text()
    assert "6x6, 4 in a row" in window.windowTitle()
    pick(window, "Game > Reset")
    assert window.status.text() == "O's turn"


def test_console_and_window_play_the_same_game(open_window, run):
    window = open_window(name="Ann", opponent="expert", first="me")
    typed = []
    while wait(lambda: not window.game.computer) and (moves := window.game.position.moves):
        typed.append(moves[-1])
        click(window, moves[-1])
    out = run(*against("expert", "--seed", 0), typed="|".join(typed)).out
    one, two = run("history", "--json").json
    assert (one["moves"], one["result"]) == (two["moves"], two["result"])
    assert one["result"] != "playing"
    assert window.tally.text().splitlines()[-1] in out


def test_either_front_end_resumes_the_other(open_window, run):
    run(*two_people("--name", "<b>Ann</b>"), typed="1|4")
    window = open_window()
    assert "unfinished game against Bob" in window.note.text()
    pick(window, "Game > Resume the unfinished game")
    click(window, 2)
    assert "<b>Ann</b> (X)" in window.tally.text()
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    run("--resume", typed="5")
    assert open_window(resume=True).game.moves == ("a1", "a2", "b1", "b2")


def test_a_damaged_store_gives_a_warning_and_play_goes_on(open_window, home):
    home.mkdir()
    default_path().write_text("garbage" * 100)
    window = open_window()
    click(window, "1 2")
    assert (window.warning.isVisible(), len(window.game.moves)) == (True, 2)
    assert str(default_path()) in window.warning.text()


def test_hint_and_values(open_window):
    window = open_window()
    click(window, "1 4 2")
    press(window, Key.Key_H, Key.Key_V)
    assert wait(lambda: window.board.scene.suggested == ("c1",) and window.board.scene.values)
    assert "it blocks O's threat on the top row" in window.note.text()
    assert window.board.squares["c3"].accessibleName().endswith("empty, loss in 1")
    assert not window.grab().isNull()
    press(window, Key.Key_V)
    assert window.board.scene.values == ()


def test_review_and_retry(open_window):
    window = open_window()
    click(window, "5 2 1 9 7 3 4")
    assert wait(lambda: "Move 2, X on 2, lost the game." in window.note.text())
    pick(window, "Coach > Review")
    assert "gave away the draw" in window.note.text()
    assert window.board.scene.suggested == ("a1", "c1", "a3", "c3")
    press(window, Key.Key_Right, Key.Key_Right, Key.Key_Left)
    click(window, 8)
    assert str(window.board.scene.position) == "ox./.o./... x 3"
    press(window, Key.Key_Escape)
    assert window.status.text() == "O's win!"
    assert wait(window.coach.retry.isEnabled)
    pick(window, "Coach > Retry the losing move")
    click(window, "1 9 2 8 3")
    assert (window.status.text(), window.game.tally) == ("X's win!", {"o": 1})


def test_a_bot_that_fails_is_explained(open_window, tmp_path):
    (bot := tmp_path / "a&b.py").write_text("def minimax(board): return 1 / 0")
    window = open_window(opponent=str(bot))
    assert wait(lambda: "ZeroDivisionError" in window.note.text())
    assert [item.isChecked() for item in window.findChildren(QAction) if item.text() == "a&&b.py"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("settings", "stub", "cure"),
    [
        ({}, None, "play here with: noughts"),
        ({"QT_QPA_PLATFORM": "no-such-platform"}, None, "Check DISPLAY|apt install"),
        ({}, "raise ModuleNotFoundError", "make window"),
        ({}, "raise ImportError('libEGL.so.1: not found')", "libEGL.so.1.*\n.*apt install"),
    ],
)
def test_when_it_cannot_start(tmp_path, settings, stub, cure):
    screens = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: os.environ[name] for name in os.environ if name not in screens}
    if stub:
        (tmp_path / "PySide6.py").write_text(stub)
        environment["PYTHONPATH"] = str(tmp_path)
    program = spawn("window", env=environment | settings)
    _, err = program.communicate(timeout=30)
    assert (program.returncode, len(err.splitlines()) <= 2) == (1, True)
    assert re.search(cure, err)


def test_two_people_never_share_a_name(open_window):
    assert "Player (X) against Friend (O)" in open_window(friend="PLAYER").tally.text()
