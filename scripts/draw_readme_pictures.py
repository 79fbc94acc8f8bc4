"""Deal a round and draw its reveal into `docs/images`, once for each README.

python -m scripts.draw_readme_pictures
"""

from itertools import count
from pathlib import Path

from bot.locales.terms import AI_NAMES
from bot.locales.words import Words
from bot.pictures.draw import draw
from bot.pictures.subjects import Reveal
from bot.rules.hands import BULL_BULL, NO_BULL
from bot.rules.modes import BANKER
from bot.table.views import PublicView, public_view
from tests.pictures.samples import dealt_table

IMAGES = Path(__file__).parent.parent / "docs" / "images"
EDITIONS = {
    "reveal": (Words("en"), ("Mei", "Oliver", "Priya")),
    "reveal.zh-CN": (Words("zh-CN"), ("小美", "阿龙", "老王")),
}


def shows_the_game_well(view: PublicView) -> bool:
    """The first person beats a strong banker with Bull Bull, among five different hands."""
    assert view.reveal is not None
    outcome = view.reveal.outcome
    kinds = [hand.kind for hand in outcome.hands]
    return (
        kinds[0] == BULL_BULL
        and kinds[outcome.centre].pays == 2
        and NO_BULL in kinds
        and len(set(kinds)) == len(kinds)
        and sum(net > 0 for net in outcome.net) == 2
    )


def main() -> None:
    views = (public_view(dealt_table(BANKER, number)) for number in count())
    view = next(filter(shows_the_game_well, views))
    for stem, (words, people) in EDITIONS.items():
        names = *people, *map(words, AI_NAMES[len(people) :])
        path = IMAGES / f"{stem}.jpg"
        size = path.write_bytes(draw(Reveal(view, names, words)))
        print(f"{path.name}: round {view.id}, {size:,} B")


if __name__ == "__main__":
    main()
