"""Servers and bare clients, which end with their test."""

import os

import pytest

from tests.web.serving import Client, Server


@pytest.fixture
def serve():
    servers = []

    def serve(*flags, **limits):
        servers.append(Server(*flags, **limits))
        return servers[-1]

    yield serve
    for errors in [server.stop() for server in servers]:
        # On Windows, a worker that is still starting when its server is ended says so.
        orphans = errors.count("in spawn_main") if os.name == "nt" else 0
        assert errors.count("Traceback") == orphans, errors


@pytest.fixture
def client():
    clients = []

    def client(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield client
    for each in clients:
        each.socket.close()
