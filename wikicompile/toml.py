"""TOML as people type it, in word processors too."""

import json
import re
import tomllib
from typing import Any

# Comments and proper strings are matched only so that what is in them is left alone.
_TOKEN = re.compile(
    r'''#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*"'''
    r"""|'''[\s\S]*?'{3,5}|'[^'\n]*'"""
    r"|=[^\S\n]*[“‘](?P<value>.*?)[”’](?=[^\S\n]*(?:#[^”’\n]*)?$)"
    r"|[“‘](?P<item>[^“”\n]*?)[”’](?!\w)"
    r"|(?P<space>[^\S\n])",
    re.MULTILINE,
)


def read_toml(text: str) -> dict[str, Any]:
    """Takes any kind of space, and curly quotes. Raises `tomllib.TOMLDecodeError`."""
    return tomllib.loads(_TOKEN.sub(_straightened, text))


def toml_string(text: str) -> str:
    # JSON's escapes are TOML's, but for DEL, which TOML alone forbids.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _straightened(token: re.Match[str]) -> str:
    if token.lastgroup is None:
        return token[0]
    if token.lastgroup == "space":
        return " "
    content = re.sub(r'\\(?=["“”])', "", token[token.lastgroup])
    return "= " * (token.lastgroup == "value") + toml_string(content)
