import csv
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import catalog
from tests.cli.commands import understudy
from tests.sittings import lineup_for, play, sitting


def played(game, moves=160):
    """A log of Ada's play, as `export` gives it."""
    picks = {"rules": "relaxed"} if game == "tetris" else {}
    with sitting(lineup_for(game, "challenge" if game == "gridworld" else "play", **picks)) as s:
        while s.new_own_moves < moves:
            play(s, 1)
            if s.match.ended:
                s.new_game()
    return understudy("export", "--player", "Ada", "--game", game).lines


def write(path, lines, end="\n", start=""):
    path.write_bytes((start + "".join(json.dumps(line) + end for line in lines)).encode())
    return path


@pytest.mark.parametrize("game", catalog.GAMES)
def test_export_import_clone_evaluate_and_ask(game, tmp_path):
    lines = played(game, 400)
    log = write(tmp_path / "Zoë 学校 #1%.jsonl", lines, "\r\n\r\n", "\ufeff")
    assert understudy("import", log, "--player", "Zoë").code == 0
    assert "Added 0 moves" in understudy("import", log, "--player", "zoë").out
    assert "Added 0 moves" in understudy("import", log, "--player", "Ada").out
    again = understudy("export", "--player", "Zoë", "--game", game).lines
    assert all(line.items() <= same.items() for line, same in zip(lines, again, strict=True))
    table = understudy("export", "--player", "Zoë", "--game", game, "--format", "csv").out
    assert len(list(csv.DictReader(io.StringIO(table)))) == len(lines)

    assert understudy("clone", "--player", "Zoë", "--game", game, "--name", "twin").code == 0
    duel = ("--against", "twin", "--against-skill", 0, "--max-lines", 5)
    result = understudy("evaluate", "twin", "--games", 2, *duel, "--json").json
    assert len(result["scores"]) == result["wins"] + result["draws"] + result["losses"] == 2
    position = {key: value for key, value in lines[0].items() if key not in ("cells", "ms")}
    if "moves" in position:
        position["moves"] = "" if isinstance(position["moves"], str) else ["", ""]
    answers = understudy("ask", "twin", given=f"{json.dumps(position)}\n" * 2).lines
    assert answers[0] == answers[1]
    assert answers[0].keys() & {"cells", "move"}


def test_a_malformed_log_is_refused_whole_with_its_file_and_line(tmp_path):
    lines = played("tetris", 20)
    good, bad = write(tmp_path / "good.jsonl", lines), [*lines]
    bad[6] = bad[6] | {"piece": "Q"}
    ran = understudy("import", good, write(tmp_path / "bad.jsonl", bad), "--player", "Bo")
    assert "bad.jsonl, line 7" in ran.refusal
    assert "no player" in understudy("export", "--player", "Bo", "--game", "tetris").refusal


def test_a_longer_copy_of_a_log_adds_only_its_new_lines(tmp_path):
    lines = played("tetris", 30)
    understudy("import", write(tmp_path / "a.jsonl", lines[:20]), "--player", "Bo")
    ran = understudy("import", write(tmp_path / "b.jsonl", lines[10:]), "--player", "Bo")
    assert "Added 10 moves" in ran.out


def test_a_run_repeated_within_a_file_counts_again_but_not_across_files(tmp_path):
    run = {"grid": ["S.G"], "moves": "RR"}
    logs = [write(tmp_path / f"{n}.jsonl", [run] * times) for n, times in enumerate((2, 1, 3, 3))]
    assert "in 3 games, skipping 12" in understudy("import", *logs, "--player", "Bo").out
    assert "in 0 games" in understudy("import", *logs, "--player", "Bo").out


def test_a_csv_export_is_refused_with_what_a_log_should_be(tmp_path):
    (table := tmp_path / "play.csv").write_text("game,grid,moves\n")
    assert "one whole JSON object" in understudy("import", table, "--player", "Bo").refusal


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("command", ["import", "teach"])
def test_any_value_under_any_key_is_taken_or_refused_in_one_line(command, tmp_path):
    timing = {"shown": 0, "landed": 1, "presses": [[1.5, 1]], "garbage": 0, "level": 1, "won": True}
    line = played("tetris", 1)[0] | timing
    arguments = ["--player", "Bo"] if command == "import" else ["--name", "Bo", "--from-log"]

    @given(st.sampled_from(sorted(line)), JSON)
    def check(key, value):
        ran = understudy(command, *arguments, write(tmp_path / "log.jsonl", [line | {key: value}]))
        assert ran.code == 0 or "log.jsonl, line 1" in ran.refusal

    check()


def test_teaching_from_a_log_uses_only_the_first_moves(tmp_path):
    lines = [
        line | {"shown": 2 * n, "landed": 2 * n + 1.9, "presses": [[2 * n + 0.5, 1]]}
        for n, line in enumerate(played("tetris", 30))
    ]
    log = write(tmp_path / "lesson.jsonl", lines)
    understudy("teach", "--from-log", log, "--name", "a", "--learner", "TAMER", "--first", 12)
    taught = understudy("agent", "list", "--json").json[0]
    assert (taught["method"], taught["moves"], taught["presses"]) == ("tamer", 12, 12)


@pytest.mark.parametrize("option", ["--level=loop-maze", "--learner=sarsa"])
def test_teaching_refuses_an_option_that_would_make_a_useless_agent(option, tmp_path):
    log = write(tmp_path / "a.jsonl", [played("tetris", 1)[0] | {"shown": 0, "presses": []}])
    ran = understudy("teach", "--from-log", log, "--name", "Pip", option)
    assert option.partition("=")[2] in ran.refusal


def test_more_jobs_give_the_same_scores():
    arguments = "evaluate", "tetris/dellacherie", "--rules", "classic-small", "--games", 4, "--json"
    alone, together = (understudy(*arguments, "--jobs", jobs).json for jobs in (1, 2))
    assert alone["scores"] == together["scores"]
    assert alone["decisions"] > 2.5 * sum(alone["scores"]) > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("evaluate nobody", "nobody"),
        ("evaluate tetris/expert --rules chess", "chess"),
        ("evaluate tetris/expert --against tron/random", "plays tron"),
        ("evaluate tetris/expert --skill 101", "--skill"),
        ("evaluate tron/random --against-skill 20", "needs --against"),
        ("import missing.jsonl --player Bo", "missing.jsonl"),
        ("clone --player Bo --game tetris --name b", "Bo"),
        ("teach --name b", "--from-log"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(arguments, cause):
    assert cause in understudy(*arguments.split()).refusal


def test_help_imports_nothing_heavy():
    script = "import sys; from game.cli.main import run; run(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "click" in loaded.split()
    assert not {"numpy", "numba", "pygame", "sqlite_utils"} & set(loaded.split())


def test_a_group_alone_lists_its_commands():
    assert "\n  join " in understudy("league").err


def test_any_name_can_be_printed_to_a_pipe_with_a_narrow_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    script = "from game.cli.main import main; main()"
    command = [sys.executable, "-c", script, "league", "join", tmp_path, "--player", "学生"]
    assert "学生 has joined" in subprocess.check_output(command).decode()


@pytest.mark.parametrize("name", ["", " ", "\u200b", "a\nb", "a\u2028b", "a" * 61])
def test_a_name_is_one_short_line_that_can_be_seen(name, tmp_path):
    assert "a name" in understudy("league", "join", tmp_path, "--player", name).refusal
