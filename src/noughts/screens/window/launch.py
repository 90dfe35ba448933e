"""Starting Qt, or saying in a line or two why it cannot start. Importing this loads no Qt."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import TYPE_CHECKING

from noughts.common.errors import LaunchError
from noughts.play.session.jobs import JobRunner
from noughts.play.settings import Choices
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import Store
from noughts.rules.record import Record
from noughts.screens.extras import how_to_install

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication, QWidget

INSTALL_LIBRARIES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1"
    " libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
NO_DISPLAY = "There is no display for the window. Start it on a desktop, or play here with: noughts"


def classic() -> int:
    application = _start_qt()
    from noughts.screens.window.bare import ClassicWindow

    return _run(application, ClassicWindow())


def full(
    choices: Choices, start: SavedGame | Record | None, rng: Random, store: Store, runner: JobRunner
) -> int:
    application = _start_qt()
    from noughts.screens.window.full import FullWindow

    return _run(application, FullWindow(choices, start, rng, store, runner))


def _start_qt() -> "QApplication":
    """Create the application, or raise LaunchError."""
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ModuleNotFoundError:
        cure = how_to_install("gui", "make window")
        raise LaunchError(f"The window needs Qt, which is not installed.\n{cure}") from None
    except ImportError as error:
        raise LaunchError(f"Qt cannot be loaded: {error}\n{INSTALL_LIBRARIES}") from None
    screens = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise LaunchError(NO_DISPLAY)

    def exit_if_fatal(kind: QtMsgType, _context: object, _message: str) -> None:
        """Qt aborts the process when this returns from a fatal message, so it cannot raise."""
        if kind == QtMsgType.QtFatalMsg:
            print(f"noughts: {_why_no_platform()}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(exit_if_fatal)
    application = QApplication(["Noughts"])
    qInstallMessageHandler(None)
    return application


def _why_no_platform() -> str:
    """Qt's own message may blame the wrong library; loading its X11 plugin names the right one."""
    import ctypes

    from PySide6.QtCore import QLibraryInfo

    if sys.platform == "linux":
        plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
        try:
            ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")
        except OSError as error:
            return f"Qt lacks a system library: {error}\n{INSTALL_LIBRARIES}"
    return "Qt cannot open the display. Check DISPLAY and QT_QPA_PLATFORM, or play with: noughts"


def _run(application: "QApplication", window: "QWidget") -> int:
    """Show the window until it is closed, or a signal ends the program."""
    window.show()
    with _signals_end(application):
        code = application.exec()
    window.close()
    return code


@contextmanager
def _signals_end(application: "QApplication") -> Iterator[None]:
    """Let Ctrl-C through. Python sees signals only while it runs, so a socket wakes it up."""
    import socket

    from PySide6.QtCore import QSocketNotifier

    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(1))
        for number in signal.valid_signals():
            if callable(signal.getsignal(number)):
                signal.signal(number, lambda caught, _: application.exit(128 + caught))
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
