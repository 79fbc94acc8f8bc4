"""Bring the catalogues up to date with the source, or start one.

    python -m scripts.update_catalogues          every language
    python -m scripts.update_catalogues pt-BR    one, named as Discord names it

Then fill in each empty `msgstr`, and check each entry marked `fuzzy` and remove the mark.
"""

import argparse
from contextlib import redirect_stderr
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from discord import Locale

from bot.locales.words import CATALOGUES

SOURCE = Path(__file__).parents[1] / "bot"
KEYWORDS = ("words", "both", "phrase")
LANGUAGES = sorted(each.value for each in Locale if not each.value.startswith("en-"))

# Babel's own header is full of dates and blanks, which would change on every run.
_HEADER = """\
msgid ""
msgstr ""
"Language: {locale}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def extract(source: Path = SOURCE) -> Catalog:
    """Every message, with the files that use it. Line numbers would only make noisy diffs."""
    template = Catalog()
    for name in sorted(path.relative_to(source).as_posix() for path in source.rglob("*.py")):
        # Babel warns of f-strings among a message's values too, where they do no harm.
        with redirect_stderr(StringIO()):
            found = extract_from_file("python", source / name, dict.fromkeys(KEYWORDS))
        for _, message, _, _ in found:
            template.add(message, locations=[(name, 0)])
    return template


def update(path: Path, template: Catalog) -> list[str]:
    """Returns the messages that wait for a translator."""
    catalogue = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    catalogue.update(template)
    written = BytesIO()
    write_po(written, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    header = _HEADER.format(locale=path.stem).encode()
    path.write_bytes(header + written.getvalue().rstrip() + b"\n")
    return [str(each.id) for each in catalogue if each.id and (each.fuzzy or not each.string)]


def main(arguments: list[str] | None = None, folder: Path = CATALOGUES) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("language", nargs="?", choices=LANGUAGES, metavar="LANGUAGE")
    language = parser.parse_args(arguments).language
    paths = [folder / f"{language.replace('-', '_')}.po"] if language else folder.glob("*.po")
    template = extract()
    for path in sorted(paths):
        print(f"{path.name}: {len(update(path, template))} of {len(template)} left to translate")


if __name__ == "__main__":
    main()
