"""The font, colours and style sheet. Pages are light on purpose: in a dim room they light the faces."""

from font_fredoka_one import FredokaOne
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

INK = "#241a3d"
PAPER = "#fff6e3"
WHITE = "#ffffff"
MUTED = "#675d80"
LINE = "#ddd0b8"
PURPLE = "#6d35c9"
LILAC = "#e6d9ff"
YELLOW = "#ffd23f"
GREEN = "#4fd08a"
BLUE = "#6cc5ff"
RED = "#ff7b6e"
PINK = "#ffa6d5"
ORANGE = "#ffab52"
TEAL = "#63e0d2"
GOOD = "#0b7a43"
BAD = "#bd2130"
FOCUS = "#0a58ff"
SEATS = (YELLOW, BLUE, GREEN, PINK, ORANGE, TEAL, RED, "#c3a6ff")

# The size that the screens are drawn for; a larger window scales them up.
BASE_WIDTH, BASE_HEIGHT = 1280, 720
# Below the least size at which all fits, everything shrinks: 1093 x 543 then holds as much.
_LEAST_WIDTH, _LEAST_HEIGHT, _SMALL_SCALE = 1280, 640, 0.85
_scale = 1.0


def px(size: float) -> int:
    """A length or font size at the window's present scale."""
    return round(size * _scale)


def scale_for(width: int, height: int) -> float:
    """The scale for a window of this size.

    It grows in quarter steps, so that a drag rarely restyles the app.
    """
    if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        return _SMALL_SCALE
    return max(1.0, int(min(width / BASE_WIDTH, height / BASE_HEIGHT) * 4) / 4)


def scale() -> float:
    """The window's present scale: 1 at the size that the screens are drawn for."""
    return _scale


def apply(app: QApplication, new_scale: float = 1.0) -> None:
    """Give the app facetop's font, palette and style sheet, at that scale."""
    global _scale
    _scale = new_scale
    sheet = _sheet()
    if app.styleSheet() == sheet:
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        # It has one weight, which is heavy already: asking for bold would only smear it.
        app.setFont(
            QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(FredokaOne)))
        )
        palette = QPalette(QColor(WHITE), QColor(PAPER))
        role = QPalette.ColorRole
        for part in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(part, QColor(INK))
        palette.setColor(role.Base, QColor(WHITE))
        palette.setColor(role.Highlight, QColor(PURPLE))
        palette.setColor(role.HighlightedText, QColor(WHITE))
        palette.setColor(role.PlaceholderText, QColor(MUTED))
        app.setPalette(palette)
    app.setStyleSheet(sheet)


