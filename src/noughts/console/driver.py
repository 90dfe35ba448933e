"""The console's end of a session: it runs each job at once, and prints each warning once."""

from typing import Self

from noughts.console.terminal import warn
from noughts.session.activity import Activity
from noughts.session.archive import Archive
from noughts.session.jobs import Workshop, why_it_failed


class Driver:
    """Leaving its `with` block ends any bot, and finishes saving."""

    def __init__(self, archive: Archive) -> None:
        """The archive is the driver's to close."""
        self.archive = archive
        self._workshop = Workshop()
        self._warned: set[str] = set()

    def __enter__(self) -> Self:
        """Nothing needs starting."""
        return self

    def __exit__(self, *_: object) -> None:
        """Say so if the last moves could not be saved."""
        self._workshop.close()
        self.archive.close()
        self.show_warnings()

    def work(self, session: Activity) -> bool:
        """Do the session's most urgent job, and tell whether there was one."""
        job = session.pending()
        if job:
            try:
                result = self._workshop.do(job)
            except Exception as error:
                session.fail(job, why_it_failed(error))
            else:
                session.finish(job, result)
        self.show_warnings()
        return job is not None

    def catch_up(self, session: Activity) -> None:
        """Do all of the session's jobs."""
        while self.work(session):
            pass

    def show_warnings(self) -> None:
        """Print the warnings that are new."""
        for warning in self.archive.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                warn(warning)
