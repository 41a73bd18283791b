"""What the XML formats, SVG and GraphML, share."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """The text with a mark for each character that XML cannot hold, even escaped."""
    return _FORBIDDEN.sub("\ufffd", text)
