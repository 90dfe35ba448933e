"""Running errands off the thread that draws."""

from contextlib import suppress
from threading import Event, Thread

from PySide6.QtCore import QObject, Qt, Signal

from noughts.play.session.errands import Errand
from noughts.play.session.jobs import Interrupted, JobRunner


class JobThread(QObject):
    """A thread for each errand. The session is only touched back on the thread that draws."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject, runner: JobRunner) -> None:
        super().__init__(parent)
        self._runner = runner
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, errand: Errand) -> None:
        cancelled = Event()

        def run() -> None:
            with suppress(Interrupted):
                outcome = self._runner.run(errand.task.job, errand.stop_unless_wanted)
                cancelled.wait(errand.seconds_left)
                self._finished.emit(errand, outcome)

        def stop() -> None:
            cancelled.set()
            thread.join()  # so that two jobs never share the runner

        thread, errand.on_cancel = Thread(target=run, daemon=True), stop
        thread.start()

    def _deliver(self, errand: Errand, outcome: object) -> None:
        errand.deliver(outcome)
