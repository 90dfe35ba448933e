"""A room: one person's session at one address, the pages that show it, and its job."""

import asyncio
from typing import Any, NamedTuple

from noughts import clock
from noughts.formats.files import as_text
from noughts.session.commands import Command, Handover
from noughts.session.link_seat import LinkSeat
from noughts.session.session import Session
from noughts.session.tasks import Task
from noughts.store.store import Store
from noughts.web import limits, messages
from noughts.web.addresses import Site
from noughts.web.outbox import Outbox, Screen
from noughts.web.pages import analysis_path
from noughts.web.people import Browser, People
from noughts.web.pools import WorkerPools
from noughts.web.tables import LinkTable, Table


class Services(NamedTuple):
    """What every room uses."""

    site: Site
    store: Store
    outbox: Outbox
    pools: WorkerPools
    people: People


class Room:
    """A game is played at a `table`, which two rooms share if it is by link."""

    def __init__(
        self, services: Services, browser: Browser, session: Session, table: Table | None = None
    ) -> None:
        """Start with no page."""
        self.browser, self.session, self.table = browser, session, table
        self.screens: set[Screen] = set()
        self.empty_since = clock.elapsed()
        self.loads = limits.Allowance(limits.LOADS_A_SECOND, limits.LOAD_BURST)
        self._services = services
        self._task: Task[Any] | None = None
        self._running: asyncio.Task[None] | None = None

    def enter(self, screen: Screen) -> None:
        """Show the session to one more page."""
        self.screens.add(screen)
        if self.table:
            self.table.viewers[self.browser] = self.show
        self._show_everyone()

    def exit(self, screen: Screen) -> None:
        """Let a page go. The session stays as it is, to be there after a reload."""
        self.screens.discard(screen)
        self.empty_since = clock.elapsed()
        if not self.screens:
            self.show()  # which stops its job
            if self.table:
                del self.table.viewers[self.browser]
                self.table.show_everyone()

    def apply(self, command: Command) -> Handover | None:
        """Carry out a page's command, and return any that is left for another page."""
        left = self.session.apply(command)
        self.changed()
        return left

    def changed(self) -> None:
        """Have the table saved, and then shown."""
        if self.table:
            self.table.save()
        self._show_everyone()

    def show(self) -> None:
        """Send each page the view, and work on what the session wants, while anyone looks."""
        if isinstance(self.table, LinkTable) and isinstance(self.session.main, LinkSeat):
            self.session.main.role = self.table.role_of(self.browser)
        for screen in self.screens:
            self._services.outbox.send(screen, self._message)
        task = self.session.task() if self.screens else None
        if task is not self._task:
            if self._running:
                self._running.cancel()
            self._task = task
            self._running = asyncio.create_task(self._run(task)) if task else None

    def _show_everyone(self) -> None:
        """Show this room, and any other at its table."""
        (self.table.show_everyone if self.table else self.show)()

    def _message(self) -> messages.ViewMessage:
        """Describe the view, and all that goes round it."""
        session, table, view = self.session, self.table, self.session.view()
        record = link = copyable = None
        if isinstance(table, LinkTable) and isinstance(session.main, LinkSeat):
            link, played = table.status(session.main), table.series.record
            record = played if played.moves and played.to_move is None else None
        if analysis := session.analysis:
            record = analysis.branches.line
            copyable = messages.Copyable(as_text(record), str(analysis.branches.here.position))
        return messages.ViewMessage(
            view,
            messages.buttons(view.actions, view.default_action),
            messages.shown_settings(table.series.settings) if table else None,
            link,
            self._services.site.address + analysis_path(record) if record else None,
            copyable,
        )

    async def _run(self, task: Task[Any]) -> None:
        """Have a job done, and give the session its result."""
        due = clock.elapsed() + task.pause
        try:
            result, task.hurried = await self._services.pools.run(task.job, self.browser.person)
        except Exception as error:
            task.fail(error)
        else:
            await asyncio.sleep(due - clock.elapsed())
            self.session.finish(task, result)
        self._task = self._running = None
        self.changed()
