"""Text files as people save them."""

import codecs


def encoding_of(start: bytes) -> str:
    """Notepad adds a byte-order mark, and PowerShell 5 writes UTF-16."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start[:2]:
        return "utf-16-be" if start.startswith(b"\0") else "utf-16-le"
    return "utf-8-sig"
