"""A real `noughts web` for the tests, and a bare client of its socket."""

import json
import multiprocessing
import os
import secrets
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote, urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from noughts.screens.browser.server import limits
from noughts.screens.cli import main
from tests.conftest import eventually

# To import aiohttp takes longer than most tests. So, where it can be, that is done once and forked.
PROCESSES = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload([__name__, "noughts.screens.browser.server.launch"])


def be_the_server(argv, home, own_limits, logs):
    os.environ["NOUGHTS_HOME"] = home
    vars(limits).update(own_limits)
    sys.stdout, sys.stderr = ((logs / name).open("w", 1, "utf-8") for name in ("out", "err"))
    os.dup2(sys.stderr.fileno(), 2)  # for its workers
    sys.exit(main(argv))


class Server:
    """`limits` replace those of the same names, so that a test can reach them."""

    def __init__(self, *flags, port=0, home=None, **limits):
        self.home = str(home or os.environ["NOUGHTS_HOME"])
        self._flags, self._limits, self.port = flags, limits, port
        self.start()

    @classmethod
    def at(cls, owners_address):
        """Talk to a server that was started in another way."""
        server = cls.__new__(cls)
        server.owners_address, server.port = owners_address, urlsplit(owners_address).port
        server.address = f"http://127.0.0.1:{server.port}"
        return server

    def start(self):
        """Start it, on the same port as before if this is a restart."""
        argv = map(str, ["web", "--no-open", "--port", self.port, "--time", 0.1, *self._flags])
        self._logs = Path(mkdtemp(dir=Path(self.home).parent))
        arguments = list(argv), self.home, self._limits, self._logs
        self.process = PROCESSES.Process(target=be_the_server, args=arguments)
        self.process.start()
        assert eventually(lambda: "\n" in self._log("out")), self._log("err")
        self.owners_address = self._log("out").splitlines()[0].split()[-1]
        self.port = self.port or urlsplit(self.owners_address).port
        self.address = f"http://127.0.0.1:{self.port}"

    def stop(self, how="terminate"):
        """Return what it printed to standard error."""
        getattr(self.process, how)()
        self.process.join(60)
        assert not self.process.is_alive()
        return self._log("err")

    def _log(self, name):
        path = self._logs / name
        return path.read_text("utf-8") if path.exists() else ""

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def thinkers(self):
        return [each for each in self.workers() if "--multiprocessing-fork" in each.cmdline()]

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def visitor(self):
        """Return a new browser's secret."""
        return secrets.token_urlsafe(16)

    def owner(self, secret=None, key=None):
        """Open the owner's address in a browser, and return that browser's secret."""
        secret, key = secret or self.visitor(), key or self.owners_address.partition("#key=")[2]
        page = Client(self, secret, "/history", key=key)
        with page.socket, suppress(ConnectionClosed):
            page.next("options")
        return secret

    def load(self, secret, data, page="/analysis"):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers = {"Origin": self.address, "Authorization": f"Bearer {secret}"}
        connection.request("POST", f"/load?page={quote(page)}", data, headers)
        with closing(connection):
            return json.load(connection.getresponse())


class Client:
    """A page that the server has let in or turned away, which it does only after the handshake."""

    def __init__(self, server, secret, page="/", origin=None, query="", cookie=None, key=None):
        self.socket = connect(
            f"ws://127.0.0.1:{server.port}/socket?page={quote(page)}{query}",
            origin=origin or server.address,
            subprotocols=["noughts", *([f"key.{key}"] if key else []), secret],
            additional_headers={"Cookie": cookie} if cookie else {},
            proxy=None,
            close_timeout=1,
        ).__enter__()
        self._unread = []
        with suppress(ConnectionClosed):
            self._unread.append(self._receive())

    def _receive(self):
        return json.loads(self.socket.recv(timeout=30))

    def send(self, do, **fields):
        self.socket.send(json.dumps({"do": do, **fields}))
        return self

    def next(self, kind="view", when=lambda _: True):
        while True:
            message = self._unread.pop() if self._unread else self._receive()
            if message["type"] == kind and when(message):
                return message

    def choose(self, setting, value):
        return self.send("Choose", setting=setting, value=value)

    def press(self, action):
        return self.send("Press", action=action)

    def turn(self):
        """Go on to the review or the tutorial that the server has given an address."""
        self.cover = self.next("turn")["cover"]
        return self.send("Visit", cover=self.cover)

    def view(self, when=lambda _: True):
        return self.next(when=lambda message: when(message["view"]))["view"]

    def after_move(self, number):
        return self.view(lambda view: len(view["part"]["moves"]) == number)

    def play(self, cell):
        """Wait for our turn, move, and return the view that shows the move."""
        seen = self.view(lambda view: view["scene"]["playable"])["scene"]["position"]["line"]
        return self.send("Play", move=cell, seen=seen).view(lambda at: at["scene"]["last"] == cell)


def game_by_link(server, client, host=None):
    host, guest = host or server.visitor(), server.visitor()
    path = client(server, host).send("Invite").next("go")["path"]
    client(server, guest, path).send("Join", name="Bob").next(when=seated_as("guest"))
    return path, host, guest


def seated_as(role):
    return lambda message: message["link"]["role"] == role


def against_the_expert(page, board, cell):
    """Open a game with one move, which leaves the expert to think."""
    page.choose("opponent", "expert").choose("board", board)
    page.next(when=lambda message: message["game"]["code"] == board)
    page.send("Play", move=cell).after_move(1)
    return page


def history(client, server, secret, **options):
    return client(server, secret, "/history", **options).next("history")


def listed(page):
    return page.next("history")["listing"]["games"]


def thinking_for_ever(page):
    """Nothing can be proven in this game, so the expert takes all the time that it is given."""
    return against_the_expert(page, "15x15-5", "h8")


def has_replied(page):
    return page.after_move(2)


def why_closed(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.next("nothing")
    return closed.value.rcvd
