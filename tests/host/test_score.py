import codecs
import json
import sys

import pytest

from bot import cli
from tests.host.by_hand import CHECKOUT, start

BANKER = {"cards": "8h 2c 5s 5d Ah", "stack": 100000}
PLAYER = {"cards": "10♠ Q♥ 梅花K，6d 4s", "stack": 100000, "multiplier": 2}
ROUND = {"mode": "banker", "base": 100, "banker": 0, "bid": 3, "seats": [BANKER, PLAYER]}
ANSWER = '{"hands": ["no_bull", "bull_bull"], "net": [-2400, 2400]}'


def line(**changes):
    return json.dumps(ROUND | changes, ensure_ascii=False)


def with_player(**changes):
    return line(seats=[BANKER, PLAYER | changes])


@pytest.mark.parametrize("name", ["rounds.jsonl", "house_rounds.jsonl", "wild_rounds.jsonl"])
def test_every_known_round_scores_right(niuniu, name):
    known = CHECKOUT / "tests/data" / name
    code, out, err = niuniu("score", known)
    assert (code, err) == (0, "")
    assert list(map(json.loads, out.splitlines())) == [
        {"hands": round["hands"], "net": round["net"]}
        for round in map(json.loads, known.read_bytes().splitlines())
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
    ],
)
def test_any_editor_s_file_reads_the_same(niuniu, folder, mark, encoding, newline):
    data = mark + newline.join(["", line(), " \t", "", f"\ufeff{line()}"]).encode(encoding)
    (folder / "牛牛 1.jsonl").write_bytes(data)
    for ran in (niuniu("score", "牛牛 1.jsonl"), niuniu("score", stdin=data)):
        assert (ran.code, ran.out.splitlines(), ran.err) == (0, [ANSWER] * 2, "")


BAD_LINES = {
    "unknown card": (with_player(cards="10s Qh Kc 6d 1x"), "1x"),
    "card twice in a hand": (with_player(cards="10s Qh Kc 6d 6d"), "repeated card 6d"),
    "card in two hands": (with_player(cards="10s Qh Kc 6d 8h"), "repeated card 8h"),
    "four cards": (with_player(cards="10s Qh Kc 6d"), "5 cards, not 4"),
    "half a character": (line().replace("6d", "\\ud83d"), "seats[1]"),
    "illegal bid": (line(bid=5), '"bid" must be one of 1, 2, 3, 4, not 5'),
    "illegal multiplier": (with_player(multiplier=4), '"multiplier"'),
    "joker without jokers": (with_player(cards="10s Qh Kc 6d Xr"), '"rules": "wild"'),
    "three jokers": (with_player(cards="10s Qh Xr Xb Xr"), "only two jokers"),
    "joker in Three Face": (
        line(mode="three_face", rules="wild", seats=[{"cards": "8h 2c 大王"}, PLAYER]),
        "Xr is a joker, and three_face has none",
    ),
    "push with no offer": (with_player(multiplier=7), 'not offered: "push" is null'),
    "push over its offer": (with_player(multiplier=8, push=7), 'not offered: "push" is 7'),
    "push out of range": (with_player(multiplier=11, push=11), '"push" must be one of 6, 7, 8'),
    "push with no banker": (
        line(mode="all_vs_all", seats=[BANKER, PLAYER | {"push": 7}]),
        "all_vs_all has no banker to push against",
    ),
    "negative base": (line(base=-100), '"base"'),
    "fractional base": (line(base=0.5), '"base"'),
    "infinite base": (line(base=float("inf")), '"base"'),
    "negative stack": (with_player(stack=-1), '"stack"'),
    "no such banker": (line(banker=2), '"banker"'),
    "no such mode": (line(mode="poker"), '"mode"'),
    "no such rules": (line(rules="poker"), 'rules: "poker" is neither an object nor one of'),
    "Rules": (line(Rules="classic"), '"Rules" is no field. Did you mean "rules"?'),
    "rule": (line(rule="classic"), 'Did you mean "rules"?'),
    "mdoe": (line().replace('"mode"', '"mdoe"'), 'Did you mean "mode"?'),
    "Stack": (line().replace('"stack"', '"Stack"'), 'seats[0]: "Stack" is no field'),
    "one seat": (line(seats=[BANKER]), '"seats"'),
    "eleven seats": (line(seats=[BANKER] * 11), "2 to 10 seats"),
    "not JSON": ("{'mode': 'banker'}", "not JSON"),
    "cut short": (line()[:-3], "not JSON"),
    "a number": ("7", "one JSON object"),
    "too deep": ("[" * 100_000, "too deep"),
    "too many digits": ('{"base": ' + "9" * 5_000 + "}", "too long"),
    "over 1 MB": (line(note="x" * 1_000_000), "over 1 MB"),
    "over 1 MB in fewer characters": (line(note="牛" * 340_000), "over 1 MB"),
}


