"""Which files each of several bots may read."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from noughts.bots.sandbox.own_files import OwnFiles
from noughts.marker.submissions.bot_files import seems_a_bot
from noughts.marker.submissions.students import Work


class Owners:
    """All the work that one command has found. No bot is given another's."""

    def __init__(self, places: Iterable[Path], function: str) -> None:
        """`places` are the bots, and where students have none. `function` is what a bot defines."""
        self._function = function
        self._with_work: dict[Path, set[Path]] = defaultdict(set)  # of each folder's entries
        for place in map(Path.absolute, places):
            for path in place, *place.parents[:-1]:
                self._with_work[path.parent].add(path)
        self._all_but_helpers = cache(self._list_all_but_helpers)

    def files_of(self, work: Work) -> OwnFiles:
        """Give a bot its student's folder or, if it lies among other bots, the helpers there."""
        bot = work.path.absolute()
        home = work.home.absolute() if work.home else bot.parent
        if not work.home and self._with_work[home] != {bot}:
            return OwnFiles(home, self._all_but_helpers(home))
        folders = [folder for folder in bot.parents if folder.is_relative_to(home)]
        others = {path for folder in folders for path in self._with_work[folder]}
        return OwnFiles(home, frozenset(others - {bot, *folders}))

    def _list_all_but_helpers(self, folder: Path) -> frozenset[Path]:
        """List a folder, without its modules that are no bots."""
        return frozenset(
            path
            for path in folder.iterdir()
            if path.suffix != ".py" or path.is_dir() or seems_a_bot(path, self._function)
        )
