"""The panel beside the board: the coach's note, the review's controls, moves and buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from noughts.coach.steps import MOMENTS
from noughts.play.session.commands import Action, Command, ShowLine, ShowMove
from noughts.play.session.view import GamePart, ReviewPart, View
from noughts.screens.window.analysis import AnalysisTools
from noughts.screens.window.graph import LeadGraph
from noughts.screens.window.label import Label, read_aloud
from noughts.screens.window.move_list import MoveList

BACK, FORWARD = (
    "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
    "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
)
WIDTH, NARROW_HEIGHT, NARROW_REVIEW_HEIGHT = 360, 215, 350
BUTTONS_ACROSS, BUTTON_HEIGHT = 3, 36
BESIDE_HEIGHT = 560  # at least, so that the window does not change as buttons come and go
NOTE_LINES = 5
ANY_SIZE = 10_000


class Panel(QFrame):
    """The panel beside the board. It `send`s the command of whatever is pressed."""

    def __init__(self, send: Callable[[Command], None], tools: AnalysisTools) -> None:
        """Build every part. `display` shows those that the moment needs."""
        super().__init__()
        self.setObjectName("card")
        self._send, self._tools, self._beside = send, tools, True
        self._view: View | None = None
        self.title, self.note = Label(role="title"), Label()
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.certainty = {kind: Label(kind.title(), kind) for kind in ("proven", "opinion")}
        self.graph, self.moves = LeadGraph(), MoveList()
        for source in self.graph, self.moves:
            source.chosen.connect(lambda number: send(ShowMove(number)))
        self._moves_title = Label("Moves", "section")
        self.line_label = Label(role="muted")
        self._line_steps = self._steppers("move of the line", self.step_line)
        self._move_steps = self._steppers("move", self.step_move)
        self._moments = [
            self._button("", "moment", partial(self._show_moment, at)) for at in range(MOMENTS)
        ]
        self.buttons = {
            action: self._button(action.caption, "", partial(send, action)) for action in Action
        }
        self.buttons[Action.VALUES].setCheckable(True)

        self._note_area = QScrollArea()
        self._note_area.setWidgetResizable(True)
        self._note_area.setWidget(self.note)
        self._note_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.note.setObjectName("plain")
        self._line = _row(self.line_label, *self._line_steps, stretch=self.line_label)
        keeps_its_room = self._line.sizePolicy()
        keeps_its_room.setRetainSizeWhenHidden(True)
        self._line.setSizePolicy(keeps_its_room)
        self._review = _row(self._move_steps[0], *self._moments, self._move_steps[1])
        self._button_grid = QGridLayout()
        self._button_grid.setSpacing(5)
        self.footnote, self.progress = Label(role="muted"), QProgressBar(textVisible=False)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 12, 14, 14)
        column.setSpacing(8)
        column.addWidget(_row(self.title, *self.certainty.values(), stretch=self.title))
        column.addWidget(self._note_area, stretch=1)
        for part in self.footnote, self._line, self.graph, self.progress, self._review, tools:
            column.addWidget(part)
        column.addWidget(self._moves_title)
        column.addWidget(self.moves, stretch=9)
        column.addLayout(self._button_grid)

    def lay_out(self, *, beside: bool) -> None:
        """Be tall beside the board, or wide below it."""
        self._beside, part = beside, self._view and self._view.part
        height = NARROW_REVIEW_HEIGHT if self._reviewed else NARROW_HEIGHT
        self.setMinimumSize(WIDTH, BESIDE_HEIGHT if beside else height)
        self.setMaximumSize(WIDTH if beside else ANY_SIZE, ANY_SIZE if beside else height)
        self._note_area.setMinimumHeight(NOTE_LINES * self.fontMetrics().lineSpacing() * beside)
        self.footnote.setFixedHeight((2 if beside else 1) * self.fontMetrics().lineSpacing())
        self.moves.lay_out(strip=not beside)
        if self._view:
            has_list = isinstance(part, GamePart) or (isinstance(part, ReviewPart) and beside)
            self.moves.setVisible(has_list)
            self._moves_title.setVisible(has_list and beside and not self._reviewed)
            self._show_review(self._reviewed)
            self._show_buttons(self._view)

    def display(self, view: View, refusal: str = "") -> None:
        before, self._view = self._view, view
        remark, part, review = view.remark, view.part, self._reviewed
        text = refusal or " ".join(
            filter(None, (view.failure, remark.text, remark.reasons, remark.opinion))
        )
        if text and text != self.note.text():
            read_aloud(self, refusal or view.failure or remark.spoken)
        step = view.part.ladder_step if isinstance(view.part, GamePart) else ""
        self.title.setText(step or remark.title or "Coach")
        self.note.setText(text or remark.prompt)
        self.note.setEnabled(bool(text))
        for kind, chip in self.certainty.items():
            chip.setVisible(remark.certainty == kind)
        self.footnote.setText(remark.footnote or remark.caption or remark.key)
        self._line.setVisible(bool(remark.line_length))
        shown = view.scene.line_shown
        self.line_label.setText(
            f"{(remark.winner or '').upper()}'s win: {shown} of {remark.line_length} moves"
        )
        self._line_steps[0].setEnabled(shown > 0)
        self._line_steps[1].setEnabled(shown < remark.line_length)
        self._show_review(review)
        if isinstance(part, GamePart | ReviewPart):
            self.moves.display(part.moves, review.number if review else None)
        if before is None or before.part.kind != part.kind:
            self.lay_out(beside=self._beside)
        elif (before.actions, before.default_action) != (view.actions, view.default_action):
            self._show_buttons(view)
        self.buttons[Action.VALUES].setChecked(
            isinstance(part, GamePart | ReviewPart) and part.showing_values
        )

    def step_move(self, direction: int) -> None:
        if review := self._reviewed:
            self._send(ShowMove(review.number + direction))

    def step_line(self, direction: int) -> None:
        if self._view and self._view.remark.line_length:
            self._send(ShowLine(self._view.scene.line_shown + direction))

    @property
    def _reviewed(self) -> ReviewPart | None:
        return self._view.part if self._view and isinstance(self._view.part, ReviewPart) else None

    def _show_review(self, review: ReviewPart | None) -> None:
        self.graph.setVisible(review is not None and self._beside)
        self._review.setVisible(review is not None)
        self.progress.setVisible(review is not None)
        self._tools.display(review)
        if review is None:
            return
        self.progress.setValue(round(100 * (review.progress or 0)))
        mistakes = [move.number for move in review.moves if move.flag]
        self.graph.display(list(review.leads), mistakes, review.number)
        self._move_steps[0].setEnabled(review.number > 0)
        self._move_steps[1].setEnabled(review.number < len(review.moves))
        for at, button in enumerate(self._moments):
            button.setVisible(at < len(review.moments))
            if at < len(review.moments):
                button.setText(f"Move {review.moments[at]}")

    def _show_moment(self, at: int) -> None:
        if review := self._reviewed:
            self._send(ShowMove(review.moments[at]))

    def _show_buttons(self, view: View) -> None:
        """Lay the actions out in a grid, in which one that is added moves no other."""
        for button in self.buttons.values():
            button.hide()
            self._button_grid.removeWidget(button)
        across = BUTTONS_ACROSS if self._beside else BUTTONS_ACROSS + 1
        for column in range(BUTTONS_ACROSS + 1):
            self._button_grid.setColumnStretch(column, int(column < across))
        for row in range(2):  # beside the board, the second is kept free
            is_kept = self._beside or not row
            self._button_grid.setRowMinimumHeight(row, BUTTON_HEIGHT * is_kept)
        for at, action in enumerate(view.actions):
            button = self.buttons[action]
            button.setObjectName("primary" if action == view.default_action else "action")
            button.style().polish(button)
            self._button_grid.addWidget(button, *divmod(at, across))
            button.show()

    def _steppers(self, what: str, step: Callable[[int], None]) -> tuple[QPushButton, QPushButton]:
        back, on = (
            self._button(BACK, "step", partial(step, -1)),
            self._button(FORWARD, "step", partial(step, +1)),
        )
        back.setAccessibleName(f"Previous {what}")
        on.setAccessibleName(f"Next {what}")
        return back, on

    def _button(self, text: str, role: str, respond: Callable[[], None]) -> QPushButton:
        """Make a button. A click leaves the focus on the board, so that its keys go on working."""
        button = QPushButton(text, self)
        button.setObjectName(role)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: respond())
        return button


def _row(*widgets: QWidget, stretch: QWidget | None = None) -> QWidget:
    """Put widgets side by side, with one of them taking the spare room."""
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(5)
    for widget in widgets:
        layout.addWidget(widget, stretch=int(widget is stretch))
    return row