def _sheet() -> str:
    edge = f"{px(2)}px solid {INK}"
    ring = f"{px(4)}px solid {FOCUS}"
    seats = "".join(
        f'QPushButton[seat="{n}"], QLineEdit[seat="{n}"] {{ background: {c}; color: {INK}; }}'
        for n, c in enumerate(SEATS)
    )
    return f"""
    QWidget {{ font-size: {px(16)}px; color: {INK}; }}
    QLabel[role="huge"] {{ font-size: {px(48)}px; color: {PURPLE}; }}
    QLabel[role="urgent"] {{ font-size: {px(48)}px; color: {BAD}; }}
    QLabel[role="title"] {{ font-size: {px(28)}px; }}
    QLabel[role="heading"] {{ font-size: {px(20)}px; }}
    QLabel[role="muted"] {{ font-size: {px(14)}px; color: {MUTED}; }}
    QLabel[role="good"] {{ color: {GOOD}; }}
    QLabel[role="bad"] {{ color: {BAD}; }}
    QFrame[role="panel"] {{ background: {WHITE}; border: {edge}; border-radius: {px(14)}px; }}
    QFrame[role="notice"] {{ background: {YELLOW}; border: {edge}; border-radius: {px(10)}px; }}
    QFrame[role="bar"] {{ background: {LILAC}; border-bottom: {edge}; }}
    QFrame[role="side-bar"] {{ background: {TEAL}; border-bottom: {edge}; }}
    QPushButton {{ background: {WHITE}; border: {edge}; border-radius: {px(10)}px;
        padding: {px(7)}px {px(14)}px; outline: none; }}
    QPushButton:hover {{ background: {LILAC}; }}
    QPushButton[role="primary"] {{ background: {YELLOW}; font-size: {px(20)}px; }}
    QPushButton[role="primary"]:hover {{ background: {ORANGE}; }}
    QPushButton[role="danger"] {{ color: {BAD}; border-color: {BAD}; }}
    QPushButton[role="quiet"] {{ font-size: {px(14)}px; padding: {px(4)}px {px(9)}px; }}
    {seats}
    QPushButton:checked, QPushButton:pressed {{ background: {PURPLE}; color: {WHITE}; }}
    QPushButton:disabled {{ background: {PAPER}; color: #948aa6; border-color: {LINE}; }}
    QPushButton:focus {{ border: {ring}; padding: {px(5)}px {px(12)}px; }}
    QPushButton[role="quiet"]:focus {{ padding: {px(2)}px {px(7)}px; }}
    QPushButton[role="hotspot"] {{ background: transparent; border-color: transparent; }}
    QPushButton[role="hotspot"]:hover {{ border-color: {PURPLE}; }}
    QPushButton[role="hotspot"]:focus {{ border-color: {FOCUS}; }}
    QLineEdit {{ background: {WHITE}; border: {edge}; border-radius: {px(8)}px; padding: {px(5)}px; }}
    QLineEdit:focus {{ border: {ring}; padding: {px(3)}px; }}
    QLineEdit[role="large"] {{ font-size: {px(36)}px; }}
    QComboBox {{ background: {WHITE}; border: {edge}; border-radius: {px(8)}px; padding: 0 {px(6)}px;
        min-height: {px(28)}px; combobox-popup: 0; }}
    QComboBox:focus {{ border: {ring}; padding: 0 {px(4)}px;
        min-height: {px(28) + 2 * px(2) - 2 * px(4)}px; }}
    QComboBox::drop-down {{ border: none; width: {px(22)}px; }}
    QComboBox QAbstractItemView::item {{ padding: {px(6)}px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {PURPLE}; color: {WHITE}; }}
    QSpinBox {{ min-height: {px(30)}px; }}
    QSpinBox:focus, QCheckBox:focus, QRadioButton:focus {{ color: {FOCUS}; }}
    QCheckBox, QRadioButton {{ spacing: {px(8)}px; padding: {px(2)}px; outline: none;
        border: {px(2)}px solid transparent; border-radius: {px(8)}px; }}
    QCheckBox:focus, QRadioButton:focus {{ border-color: {FOCUS}; }}
    QCheckBox:disabled, QRadioButton:disabled, QComboBox:disabled, QLabel:disabled {{ color: #948aa6; }}
    QLabel[role="theme"]:enabled, QLabel[role="theme"]:disabled {{ font-size: {px(15)}px; color: {INK}; }}
    QMessageBox, QMenu {{ background: {WHITE}; border: {edge}; }}
    QMenu::item {{ padding: {px(7)}px {px(16)}px; }}
    QMenu::item:disabled {{ color: #948aa6; }}
    QMenu::item:selected {{ background: {PURPLE}; color: {WHITE}; }}
    QCheckBox::indicator, QRadioButton::indicator {{ width: {px(16)}px; height: {px(16)}px;
        border: {edge}; border-radius: {px(4)}px; background: {WHITE}; }}
    QRadioButton::indicator {{ border-radius: {px(10) - 1}px; }}
    QCheckBox::indicator:checked, QRadioButton::indicator:checked {{ background: {PURPLE}; }}
    QAbstractItemView {{ background: {WHITE}; border: {edge}; }}
    QAbstractItemView:focus {{ border-color: {FOCUS}; }}
    QProgressBar {{ background: {WHITE}; border: {edge}; border-radius: {px(8)}px; text-align: center;
        }}
    QProgressBar::chunk {{ background: {GREEN}; border-radius: {px(6)}px; }}
    QScrollArea {{ border: none; }}
    QMainWindow::separator {{ background: {INK}; width: {px(3)}px; }}
    QScrollBar {{ background: {LILAC}; border-radius: {px(6)}px; }}
    QScrollBar:vertical {{ width: {px(12)}px; }}
    QScrollBar:horizontal {{ height: {px(12)}px; }}
    QScrollBar::handle {{ background: {PURPLE}; border-radius: {px(6) - 1}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(30)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(30)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QToolTip {{ background: {WHITE}; color: {INK}; border: {edge}; }}
    """
