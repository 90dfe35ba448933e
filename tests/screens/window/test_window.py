"""The real widgets, offscreen, driven by pointer and keys."""

import os
import re
import sys
import threading
import time
from importlib.resources import files
from random import Random

import pytest

pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMessageBox

from noughts import Mark, Position, Rules, solve
from noughts.coach.advice import ADVICE_SECONDS
from noughts.play.session import jobs, moment
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Play
from noughts.play.settings import Choices
from noughts.play.store.database import default_path
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from noughts.rules.opponents import read_opponent
from noughts.screens.extras import how_to_install
from noughts.screens.window import full, theme
from noughts.screens.window.analysis import AnalysisTools
from noughts.screens.window.bare import ClassicWindow
from noughts.screens.window.header import Section
from noughts.screens.window.shapes import OShape, Shape, XShape
from tests.conftest import against, spawn, two_people
from tests.play.session.test_two_programs import locked

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
APPLICATION = QApplication([])
LIGHT = APPLICATION.palette()
TIE = "1 5 9 2 8 7 3 6 4"


@pytest.fixture
def open_window(monkeypatch):
    """Opens windows, and fails the test on any exception that Qt would have swallowed."""
    windows, stores, errors = [], [], []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: errors.append(error))
    monkeypatch.setattr(moment, "PAUSE_SECONDS", 0.05)

    def open_window(classic=False, resume=False, rules=None, opponent=None, **choices):
        stores.append(store := Store(default_path(), patience=0))
        choices = Choices(
            rules and GameType.sized(rules),
            opponent=opponent and read_opponent(opponent),
            **choices,
        )
        arguments = choices, Archive(store).unfinished().saved if resume else None, Random(0), store
        windows.append(window := ClassicWindow() if classic else full.FullWindow(*arguments))
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        return window

    yield open_window
    for window in windows:
        window.close()
    for store in stores:
        store.close()
    APPLICATION.setPalette(LIGHT)
    assert errors == []


@pytest.fixture(params=[True, False], ids=["classic", "full"])
def window(request, open_window):
    return open_window(classic=request.param)


def marks(window):
    """The marked cells, in reading order."""
    return tuple(cell for cell in window.board.squares if window.board.scene.position[cell])


def choose(picker, text):
    assert picker.isVisible()
    (action,) = [item for item in picker.menu().actions() if item.text().startswith(text)]
    action.trigger()


def push(window, action):
    assert window.panel.buttons[action].isVisible()
    QTest.mouseClick(window.panel.buttons[action], LEFT)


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
    assert marks(window) == ()
    QTest.mouseRelease(window.board, LEFT, pos=spot(window, 2))
    assert marks(window) == ("b1",)


def test_ignored_clicks(window):
    for button in Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton:
        QTest.mouseClick(window.board, button, pos=spot(window, 5))
    grid = window.board.childrenRect()
    for outside in grid.topLeft() - QPoint(3, 3), grid.bottomRight() + QPoint(3, -9):
        QTest.mouseClick(window.board, LEFT, pos=outside)
    assert (marks(window), window.status.text()) == ((), "O's turn")
    click(window, "1 4 2 5 3 6 1")
    assert (len(marks(window)), window.status.text()) == (5, "O's win!")


