"""Play a game in Chromium against the `noughts` on the PATH, and find it in the history."""

import shutil
import subprocess

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
serve = ["noughts", "web", "--port", "0", "--no-open"]
with (
    subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server,
    sync_playwright() as tool,
):
    try:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = tool.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        page.goto(server.stdout.readline().split()[-1])
        status = page.get_by_role("status")
        for _ in range(9):
            page.wait_for_selector("#board.playable, #actions .primary")
            if "turn" not in status.inner_text():
                break
            square = page.get_by_role("button", name=", empty").first
            cell = square.get_attribute("aria-label").partition(",")[0]
            square.click()
            expect(page.get_by_role("button", name=f"{cell}, X")).to_be_visible()
        print(status.inner_text())
    finally:
        server.terminate()
newest = subprocess.check_output(["noughts", "history", "--json"], text=True).splitlines()[-1]
assert '"o": "ladder"' in newest and '"playing"' not in newest, newest
