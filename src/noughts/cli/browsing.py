"""The command that serves the browser game: `web`."""

from argparse import Namespace
from importlib.util import find_spec

from noughts.errors import LaunchError
from noughts.extras import how_to_install
from noughts.store.database import default_path


def web(arguments: Namespace) -> int:
    """Serve until Ctrl-C."""
    if not all(map(find_spec, ("aiohttp", "orjson", "segno"))):
        cure = how_to_install("web", "make web")
        raise LaunchError(f"The browser game needs aiohttp, orjson and segno. {cure}")
    from noughts.web import addresses, launch

    host = arguments.host or (
        addresses.EVERY_NETWORK if arguments.share else addresses.THIS_COMPUTER
    )
    listener = addresses.listen(host, arguments.port)
    return launch.serve(
        listener,
        addresses.site_of(listener, host, arguments.url),
        path=None if arguments.no_save else default_path(),
        seconds=arguments.time,
        open_browser=not arguments.no_open,
    )
