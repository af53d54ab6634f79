"""The host's side of phones: the switch, the QR code and the guests."""

from facetop.ui.phones.buttons import PhonesButton
from facetop.ui.phones.pane import PhonesPane
from facetop.ui.phones.roll import Roll
from facetop.ui.phones.service import Phones, phones

__all__ = ["Phones", "PhonesButton", "PhonesPane", "Roll", "phones"]
