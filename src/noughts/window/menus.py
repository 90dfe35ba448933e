"""Menu items."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

Option = TypeVar("Option")


def add_action(
    menu: QMenu, text: str, respond: Callable[[], object], *keys: QKeySequence.StandardKey | str
) -> QAction:
    """Add an item. A standard key stands for all of the platform's bindings for it."""
    action = menu.addAction(text)
    action.triggered.connect(lambda: respond())
    shortcuts: list[QKeySequence] = []
    for key in keys:
        bindings = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        shortcuts += [binding for binding in bindings if binding not in shortcuts]
    action.setShortcuts(shortcuts)
    return action


class Choice(Generic[Option]):
    """Menu items of which exactly one is ticked."""

    def __init__(self, menu: QMenu, respond: Callable[[Option], None]) -> None:
        """`respond` hears of a change, but not of the ticked item being picked again."""
        self._menu, self._respond = menu, respond
        self._group = QActionGroup(menu)
        self._actions: dict[Option, QAction] = {}
        self._current: Option | None = None

    def add(self, option: Option, text: str) -> None:
        """Offer an option, unless it is there already."""
        if option not in self._actions:
            action = add_action(self._menu, text.replace("&", "&&"), lambda: self._pick(option))
            action.setCheckable(True)
            self._actions[option] = self._group.addAction(action)

    def tick(self, option: Option) -> None:
        """Show which option holds."""
        self._current = option
        self._actions[option].setChecked(True)

    def _pick(self, option: Option) -> None:
        """Pass on a change."""
        if option != self._current:
            self._current = option
            self._respond(option)
