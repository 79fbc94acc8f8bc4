import re
import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from bot.discord_ui import uploads
from tests.life import crowd, quick_round, sheet, take


async def test_the_export_holds_every_balance_and_a_journal_that_adds_up(club, boss, ann):
    await quick_round(ann)
    await ann.slash("daily")
    await take(boss, ann, 5)
    export = await boss.slash("niuniu-admin export")
    assert export.is_private
    assert "Balances: 1. Journal lines: 8" in export.text
    assert "whole journal" in export.text
    assert sheet(export.files["balances.csv"]) == [
        {"account": "1", "user": f"'{ann.id}", "name": "Ann", "balance": str(ann.balance)}
    ]
    journal = sheet(export.files["journal.csv"])
    hers = [line for line in journal if line["name"] == "Ann"]
    assert [(line["kind"], line["round"]) for line in hers] == [
        ("take", ""),
        ("daily", ""),
        ("round", "1"),
        ("first", ""),
    ]
    assert sum(int(line["amount"]) for line in hers) == ann.balance
    assert sum(int(line["amount"]) for line in journal) == 0


async def test_a_spreadsheet_reads_every_name_as_text(club, boss):
    names = {
        "=1+1": "'=1+1",
        "+cmd|' /C calc'!A0": "'+cmd|' /C calc'!A0",
        "-2": "'-2",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1+1": "'＝1+1",
        "007": "'007",
        "a;=1+1": "a;'=1+1",
        'a",=1+1': 'a",=1+1',
        "牛魔王": "牛魔王",
    }
    await crowd(club, boss, list(names))
    files = (await boss.slash("niuniu-admin export")).files
    assert len(files) == 2
    for file in files.values():
        assert file.startswith(b"\xef\xbb\xbf")
        assert {row["name"] for row in sheet(file)} - {""} == set(names.values())


async def test_a_long_journal_stops_at_the_limit_and_says_where(club, boss, monkeypatch):
    await crowd(club, boss, [f"玩家{number}" for number in range(20)])
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD_BYTES", 3_000)
    export = await boss.slash("niuniu-admin export")
    assert 2_900 < sum(map(len, export.files.values())) <= 3_000
    assert len(sheet(export.files["balances.csv"])) == 20
    left_out = int(re.search(r"line (\d+), of <t:\d+:f>, and all before it", export.text)[1])
    lines = [int(row["line"]) for row in sheet(export.files["journal.csv"])]
    assert lines == list(range(80, left_out, -1))


async def test_balances_that_would_not_fit_are_zipped_whole(club, boss, monkeypatch):
    await crowd(club, boss, ["A name as long as Discord allows"] * 30)
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD_BYTES", 1_800)
    files = (await boss.slash("niuniu-admin export")).files
    assert sum(map(len, files.values())) <= 1_800
    assert len(sheet(ZipFile(BytesIO(files["balances.csv.zip"])).read("balances.csv"))) == 30
    assert sheet(files["journal.csv"])[0]["line"] == "120"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always full device")
async def test_a_full_disk_is_named_to_whoever_asked_and_to_the_host(
    boss, ann, errors, monkeypatch
):
    await ann.slash("daily")
    panel = await ann.slash("niuniu me")
    folder = tempfile.gettempdir()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: Path("/dev/full").open("wb+"))  # noqa: SIM115
    for answer in await boss.slash("niuniu-admin export"), await ann.press(panel, "Download"):
        assert "disk is full" in answer.text
        assert f"{folder}: [Errno 28] No space left" in errors.pop().getMessage()
