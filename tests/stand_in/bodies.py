"""Reading a request's body. aiohttp's own multipart reader is too slow for load."""

import re
from io import BytesIO
from typing import Any, NamedTuple

import orjson
from PIL import Image

from tests.stand_in.errors import invalid

_FILE_FIELD = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


class SentFile(NamedTuple):
    filename: str
    data: bytes
    dimensions: tuple[int, int] | None


Files = dict[int, SentFile]
"""By the number in `files[n]`, which is the id that `attachments` gives a new upload."""


def read_body(content_type: str, body: bytes) -> tuple[Any, Files]:
    try:
        if content_type == "multipart/form-data":
            return _read_form(body)
        return orjson.loads(body) if body or content_type == "application/json" else {}, {}
    except ValueError as error:
        raise invalid(f"unreadable body: {error}") from None


def _read_form(body: bytes) -> tuple[Any, Files]:
    boundary, _, rest = body.partition(b"\r\n")
    sent, files = {}, {}
    for part in rest.split(b"\r\n" + boundary)[:-1]:
        headers, _, data = part.partition(b"\r\n\r\n")
        if file := _FILE_FIELD.search(headers):
            files[int(file[1])] = SentFile(file[2].decode(), data, _dimensions(data))
        elif b'name="payload_json"' in headers:
            sent = orjson.loads(data)
        else:
            raise ValueError(f"unknown part {headers!r}")
    return sent, files


def _dimensions(data: bytes) -> tuple[int, int] | None:
    try:
        with Image.open(BytesIO(data)) as picture:
            return picture.size
    except OSError:
        return None
