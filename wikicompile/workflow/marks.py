"""Edit summaries by which the tool knows its own edits."""

import re

_MARK = re.compile(
    r"\(wikicompile ([0-9a-f]{8}(?: off| withdrawn| on \d{1,15})?|back \d{1,15}|filed|reference)\)$"
)


def marked(summary: str, mark: str) -> str:
    """With any link or section in the summary made inert."""
    inert = re.sub(r"\[(?=\[)|/(?=\*)|&", lambda match: f"&#{ord(match[0])};", summary)
    return f"{inert[:400]} (wikicompile {mark})"


def mark_of(summary: str | None) -> str | None:
    match = _MARK.search(summary or "")
    return match[1] if match else None
