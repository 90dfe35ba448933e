"""A label that shows text as it is, in a fixed space, and tells screen readers when it changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QFontMetrics,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

SMALLEST_POINTS = 5


class Label(QLabel):
    """Centred text that shrinks to fit its lines, so that it never moves or covers the board."""

    def __init__(self, name: str, lines: int, *, headline: bool = False) -> None:
        """`name` says what the label is for."""
        super().__init__()
        self.setAccessibleDescription(name)
        self.setTextFormat(Qt.TextFormat.PlainText)  # or a name like <b> would be taken for markup
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self._full_size = QFont(self.font())
        if headline:
            self._full_size.setPointSizeF(self._full_size.pointSizeF() * 1.9)
            self._full_size.setWeight(QFont.Weight.DemiBold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * (QFontMetrics(self._full_size).lineSpacing() + 1))

    def announce(self, text: str) -> None:
        """Show text, and have it read aloud."""
        if text != self.text():
            self.setText(text)
            self._fit()
            if text:
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """Fit the new width."""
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
