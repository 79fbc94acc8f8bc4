"""Cut the Noto fonts down to what the pictures draw, into `bot/pictures/fonts`.

    python scripts/subset_fonts.py NotoSans-Bold.ttf NotoSerif-Bold.ttf NotoSansCJK-Bold.ttc

Debian has the sources in fonts-noto-core and fonts-noto-cjk.
"""

import argparse
import unicodedata
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

FONTS = Path(__file__).parent.parent / "bot" / "pictures" / "fonts"
CHINESE_FAMILY = "Noto Sans CJK SC"


def span(first: int, last: int) -> set[str]:
    return set(map(chr, range(first, last + 1)))


def double_byte_characters(encoding: str) -> Iterator[str]:
    for pair in product(range(0xA1, 0xFF), range(0x40, 0xFF)):
        yield from bytes(pair).decode(encoding, errors="ignore")


def alphabets() -> set[str]:
    latin = span(0x20, 0x24F) | span(0x1E00, 0x1EFF)
    greek_and_cyrillic = span(0x370, 0x4FF)
    punctuation_and_currencies = span(0x2010, 0x2027) | span(0x20A0, 0x20BF)
    return latin | greek_and_cyrillic | punctuation_and_currencies


def east_asian() -> set[str]:
    chinese_and_japanese = {
        character
        for encoding in ("gb2312", "big5", "euc_jp")
        for character in double_byte_characters(encoding)
    }
    hangul = set(double_byte_characters("euc_kr")) & span(0xAC00, 0xD7A3)
    punctuation_and_kana = span(0x3001, 0x30FF)
    symbols = set("♠♥♣♦♤♡♧♢−▲▼★")
    # Common in names and in Cantonese, but in none of those encodings.
    strays = set("喆堃玥珺昇犇囧冇嘅咗啲嘢喺哋佢嚟")
    wanted = chinese_and_japanese | hangul | punctuation_and_kana | symbols | strays
    return wanted - alphabets()


def chinese_member(collection: Path) -> TTFont:
    fonts = TTCollection(collection).fonts
    return next(font for font in fonts if font["name"].getDebugName(1) == CHINESE_FAMILY)


def save_subset(font: TTFont, characters: set[str], name: str) -> None:
    # With a blank .notdef no box can ever be drawn, and a character with no ink is a missing one.
    options = subset.Options(notdef_outline=False, hinting=False, layout_features=[])
    options.name_IDs += [13, 14]  # The licence and its address.
    subsetter = subset.Subsetter(options)
    # The pictures set one glyph at a time, so they could not place a combining mark.
    standalone = (c for c in characters if unicodedata.category(c)[0] not in "CM")
    subsetter.populate(unicodes=map(ord, standalone))
    subsetter.subset(font)
    font.recalcTimestamp = False  # The same sources give the same bytes.
    font.save(FONTS / name)
    print(f"{name}: {len(font.getBestCmap()):,} characters, {(FONTS / name).stat().st_size:,} B")


def main() -> None:
    parser = argparse.ArgumentParser(description="Subset the fonts that the pictures use.")
    parser.add_argument("sans", type=Path, help="NotoSans-Bold.ttf")
    parser.add_argument("serif", type=Path, help="NotoSerif-Bold.ttf")
    parser.add_argument("cjk", type=Path, help="NotoSansCJK-Bold.ttc")
    sources = parser.parse_args()
    save_subset(TTFont(sources.sans), alphabets(), "sans.ttf")
    save_subset(TTFont(sources.serif), alphabets(), "serif.ttf")
    save_subset(chinese_member(sources.cjk), east_asian(), "cjk.otf")


if __name__ == "__main__":
    main()
