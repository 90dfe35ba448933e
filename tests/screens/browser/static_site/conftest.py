"""The page's own fixtures, with a static host in place of the server."""

import pytest

from tests.screens.browser.static_site.hosting import Host


@pytest.fixture
def server():
    yield (host := Host())
    host.stop()
