"""Where the files that ship with the program are."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """A wheel has them inside the package, and a checkout beside it."""
    inside = Path(__file__).parent / folder
    return inside if inside.is_dir() else Path(__file__).parent.parent / folder
