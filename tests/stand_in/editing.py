"""How a request changes a message. A send is an edit of an empty one."""

import re
from collections.abc import Iterator, Sequence

import orjson

from tests.stand_in import payloads, validation
from tests.stand_in.bodies import Files
from tests.stand_in.errors import invalid
from tests.stand_in.models import (
    BUTTON,
    COMPONENTS_V2,
    FILE,
    GALLERY,
    LOADING,
    TEXT,
    THUMBNAIL,
    Json,
    Message,
    Upload,
    new_id,
    parts_of,
)

_BY_NAME = "attachment://"
_MENTION = re.compile(r"<@!?(\d+)>")


def apply(message: Message, sent: Json, files: Files, *, validates: bool, keeps_data: bool) -> None:
    """A request that is refused changes nothing."""
    flags = message.flags & ~LOADING | (sent.get("flags") or 0) & COMPONENTS_V2
    uploads = _uploads_after(message, sent.get("attachments"), files, keeps_data)
    if validates:
        validation.check_message(message, sent, flags, has_uploads=bool(uploads))
    components = sent.get("components", message.components)
    parts = list(parts_of(components))
    used = [_resolve(media, uploads) for part in parts for media in _media_of(part)]
    for number, part in enumerate(parts, 1):
        part.setdefault("id", number)
    buttons = [part for part in parts if part["type"] == BUTTON and "custom_id" in part]

    message.flags, message.uploads = flags, tuple(uploads)
    message.attachments = tuple(each for each in uploads if each not in used)
    message.allowed_mentions = sent.get("allowed_mentions")
    message.content = sent.get("content", message.content) or ""
    message.components_json = orjson.dumps(components)
    message.text = message.content or "\n".join(p["content"] for p in parts if p["type"] == TEXT)
    items = (item for part in parts if part["type"] == GALLERY for item in part["items"])
    message.alt_text = "\n".join(item.get("description") or "" for item in items)
    message.controls = tuple(each["custom_id"] for each in buttons if not each.get("disabled"))
    message.controls_ever += tuple(
        each["custom_id"] for each in buttons if each["custom_id"] not in message.controls_ever
    )
    message.picture_urls = tuple(
        media["url"] for part in parts if part["type"] != FILE for media in _media_of(part)
    )


def pinged_by(message: Message) -> tuple[int, ...]:
    """With no `allowed_mentions`, everyone who is mentioned."""
    allowed = message.allowed_mentions
    mentioned = dict.fromkeys(map(int, _MENTION.findall(message.text)))
    if allowed is None or "users" in allowed.get("parse", ()):
        return tuple(mentioned)
    return tuple(each for each in mentioned if each in map(int, allowed.get("users", ())))


def unsigned(url: str) -> str:
    """Discord signs its own addresses afresh, so only this part tells uploads apart."""
    return url.partition("?")[0]


def _uploads_after(
    message: Message, listed: list[Json] | None, files: Files, keeps_data: bool
) -> list[Upload]:
    known = {each.id: each for each in message.uploads}
    for number, (filename, data, dimensions) in files.items():
        id = new_id()
        url = payloads.upload_url(message.channel_id, id, filename)
        known[number] = Upload(id, filename, url, len(data), dimensions, data * keeps_data)
    if listed is None:
        return list(known.values())
    try:
        return [known[int(each["id"])] for each in listed]
    except KeyError as error:
        raise invalid(f"attachments: {error} is neither kept nor uploaded") from None


def _media_of(part: Json) -> Iterator[Json]:
    if part["type"] == GALLERY:
        yield from (item["media"] for item in part["items"])
    elif part["type"] == THUMBNAIL:
        yield part["media"]
    elif part["type"] == FILE:
        yield part["file"]


def _resolve(media: Json, uploads: Sequence[Upload]) -> Upload | None:
    """Complete it as Discord does. Any other address passes, whether or not it leads anywhere."""
    url = unsigned(media["url"])
    for upload in reversed(uploads):
        if url in (_BY_NAME + upload.filename, unsigned(upload.url)):
            media |= payloads.media(upload) | {"attachment_id": str(upload.id)}
            return upload
    if url.startswith(_BY_NAME):
        raise invalid(f"{url} is neither kept nor uploaded")
    media.pop("attachment_id", None)
    media["proxy_url"] = media["url"]
    return None
