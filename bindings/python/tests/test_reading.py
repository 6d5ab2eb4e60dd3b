"""`read` and `open`, also in the hands of someone who types the wrong thing."""

import io
import pickle
import zipfile
from pathlib import Path
from typing import Any

import pytest
from support import FINISHED, FIXTURES

import kifu

MIXED = b"(;PB[one])(;GM[2])(;PB[two])"


def players(records: kifu.Records) -> list[str | None]:
    return [record.info.black.name for record in records]


def test_text_and_bytes_are_read() -> None:
    text = "(;CA[GBK]PB[柯洁]KM[7])"
    for data in (text, text.encode("gbk"), bytearray(text, "utf-16"), memoryview(text.encode())):
        assert kifu.read(data).info.black.name == "柯洁"
    assert repr(kifu.read(text).info.komi) == "7.0"
    assert kifu.read(b"(;PB[\xe0])", encoding="koi8-r").info.black.name == "Ю"
    third = kifu.read(MIXED, game=3)
    assert (third.source, third.game, repr(third)) == ("-", 3, "<kifu.Record '- (game 3)'>")


def test_a_record_is_checked_replayed_and_scored() -> None:
    record = kifu.read("(;SZ[3];B[ba];W[aa];B[ab];W[ba])")
    assert [(fault.code, fault.move) for fault in record.check()] == [("occupied", 4)]
    assert str(record.check()[0]).startswith("1:27: error[occupied]: move 4")
    assert (record.status(), record.status(allow="occupied")) == ("error", "ok")
    replay = record.replay(move=3)
    assert (replay.board, replay.moves[2].captures) == ([".X.", "X..", "..."], ["A3"])
    score = kifu.read(FINISHED).score()
    assert (str(score.result), score.dead, score.agrees) == ("B+1.5", ["J1"], True)


def test_options_stay_with_a_record_until_a_call_outranks_them() -> None:
    record = kifu.read(FINISHED, komi=0, dead=[])
    assert (record.info.komi, record.score().dead, record.score(komi=None).komi) == (0, [], 0)
    assert record.score(komi=1.5, dead="J1").komi == 1.5
    assert kifu.read(FINISHED).score(alive=["J1"]).dead == []


def test_unreadable_input_is_never_passed_over_in_silence() -> None:
    with pytest.warns(kifu.UnreadableWarning, match=r"game 2.*\[not-go\]") as caught:
        assert players(kifu.open(MIXED)) == ["one", "two"]
    assert caught[0].filename == __file__
    records = kifu.open(io.BytesIO(MIXED), errors="raise")
    next(records)
    with pytest.raises(kifu.ReadError) as raised:
        next(records)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.source, error.game, error.cause.code) == ("-", 2, "not-go")
    assert (players(records), records.unreadable) == (["two"], 1)


def test_json_files_are_read_on_request_and_other_files_counted(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.json", kifu.read("(;PB[one])").to_json())
        archive.writestr("a.png", "")
    with pytest.warns(kifu.UnreadableWarning, match="include_json"):
        assert players(kifu.open(tmp_path)) == []
    records = kifu.open(tmp_path, include_json=True)
    assert (players(records), records.skipped_files) == (["one"], 1)


def test_an_iterator_counts_what_it_drops_and_can_be_closed() -> None:
    games = b"(;B[dc])(;B[cd])(;SZ[9];B[cc])(;B[aa])"
    with kifu.open(games, unique=True, size=19) as records:
        assert ([record.game for record in records], records.left_out) == ([1, 4], 2)
    with kifu.open(games) as records:
        next(records)
    assert list(records) == []


def test_a_missing_path_is_a_file_not_found() -> None:
    with pytest.raises(FileNotFoundError) as raised:
        kifu.open("no-such.sgf")
    assert raised.value.filename == "no-such.sgf"


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        ("", kifu.ReadError, "empty"),
        ("(;GM[\x1b])", kifu.ReadError, "not-go"),
        (str(FIXTURES / "game.sgf"), kifu.ReadError, "kifu.open"),
        (FIXTURES / "game.sgf", TypeError, "kifu.open"),
        (None, TypeError, "NoneType"),
    ],
)
def test_read_says_what_is_wrong(data: Any, kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words) as raised:
        kifu.read(data)
    assert str(raised.value).isprintable()


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({"rule": "aga"}, TypeError, "did you mean 'rules'"),
        ({"uniqe": True}, TypeError, "did you mean 'unique'"),
        ({"rules": "chess"}, ValueError, "japanese"),
        ({"komi": float("nan")}, ValueError, "komi"),
        ({"dead": "I9"}, ValueError, "dead"),
        ({"dead": "none", "engine": "gnugo"}, ValueError, "only one of dead, engine"),
        ({"engine": "gnugo", "engine_timeout": -1}, ValueError, "engine_timeout"),
        ({"rank": "strong"}, ValueError, "rank"),
        ({"size": []}, ValueError, "size"),
        ({"winner": "player"}, ValueError, "need player"),
        ({"pattern": "X Q"}, ValueError, "pattern"),
        ({"shard": (0, 2), "unique": True}, ValueError, "shard"),
        ({"shard": (-1, 2)}, ValueError, "shard"),
        ({"encoding": "klingon"}, ValueError, "encoding"),
        ({"errors": "skip"}, ValueError, "errors"),
        ({"limit": -1}, ValueError, "limit"),
        ({"max_board": 300}, ValueError, "max_board"),
    ],
)
def test_open_refuses_a_wrong_keyword_at_once(
    keywords: Any, kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=words):
        kifu.open(MIXED, **keywords)


def test_a_pickled_record_is_the_same_in_every_way() -> None:
    for record in kifu.open(FIXTURES, errors="ignore", rules="aga"):
        copy = pickle.loads(pickle.dumps(record))
        assert (copy.to_json(), repr(copy)) == (record.to_json(), repr(record))
        assert copy.tree().to_bytes() == record.tree().to_bytes()
    with pytest.raises(ValueError, match="version"):
        pickle.loads(pickle.dumps(record).replace(b'"version"', b'"vermeer"'))
