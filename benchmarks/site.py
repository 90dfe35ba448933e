"""The site in Chromium, beside a page that only starts Pyodide: bytes, the first reply, search."""

import gzip
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import sleep

import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.measure import NOUGHTS, seconds

ROOT = Path(__file__).parent.parent
FOLDERS = {"site": ROOT / "build/site", "pyodide": ROOT / "node_modules/pyodide"}
BARE = {
    "/bare/": """<script>new Worker("worker.js", {type: "module"}).onmessage = () =>
        (window.took = performance.now())</script>""",
    "/bare/worker.js": """import { loadPyodide } from "/pyodide/pyodide.mjs";
        (await loadPyodide()).runPython("1"); postMessage(0)""",
}
# It taps as soon as there is a square, and notes when the other side's mark is there.
TAPPER = """new MutationObserver(() => {
    const square = document.querySelector('[aria-label="b2, empty"]');
    if (square && !window.tapped) window.tapped = square.click() ?? true;
    if (document.querySelector('[aria-label$=", O"]')) window.took ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
PRESSED = """([button, shown]) => new Promise((done) => {
    const [began, part] = [performance.now(), document.getElementById(shown)];
    document.getElementById(button).click();
    new MutationObserver(() => part.hidden || done(performance.now() - began))
        .observe(part, {attributes: true});
})"""
SEARCH = """
import time
from noughts import Position, Rules
from noughts.engine.budget import Budget
from noughts.rules.game_type import GameType
def seconds(text):
    position = Position.parse(text) if isinstance(text, str) else Position(text)
    start = time.perf_counter()
    GameType.of(position).solver().best_moves(position, Budget.of_positions(6000))
    return time.perf_counter() - start
five = Position(Rules(15, 15)).play("h8").play("i9").play("h9").play("h7")
took = sum(min(seconds(it) for _ in range(3)) for it in (str(five), Rules(7, 7), "ultimate"))
"""


class Host(BaseHTTPRequestHandler):
    """A static host that compresses, as most do. All its answers share one line of some speed."""

    sent: Counter[str] = Counter()  # noqa: RUF012
    bytes_a_second, line = 0.0, Lock()

    def do_GET(self) -> None:
        """Send a file, unless the browser has it."""
        body = compressed(self.path)
        status = 404 if body is None else 304 if "If-None-Match" in self.headers else 200
        self.send_response(status)
        self.send_header("ETag", '"1"')
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Type", guess_type(self.path)[0] or "text/html")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for at in range(0, len(body) if status == 200 else 0, 16_384):
            piece = body[at : at + 16_384]
            with self.line:
                sleep(len(piece) / self.bytes_a_second if self.bytes_a_second else 0)
                self.sent[self.path] += len(piece)
            self.wfile.write(piece)

    def log_message(self, *_: object) -> None:
        """Be quiet."""


@cache
def compressed(path: str) -> bytes | None:
    """Return the file at a path."""
    if path in BARE:
        return gzip.compress(BARE[path].encode())
    folder, _, name = path[1:].partition("/")
    file = FOLDERS.get(folder, ROOT / "none") / (name or "index.html")
    return gzip.compress(file.read_bytes(), 6) if file.is_file() else None


@contextmanager
def newcomer(tool: Playwright) -> Iterator[Page]:
    """Start a browser with a profile of its own, and so with a real cache."""
    with TemporaryDirectory() as profile:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = tool.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=quiet
        )
        browser.add_init_script(TAPPER)
        yield browser.pages[0]
        browser.close()


def seconds_to_start(page: Page, address: str) -> float:
    """Open a page, and wait for its first reply. Then leave the site on an empty board."""
    page.goto("about:blank")
    page.wait_for_timeout(500)
    page.goto(address)
    while not (took := page.evaluate("window.took")):
        page.wait_for_timeout(100)
    if "site" in address:
        page.get_by_role("button", name="Undo").click()
        page.get_by_role("button", name="b2, empty").wait_for()
    return took / 1000


def megabytes() -> float:
    """Return the private memory of the largest tab."""
    tabs = (
        it
        for it in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(it.cmdline())
    )
    return max(it.memory_full_info().uss for it in tabs) / 1e6


def search(page: Page, address: str) -> tuple[float, float]:
    """Return the time of the same searches in the site's Python, and in this one."""
    script = """async ([base, code]) => {
        const { startPython, unpacked } = await import(`${base}site/static/python.js`);
        const usual = fetch;
        window.fetch = async (address) => unpacked(String(address), await usual(address));
        const importing = (name) => import(base + name);
        return (await startPython(base, "play.bin", importing)).runPython(code + "took");
    }"""
    (version,) = (it.name for it in FOLDERS["site"].iterdir() if it.is_dir())
    page.goto(f"{address}/bare/")
    native = subprocess.check_output([sys.executable, "-c", f"{SEARCH}print(took)"])
    return page.evaluate(script, [f"{address}/site/{version}/", SEARCH]), float(native)


