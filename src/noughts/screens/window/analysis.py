"""The analysis board's own tools: its branches, and taking a game in and out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QWidget,
)

from noughts.common.errors import NoughtsError
from noughts.play.formats import files
from noughts.play.session import choosing
from noughts.play.session.analysing import Analysing
from noughts.play.session.commands import Action, Command, Load, ShowBranch
from noughts.play.session.view import ReviewPart
from noughts.screens.window.menus import Picker, add_action

SAVE_AS = {
    "SGF record (*.sgf)": files.Format.SGF,
    "Gomocup record (*.psq)": files.Format.PSQ,
    "Picture (*.svg)": files.Format.SVG,
}


class AnalysisTools(QWidget):
    """Two rows under the graph, and a `menu` for what is wanted less often."""

    def __init__(
        self,
        send: Callable[[Command], None],
        analysis: Callable[[], Analysing | None],
        say: Callable[[str], None],
    ) -> None:
        """`analysis` gives the board that is open, and `say` shows why something was not done."""
        super().__init__()
        self._send, self._analysis, self._say = send, analysis, say
        self.branch: Picker[int] = Picker(
            "Branch", "{}", lambda line: send(ShowBranch(line)), whole=True
        )
        self.delete = QPushButton(Action.DELETE_BRANCH.caption)
        self.delete.clicked.connect(lambda: send(Action.DELETE_BRANCH))
        self.pasted, self.load = QLineEdit(), QPushButton("Load")
        self.pasted.setPlaceholderText("Position or moves")
        self.pasted.setAccessibleName("Position or moves")
        for signal in self.pasted.returnPressed, self.load.clicked:
            signal.connect(lambda: self._load(self.pasted.text()))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        for at, widget in enumerate((self.branch, self.delete, self.pasted, self.load)):
            grid.addWidget(widget, *divmod(at, 2))

        self.menu = menu = QMenu("&Analysis")
        add_action(menu, "Flip", partial(send, Action.FLIP), "F")
        add_action(menu, "Set up", partial(send, Action.SET_UP))
        sizes = menu.addMenu("Empty board")
        for board in choosing.boards():
            add_action(sizes, board.title, partial(self._load, board.code))
        menu.addSeparator()
        add_action(menu, "Paste", lambda: self._load(QApplication.clipboard().text()), "Ctrl+V")
        add_action(menu, "Open...", self._ask_what_to_open, "Ctrl+O")
        add_action(menu, "Copy moves", partial(self._copy, moves=True), "Ctrl+C")
        add_action(menu, "Copy position", partial(self._copy, moves=False))
        add_action(menu, "Save as...", self._ask_where_to_save, "Ctrl+S")

    def display(self, review: ReviewPart | None) -> None:
        for action in self.menu.menuAction(), *self.menu.actions():
            action.setEnabled(review is not None)
        self.setVisible(review is not None)
        if review:
            self.branch.offer(dict(enumerate(review.branches)), review.branch)
            self.delete.setEnabled(review.branch > 0)

    def open_file(self, path: str) -> None:
        try:
            self._send(Load(files.bytes_of(path)))
        except NoughtsError as error:
            self._say(str(error))

    def save_file(self, path: str) -> None:
        try:
            if analysis := self._analysis():
                files.save(path, analysis.written(files.format_of(path)))
        except NoughtsError as error:
            self._say(str(error))

    def _load(self, text: str) -> None:
        self._send(Load(text.encode(errors="replace")))

    def _copy(self, *, moves: bool) -> None:
        if analysis := self._analysis():
            line, here = analysis.branches.line, analysis.branches.here
            QApplication.clipboard().setText(files.as_text(line) if moves else str(here.position))

    def _ask_what_to_open(self) -> None:
        kinds = "Records (*.psq *.sgf);;All files (*)"
        if path := QFileDialog.getOpenFileName(self, "Open a game", filter=kinds)[0]:
            self.open_file(path)

    def _ask_where_to_save(self) -> None:
        """Let a name be chosen. One with no ending gets that of the chosen kind."""
        path, kind = QFileDialog.getSaveFileName(self, "Save the game", filter=";;".join(SAVE_AS))
        if path:
            has_an_ending = path.lower().endswith(tuple(f".{form}" for form in files.Format))
            whole = path if has_an_ending else f"{path}.{SAVE_AS[kind]}"
            if whole == path or not Path(whole).exists() or self._may_replace(whole):
                self.save_file(whole)

    def _may_replace(self, path: str) -> bool:
        """Ask what the dialog could not, as it never saw the name with its ending."""
        box = QMessageBox(self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{Path(path).name} already exists. Replace it?")
        box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
        return box.exec() == QMessageBox.StandardButton.Yes
