"""A series of games that the store keeps under a name, so that it outlasts a restart."""

from collections.abc import Callable

from noughts.play.session.series import Series
from noughts.play.store.rooms import Bookmark, save_room
from noughts.play.store.store import Store


class KeptSeries:
    """A series, and its `link`: the name that it has in the store."""

    def __init__(self, store: Store, link: str, series: Series) -> None:
        self.link, self.series, self._store = link, series, store
        self.on_change: Callable[[KeptSeries], None] | None = None  # for the lists that show it
        self._saved: Bookmark | None = None
        self._record = series.record

    def save(self) -> None:
        """Store what a restart would need, if that has changed or it was only just loaded."""
        bookmark, record = self.bookmark(), self.series.record
        if bookmark != self._saved:
            save_room(self._store, self.link, bookmark)
        if (bookmark, record) != (self._saved, self._record) and self.on_change:
            self.on_change(self)
        self._saved, self._record = bookmark, record

    def bookmark(self) -> Bookmark:
        return self.series.bookmark()
