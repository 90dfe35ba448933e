"""One browser tab's lobby. `static/worker.js` calls it, and passes on the messages that it returns.

There is one thread, so a job runs between two requests. It gives way if another request comes.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from noughts.bots.answers import legal_move
from noughts.common import clock
from noughts.common.errors import BotError, NoughtsError, RefusedError, StoreError
from noughts.common.text import clipped, counted
from noughts.engine.api import THINKING_SECONDS
from noughts.play.session.activity import Context
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Change, Load, NewGame
from noughts.play.session.errands import Errand
from noughts.play.session.jobs import ChooseMove, Interrupted, JobRunner
from noughts.play.session.starting import start_playing
from noughts.play.settings import NAMELESS, Choices, Settings
from noughts.play.store.database import OWNER
from noughts.play.store.importing import add_games
from noughts.play.store.rooms import Bookmark, read_room
from noughts.play.store.store import Store
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.opponents import BotKind, Friend, OutsideBot
from noughts.rules.record import Seats
from noughts.screens.browser.page import messages, requests
from noughts.screens.browser.page.addresses import (
    COVER,
    BotPage,
    Home,
    LinkPage,
    Page,
    read_cover,
    read_page,
)
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.lobby import NO_SUCH_PAGE, WORDS, Lobby, home_link
from noughts.screens.browser.page.rooms import Browser, Letter, Room, Tab

ME = Browser(OWNER, OWNER)
BOTS_ADDRESS = "/check/play"
KEPT_SECONDS = 600  # for a room that has been left
LOOK_SECONDS = 0.05  # between two looks for a request, each of which takes a millisecond
NO_SERVER = "A game by link needs a server, and this site has none. Press Play a friend instead."
TAKE_TURNS = "Take turns with your friend, on this screen."


@dataclass
class Thought:
    """An errand, and its outcome while that waits to be delivered."""

    errand: Errand
    outcome: object = None

    @property
    def question_for_the_bot(self) -> str:
        """The position in which the pupil's bot is to move, if that is the job."""
        job = self.errand.task.job
        if isinstance(job, ChooseMove) and isinstance(job.player, OutsideBot):
            return str(job.position)
        return ""

    def take_the_bots_answer(self, move: str, fault: str) -> None:
        """Check the answer like any other input, as the bot's code could have written it."""
        try:
            if fault:
                raise BotError(clipped(fault, 600))
            self.outcome = legal_move(Position.parse(self.question_for_the_bot), move)
        except BotError as error:
            self.outcome = error

    @property
    def seconds_left(self) -> float:
        return self.errand.seconds_left

    def deliver(self) -> None:
        self.errand.deliver(self.outcome)


class OwnTab(Tab):
    """The one tab. Its messages wait in `letters` until the games have been stored."""

    def __init__(self, page: Page, letters: list[Letter]) -> None:
        super().__init__(page, ME)
        self._letters = letters

    def send(self, message: Letter) -> None:
        """Queue a message. Of two that would be written by one function, the later will do."""
        if callable(message) and message in self._letters:
            self._letters.remove(message)
        self._letters.append(message)


class SiteLobby(Lobby):
    """A lobby with a game against the pupil's own bot, which is not saved, as bots change."""

    def new_room(self, page: Page, browser: Browser) -> Room:
        if isinstance(page, LinkPage):
            raise RefusedError(NO_SERVER)
        if not isinstance(page, BotPage):
            return super().new_room(page, browser)
        (stand_in := Path("bot.py")).touch()  # the real one is out of this worker's reach
        seats = Seats(NAMELESS, Mark.X, OutsideBot(BotKind.FILE, str(stand_in)), "Your bot")
        context = Context(Archive(store := Store(None)), self.rng, WORDS)
        session, series = start_playing(Settings(seats=seats), NewGame("x"), context)
        return Room(self.thinker, OWNER, session, KeptSeries(store, "bot", series))

    def answer(self, tab: Tab, request: requests.Request) -> messages.Answer | None:
        """A friend, or any other opponent, is played at home, where games are saved."""
        match request:
            case requests.Invite():
                tab.send(messages.Notice(TAKE_TURNS))
                going = self.send_to(Home(), Change(Choices(opponent=Friend.HERE)), ME)
                return None if tab.page == Home() and not tab.over else going
            case requests.Choose("opponent") if isinstance(tab.page, BotPage):
                return self.send_to(Home(), request.as_command(), ME)
        return super().answer(tab, request)


