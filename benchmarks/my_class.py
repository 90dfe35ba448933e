"""My class in Chromium, beside the command: the time for thirty, and the tab's memory."""

import shutil
import subprocess
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.checking import EXAMPLES, changed_starters
from benchmarks.measure import NOUGHTS
from benchmarks.site import ROOT, Host, newcomer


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


def marked(page: Page, address: str, download: Path) -> tuple[str, float, float]:
    """Return the marks, the seconds that they took, and the most memory meanwhile."""
    page.goto(f"{address}/site/#/class")
    page.wait_for_timeout(4000)  # in which a teacher finds the file
    began, most = perf_counter(), 0.0
    page.get_by_label("Class download").set_input_files(download)
    while not page.locator("#marks:not([hidden]) #save-marks:enabled").count():
        most = max(most, megabytes())
        page.wait_for_timeout(1000)
    took = perf_counter() - began
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save marks").click()
    return Path(saving.value.path()).read_text("utf-8"), took, most


def run(full: bool) -> None:
    """Build the site, and mark a class both ways."""
    subprocess.run(["make", "--silent", "site"], cwd=ROOT, check=True)
    host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    Thread(target=host.serve_forever, daemon=True).start()
    with TemporaryDirectory() as name, sync_playwright() as tool:
        for students in (30, 150) if full else (30,):
            download = mixed_class(Path(name), students)
            with newcomer(tool) as page:
                rows, took, most = marked(page, f"http://127.0.0.1:{host.server_port}", download)
            print(f"{students} students: {took:.0f} s, in at most {most:.0f} MB", flush=True)
            if students == 30:
                began, command = perf_counter(), [NOUGHTS, "check", download.name, "--csv"]
                own = subprocess.run(command, cwd=name, capture_output=True, text=True, check=False)
                print(f"{took / (perf_counter() - began):.1f} of the command's time")
                print(f"the rows are {'the same' if own.stdout == rows else 'DIFFERENT'}")
    host.shutdown()
