"""Data as one word that a wiki neither shows, expands nor alters."""

import base64
import json
import zlib
from typing import Any


def pack(data: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()


def unpack(text: str) -> Any:
    return json.loads(zlib.decompress(base64.b64decode(text)))
