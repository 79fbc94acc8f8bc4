"""What a screen is made of."""

from enum import IntEnum

from bot.pictures.subjects import PrivateHand, Subject
from bot.structs import Struct, replace

GOLD, RED, GREEN, GREY = 0xD9A936, 0xB3202C, 0x2E9E5B, 0x6B6B6B


class Tone(IntEnum):
    """Discord's numbers for a button's styles."""

    MAIN, PLAIN, GOOD, GRAVE = 1, 2, 3, 4


class Button(Struct, frozen=True, gc=False):
    label: str
    custom_id: str
    """Its `custom_id`: a verb and its arguments."""
    tone: Tone = Tone.PLAIN
    is_disabled: bool = False


class Link(Struct, frozen=True, gc=False):
    label: str
    url: str


class MenuItem(Struct, frozen=True):
    label: str
    value: int
    description: str | None = None
    is_selected: bool = False


class Menu(Struct, frozen=True):
    custom_id: str
    """Its handler is given the values that were picked after this id's own arguments."""
    items: tuple[MenuItem, ...]
    placeholder: str | None = None
    takes_several: bool = False


class MemberMenu(Struct, frozen=True):
    """Discord's own list of the server's members, from which one is picked."""

    custom_id: str


class Picture(Struct, frozen=True, gc=False):
    subject: Subject
    alt_text: str
    in_words: str = ""
    """Shown in its place where it can't be, if the rest of the text doesn't say it all."""
    url: str | None = None
    """Where another message has uploaded it."""

    @property
    def is_large(self) -> bool:
        """On a home uplink, it may take longer to send than a click's answer may."""
        return not (self.url or isinstance(self.subject, PrivateHand))


Row = tuple[Button | Link, ...]
Block = str | Row | Menu | MemberMenu | Picture


class Screen(Struct, frozen=True, gc=False):
    blocks: tuple[Block, ...]
    accent: int = GOLD
    notifies: bool = False
    """It is posted as plain text, as only that has words in a phone's notification."""
    pinged_ids: tuple[int, ...] = ()
    """Only by its first post."""

    @property
    def picture(self) -> Picture | None:
        for block in self.blocks:
            if type(block) is Picture:
                return block
        return None

    def text_only(self) -> "Screen":
        picture = self.picture
        return self.replacing_picture(picture.in_words if picture else "")

    def replacing_picture(self, block: Block) -> "Screen":
        blocks = (block if isinstance(each, Picture) else each for each in self.blocks)
        return replace(self, blocks=tuple(filter(None, blocks)))


def screen(*blocks: Block | None, accent: int = GOLD) -> Screen:
    """Empty blocks are left out."""
    return Screen(tuple(filter(None, blocks)), accent)


def accent_for(net: int) -> int:
    return GREEN if net > 0 else RED if net < 0 else GOLD


def custom_id(verb: str, *arguments: int) -> str:
    """Buttons outlive the process and the release, so a verb's arguments can never change."""
    return ":".join(map(str, (verb, *arguments)))
