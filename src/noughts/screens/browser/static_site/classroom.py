"""My class: the marker's roll, rows and tournament, with each student in a frame."""

import gc
import os
from base64 import b64encode
from collections import defaultdict
from contextlib import AbstractContextManager, ExitStack, closing
from io import BytesIO
from math import comb
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from noughts.bots.submission import Submission, alone
from noughts.common.errors import NoughtsError
from noughts.common.spreadsheet import csv_row
from noughts.common.text import printable
from noughts.marker.asking import USUAL_SEED, Asking
from noughts.marker.files import check_file
from noughts.marker.marks import (
    SPREADSHEET_HEADER,
    file_names,
    report_on_nothing,
    spreadsheet_row,
)
from noughts.marker.report import CAPTIONS
from noughts.marker.report_page import numbered_code, report_page
from noughts.marker.submissions.archives import is_archive
from noughts.marker.submissions.roll import Entry, roll_of
from noughts.marker.tournament.all_play_all import Pair, Tournament, place_of, ranking, standings
from noughts.marker.tournament.match import USUAL_GAMES, Played, Schedule
from noughts.rules.game_type import GameType
from noughts.rules.rounds import Player
from noughts.screens.browser.static_site.bot_report import BotReport, bot_report
from noughts.screens.browser.static_site.desk import Desk, side_by_side
from noughts.screens.browser.static_site.framed_bot import CrowdedError, FramedBot

LOOSE_FILES = "class"  # the folder that they are put in
ROWS_A_SWEEP = 4
UNDERSTUDY = "import random\ndef choose(board, moves): return random.choice(moves)"


class Roll(NamedTuple):
    """The students, the steps' captions, and what a teacher should know. Or else a `fault`."""

    names: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    fault: str = ""
    captions: tuple[str, ...] = tuple(CAPTIONS.values())


class StudentRow(NamedTuple):
    student: int
    steps: tuple[bool | None, ...]
    note: str
    report: BotReport
    code: str


class SavedFile(NamedTuple):
    name: str
    base64: str


class Placing(NamedTuple):
    student: int
    place: int
    points: float
    wins: int
    draws: int
    losses: int


class WatchedGame(NamedTuple):
    """A game between two students. `winner` is a mark, or empty for a tie."""

    x: int
    o: int
    first: str
    moves: tuple[str, ...]
    winner: str
    is_forfeit: bool


class Results(NamedTuple):
    """The ranked students, best first, and each different game of each pairing."""

    placings: tuple[Placing, ...]
    games: tuple[WatchedGame, ...]


class TournamentInFrames(Tournament[Submission]):
    """One match is played at a time, so that no program can make another miss a deadline."""

    frames: set[int]

    def _ready(self, at: int, luck: Random) -> AbstractContextManager[Player]:
        seed = luck.getrandbits(32)
        return closing(FramedBot(self.players[at], self.frames, is_a_check=False, seed=seed))


