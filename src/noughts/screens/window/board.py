"""The board widget: it shows a scene of any size, and reports the square that was chosen."""

from PySide6.QtCore import QEvent, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from noughts.play.session.view import Scene
from noughts.position import Position, grid_of, overlay_of
from noughts.screens.window.geometry import Geometry
from noughts.screens.window.painting import BoardPainter
from noughts.screens.window.theme import current_theme

STROKE_MS = 170
SMALLEST_SQUARE = 12
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
CONFIRM = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class Square(QAbstractButton):
    """An unseen button that gives a cell focus, and a name and an action for screen readers."""

    def __init__(self, cell: str, board: "BoardView") -> None:
        """The board handles the pointer."""
        super().__init__(board)
        self.setObjectName(cell)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.clicked.connect(lambda: board.chosen.emit(cell))
        self.show()

    def paintEvent(self, _event: QPaintEvent) -> None:
        """The board paints."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The board handles keys."""
        event.ignore()


class BoardView(QWidget):
    """A board that can be played by pointer or by keys."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Board")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.scene = Scene(Position())
        self.squares: dict[str, Square] = {}
        self.show_numbers = False
        self._hovered: str | None = None
        self._is_second_click = False
        self._keys_in_use = False  # the focus ring would be noise to someone using the pointer
        self._drawing = QVariantAnimation(self)
        self._drawing.setStartValue(0.0)
        self._drawing.valueChanged.connect(lambda: self.update())
        self._build_squares()

    def display(self, scene: Scene) -> None:
        """Show a scene. A last move that was not there before draws itself in."""
        before, was_flipped, self.scene = self.scene.position, self.scene.flipped, scene
        if scene.position.rules != before.rules:
            self._build_squares()
        elif scene.flipped != was_flipped:
            self._place_squares()
        elif scene.position != before:
            self._drawing.stop()
            if scene.last and before[scene.last] is None:
                strokes = 2 if scene.position.winner else 1
                self._drawing.setEndValue(float(strokes))
                self._drawing.setDuration(strokes * STROKE_MS)
                self._drawing.start()
        values = {badge.cell: f", {badge.text}" for badge in scene.badges}
        grid, remarks = grid_of(scene.position), overlay_of(scene.position).on_cells()
        for cell, square in self.squares.items():
            content = (scene.mark_on(cell) or "").upper() or f"empty{values.get(cell, '')}"
            name = f"{grid.label(cell)}, {content}"
            square.setAccessibleDescription(remarks.get(cell, ""))
            if square.accessibleName() != name:
                square.setAccessibleName(name)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        drawing = self._drawing.state() == QVariantAnimation.State.Running
        progress = self._drawing.currentValue() if drawing else 2.0
        focused = self._focused if self._keys_in_use else None
        with QPainter(self) as painter:
            board = BoardPainter(painter, current_theme(), self._geometry)
            board.paint(self.scene, progress, self._hovered, focused)
            if self.show_numbers and grid_of(self.scene.position).numbered:
                board.number_squares()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_squares()

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        """Accept the press, so that its release comes here."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Choose the square on which the left button is let go."""
        cell = self._geometry.cell_at(event.position())
        is_repeat, self._is_second_click = self._is_second_click, False
        if cell and event.button() == Qt.MouseButton.LeftButton and not is_repeat:
            self._focus(cell, by_key=False)
            self.chosen.emit(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of two is no move, though while marks are set up it is a change."""
        self._is_second_click = not self.scene.placed

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._geometry.cell_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move the focus, Enter and Space choose it, and on 3x3 a digit chooses a square."""
        grid = grid_of(self.scene.position)
        digit = event.key() - Qt.Key.Key_0
        if event.key() in ARROWS:
            row, column = grid.places[grid.cells[self._focused]]
            down, right = ARROWS[event.key()]
            down *= -1 if self.scene.flipped else 1
            if grid.holds(row + down, column + right):
                row, column = row + down, column + right
            self._focus(grid.names[grid.cell_at(row, column)], by_key=True)
        elif not self.scene.playable or event.isAutoRepeat():
            event.ignore()
        elif event.key() in CONFIRM or (grid.numbered and 1 <= digit <= 9):
            self._focus(self._focused if event.key() in CONFIRM else grid.name(digit), by_key=True)
            self.chosen.emit(self._focused)
        else:
            event.ignore()

    def _hover(self, cell: str | None) -> None:
        """Repaint only when the pointer comes to another square."""
        if cell != self._hovered:
            self._hovered = cell
            self.update()

    def _focus(self, cell: str, *, by_key: bool) -> None:
        """Give a square the focus. It is the board's one stop for the Tab key."""
        for square in self.squares.values():
            square.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._focused, self._keys_in_use = cell, by_key
        self.squares[cell].setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.squares[cell])
        self.squares[cell].setFocus()
        self.update()

    def _build_squares(self) -> None:
        for square in self.squares.values():
            square.hide()
            square.deleteLater()
        grid, rules = grid_of(self.scene.position), self.scene.position.rules
        self.squares = {cell: Square(cell, self) for cell in grid.names}
        self.setMinimumSize(*(max(120, SMALLEST_SQUARE * (side + 2)) for side in rules[:2]))
        self._place_squares()
        middle = grid.names[grid.cell_at((rules.height - 1) // 2, (rules.width - 1) // 2)]
        self._focus(middle, by_key=self._keys_in_use)

    def _place_squares(self) -> None:
        """Lay the buttons over the painted squares."""
        self._geometry = Geometry(
            self.scene.position.rules, self.rect(), flipped=self.scene.flipped
        )
        for cell, square in self.squares.items():
            square.setGeometry(self._geometry.squares[cell].toRect())
