"""The server among other servers, networks and names."""

import json
import socket
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from noughts.bots import process_tree
from noughts.screens.browser.server import launch, limits, network
from tests.screens.browser.server.serving import (
    why_closed,
)


def test_only_its_own_names_are_served(serve):
    server = serve()
    for host in "localhost", "LOCALHOST.:80", socket.gethostname(), "192.168.1.7:3333", "[::1]:1":
        policy = server.get("/", Host=host).headers["Content-Security-Policy"]
        assert f"ws://{host} " in policy
    for host in "elsewhere.example", "localhost.example", "127.0.0.1.example", "localhost; x":
        refusal = server.get("/", Host=host)
        assert (refusal.status, b"--url" in refusal.body) == (421, True)


def test_a_silent_connection_is_closed_and_a_page_is_not(serve, client):
    server = serve(SILENT_SECONDS=1)
    page = client(server, server.visitor())
    silent = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    with silent, suppress(ConnectionResetError):
        assert silent.recv(1) == b""
    full = json.dumps({"do": "Ping"}).ljust(limits.MESSAGE_BYTES)
    page.socket.send(full)
    assert page.next("pong")
    page.socket.send(full + " ")
    assert why_closed(page).code == 1009


def test_the_owner_signs_other_browsers_out_for_good(serve, client):
    def is_owner(secret):
        return client(server, secret, "/history").next("history")["is_owner"]

    server = serve()
    own, lost, visitor = server.owner(), server.owner(), server.visitor()
    still_open = client(server, lost)
    still_open.view()
    assert client(server, visitor, "/history").send("SignOthersOut").next("refused")
    client(server, own, "/history").send("SignOthersOut").next("notice")
    why_closed(still_open)
    assert [is_owner(it) for it in (own, lost, server.owner())] == [True, False, False]
    server.stop("kill")
    server.start()
    assert [is_owner(it) for it in (own, lost)] == [True, False]


def test_the_likeliest_address_comes_first_and_the_others_too(monkeypatch):
    networks = {
        "wg0": "10.8.0.2",
        "VirtualBox Host-Only Network": "192.168.56.1",
        "tailscale0": "100.64.0.3",
        "Wi-Fi": "192.168.1.7",
        "lo": "127.0.0.1",
    }
    entries = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in networks.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(networks, SimpleNamespace(isup=True))
    )
    site = network.site_of(SimpleNamespace(getsockname=lambda: ("::", 80)), "::", None)
    assert (site.address, len(site.others)) == ("http://192.168.1.7:80", 3)


def test_the_qr_code_brings_its_own_colours_and_a_whole_quiet_zone(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    launch._print_qr("http://192.168.1.7:3333")
    lines = capsys.readouterr().out.splitlines()
    assert all(line.startswith(launch.WHITE_ON_BLACK + "\N{FULL BLOCK}" * 4) for line in lines[:-1])


@pytest.mark.parametrize(("text", "cores"), [("50000 100000", 1), ("max 100000", 8), ("-1 1", 8)])
def test_a_containers_quota_is_respected(monkeypatch, tmp_path, text, cores):
    (quota := tmp_path / "cpu.max").write_text(text)
    monkeypatch.setattr(process_tree, "QUOTA_FILES", [[quota]])
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: range(8), raising=False)
    assert process_tree.usable_cores() == cores
