"""The CPU and memory that reveals take to draw.

python -m benchmarks.drawing
"""

from random import Random
from statistics import mean, quantiles
from time import process_time

import psutil

from bot.locales.words import Words, catalogue, languages
from bot.pictures.draw import draw
from bot.pictures.subjects import RevealedHands
from bot.rules.modes import MODES, SEATS
from tests.pictures.samples import EVERY_WORDS, dealt_reveal, every_subject

ROUNDS_PER_MODE = 100
COMMON_HANZI = bytes(
    byte for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF) for byte in (row, cell)
).decode("gb2312")


def strangers(number: int) -> tuple[str, ...]:
    """New Chinese names in every round, so that the glyph cache can't flatter the figures."""
    choices = Random(number)
    return tuple("".join(choices.choices(COMMON_HANZI, k=4)) for _ in range(SEATS))


def time_drawing(reveal: RevealedHands) -> tuple[float, int]:
    """Milliseconds of CPU, and the size in bytes."""
    start = process_time()
    size = len(draw(reveal))
    return (process_time() - start) * 1000, size


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def main() -> None:
    reveals = {
        mode.id: [
            dealt_reveal(mode, EVERY_WORDS[number % len(EVERY_WORDS)], strangers(number), number)
            for number in range(ROUNDS_PER_MODE)
        ]
        for mode in MODES.values()
    }
    for language in languages():
        catalogue(language)
    megabytes_before = resident_megabytes()
    first_ms, _ = time_drawing(dealt_reveal(MODES["banker"], Words()))
    print(f"first reveal, with empty caches: {first_ms:.0f} ms of CPU")

    print(f"{'mode':<12}{'mean ms':>9}{'p95 ms':>9}{'most KB':>9}")
    for mode_id, rounds in reveals.items():
        times_ms, sizes = zip(*map(time_drawing, rounds), strict=True)
        mean_ms, p95_ms = mean(times_ms), quantiles(times_ms, n=20)[-1]
        print(f"{mode_id:<12}{mean_ms:>9.1f}{p95_ms:>9.1f}{max(sizes) / 1000:>9.0f}")

    print(f"memory added by reveals: {resident_megabytes() - megabytes_before:.0f} MB")
    for words in EVERY_WORDS:
        for subject in every_subject(words):
            draw(subject)
    grown = resident_megabytes() - megabytes_before
    print(f"memory added, after every kind of picture in every language: {grown:.0f} MB")


if __name__ == "__main__":
    main()
