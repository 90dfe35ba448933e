"""Two programs on one store: told stories first, and then seeded random ones."""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from noughts import Mark, NoughtsError
from noughts.common.errors import RefusedError
from noughts.play.session import listing
from noughts.play.session.commands import Action, Change, Look, Open, Play, ShowMove
from noughts.play.session.playing import Playing
from noughts.play.session.series import Series
from noughts.play.session.session import Session
from noughts.play.settings import Choices, Limits
from noughts.play.store.store import Store
from noughts.rules.opponents import Friend, Ladder, Level
from tests.play.session.people import context_for, do, play, result_of, saved, score, start, work


class Program:
    """One run of Noughts, whose disk can be made to fail at the last moment of a commit."""

    def __init__(self, path, bookmark=None):
        self.store, self.disk_is_full = Store(path, patience=0), False
        context = context_for(self.store)
        self.archive, self.session = context.archive, start(self.store, context=context)
        if bookmark and not self.store.trouble:
            series = Series.at(bookmark, Limits(), context.archive, context.rng)
            self.session = Session(Playing(series, context), context)
        self.series = self.session.main.series
        self.late_tasks, self.undone, self.games = [], set(), set()
        database, writing = self.store.database, self.store.database.writing

        @contextmanager
        def failing():
            with writing() as connection:
                yield connection
                if self.disk_is_full:
                    raise sqlite3.OperationalError("database or disk is full")

        database.writing = failing

    def view(self):
        self.session.refresh()
        return self.session.view()


@pytest.fixture
def programs(home):
    """Both have the same game on, after X's first move."""
    one, two = Program(home / "games.sqlite3"), Program(home / "games.sqlite3")
    play(one.session, "1")
    two.session.apply(Open(1))
    yield one, two
    for program in one, two:
        program.store.close()


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def test_each_sees_the_others_moves_and_the_result_counts_once(programs):
    one, two = programs
    for program, move in zip([two, one] * 2, "4253", strict=True):
        play(program.session, move)
    assert one.view().scene == two.view().scene
    assert score(one.view()) == score(two.view()) == [1, 0, 0]
    assert [total.wins for total in one.archive.totals()] == [1]


def test_an_earlier_game_that_is_changed_elsewhere_changes_the_tally(programs):
    one, two = programs
    play(one.session, "4 2 5 3")
    one.session.apply(Action.NEW_GAME)
    two.session.apply(Action.UNDO)
    assert score(one.view()) == [0, 0, 0]
    one.session.apply(Open(1))
    assert score(play(one.session, "3")) == [1, 0, 0]


def test_when_both_think_of_the_computers_reply_it_is_made_once(programs):
    one, two = programs
    one.session.apply(Change(Choices(opponent=Level.EASY)))
    play(one.session, "5")
    two.session.apply(Open(2))
    for program, task, move in (one, one.session.task(), "a1"), (two, two.session.task(), "c3"):
        program.session.finish(task, move)
    assert [record.moves for record in saved(two.store)] == [("a1",), ("b2", "a1")]


def test_moves_made_while_saving_failed_are_kept_as_a_copy_that_does_not_count(programs):
    one, two = programs
    one.disk_is_full = True
    assert "disk is full" in play(one.session, "4 2 5 3").warnings[0]
    play(two.session, "7 2 8 3")
    one.disk_is_full = False
    assert (one.view().warnings, one.view().scene.last) == ((), "c1")
    kept = [(record.moves[1], record.practice) for record in saved(one.store)]
    assert kept == [("a3", False), ("a2", True)]
    assert [total.wins for total in one.archive.totals()] == [1]


def test_a_game_left_in_one_is_offered_in_the_other_until_that_is_played_on(programs):
    one, two = programs
    two.session.apply(Action.NEW_GAME)
    play(two.session, "9")
    assert Action.RESUME in one.view().actions
    assert Action.RESUME not in play(one.session, "2").actions


def test_a_lock_is_called_busy_and_its_end_is_news(programs):
    one, _ = programs
    with locked(one.store.database.path):
        assert "busy" in listing.history(one.archive).notice
        with pytest.raises(RefusedError, match="busy"):
            one.session.apply(Open(1))
        news = one.store.changes
    one.store.sync()
    assert one.store.changes > news
    assert len(listing.history(one.archive).games) == 1


def test_a_file_that_is_deleted_is_not_written_to_in_secret(programs):
    one, two = programs
    two.store.close()
    with suppress(PermissionError):  # Windows does not let a file go while it is open
        one.store.database.path.unlink()
    play(one.session, "2")
    assert [record.moves for record in saved(two.store)] == [("a1", "b1")]


