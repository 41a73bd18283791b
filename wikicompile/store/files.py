"""Reads text files exactly, and writes several of them or none."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from wikicompile import limits
from wikicompile.diagnostics import Diagnostic, Failure, Misuse


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise _trouble("read", path, error) from None


def read_if_there(path: Path) -> str | None:
    return read_text(path) if os.path.lexists(path) else None


def read_stream(file: BinaryIO, name: str) -> str:
    """With its line ends and byte-order mark, which a page keeps."""
    content = file.read(limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        message = f"the file is larger than the limit of {limits.PAGE_BYTES // 1024:,} KiB"
        raise Failure(Diagnostic("limit", message, page=name))
    try:
        text = content.decode()
        bad = content.find(0)  # UTF-16 with no mark decodes, into letters between NULs
    except UnicodeDecodeError as error:
        bad = error.start
    if bad >= 0:
        line = content.count(b"\n", 0, bad) + 1
        message = f"the file is not UTF-8: it has the byte 0x{content[bad]:02X}"
        raise Misuse(Diagnostic("not-utf8", message, "Save it as UTF-8.", page=name, line=line))
    return text


def write_together(contents: Iterable[tuple[Path, str | bytes | None]]) -> None:
    """Writes each beside its place, and only then renames them, in order. None deletes."""
    staged: list[tuple[Path | None, Path]] = []
    path = Path()
    try:
        for name, content in contents:
            path = name.resolve()  # a symbolic link stays one
            draft = path.with_name(f".{path.name}.{os.getpid()}.{len(staged)}")
            staged.append((None if content is None else draft, path))
            if content is not None:
                _stage(draft, path, content.encode() if isinstance(content, str) else content)
        for source, path in staged:
            if source:
                source.replace(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise _trouble("write", path, error) from None
    finally:
        for source, _ in staged:
            if source and os.path.lexists(source):
                source.unlink()


def _stage(draft: Path, path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        if path.exists():
            path.open("ab").close()  # a rename would replace a read-only file without a word
            shutil.copymode(path, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _trouble(verb: str, path: Path, error: OSError) -> Misuse:
    return Misuse(Diagnostic("file", f"cannot {verb} {path}: {error.strerror}"))