class Carrier:
    """The worker's way in. It changes the file of games only in `commit`."""

    def __init__(self, path: str, has_a_request: Callable[[], bool]) -> None:
        """`has_a_request` tells, in the middle of a job, whether the page has sent something."""
        self._store, self._has_a_request = Store(Path(path)), has_a_request
        self._lobby, self._runner = (
            SiteLobby(self._store, self._start, THINKING_SECONDS),
            JobRunner(),
        )
        self._letters: list[Letter] = []
        self._tab: OwnTab | None = None
        self._errand: Errand | None = None  # that waits to be run
        self._bookmark: Bookmark | None = None  # of the home page, as the file last had it

    def open(self, address: str) -> str:
        """Leave the page that is open for another, or for none. Return why not, if it cannot be."""
        if self._tab:
            self._lobby.leave(self._tab)
        self._tab, self._letters[:] = None, []
        self._lobby.tidy(KEPT_SECONDS)
        self._lobby.rooms.pop((BotPage(), ME), None)  # the bot may have been mended since
        try:
            page = BotPage() if COVER.sub("", address) == BOTS_ADDRESS else read_page(address)
            if page:
                tab = OwnTab(page, self._letters)
                tab.cover = read_cover(address)
                self._lobby.enter(tab)
                self._tab = tab
        except NoughtsError as error:
            return str(error)
        return "" if page or not address else NO_SUCH_PAGE

    def request(self, text: str) -> None:
        if self._tab:
            self._letters += filter(None, [self._answer(self._tab, text)])

    def load(self, data: Any) -> str:
        """Put a file or a paste, as an array of bytes, on the analysis board. Return the answer."""
        answer = self._tab and self._answer(self._tab, bytes(data))
        return json.dumps(answer and messages.as_json(answer))

    def add_games(self, data: Any) -> None:
        """Add the games of a file that was saved before, and say what came of it."""
        (path := Path("opened.sqlite3")).write_bytes(bytes(data))
        try:
            count = add_games(self._store, path)
            told = f"Added {counted(count, 'game')}." if count else "That file has no new games."
        except StoreError:
            told = "That is not a file of games that this version of Noughts can read."
        path.unlink()
        self._letters.append(messages.Notice(told))
        self._lobby.rooms.pop((Home(), ME), None)  # its level may have risen
        self._lobby.show_afresh(OWNER)

    def catch_up(self) -> None:
        """Show what another tab has done. If that has begun another game, this tab follows it."""
        self._store.refresh()
        before, self._bookmark = self._bookmark, self._stored_bookmark()
        if self._bookmark != before:
            self._lobby.rooms.pop((Home(), ME), None)
            if (tab := self._tab) and tab.page == Home():
                self._lobby.leave(tab)
                self._lobby.enter(tab)
        self._lobby.show_afresh(OWNER)

    def commit(self) -> bool:
        """Write all changes to the file, and tell whether there were any."""
        was_behind = self._store.is_behind
        self._store.sync()
        if was_behind:
            self._bookmark = self._stored_bookmark()
        return was_behind

    def take_messages(self) -> str:
        """Take the messages that are waiting, as a JSON list."""
        written = [
            messages.as_json(letter() if callable(letter) else letter) for letter in self._letters
        ]
        self._letters.clear()
        return json.dumps(written)

    def think(self) -> Thought | None:
        """Run any errand that is wanted, unless it has to give way to a request."""
        errand, looked = self._errand, clock.elapsed()
        if errand is None or not errand.is_wanted:
            return None

        def give_way() -> None:
            nonlocal looked
            if clock.elapsed() > looked + LOOK_SECONDS:
                looked = clock.elapsed()
                if self._has_a_request():
                    raise Interrupted

        thought = Thought(errand)
        if not thought.question_for_the_bot:
            try:
                thought.outcome = self._runner.run(errand.task.job, give_way)
            except Interrupted:
                return None
        self._errand = None
        return thought

    def _start(self, _person: str, errand: Errand) -> None:
        self._errand = errand

    def _answer(self, tab: OwnTab, sent: str | bytes) -> messages.Answer | None:
        try:
            if isinstance(sent, bytes):
                return self._lobby.apply(tab, Load(sent))
            return self._lobby.answer(tab, requests.read_request(sent))
        except NoughtsError as error:
            if tab.room:
                tab.room.show()
            return messages.Refusal(str(error))

    def _stored_bookmark(self) -> Bookmark | None:
        try:
            return read_room(self._store.database, home_link(OWNER))
        except StoreError:
            return None