REACHED = Counter()  # so that the test cannot pass by never getting anywhere
EITHER = some.sampled_from([0, 1])
COMMANDS = some.sampled_from(
    [
        *(Action.UNDO, Action.NEW_GAME, Action.RESUME, Action.RETRY, Action.HINT, Action.VALUES),
        *(Action.REVIEW, Action.END_REVIEW, Action.ASK_AGAIN, Open(1), Open(2), Open(3)),
        *(Change(Choices(opponent=opponent)) for opponent in (Ladder.LADDER, Friend.HERE)),
        *(Change(Choices(name=name)) for name in ("Zed", "Ann")),
        *(Change(Choices(starter="o")), *(Change(Choices(mark=mark)) for mark in Mark)),
    ]
)


class TwoPrograms(RuleBasedStateMachine):
    """The file is read here with plain SQL, so that the store cannot vouch for itself."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name, "games.sqlite3")
        self.programs = [Program(self.path), Program(self.path)]
        play(self.programs[0].session, "5")
        self.programs[1].session.apply(Open(1))
        self.lock, self.origins, self.branches = None, {}, {}
        self.file = self.read_file()

    def teardown(self):
        if self.lock:
            self.lock.close()
        for program in self.programs:
            program.store.close(patience=0)
        self.folder.cleanup()

    def read_file(self):
        """Each game's moves, and whether it counts as a result, by its token."""
        query = "SELECT token, moves, result != 'playing' AND NOT retry FROM games"
        with closing(sqlite3.connect(self.path)) as own:
            rows = (self.lock or own).execute(query).fetchall()
        return {token: (tuple(moves.split()), counts) for token, moves, counts in rows}

    @contextmanager
    def acting(self, which):
        """Let a program act, and check what that did to the file and to what it shows."""
        program = self.programs[which]
        before = {game: (game.saved.token, game.record.moves) for game in program.games}
        unsaved = {game for game in program.games if game.shown_unsaved}
        with suppress(NoughtsError):
            yield program
        view, file = program.view(), self.read_file()
        for game, (token, _) in before.items():
            if game.saved.token != token:
                self.origins[game.saved.token] = self.origins.get(token, token)
                REACHED["a copy"] += 1
        for token, (moves, _) in self.file.items():
            assert token in program.undone or file[token][0][: len(moves)] == moves
        program.games.add(program.series.game)
        if view.warnings:
            REACHED["unsaved"] += 1
        else:
            for game in program.games:
                assert file.get(game.saved.token, [()])[0] == game.record.moves
            for game in unsaved - {program.series.game}:
                assert game.record.moves == before[game][1]
            program.undone.clear()
        self.file = file

    @rule(which=EITHER, squares=some.lists(some.integers(0, 8), min_size=1, max_size=4))
    def move(self, which, squares):
        for square in squares:
            with self.acting(which) as program:
                position = program.session.view().scene.position
                if moves := position.moves:
                    program.session.apply(Play(moves[square % len(moves)], str(position)))

    @rule(which=EITHER, command=COMMANDS)
    def command(self, which, command):
        with self.acting(which) as program:
            if command == Action.UNDO:
                program.undone.add(program.series.game.saved.token)
            program.session.apply(command)

    @rule(which=EITHER, fate=some.sampled_from(["done", "late", "failed"]))
    def job(self, which, fate):
        with self.acting(which) as program:
            if task := program.session.task():
                program.late_tasks.append(task)
            if program.late_tasks and fate != "late":
                task = program.late_tasks.pop(0)
                REACHED["a late job"] += task is not program.session.task()
                if fate == "done":
                    program.session.finish(task, result_of(task))
                else:
                    task.finish(MemoryError())

    @rule(which=EITHER)
    def disk_fills_or_recovers(self, which):
        with self.acting(which) as program:
            program.disk_is_full = not program.disk_is_full
            shown = program.series.game.shown_unsaved and program.series.record.moves
        assert not shown or program.series.record.moves == shown

    @rule(which=EITHER, square=some.integers(0, 8))
    def both_move_while_one_cannot_save(self, which, square):
        self.programs[which].disk_is_full = True
        for mover in which, 1 - which:
            self.move(mover, [square + mover])
        self.disk_fills_or_recovers(which)

    @rule(which=EITHER, command=COMMANDS)
    def a_job_is_overtaken(self, which, command):
        self.command(which, Action.HINT)
        self.job(which, "late")
        self.command(which, command)
        self.move(1 - which, [0])
        self.job(which, "done")

    @rule()
    def lock_comes_or_goes(self):
        if self.lock:
            self.lock = self.lock.close()
        else:
            self.lock = sqlite3.connect(self.path, isolation_level=None)
            self.lock.execute("BEGIN EXCLUSIVE")

    @rule(which=EITHER)
    def crash_and_restart(self, which):
        old = self.programs[which]
        shown = old.view()
        self.file = self.read_file()
        old.store.database.close()
        self.programs[which] = new = Program(self.path, old.series.bookmark())
        if not (shown.warnings or new.store.trouble):
            assert (new.series.record, new.series.tally()) == (
                old.series.record,
                old.series.tally(),
            )

    @rule(which=EITHER, number=some.integers(1, 4), move=some.integers(0, 9))
    def look(self, which, number, move):
        with self.acting(which) as program:
            finished = (game := program.archive.game(number)) and not game.record.to_move
        before = self.file, program.series.record, program.series.bookmark(), program.series.tally()
        with self.acting(which):
            program.session.apply(Open(number) if finished else Action.REVIEW)
            do(program.session, ShowMove(move))
            program.session.apply(Action.END_REVIEW)
            REACHED["a look"] += 1
        series = program.series
        assert (self.file, series.record, series.bookmark(), series.tally()) == before

    @rule(which=EITHER, squares=some.lists(some.integers(0, 8), min_size=9, max_size=9))
    def a_game_on_the_ladder(self, which, squares):
        """Play one out, from wherever it stands. The next is at the level that was announced."""
        program = self.programs[which]
        self.command(which, Action.END_REVIEW)
        self.command(which, Change(Choices(opponent=Ladder.LADDER)))
        if not (program.series.record.rung and program.series.record.to_move):
            return
        name, board = program.series.record.seats.name, program.series.record.board
        before = program.archive.ladder.level(name, board)
        for square in squares:
            with self.acting(which):
                record, moves = program.series.record, program.series.record.position.moves
                if record.to_move == record.seats.mark:
                    program.session.apply(Play(moves[square % len(moves)]))
                elif record.to_move and (task := program.session.task()):
                    program.session.finish(task, moves[square % len(moves)])
        part = program.view().part
        if part.over and not program.series.record.practice:
            after = program.archive.ladder.level(name, board)
            assert after - before in {"won": (0, 1), "lost": (0, -1), "tied": (0,)}[part.outcome]
            assert after == (part.next_level or before)
            self.command(which, Action.NEW_GAME)
            assert program.series.record.rung == after
            REACHED["a new level"] += after != before

    @rule(which=EITHER, number=some.integers(0, 3), square=some.integers(0, 8))
    def a_branch(self, which, number, square):
        """Add a branch to the first game's review, which has all that either program has added."""
        program = self.programs[which]
        if program.view().warnings or not (game := program.archive.game(1)):
            return
        with self.acting(which):
            program.session.apply(Look(game.record, game.saved, number=number))
            study = program.session.analysis.branches
            if moves := study.here.position.moves:
                program.session.apply(Play(moves[square % len(moves)]))
            lines = program.session.analysis.branches.lines
            for branch in self.branches:
                assert any(line[: len(branch)] == branch for line in lines)
                REACHED["an old branch"] += 1
            if not program.view().warnings:
                self.branches |= dict.fromkeys(lines[1:])
            program.session.apply(Action.END_REVIEW)

    @rule(which=EITHER)
    def catch_up(self, which):
        with self.acting(which) as program:
            work(program.session)

    @invariant()
    def no_result_counts_twice(self):
        counted = [self.origins.get(token, token) for token, game in self.file.items() if game[1]]
        assert len(counted) == len(set(counted))
        REACHED["a result"] += bool(counted)
        for program in self.programs:
            if not program.view().warnings:
                self.file = self.read_file()
                results = sum(counts for _, counts in self.file.values())
                assert program.series.tally().total() <= results
                self.check_the_score(program)
                assert sum(sum(total[3:]) for total in program.archive.totals()) == results

    def check_the_score(self, program):
        """Nobody is shown more wins than were made under their name."""
        query = """SELECT count(*) FROM games WHERE NOT retry AND result IN ('x', 'o')
            AND CASE result WHEN mark THEN name ELSE opponent_name END = ?"""
        seats, tally = program.series.record.seats, program.series.tally()
        with closing(sqlite3.connect(self.path)) as own:
            (wins,) = (self.lock or own).execute(query, [seats.name]).fetchone()
        assert tally[seats.mark] <= wins
        REACHED["a score"] += tally[seats.mark]


def test_random_commands_jobs_failures_and_restarts():
    quietly = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    how = settings(max_examples=35, stateful_step_count=30, **quietly)
    run_state_machine_as_test(seed(0)(TwoPrograms), settings=how)
    assert len(+REACHED) == 8, REACHED
