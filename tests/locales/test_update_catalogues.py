import shutil

import pytest
from babel.messages.pofile import read_po

from bot.locales.words import CATALOGUES, catalogue
from scripts.update_catalogues import extract, main, update


def read(path):
    with path.open("rb") as file:
        return {entry.id: entry for entry in read_po(file) if entry.id}


def test_a_new_language_is_one_new_file(tmp_path, capsys):
    main(["pt-BR"], tmp_path)
    (path,) = tmp_path.iterdir()
    entries = read(path)
    assert path.name == "pt_BR.po"
    assert entries["Bull Bull"].string == ""
    assert {line for entry in entries.values() for _, line in entry.locations} == {None}
    assert f"{len(entries)} of {len(entries)} left" in capsys.readouterr().out


def test_a_language_that_discord_lacks_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["klingon"], tmp_path)
    assert "pt-BR" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_second_run_changes_nothing(tmp_path):
    path = tmp_path / "zh_TW.po"
    shutil.copy(CATALOGUES / path.name, path)
    main([], tmp_path)
    first = path.read_bytes()
    main([], tmp_path)
    assert path.read_bytes() == first
    assert read(path)["Bull Bull"].string == "牛牛"


def test_a_reworded_message_keeps_its_translation_to_be_checked(tmp_path):
    path = tmp_path / "zh_CN.po"
    shutil.copy(CATALOGUES / path.name, path)
    (tmp_path / "screen.py").write_text('words.both("Play again!"), phrase("Bomb"), words("???")')
    assert update(path, extract(tmp_path)) == ["Play again!", "???"]
    entries = read(path)
    assert list(entries) == ["Play again!", "Bomb", "???"]
    assert entries["Play again!"].fuzzy
    assert entries["Play again!"].string == catalogue("zh-CN")["Play again"]