class Classroom(Desk):
    """One class at a time. Its files are only ever in this worker's memory."""

    def __init__(self) -> None:
        super().__init__()
        self._files = ExitStack()
        self._entries: list[Entry] = []
        self._marked: dict[int, tuple[str, str]] = {}  # each student's line of CSV, and page

    async def rehearse(self) -> None:
        """Mark a bot while the teacher looks for the download: the first is by far the slowest."""
        with TemporaryDirectory() as folder:
            (path := Path(folder, "bot.py")).write_text(UNDERSTUDY, "utf-8")
            with closing(FramedBot(alone(path), self.frames, is_a_check=True)) as bot:
                await check_file(bot, Asking())
        gc.collect()
        gc.freeze()  # the solved positions, which would slow down each collection

    async def open(self, files: Any, assignment: str) -> Roll:
        """Read a download, a folder or some files: a list of each one's path and bytes."""
        self._files.close()
        self._entries, self._marked, warnings = [], {}, list[str]()
        os.chdir(self._files.enter_context(TemporaryDirectory()))  # so paths read as a teacher's
        self._files.callback(os.chdir, Path.home())
        paths = [Path(name) for name, _ in files]
        tops = {path.parts[0] for path in paths}
        is_whole = len(tops) == 1 and (len(paths[0].parts) > 1 or is_archive(paths[0]))
        for path, (_, content) in zip(paths, files, strict=True):
            (place := path if is_whole else LOOSE_FILES / path).parent.mkdir(
                parents=True, exist_ok=True
            )
            place.write_bytes(content.to_bytes())
        given = tops.pop() if is_whole else LOOSE_FILES
        try:
            roll = roll_of([f"./{given}"], GameType.sized(), warnings.append, assignment)
            self._entries = self._files.enter_context(roll)
        except NoughtsError as error:
            return Roll(fault=str(error))
        return Roll(tuple(printable(entry.title) for entry in self._entries), tuple(warnings))

    async def mark(self) -> None:
        """Mark those who are left, and then alone any who were crowded. Each row is news."""
        await side_by_side(self._mark(at, has_company=True) for at in self._left())
        for at in self._left():
            await self._mark(at, has_company=False)

    def _left(self) -> list[int]:
        return [at for at in range(len(self._entries)) if at not in self._marked]

    async def _mark(self, at: int, *, has_company: bool) -> None:
        entry = self._entries[at]
        report = report_on_nothing(entry)
        if entry.player and entry.submission:
            bot = FramedBot(entry.submission, self.frames, is_a_check=True, has_company=has_company)
            try:
                report = await check_file(bot, Asking())
            except CrowdedError:
                return
            finally:
                bot.close()
        self._marked[at] = csv_row(spreadsheet_row(entry, report)), report_page(entry, report)
        steps = tuple(report.steps.values())
        row = StudentRow(at, steps, report.note, bot_report(report), numbered_code(entry))
        self.news.append(row)
        if len(self._marked) % ROWS_A_SWEEP == 0:
            gc.collect()  # their games are cycles, which Python would leave for far longer

    async def marks(self) -> SavedFile:
        rows = (row for _, (row, _) in sorted(self._marked.items()))
        text = "".join([csv_row(SPREADSHEET_HEADER.split()), *rows])
        return SavedFile("marks.csv", b64encode(text.encode(errors="replace")).decode())

    async def reports(self) -> SavedFile:
        names = file_names(self._entries)
        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for at, (_, page) in sorted(self._marked.items()):
                archive.writestr(f"{names[at]}.html", page.encode(errors="replace"))
        return SavedFile("reports.zip", b64encode(packed.getvalue()).decode())

    async def tournament(self) -> Results:
        """Play it all. As each match ends, its share of the whole is news."""
        players = {
            at: entry.submission
            for at, entry in enumerate(self._entries)
            if entry.player and entry.submission
        }
        plan = Schedule(GameType.sized(), USUAL_GAMES)
        tournament = TournamentInFrames(players, plan, Random(USUAL_SEED))
        tournament.frames = self.frames
        await tournament.enter()
        games: dict[Pair, dict[WatchedGame, None]] = defaultdict(dict)

        def on_game(pair: Pair, game: Played) -> None:
            if game.number == plan.games:
                self.news.append(1 / comb(len(tournament.players), 2))
            sides, winner = (pair[game.x], pair[1 - game.x]), game.result.replace("draw", "")
            watched = WatchedGame(*sides, game.first, game.moves, winner, bool(game.forfeit))
            games[pair][watched] = None

        totals = standings(len(self._entries), await tournament.play(on_game))
        placings = (
            Placing(at, place_of(own, totals), own.points, own.wins, own.draws, own.losses)
            for at in ranking(totals)
            if (own := totals[at]).is_ranked
        )
        return Results(tuple(placings), tuple(game for own in games.values() for game in own))
