"""`layout` passes discord.py an object of its own for an upload. This notices if that breaks."""

from discord.http import handle_message_parameters

from bot.discord_ui import layout
from bot.pictures.subjects import Blank


def payload(**arguments):
    with handle_message_parameters(**arguments) as parameters:
        return parameters.payload


def test_a_kept_picture_is_listed_by_its_id():
    kept = layout.KeptPicture(12, Blank((1, 1)))
    assert payload(attachments=[kept])["attachments"] == [{"id": "12", "filename": "blank.png"}]
