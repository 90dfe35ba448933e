"""Make the README's pictures from the real window and the real page: make pictures."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright
from PySide6.QtWidgets import QApplication

from noughts.play.session.commands import Action, Command
from noughts.play.settings import Choices
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from noughts.screens.window.full import FullWindow

HERE = Path(__file__).parent
FIVE = "h8i9i7g9j7k7j8i8h6g5j9j6j10j11l10k9i10k10k8l7l9i6l12l11"
FIVE += "h5h4i5g7g6i4j5e7d8f8h10h11k11f6i3f7f10g10g11f5"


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


def page_pictures() -> None:
    """Ask for a hint on a phone, learn ultimate, and review a game on a wide screen."""
    serve = [sys.executable, "-m", "noughts", "web", "--port", "0", "--no-open", "--no-save"]
    with (
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as tool,
    ):

        def picture(page: Page, name: str, *buttons: str) -> None:
            for button in buttons:
                page.wait_for_timeout(600)
                page.get_by_role("button", name=re.compile(f"^{button}")).click()
            page.mouse.move(0, 0)
            page.wait_for_selector(".ring")
            page.wait_for_selector("#progress", state="hidden")
            page.wait_for_timeout(600)
            page.screenshot(path=HERE / name)

        try:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = tool.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
            address = server.stdout.readline().split()[-1].partition("/#")[0]
            phone = browser.new_page(
                viewport={"width": 375, "height": 640}, device_scale_factor=1.5
            )
            phone.goto(address)
            phone.get_by_label("Opponent").select_option("expert")
            picture(phone, "phone.png", "a1,", "c3,", "Hint")
            picture(phone, "ultimate.png", "Ultimate", "f4,", "h2,", "f5,")
            wide = browser.new_page(viewport={"width": 1040, "height": 660}, color_scheme="dark")
            wide.goto(f"{address}/review/15x15-5/x/{FIVE}?at=21")
            picture(wide, "review.png", "Why")
        finally:
            server.terminate()


page_pictures()
application = QApplication(["pictures", "-platform", "offscreen"])
window_picture("window.png", GameType.sized(), "5 2 1 9 3 7 4 8", Action.REVIEW)
