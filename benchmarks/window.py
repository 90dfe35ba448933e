"""The window's CPU when idle, and its memory over a thousand games. Linux only, offscreen."""

import os
from pathlib import Path
from random import Random
from time import process_time

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from noughts.play.settings import Choices
from noughts.play.store.store import Store
from noughts.screens.window.full import FullWindow


def resident_megabytes() -> float:
    """Return this process's memory now."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def idle(milliseconds: int) -> None:
    """Run the event loop."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def run(_full: bool) -> None:
    """Click through random games, painting each move, then sit still."""
    application = QApplication(["bench", "-platform", "offscreen"])
    rng = Random(0)
    window = FullWindow(Choices(), None, rng, Store(None))
    window.show()
    for thousand in range(3):
        for _ in range(1000):
            window.reset()
            while moves := window.board.scene.position.moves:
                spot = window.board.squares[rng.choice(moves)].geometry().center()
                QTest.mouseClick(window.board, Qt.MouseButton.LeftButton, pos=spot)
                application.processEvents()
            idle(2)
        print(f"after {thousand + 1},000 games: {resident_megabytes():.1f} MB")
    idle(1000)
    start = process_time()
    idle(5000)
    print(f"idle for 5 s: {(process_time() - start) * 1000:.1f} ms of CPU")
    window.close()