@pytest.mark.parametrize(("bad", "cause"), BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_named_with_its_cause_and_ends_the_run(niuniu, bad, cause):
    code, out, err = niuniu("score", stdin=f"{line()}\r\n\r\n{bad}\r\n{line()}\r\n")
    assert (code, out.splitlines()) == (1, [ANSWER])
    [message] = err.splitlines()
    assert message.startswith("line 3: ")
    assert cause in message


@pytest.mark.parametrize(
    "text",
    [
        f"{json.dumps(ROUND | {'note': '}]'}, indent=2)}\n" * 2,
        json.dumps([ROUND] * 2, indent=2),
        json.dumps([ROUND] * 2),
        f"[\n{line()},\n{line()}\n]",
    ],
    ids=["indented", "an indented array", "an array", "an array of lines"],
)
def test_indented_rounds_and_arrays_are_read(niuniu, text):
    assert niuniu("score", stdin=text) == (0, f"{ANSWER}\n" * 2, "")


def test_verify_reads_an_indented_array_and_names_a_bad_item(niuniu, ledger):
    rounds = list(map(json.loads, niuniu("rounds").out.splitlines()))
    rounds[1]["base"] += 1
    ran = niuniu("verify", stdin=json.dumps(rounds, indent=2))
    assert ran.err.startswith("line 1, item 2 (round 2): ")
    assert "1 of 5" in ran.err


def test_a_slip_in_an_indented_round_is_quoted(niuniu):
    text = json.dumps(ROUND, indent=2).replace('"bid": 3', '"bid": three')
    assert 'line 1: not JSON: Expecting value in "bid": three' in niuniu("score", stdin=text).err


@pytest.mark.parametrize("text", ["", "[]"])
def test_an_empty_file_gets_a_word(niuniu, text):
    assert niuniu("score", stdin=text) == (0, "", "There are no rounds to score.\n")


def test_other_fields_are_ignored(niuniu):
    record = line(note="x", code=1, results=[], rules_name="Ours", model="beside a real mode")
    assert niuniu("score", stdin=record).out.strip() == ANSWER


def test_a_line_of_exactly_1_mb_is_scored(niuniu):
    padded = line().encode().ljust(1_000_000) + b"\r\n"
    assert niuniu("score", stdin=padded * 2).out.splitlines() == [ANSWER] * 2


def test_a_file_in_a_local_code_page_is_told_to_be_utf_8(niuniu):
    ran = niuniu("score", stdin=with_player(cards="黑桃10 Qh Kc 6d 4s").encode("gbk"))
    assert ran.code == 1
    assert "UTF-8" in ran.err


@pytest.mark.parametrize("command", ["score", "verify"])
@pytest.mark.parametrize("path", ["missing.jsonl", "."])
def test_a_file_that_cannot_be_read_is_named(niuniu, command, path):
    ran = niuniu(command, path)
    assert ran.code == 1
    assert ran.err.startswith(f"Can't read {path}: ")


def test_scoring_needs_no_settings_and_makes_no_files(niuniu, folder):
    (folder / ".env").write_text("not a setting")
    assert niuniu("score", stdin=line()).code == 0
    assert [file.name for file in folder.iterdir()] == [".env"]


def test_each_round_is_answered_at_once_and_in_utf_8_whatever_the_code_page():
    with start("-m", "bot", "score", env={"PYTHONIOENCODING": "cp1252"}) as process:
        process.stdin.write(f"{line()}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode().strip() == ANSWER
        _, err = process.communicate(with_player(cards="10s Qh Kc 6d 牛").encode(), timeout=120)
    assert process.returncode == 1
    assert "牛" in err.decode()


def test_a_process_started_with_no_input_or_output_ends_quietly(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["niuniu", "score"])
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(sys, "stdout", None)
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    sys.stdout.close()
    assert stopped.value.code == 0
