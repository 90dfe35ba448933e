"""My class in Chromium, beside the command: the time for thirty, and the tab's memory."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, sleep
from typing import Any
from urllib.request import urlopen

import psutil
from websockets.sync.client import ClientConnection, connect

from benchmarks.checking import EXAMPLES, changed_starters
from benchmarks.measure import NOUGHTS
from benchmarks.site import ROOT, Host

FINDING_SECONDS = 10  # from starting the browser, in which a teacher finds the download
MARKED = "#marks:not([hidden]) #save-marks:enabled"


def mixed_class(folder: Path, students: int) -> Path:
    """Zip some changed starters, of which one in five gives way to a game for two."""
    own = changed_starters(folder / f"class{students}", students)
    games = sorted((EXAMPLES / "steps").glob("[1-5]_*.py"))
    for number in range(0, students, 5):
        shutil.copy(games[number // 5 % len(games)], own / f"pupil{number}.py")
    return Path(shutil.make_archive(str(own), "zip", own))


def megabytes() -> float:
    """Return the private memory of the page and its frames."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        try:
            if "--type=renderer" in " ".join(process.cmdline()):
                total += process.memory_full_info().uss
        except psutil.Error:  # a frame has just ended
            continue
    return total / 1e6


class Tab:
    """A page, driven directly. Playwright would attach to every frame, and slow its start."""

    def __init__(self, line: ClientConnection, downloads: Path) -> None:
        self._line, self._downloads = line, downloads
        self._call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))

    def give(self, download: Path) -> None:
        field = self._value("document.getElementById('class-files')")["objectId"]
        self._call("DOM.setFileInputFiles", files=[str(download)], objectId=field)

    def press(self, button: str) -> None:
        self._value(f"document.getElementById('{button}').click()")

    def seconds_until(self, selector: str) -> float:
        began = perf_counter()
        while not self._has(selector):
            sleep(0.2)
        return perf_counter() - began

    def megabytes_until(self, selector: str) -> float:
        """Return the most memory meanwhile. To read it is slow, so the ratio is timed apart."""
        most = 0.0
        while not self._has(selector):
            most = max(most, megabytes())
            sleep(0.5)
        return most

    def marks(self) -> str:
        self.press("save-marks")
        while not (saved := self._downloads / "marks.csv").exists():
            sleep(0.2)
        return saved.read_text("utf-8")

    def _has(self, selector: str) -> bool:
        return "objectId" in self._value(f"document.querySelector('{selector}')")

    def _value(self, expression: str) -> Any:
        return self._call("Runtime.evaluate", expression=expression)["result"]

    def _call(self, method: str, **params: object) -> Any:
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._line.recv())["result"]


@contextmanager
def marking(address: str, download: Path) -> Iterator[Tab]:
    """Open the page in a new browser, and give it a download."""
    flags = "--headless --no-sandbox --disable-background-networking --disable-component-update"
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        command = ["chromium", *flags.split(), "--remote-debugging-port=0"]
        command += [f"--user-data-dir={name}", address]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                sleep(FINDING_SECONDS)
                port = Path(name, "DevToolsActivePort").read_text().split()[0]
                with urlopen(f"http://127.0.0.1:{port}/json") as targets:
                    page = next(it for it in json.load(targets) if it["type"] == "page")
                with connect(page["webSocketDebuggerUrl"], proxy=None) as line:
                    (tab := Tab(line, Path(name))).give(download)
                    yield tab
            finally:
                browser.terminate()


def ratio(address: str, download: Path) -> float:
    """Mark a class both ways."""
    with marking(address, download) as tab:
        took, rows = tab.seconds_until(MARKED), tab.marks()
    began, command = perf_counter(), [NOUGHTS, "check", download.name, "--csv"]
    own = subprocess.run(command, cwd=download.parent, capture_output=True, text=True, check=False)
    same, commands = "the same" if own.stdout == rows else "DIFFERENT", perf_counter() - began
    print(f"{took:.1f} s, and the command {commands:.1f} s; the rows are {same}", flush=True)
    return took / commands


def run(full: bool) -> None:
    subprocess.run(["make", "--silent", "site"], cwd=ROOT, check=True)
    host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    Thread(target=host.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{host.server_port}/site/#/class"
    with TemporaryDirectory() as name:
        thirty = mixed_class(Path(name), 30)
        print(f"{median(ratio(address, thirty) for _ in range(5)):.2f} of the command's time")
        if full:
            with marking(address, thirty) as tab:
                print(f"30 students: at most {tab.megabytes_until(MARKED):.0f} MB")
                tab.press("to-tournament")
                began, most = perf_counter(), tab.megabytes_until("#arena:not([hidden])")
                print(f"their tournament: {most:.0f} MB, and {perf_counter() - began:.0f} s")
            with marking(address, mixed_class(Path(name), 150)) as tab:
                print(f"150 students: at most {tab.megabytes_until(MARKED):.0f} MB")
    host.shutdown()
