"""Menu items, and a button that drops a menu down."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from noughts.common.text import clipped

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


class Picker(QPushButton, Generic[Option]):
    """A button that shows a setting, and offers the others."""

    def __init__(
        self, name: str, caption: str, respond: Callable[[Option], None], *, whole: bool = False
    ) -> None:
        """`caption` has {} where the setting goes. `respond` hears of each pick.

        The setting is cut short at its first comma, unless it is to be shown `whole`.
        """
        super().__init__()
        self.setObjectName("picker")
        self.setAccessibleDescription(name)
        self._caption, self._respond, self._whole = caption, respond, whole
        self._options = QMenu(self)
        self.setMenu(self._options)
        self._group = QActionGroup(self)
        self._shown: object = None

    def offer(self, options: Mapping[Option, str], current: Option) -> None:
        if self._shown == (options, current):
            return
        self._shown = options, current
        for old in self._options.actions():  # one of them may be what called this
            self._options.removeAction(old)
            old.deleteLater()
        for option, text in options.items():
            action = add_action(self._options, _literal(text), partial(self._respond, option))
            action.setCheckable(True)
            action.setChecked(option == current)
            self._group.addAction(action)
        short_text = (
            options[current] if self._whole else clipped(options[current].partition(",")[0], 16)
        )
        self.setText(
            _literal(self._caption.format(short_text)) + "  \N{BLACK DOWN-POINTING SMALL TRIANGLE}"
        )


def _literal(text: str) -> str:
    """Keep an & from being taken for a shortcut."""
    return text.replace("&", "&&")
