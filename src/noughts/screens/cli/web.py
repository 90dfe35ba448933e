"""The command that serves the browser game: `web`."""

from argparse import Namespace
from importlib.util import find_spec

from noughts.common.errors import LaunchError
from noughts.play.store.database import default_path
from noughts.screens.extras import how_to_install


def web(arguments: Namespace) -> int:
    if not all(map(find_spec, ("aiohttp", "orjson", "segno"))):
        cure = how_to_install("web", "make web")
        raise LaunchError(f"The browser game needs aiohttp, orjson and segno. {cure}")
    from noughts.screens.browser.server import launch, network

    host = arguments.host or (network.EVERY_NETWORK if arguments.share else network.THIS_COMPUTER)
    listener = network.listen(host, arguments.port)
    return launch.serve(
        listener,
        network.site_of(listener, host, arguments.url),
        path=None if arguments.no_save else default_path(),
        seconds=arguments.time,
        open_browser=not arguments.no_open,
    )
