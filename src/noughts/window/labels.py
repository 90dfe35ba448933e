"""Labels that show text as it is, and tell screen readers when it changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QFontMetrics,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy


class Label(QLabel):
    """Centred, wrapping, plain text. Qt would otherwise take a name like <b> for markup."""

    def __init__(self, name: str) -> None:
        """`name` says what the label is for."""
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleDescription(name)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)

    def announce(self, text: str) -> None:
        """Show text, and have it read aloud."""
        if text != self.text():
            self.setText(text)
            if text:
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))


class Headline(Label):
    """One large line, which shrinks to fit and so never moves the board."""

    def __init__(self, name: str) -> None:
        """Reserve the height of the largest size."""
        super().__init__(name)
        self._largest = QFont(self.font())
        self._largest.setPointSizeF(self._largest.pointSizeF() * 1.9)
        self._largest.setWeight(QFont.Weight.DemiBold)
        self.setWordWrap(False)
        self.setFixedHeight(QFontMetrics(self._largest).height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def announce(self, text: str) -> None:
        """Show text at the size that fits."""
        super().announce(text)
        self._fit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """Fit the new width."""
        self._fit()

    def _fit(self) -> None:
        """Scale the font down until the text is no wider than the label."""
        font = QFont(self._largest)
        needed = 1 + QFontMetrics(font).horizontalAdvance(self.text())
        font.setPointSizeF(font.pointSizeF() * min(1, max(0.2, 0.94 * self.width() / needed)))
        self.setFont(font)
