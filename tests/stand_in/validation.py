"""Refusing what Discord would refuse, by SimCord's checks. They are too slow for load."""

from simcord.components import validate_message_state, validate_modal

from tests.stand_in.errors import invalid
from tests.stand_in.models import Json, Message

_LONGEST_NONCE = 25
# Any other field would be ignored here, and its test would prove nothing.
_UNDERSTOOD = {
    *("content", "components", "attachments", "flags", "allowed_mentions"),
    *("nonce", "enforce_nonce", "tts"),
}


def check_message(before: Message, sent: Json, flags: int, *, has_uploads: bool) -> None:
    if unknown := [name for name, value in sent.items() if value and name not in _UNDERSTOOD]:
        raise invalid(f"the stand-in doesn't know {unknown}")
    if len(str(sent.get("nonce", ""))) > _LONGEST_NONCE:
        raise invalid(f"a nonce has at most {_LONGEST_NONCE} characters")
    try:
        validate_message_state(
            sent.get("components", before.components),
            flags=flags,
            content=sent.get("content", before.content),
            embeds=[],
            attachments=has_uploads,
            require_nonempty=True,
        )
    except (TypeError, ValueError) as error:
        raise invalid(str(error)) from None


def check_form(sent: Json) -> None:
    try:
        validate_modal(sent)
    except (TypeError, ValueError) as error:
        raise invalid(str(error)) from None
