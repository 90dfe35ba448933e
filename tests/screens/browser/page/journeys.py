"""The page's main journeys, in Firefox and in WebKit. `make test-browsers` runs this file."""

import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from noughts import Position, expert
from tests.conftest import ROOT
from tests.screens.browser.server.serving import Server
from tests.screens.browser.static_site.hosting import Host

# Selenium's own driver for WebKit calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    environment = dict(os.environ)
    if os.geteuid() == 0:  # as in a container, where its sandbox cannot start
        environment["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Person:
    """One browser, used by the names that a screen reader would give."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        waiting = WebDriverWait(self.driver, 90, 0.05, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def sees(self, text, where="#status"):
        self.until(lambda: text in self.find(where).get_attribute("textContent"))

    def press(self, caption):
        path = f'//button[text()="{caption}" or @aria-label="{caption}"]'
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True)

    def play(self, *cells):
        for cell in cells:
            self.until(lambda: self.find("#board.playable"))
            self.press(f"{cell}, empty")
            taken = f'[aria-label^="{cell},"]:not([aria-label$="empty"])'
            self.until(lambda taken=taken: self.find(taken))

    def position(self):
        squares = self.driver.find_elements(By.CSS_SELECTOR, ".squares button")
        marks = [
            square.accessible_name.rpartition(" ")[2].replace("empty", ".") for square in squares
        ]
        return "/".join("".join(marks[at : at + 3]) for at in (0, 3, 6))


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def people(request):
    with request.param() as one, request.param() as another:
        yield Person(one), Person(another)


@pytest.fixture
def server():
    yield (server := Server())
    assert server.stop() == ""


@pytest.fixture(params=["server", "site"])
def either(request):
    yield (host := Server() if request.param == "server" else Host())
    assert not host.stop()


def test_a_game_and_its_review(people, either):
    ann, _ = people
    ann.driver.get(either.address)
    ann.play("a1")  # not b2, or on a quick machine the next game's first move is a double tap
    ann.sees("Level 3 played")
    assert ann.find(".squares button").size["width"] > 50
    Select(ann.find("#opponent")).select_by_value("human")
    ann.sees("Player's turn")
    ann.play("b2", "b1", "a1", "c3", "a3", "c1", "a2")
    ann.sees("It went wrong at move 2.", "#note")
    ann.press("Review")
    ann.sees("Move 2 of 7")
    ann.press("Next move")
    ann.sees("Move 3 of 7")
    ann.driver.switch_to.active_element.send_keys(Keys.ARROW_LEFT)
    ann.sees("Move 2 of 7")


def test_a_game_by_link(people, server):
    ann, bob = people
    ann.driver.get(server.address)
    ann.press("Play a friend")
    bob.driver.get(ann.until(lambda: ann.find("#invite-link").get_property("value")))
    bob.until(lambda: bob.find("#join-name").send_keys("Bob", Keys.ENTER) or True)
    for person, cell in zip([ann, bob] * 3, ["a1", "a2", "b1", "b2", "c1"], strict=False):
        person.play(cell)
    bob.sees("Your friend wins this time")
    bob.press("Rematch")
    ann.sees("Bob asks for a rematch.", "#request")
    ann.press("Accept")
    bob.driver.refresh()
    bob.sees("Your turn (O)")


def test_a_puzzle(people, server):
    ann, _ = people
    ann.driver.get(f"{server.address}/puzzles")
    ann.sees("find the win in 1")
    turn = ann.find("#headline").text[0]
    ann.play(expert(Position.parse(f"{ann.position()} {turn}")))
    ann.sees("Solved")


def test_the_site_keeps_a_game_checks_a_bot_and_marks_a_class(people):
    (ann, _), host = people, Host()
    try:
        ann.driver.get(f"{host.address}/check")
        ann.press("Use the starter")
        ann.press("Run")
        ann.until(lambda: ann.find("#typed").send_keys("5", Keys.ENTER) or True)
        ann.sees("| X |", "#output")
        ann.press("Check")
        ann.sees("beatable", "#report")
        ann.find(".cm-content").send_keys("oops\n")
        ann.press("Check")
        ann.sees("program.py line", "#report")
        ann.driver.get(f"{host.address}/class")
        models = "\n".join(str(path) for path in (ROOT / "examples/steps").glob("[479]_*.py"))
        ann.until(ann.find("#class").is_displayed)
        ann.find("#class-files").send_keys(models)
        ann.sees("3 of 3 marked", "#marks")
        assert re.findall(r"correct|\w*beatable", ann.find("#rows").text) == [
            "correct",
            "beatable",
            "unbeatable",
        ]
        ann.press("Tournament")
        ann.sees("9_never_loses is the champion!", "#champion")
        ann.driver.get(f"{host.address}/")
        ann.play("a1")
        ann.sees("Level 3 played")
        ann.driver.execute_script("localStorage.clear(); location.reload()")
        ann.until(lambda: ann.find('[aria-label="a1, X"]'))
    finally:
        host.stop()
