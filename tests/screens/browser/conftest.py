"""Servers and bare clients, which end with their test."""

import pytest

from tests.screens.browser.server.serving import Client, Server


@pytest.fixture
def serve():
    servers = []

    def serve(*flags, **limits):
        servers.append(Server(*flags, **limits))
        return servers[-1]

    yield serve
    for errors in [server.stop() for server in servers]:
        assert "Traceback" not in errors


@pytest.fixture
def client():
    clients = []

    def client(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield client
    for each in clients:
        each.socket.close()