def a_pupils_waits(page: Page, address: str) -> None:
    """Time Check and Run on the starter, each after a pause in which a pupil would read or type."""

    def wait_for(button: str, shown: str) -> float:
        page.wait_for_timeout(3000)
        return page.evaluate(PRESSED, [button, shown]) / 1000

    page.goto(f"{address}/site/#/check")
    page.get_by_role("button", name="Use the starter").click()
    command = NOUGHTS, "check", ROOT / "examples/starter.py"
    turns = [
        (wait_for("run-check", "report"), wait_for("run", "typing"), seconds(*command))
        for _ in range(6)
    ]
    check, first_output, native = map(median, zip(*turns[1:], strict=True))
    print(f"Check: {check:.2f} s, the command {native:.2f} s: {check / native:.2f}")
    print(f"Run's first output: {first_output:.2f} s: {first_output / native:.2f} of the command")


def run(full: bool) -> None:
    """Build the site, and measure it."""
    subprocess.run(["make", "--silent", "site"], cwd=ROOT, check=True)
    host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    Thread(target=host.serve_forever, daemon=True).start()
    address, first = f"http://127.0.0.1:{host.server_port}", {}
    with sync_playwright() as tool:
        for speed in 0, 10e6 / 8:
            for name in "bare", "site":
                Host.bytes_a_second = speed
                Host.sent.clear()
                with newcomer(tool) as page:
                    wait, until_then = (
                        seconds_to_start(page, f"{address}/{name}/"),
                        Host.sent.total(),
                    )
                    page.wait_for_timeout(3000)  # for what is fetched for use with no network
                    first[name] = wait, until_then / 1e6, Host.sent.total() / 1e6, megabytes()
        for name, figures in first.items():
            print(
                "{}, at 10 Mbit/s: {:.1f} s and {:.2f} MB; {:.2f} MB in all; {:.0f} MB held".format(
                    name, *figures
                )
            )
        print(f"bytes: {first['site'][2] / first['bare'][2]:.2f} of the bare runtime's")
        Host.bytes_a_second = 0
        with newcomer(tool) as page:
            turns = [
                [seconds_to_start(page, f"{address}/{it}/") for it in first]
                for _ in range(12 if full else 7)
            ]
            bare, ours = map(median, zip(*turns[2:], strict=True))
            print(f"warm: first reply {ours:.2f} s, bare start {bare:.2f} s: {ours / bare:.2f}")
            page.get_by_role("button", name="Five in a row").click()
            page.get_by_label("Opponent").select_option("expert")
            while not page.locator("#actions .primary").count():
                page.wait_for_timeout(1500)
                page.get_by_role("button", name=", empty").nth(90).click()
            page.get_by_role("button", name="See why").press("Enter")
            page.wait_for_timeout(10_000)
            print(f"held after a game of five in a row and its review: {megabytes():.0f} MB")
            ours, native = search(page, address)
            print(f"search: {ours:.2f} s, and {native:.2f} s in native Python: {ours / native:.2f}")
        with newcomer(tool) as page:
            a_pupils_waits(page, address)
    host.shutdown()
