"""A page's byte-order mark and line ends, taken off for reading and put back for writing."""

from typing import NamedTuple

BOM = "\ufeff"


class Encoding(NamedTuple):
    mark: str = ""
    newline: str = "\n"

    def restore(self, text: str) -> str:
        return self.mark + text.replace("\n", self.newline)


def decode(page: str) -> tuple[str, Encoding]:
    """The page with plain line ends. Mixed ones stay, and their CRs read as white space."""
    text = page.removeprefix(BOM)
    newline = "\n"
    if "\r" in text:
        if "\n" not in text:
            newline = "\r"
        elif text.count("\n") == text.count("\r\n"):
            newline = "\r\n"
    return text.replace(newline, "\n"), Encoding(BOM if page.startswith(BOM) else "", newline)
