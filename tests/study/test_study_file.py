from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.refusal import Refusal
from game.study import study_file
from tests.cli.commands import understudy
from tests.study.studies import PLAIN, design_of, written

EXAMPLE = Path(__file__).parents[2] / "levels" / "study.toml"


def test_the_example_is_the_papers_study():
    found = understudy("study", "check", EXAMPLE, "--json").json
    assert found["conditions"] == ["control", "performance", "passive-social", "active-social"]
    assert (found["learner"], found["settings"]) == ("tamer", {"rules": "classic", "cap": 4})


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("game =", "Game =").replace("[settings]", "[Settings]"),
        lambda text: text.replace('"tetris"', '"Falling Blocks"').replace("tamer", "TAMER"),
        lambda text: text.replace("passive-social", "Passive social"),
        lambda text: text.replace('"control", "performance"', '"performance", "control"'),
        lambda text: text.replace("misbehaviour", "misbehavior").replace('["never"]', '"never"'),
        lambda text: text.replace("1.5", '"1.5"'),
    ],
)
def test_a_file_as_people_save_it_is_the_same_study(tmp_path, change):
    (path := tmp_path / "s.toml").write_bytes(change(EXAMPLE.read_text("utf-8")).encode())
    assert study_file.read(path).design == study_file.read(EXAMPLE).design


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("pace = 0", "line 5: `pace`: expected a number >= 0.2"),
        ("pace = nan", "line 5: `pace`"),
        ("pace = 1,5", "line 5"),
        ("\npase = 1", "line 6: 'pase' is not known here"),
        ('conditions = ["control", "social"]', "line 5: `conditions` cannot be 'social'"),
        ('roles = ["critic", "Critic"]', "line 5: `roles` names something twice"),
        ("conditions = []", "line 5: `conditions`"),
        ('[settings]\nrules = "marathon"', "line 6: `rules` cannot be 'marathon'"),
        ("[settings]\npace = 1", "line 6: 'pace' is not known here; move it above"),
        ('[wording]\ncritic = ""', "line 6: `critic`"),
        ("folder = “data”", 'line 5: Invalid value; use straight "quotes"'),
        (r'folder = "S:\class"', "line 5: Unescaped '\\' in a string; put a path"),
        (r'folder = "S:\new"', "line 5: `folder` holds a control character"),
        ("numbered = false", "line 5: with no `folder`"),
        ("#" * study_file.MOST_BYTES, "at most 100,000 bytes"),
        ("steps = " + "[" * 5000, "line 5"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_line(tmp_path, more, cause):
    refusal = understudy("study", "check", written(tmp_path, more)).refusal
    assert "study.toml" in refusal and cause in refusal


def test_a_study_needs_consent_and_a_learner_that_takes_presses(tmp_path):
    for old, new, cause in (("consent", "#", "no `consent`"), ("tamer", "sarsa", "line 4")):
        path = written(tmp_path, plain=PLAIN.replace(old, new))
        assert cause in understudy("study", "check", path).refusal


def test_correcting_the_consent_text_keeps_the_study_and_changing_its_pace_does_not(tmp_path):
    key = design_of(tmp_path).key
    corrected = written(tmp_path, plain=PLAIN.replace("We record", "We keep"))
    assert study_file.read(corrected).design.key == key != design_of(tmp_path, "pace = 1").key


VALUES = st.sampled_from(
    [
        "0",
        "-1",
        "1e999",
        "true",
        '""',
        '"a"',
        "[]",
        "[[1]]",
        "{}",
        "{a = 1}",
        "2027-01-01",
        "9" * 5000,
    ]
)
KEYS = st.sampled_from([*study_file.KEYS, "settings.rules", "settings.cap", "wording.critic", '""'])


@settings(max_examples=200)
@given(st.dictionaries(KEYS, VALUES | st.text(max_size=12), max_size=2), st.binary(max_size=2))
def test_any_file_is_read_or_refused(tmp_path, changes, junk):
    values = dict(line.split(" = ") for line in PLAIN.splitlines()) | changes
    text = "".join(f"{key} = {value}\n" for key, value in values.items())
    (path := tmp_path / "s.toml").write_bytes(text.encode() + b"#" + junk)
    with suppress(Refusal):
        design = study_file.read(path).design
        assert design.arms and design.consent and 0.2 <= design.pace <= 10


def test_a_folder_can_be_named_from_each_participants_home(tmp_path):
    found = study_file.read(written(tmp_path, 'folder = "~/Dropbox/study"'))
    assert found.folder == Path("~/Dropbox/study").expanduser()
