from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.gridworld import library
from game.gridworld.rules import Level
from game.gridworld.text import parse, written
from game.refusal import Refusal

SAMPLE = "title: Café\nidea: Go: now\n\nS .|G\n  -\nK D .\n"


def test_thin_walls_are_read_from_bars_and_dashes():
    level = parse(SAMPLE)
    assert (level.title, level.idea, level.rows) == ("Café", "Go: now", ("S.G", "KD."))
    assert level.thin_walls == {((1, 0), (2, 0)), ((1, 0), (1, 1))}


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "  \n\n"),
        SAMPLE.replace("\n", "\n   "),
        SAMPLE.replace("title:", "Title :").replace("S .|G", "s .|g").replace("K D", "k d"),
        "title: Café\nidea: Go: now\nS.|G\n -\nKD.",
    ],
)
def test_a_level_typed_another_way_is_the_same_level(text):
    assert parse(text) == parse(SAMPLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S.G\n..", "line 2: this row has 2 cells, but the first has 3"),
        ("title: x\n\nS?G", "line 3: '?' in column 2 is not a tile"),
        ("S.G\n.s.", "line 2: a second start"),
        ("S..", "no goal"),
        ("SG" + "C" * 21, "line 1: a level can have at most 20 crates"),
        ("", "no start"),
        ("S . G\n -\n. . .", "line 2: the - in column 2 is not under a cell"),
        ("titel: x\nSG", "line 1: 'titel' is not a heading"),
        ("SG" + "." * 31, "line 1: a level can be at most 32 by 32"),
        ("SG\n" + "..\n" * 32, "line 33: a level can be at most 32 by 32"),
    ],
)
def test_a_bad_level_names_its_line_and_cause(text, message):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert message in str(refusal.value)


@given(st.text("SG..#O~*KDC|- \n\t:ß", max_size=30))
def test_any_text_is_refused_or_survives_being_written(text):
    with suppress(Refusal):
        level = parse("SG\n" + text)
        assert parse(written(level)) == level


def test_every_built_in_level_survives_being_written():
    for level in library.built_in().values():
        assert not isinstance(level, Level) or parse(written(level)) == level


def test_a_bad_file_is_listed_with_its_fault_and_hides_no_other(home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "bad.txt").write_text("S.G\n.?.")
    (home / "levels" / "huge.txt").write_text("." * 50_000)
    (home / "levels" / "Notepad.TXT").write_bytes(b"\xef\xbb\xbfS.G\r\n")
    (home / "levels" / "wide.txt").write_text("S.G", "utf-16")
    faults = {entry.name: entry.fault for entry in library.mine()}
    assert faults["mine/bad"].startswith("bad.txt, line 2: '?'")
    assert "20,000 bytes" in faults["mine/huge"]
    assert "UTF-8" in faults["mine/wide"]
    assert library.titles()["mine/Notepad"] == "Notepad"
    assert library.find("notepad").solution.par == 2


def test_saving_replaces_only_the_level_that_is_named(home):
    level = replace(parse("S.G"), title="../Zoë 学校")
    first, second = library.save(level), library.save(level)
    library.save(level.painted((1, 0), "*"), first)
    assert library.find(first).rows == ("S*G",)
    assert library.find(second) == level
    assert {path.parent for path in home.rglob("*.txt")} == {home / "levels"}


def test_an_unsolvable_file_is_refused(tmp_path):
    (tmp_path / "shut.txt").write_text("S#G")
    with pytest.raises(Refusal, match=r"shut\.txt: there is no way"):
        library.find(str(tmp_path / "shut.txt"))


@settings(max_examples=150)
@given(st.binary(max_size=12) | st.text(max_size=12).map(str.encode), st.integers(0, 20))
def test_any_damage_to_a_file_is_listed_or_harmless(home, damage, at):
    good = b"title: A\nS .|G\n-\n. . ."
    (home / "levels").mkdir(parents=True, exist_ok=True)
    (home / "levels" / "a.txt").write_bytes(good[:at] + damage + good[at:])
    (entry,) = library.mine()
    assert parse(written(entry.level)) == entry.level if entry.level else "a.txt" in entry.fault
