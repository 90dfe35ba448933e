"""The console's end of a session: it runs each job at once, and says when saving fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Self

from noughts.coach.words import BY_NUMBER
from noughts.common.errors import StoreBusyError
from noughts.play.session.activity import Context
from noughts.play.session.archive import Archive
from noughts.play.session.jobs import JobRunner
from noughts.play.session.session import Session
from noughts.play.store.store import Store
from noughts.screens.console import terminal
from noughts.screens.console.terminal import Answer, say, warn

RETRY_SECONDS = 0.5


class Driver:
    """The console's driver. Leaving its `with` block ends any bot, and finishes saving."""

    def __init__(self, store: Store, rng: Random, *, trust: bool = False) -> None:
        """The store is the driver's to close. With `trust`, Python bots are not confined."""
        self._store, self._runner = store, JobRunner(trust=trust, warn=warn)
        self.context = Context(Archive(store), rng, BY_NUMBER)
        self._warned: tuple[str, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Say so if the last moves could not be saved."""
        self._runner.close()
        self._store.close()

    def work(self, session: Session) -> bool:
        session.refresh()
        if task := session.task():
            session.finish(task, self._runner.run(task.job))
        self.show_warnings()
        return task is not None

    def catch_up(self, session: Session) -> None:
        while self.work(session):
            pass

    def ask(self, question: str, read: Callable[[str], Answer], default: str = "") -> Answer:
        """Ask a question. While saving fails the prompt says so, and the wait is used to retry."""
        self.show_warnings()
        label = "[unsaved] " if self._store.trouble else ""
        return terminal.ask(label + question, read, default, self._waiting)

    def show_warnings(self) -> None:
        """Print the warnings that are new, and say when the last of them is over."""
        warnings = self.context.archive.warnings
        for warning in warnings:
            if warning not in self._warned:
                is_a_delay = isinstance(self._store.trouble, StoreBusyError)
                (say if is_a_delay else warn)(warning)
        if len(warnings) < len(self._warned):
            say("Saving has caught up.")
        self._warned = warnings

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        """Keep trying to save while a person thinks, and then see what others have done."""
        if not self._store.is_behind:
            yield
        else:
            from threading import Event, Thread

            def retry() -> None:
                while self._store.is_behind and not answered.wait(RETRY_SECONDS):
                    self._store.sync()

            answered, thread = Event(), Thread(target=retry, daemon=True)
            thread.start()
            try:
                yield
            finally:
                answered.set()
                thread.join()
        self._store.sync()
