"""Make the README's pictures from the real window: make pictures."""

import time
from pathlib import Path
from random import Random

from noughts.sitting import Autosave
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from noughts import Mark, Rules
from noughts.settings import Wishes
from noughts.window.full import FullWindow


def dark_palette() -> QPalette:
    """Stand in for a system's dark theme."""
    palette = QPalette(QColor("#3a3f4b"), QColor("#2a2e37"))
    palette.setColor(QPalette.ColorRole.Base, QColor("#1c1f26"))
    return palette


def picture(name: str, rules: Rules, moves: str) -> None:
    """Play some moves, let the animation and the coach finish, and save the window."""
    window = FullWindow(
        Wishes(rules, mark=Mark.X, first="me"), None, Random(), Autosave(None, print)
    )
    window.show()
    window.coach.values.setChecked(True)
    for move in moves.split():
        window.choose(move)
    window.coach.hint.trigger()
    finish = time.monotonic() + 2
    while time.monotonic() < finish:
        application.processEvents()
        time.sleep(0.01)
    window.grab().save(str(Path(__file__).with_name(name)))
    window.close()


application = QApplication(["pictures", "-platform", "offscreen"])
picture("window-light.png", Rules(), "1 5 9 3")
application.setPalette(dark_palette())
picture("window-dark.png", Rules(9, 9), "e5 f4 f6 d4 e4 e6 g7 h8 f5 d5 g6 d3 d6 c4 h7 d2 i8")