def test_a_whole_game_by_keys_with_spoken_names(window):
    press(window, Key.Key_Space, Key.Key_Up, Key.Key_Up, Key.Key_Return, Key.Key_Left)
    assert APPLICATION.focusWidget().accessibleName() == "1, empty"
    assert len(colours(window, 1)) > len(colours(window, 3))  # the focus ring
    press(window, Key.Key_Enter, Key.Key_3, Key.Key_0, Key.Key_9)
    assert marks(window) == ("a1", "b1", "c1", "b2", "c3")

    def spoken(widget):
        return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)

    assert spoken(window.board.squares["c1"]) == "3, X"
    assert spoken(window.status) == "O's win!"
    press(window, Key.Key_N, modifier=Qt.KeyboardModifier.ControlModifier)
    assert marks(window) == ()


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
    assert window.rect().contains(board.mapTo(window, board.rect().bottomRight()))
    assert board.rect().contains(grid)
    assert len({side for s in board.squares.values() for side in s.size().toTuple()}) == 1
    assert max(grid.width() / board.width(), grid.height() / board.height()) > 0.7
    QTest.mouseClick(board, LEFT, pos=board.rect().center())
    assert marks(window) == (list(board.squares)[len(board.squares) // 2],)


def test_preview_last_move_and_theme(open_window):
    window = open_window(classic=True)
    blank = colours(window, 1)
    QTest.mouseMove(window.windowHandle(), window.board.mapTo(window, spot(window, 1)))
    assert colours(window, 1) > blank
    click(window, "2 5 8")
    wait(seconds=0.3)
    assert colours(window, 8) != colours(window, 2)
    light = colours(window, 5)
    APPLICATION.setPalette(QPalette(QColor("#303030")))
    assert not light & colours(window, 5)


def test_the_page_has_the_same_colours():
    styles = (files("noughts.screens.browser.page") / "static" / "page.css").read_text()
    on_the_page = re.findall(r"--(\w+): (#\w+);", styles)
    on_the_page = [(name, colour) for name, colour in on_the_page if name != "glad"]  # for a win
    assert on_the_page == [*theme.LIGHT._asdict().items(), *theme.DARK._asdict().items()]


def test_the_computer_pauses_and_clicks_meanwhile_do_nothing(open_window, monkeypatch):
    window = open_window(opponent="easy", starter="me")
    monkeypatch.setattr(moment, "PAUSE_SECONDS", 0.3)
    start = time.monotonic()
    click(window, "5 1 5")
    assert (marks(window), window.status.text()) == (("b2",), "O's turn")
    assert wait(lambda: len(marks(window)) == 2)
    assert time.monotonic() - start >= 0.25
    assert window.board.scene.position[window.board.scene.last] == Mark.O
    press(window, Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
    assert (window.board.scene.position, window.status.text()) == (Position(), "X's turn")


@pytest.mark.parametrize("on_its_way", [False, True])
@pytest.mark.parametrize(
    "interrupt",
    [
        lambda window: pick(window, "Game > Reset"),
        lambda window: pick(window, "Game > Undo"),
        lambda window: choose(window.header.opponent, "Level 5"),
        lambda window: choose(window.header.board, "4x4"),
    ],
    ids=["reset", "undo", "opponent", "board"],
)
def test_a_stale_reply_is_dropped(open_window, interrupt, on_its_way):
    window = open_window(opponent="easy", starter="me")
    before = set(threading.enumerate())
    click(window, 5)
    (thread,) = set(threading.enumerate()) - before
    if on_its_way:
        thread.join()
    interrupt(window)
    thread.join()
    APPLICATION.processEvents()
    assert marks(window) == ()


def test_closing_stops_a_long_think_for_good(open_window):
    window = open_window(rules=Rules(19, 19), opponent="expert", starter="me", seconds=3600)
    click(window, "j10")
    thinking = threading.active_count()
    window.close()
    APPLICATION.setPalette(QPalette(QColor("black"), QColor("black")))
    APPLICATION.processEvents()
    assert threading.active_count() < thinking


def test_opponent_mark_starter_and_board_are_chosen_in_plain_sight(open_window):
    window = open_window()
    assert (window.status.text(), window.header.starter.text()[:8]) == ("O's turn", "O starts")
    choose(window.header.starter, "X starts")
    assert window.status.text() == "X's turn"
    for picker, text in ("starter", "O"), ("mark", None), ("opponent", "Expert"), ("mark", "O"):
        if text:
            choose(getattr(window.header, picker), text)
        else:
            assert not window.header.mark.isVisible()
    choose(window.header.board, "6x6")
    click(window, "f6")
    assert window.board.scene.position["f6"] == Mark.O
    assert window.scoreboard.accessibleName() == "Expert (X): 0, You (O): 0, Ties: 0"
    pick(window, "Game > Reset")
    assert window.status.text() == "O's turn"


def test_a_large_board_makes_the_window_grow(open_window):
    window = open_window()
    window.resize(500, 500)
    choose(window.header.board, "15x15")
    assert wait(lambda: window.board.squares["a1"].width() >= 22)


def test_the_panel_goes_beside_the_board_or_below_it(open_window):
    window = open_window()
    assert window.panel.x() > window.board.geometry().right()
    window.resize(450, 780)
    assert wait(lambda: window.panel.y() > window.board.geometry().bottom())


def test_enter_starts_the_next_game(open_window):
    window = open_window()
    click(window, "1 4 2 5 3")
    press(window, Key.Key_Return)
    assert marks(window) == ()
    assert window.scoreboard.accessibleName() == "Player (X): 0, Friend (O): 1, Ties: 0"


def test_console_and_window_play_the_same_game(open_window, run):
    window = open_window(name="Ann", opponent="expert", starter="me")
    typed = []
    while wait(lambda: window.board.scene.playable or window.games.view().part.over):
        if not (moves := window.board.scene.position.moves):
            break
        typed.append(moves[-1])
        click(window, moves[-1])
    run(*against("expert", "--seed", 0), typed="|".join(typed))
    one, two = run("history", "--json").json
    assert one["moves"] == two["moves"]
    assert one["result"] != "playing"


def test_either_front_end_resumes_the_other(open_window, run):
    run(*two_people("--name", "<b>Ann</b>"), typed="1|4")
    window = open_window()
    assert "against Bob is kept in History" in window.panel.note.text()
    push(window, Action.RESUME)
    click(window, 2)
    assert "<b>Ann</b> (X)" in window.scoreboard.accessibleName()
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    run("--resume", typed="5")
    assert marks(open_window(resume=True)) == ("a1", "b1", "a2", "b2")
    assert wait(lambda: len(marks(window)) == 4)


def test_a_resumed_game_takes_the_time_that_is_given_and_its_board_stays_on_offer(open_window, run):
    run(*against("expert", "--board", "7x7", "--time", 0.01), typed="d4")
    window = open_window(resume=True, seconds=0.02)
    window.games.apply(Action.HINT)
    assert window.games.task().job.seconds == 0.02 * ADVICE_SECONDS
    for board in "3x3", "7x7":
        choose(window.header.board, board)
    assert len(window.board.squares) == 49


def test_a_lock_is_shown_while_it_lasts(open_window, run):
    window = open_window()
    click(window, 5)
    with locked(default_path()):
        click(window, 1)
        assert window.warning.isVisible()
        QTest.mouseClick(window.header.tabs[Section.HISTORY], LEFT)
        assert "busy" in window.history.notice.text()
    assert wait(lambda: window.history.games.count() == 1)
    assert window.history.games.item(0).text().startswith("You (X) against a friend")
    assert run("history", "--json").json[0]["moves"] == ["b2", "a1"]


def test_any_saved_game_opens_from_the_history(open_window, run):
    run(*two_people(), typed="1|4|2|5|3|y|9")
    window = open_window()
    for row, status in (0, "O's turn"), (1, "Move 2 of 5"):
        QTest.mouseClick(window.header.tabs[Section.HISTORY], LEFT)
        games = window.history.games
        APPLICATION.processEvents()
        QTest.mouseClick(games.viewport(), LEFT, pos=games.visualItemRect(games.item(row)).center())
        assert wait(lambda status=status: window.status.text() == status)
    assert "Ann against Bob, Tic-tac-toe:  1 won" in window.history.records.item(0).text()


def test_a_puzzle_in_the_window(open_window):
    window = open_window()
    click(window, 5)
    QTest.mouseClick(window.header.tabs[Section.PUZZLES], LEFT)
    assert wait(lambda: "win in 1" in window.status.text())
    click(window, solve(window.board.scene.position).move)
    assert wait(lambda: window.status.text() == "Solved!")
    press(window, Key.Key_Return)
    assert wait(lambda: window.panel.title.text() == "Puzzle 2, level 2")
    QTest.mouseClick(window.header.tabs[Section.PLAY], LEFT)
    assert marks(window) == ("b2",)


def test_any_failure_of_a_job_is_shown_and_the_game_goes_on(open_window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "level_move", lambda *_: 1 / 0)
        window = open_window(opponent="easy")
        assert wait(lambda: "ZeroDivisionError" in window.panel.note.text())
    push(window, Action.ASK_AGAIN)
    assert wait(lambda: marks(window))


def test_the_grid_shows_on_a_black_palette(open_window):
    APPLICATION.setPalette(QPalette(QColor("black"), QColor("black")))
    board = open_window().board
    image, square = board.grab().toImage(), board.squares["b2"].geometry()
    assert image.pixelColor(square.left(), square.center().y()).lightness() > 150
    assert image.pixelColor(square.center()).lightness() == 0


def test_a_damaged_store_gives_a_warning_and_play_goes_on(open_window, home):
    home.mkdir()
    default_path().write_text("garbage" * 100)
    window = open_window()
    click(window, "1 2")
    assert (window.warning.isVisible(), len(marks(window))) == (True, 2)
    assert str(default_path()) in window.warning.text()


def test_hint_and_values(open_window):
    window = open_window()
    click(window, "1 4 2")
    press(window, Key.Key_H, Key.Key_V)
    assert wait(lambda: window.board.scene.rings == ("c1",) and window.board.scene.badges)
    assert "O can win, whatever X does." in window.panel.note.text()
    assert window.board.squares["c3"].accessibleName().endswith("empty, loss in 1")
    assert not window.grab().isNull()
    press(window, Key.Key_V)
    assert window.board.scene.badges == ()


def test_review_and_retry(open_window):
    window = open_window()
    click(window, "5 2 1 9 7 3 4")
    assert wait(lambda: "Move 2, X on square 2, lost the game." in window.panel.note.text())
    push(window, Action.REVIEW)
    assert window.status.text() == "Move 2 of 7"
    assert window.panel.moves.currentItem().text() == "2. square 2 ??"
    press(
        window,
        Key.Key_Right,
        Key.Key_Right,
        Key.Key_Right,
        modifier=Qt.KeyboardModifier.ShiftModifier,
    )
    assert [ghost.number for ghost in window.board.scene.ghosts] == [1, 2, 3]
    assert not window.grab().isNull()
    press(window, Key.Key_Right, Key.Key_Right, Key.Key_Left)
    assert str(window.board.scene.position) == "ox./.o./... x 3"
    graph = window.panel.graph
    QTest.mouseClick(graph, LEFT, pos=QPoint(graph.width() - 4, 9))
    assert window.status.text() == "Move 7 of 7"
    press(window, Key.Key_Escape)
    assert window.status.text() == "O's win!"
    push(window, Action.RETRY)
    click(window, "1 9 2 8 3")
    assert window.status.text() == "X's win!"
    assert window.scoreboard.accessibleName() == "Player (X): 0, Friend (O): 1, Ties: 0"


def test_a_bot_that_fails_is_explained(open_window, tmp_path):
    (bot := tmp_path / "a&b.py").write_text("def minimax(board): return 1 / 0")
    window = open_window(opponent=str(bot))
    assert wait(lambda: "ZeroDivisionError" in window.panel.note.text())
    assert "a&&b.py" in window.header.opponent.text()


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
    assert "Friend (O)" in open_window(friend="PLAYER").scoreboard.accessibleName()


def test_the_advice_to_install_qt_suits_pipx(tmp_path, monkeypatch):
    (tmp_path / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert how_to_install("gui", "make window").endswith('pipx install --force ".[gui]"')


def test_the_analysis_board_in_and_out(open_window, tmp_path):
    window = open_window()
    pick(window, "Coach > Analysis board")
    QTest.keyClicks(window.tools.pasted, "b2 b1")
    QTest.mouseClick(window.tools.load, LEFT)
    assert wait(lambda: "gives away the draw" in window.panel.note.text())
    window.panel.step_move(-1)
    click(window, 1)
    top = window.board.squares["a1"].y()
    pick(window, "Analysis > Flip")
    assert window.board.squares["a3"].y() == top
    window.tools.save_file(path := str(tmp_path / "a.sgf"))
    QTest.mouseClick(window.tools.delete, LEFT)
    window.tools.open_file(str(tmp_path))
    assert "Cannot read" in window.panel.note.text()
    window.tools.open_file(path)
    choose(window.tools.branch, "1: ")
    pick(window, "Analysis > Copy moves")
    assert APPLICATION.clipboard().text() == "b2 a1"
    push(window, Action.PLAY_FROM_HERE)
    assert (marks(window), window.status.text()) == (("a1", "b2"), "X's turn")


def test_a_loss_is_one_step_from_its_puzzle(open_window):
    window = open_window()
    click(window, "1 4 2 5 3")
    push(window, Action.REVIEW)
    assert wait(window.panel.buttons[Action.PRACTISE].isVisible)
    push(window, Action.PRACTISE)
    assert wait(lambda: window.status.text() == "X to move: save the game.")
    assert marks(window) == ("a1",)


def test_it_takes_a_name_and_remembers_its_settings(open_window, monkeypatch):
    window = open_window()
    monkeypatch.setattr(full.QInputDialog, "getText", lambda *_, **__: (" Zoë ", True))
    pick(window, "Game > Second player's name...")
    choose(window.header.board, "4x4")
    later = open_window()
    assert (len(later.board.squares), "Zoë (O)" in later.scoreboard.accessibleName()) == (16, True)
    assert len(open_window(rules=Rules()).board.squares) == 9


def test_ultimate_takes_a_click_only_in_the_right_board_and_vanishing_names_its_mark(open_window):
    window = open_window(opponent="human", starter="me")
    choose(window.header.board, "Ultimate")
    APPLICATION.processEvents()
    click(window, "d1 e5 b2")
    assert marks(window) == ("d1", "b2")
    choose(window.header.board, "Vanishing")
    APPLICATION.processEvents()
    click(window, "a1 b2 c3 b1 b3")
    assert "goes next" in window.board.squares["a1"].accessibleDescription()


def test_the_window_says_when_the_ladder_moves(open_window):
    window = open_window(opponent="ladder", starter="me")
    for own, theirs in ("1", "a2"), ("2", "b2"), ("9", "c2"):
        window.games.apply(Play(own))
        window.games.finish(window.games.task(), theirs)
    window.send(Action.REVIEW)
    window.send(Action.END_REVIEW)
    assert window.panel.title.text() == "Down to level 2."


@pytest.mark.parametrize("answer", ["No", "Yes"])
def test_save_as_asks_before_an_added_ending_replaces_a_file(
    open_window, monkeypatch, tmp_path, answer
):
    (old := tmp_path / "game.sgf").write_text("kept")
    monkeypatch.setattr(
        QFileDialog,
        "getSaveFileName",
        lambda *_, filter: (str(tmp_path / "game"), filter.split(";;")[0]),
    )
    monkeypatch.setattr(QMessageBox, "exec", lambda _: getattr(QMessageBox.StandardButton, answer))
    window = open_window()
    window.send(Action.ANALYSE)
    menu = window.findChild(AnalysisTools).menu
    next(action for action in menu.actions() if action.text() == "Save as...").trigger()
    assert (old.read_text() == "kept") == (answer == "No")
