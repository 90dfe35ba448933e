"""The page in `static/`, and all that it talks to, whichever way its messages are carried.

`lobby.Lobby` is the way in. `web` carries the messages over a socket, and `site` to a worker.
"""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
ICON = Path(__file__).parents[2] / "icon.svg"
