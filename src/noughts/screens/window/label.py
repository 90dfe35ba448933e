"""Labels that show text as it is, and a way to have it read aloud."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QFontMetrics,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

SMALLEST_POINTS = 5


def read_aloud(widget: QWidget, text: str) -> None:
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Label(QLabel):
    """Text that wraps. `role` picks its look from the style sheet."""

    def __init__(self, text: str = "", role: str = "") -> None:
        """Never take it for markup, as a name might be `<b>`."""
        super().__init__(text)
        self.setObjectName(role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)


class StatusLabel(Label):
    """One large line, which shrinks to fit so that it never moves or covers the board."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleDescription("Status")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._full_size = QFont(self.font())
        self._full_size.setPointSizeF(self._full_size.pointSizeF() * 1.9)
        self._full_size.setWeight(QFont.Weight.DemiBold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(QFontMetrics(self._full_size).lineSpacing() + 1)

    def announce(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self._fit()
            read_aloud(self, text)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Use the largest font, up to full size, in which the text fits."""
        font, space = QFont(self._full_size), self.contentsRect()
        while font.pointSizeF() > SMALLEST_POINTS:
            needed = QFontMetrics(font).boundingRect(space, Qt.TextFlag.TextWordWrap, self.text())
            if needed.width() <= space.width() and needed.height() <= space.height():
                break
            font.setPointSizeF(font.pointSizeF() * 0.95)
        self.setFont(font)
