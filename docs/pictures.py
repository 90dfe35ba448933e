"""Make the README's pictures from the real window and the real page: make pictures."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from noughts import Position, Rules
from noughts.game_type import GameType
from noughts.session.commands import Action, Command
from noughts.settings import Choices
from noughts.store.store import Store
from noughts.window.full import FullWindow

HERE = Path(__file__).parent
FIVE = "h8 i9 i7 g9 j7 k7 j8 i8 h6 g5 j9 j6 j10 j11 l10 k9 i10 k10 k8 l7 l9 i6 l12 l11 h5 h4"
ULTIMATE = "e5 d4 b1 f2 h6 e7 d3 b9 f8 i4 g2 c5 i6 i9 g7 a2 a5 c6 g9 a9 c8 g6 a8 c4 g1 a1 b3 f7 g3"


def window_picture(name: str, board: GameType, moves: str, last: Command) -> None:
    """Play some moves, ask the coach, let it and the animation finish, and save the window."""
    choices = Choices(board, name="Sam", friend="Alex", starter="me")
    window = FullWindow(choices, None, Random(), Store(None))
    window.show()
    for move in moves.split():
        window.play(move)
    window.send(last)
    window.resize(900, 660)
    finish = time.monotonic() + 1
    while window.session.task() or time.monotonic() < finish:
        if window.session.task():  # its thread can hold the animation up
            finish = time.monotonic() + 1
        application.processEvents()
        time.sleep(0.01)
    window.grab().save(str(HERE / name))
    window.close()


def phone_picture(name: str) -> None:
    """Ask for a hint on a phone."""
    serve = [sys.executable, "-m", "noughts", "web", "--port", "0", "--no-open", "--no-save"]
    with (
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as tool,
    ):
        try:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = tool.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
            page = browser.new_page(viewport={"width": 390, "height": 760}, device_scale_factor=1.5)
            page.goto(server.stdout.readline().split()[-1])
            page.get_by_label("Opponent").select_option("human")
            for button in "a1,", "b2,", "c3,", "c1,", "Hint":
                page.wait_for_timeout(500)
                page.get_by_role("button", name=button).click()
            page.mouse.move(0, 0)
            page.wait_for_selector(".ring")
            page.screenshot(path=HERE / name)
        finally:
            server.terminate()


phone_picture("phone.png")
application = QApplication(["pictures", "-platform", "offscreen"])
window_picture("window-light.png", GameType.sized(), "5 2 1 9 3 7 4 8", Action.REVIEW)
window_picture("ultimate.png", GameType.of(Position.parse("ultimate")), ULTIMATE, Action.HINT)
application.setPalette(QPalette(QColor("#2a2e37")))
window_picture("window-dark.png", GameType.sized(Rules(15, 15)), FIVE, Action.REVIEW)
